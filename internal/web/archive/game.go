package archive

import (
	"context"
	"slices"
	"time"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/scoring"
	"pbem.example/judge/store"
)

// A summary is a game as a list shows it.
type summary struct {
	Name     string               `json:"name"`
	Variant  string               `json:"variant"`
	Title    string               `json:"title"`
	Stage    record.Stage         `json:"stage"`
	Paused   bool                 `json:"paused,omitempty"`
	Gunboat  bool                 `json:"gunboat,omitempty"`
	Comment  string               `json:"comment,omitempty"`
	Phase    movemaker.Phase      `json:"phase"`
	Deadline moment               `json:"deadline,omitzero"`
	Overdue  bool                 `json:"overdue,omitempty"`
	Vacant   int                  `json:"vacant,omitempty"`
	Ending   record.Ending        `json:"ending,omitempty"`
	Winners  []movemaker.SeatName `json:"winners,omitempty"`
	Status   string               `json:"status"`
	Link     string               `json:"-"`
}

func (s *site) summarise(g *record.Game, l links) summary {
	v := summary{
		Name: g.Name, Variant: g.Variant, Title: g.Title, Stage: g.Stage, Paused: g.Paused, Gunboat: g.Settings.Gunboat,
		Comment: masked(g.Settings.Comment), Phase: g.Phase, Vacant: vacancies(g), Link: l.to(route{game: g.Name, format: asHTML}),
	}
	if g.Stage == record.Running && !g.Paused {
		v.Deadline = moment(g.Timing.Deadline.In(g.Zone()))
		v.Overdue = !g.Timing.Deadline.IsZero() && s.options.Now().After(g.Timing.Deadline)
	}
	if g.Stage == record.Over && g.Outcome != nil {
		v.Ending, v.Winners = g.Outcome.Ending, g.Outcome.Winners
	}
	v.Status = s.words.Text("archive.status", v)
	return v
}

func abandoned(g *record.Game, seat *record.Seat) bool {
	return seat.Abandoned && g.Stage == record.Running && !g.Settings.Quiet && g.Standing.Of(seat.Name).Alive
}

// vacancies counts the seats that a newcomer could take.
func vacancies(g *record.Game) int {
	forming, vacant := g.Stage == record.Forming, 0
	for _, seat := range g.Seats {
		if abandoned(g, seat) || forming && !seat.Bot && !seat.Dummy && g.Standing.Of(seat.Name).Alive {
			vacant++
		}
	}
	for _, member := range g.Members {
		if forming && member.Playing && member.Present() {
			vacant--
		}
	}
	return max(vacant, 0)
}

type gameView struct {
	frame
	summary
	Standing  standing  `json:"standing"`
	Chronicle []string  `json:"chronicle,omitempty"`
	Position  string    `json:"position"`
	Rules     []rule    `json:"rules"`
	Turns     []outline `json:"turns"`
	Press     press     `json:"press"`

	Formats   formats     `json:"-"`
	Map       inlineMap   `json:"-"`
	YearLinks []yearLink  `json:"-"`
	Terms     terms       `json:"-"`
	Years     [][]outline `json:"-"`
	Chart     *chart      `json:"-"`
	First     *outline    `json:"-"`
	Latest    *outline    `json:"-"`
}

type rule struct {
	Name    string `json:"name"`
	Value   string `json:"value"`
	Meaning string `json:"meaning"`
	Usual   bool   `json:"usual"`
}

// terms are the master's settings that a reader would ask about.
type terms struct {
	Hours             float64
	Press             record.Colours
	NoPartial, NoDIAS bool
	// Every is Hours as a whole number of the Unit: "hour", "minute" or "second".
	Every int
	Unit  string
	// Draws is set where there are seats enough for a draw to leave one out.
	Draws bool
}

func termsOf(g *record.Game) terms {
	next, press := time.Duration(g.Settings.Move.Next), g.Settings.Press
	t := terms{Hours: next.Hours(), Press: press.Colours, NoPartial: press.NoPartial, NoDIAS: g.Settings.NoDIAS, Draws: len(g.Seats) > 2}
	switch {
	case next%time.Hour == 0:
		t.Every, t.Unit = int(next/time.Hour), "hour"
	case next%time.Minute == 0:
		t.Every, t.Unit = int(next/time.Minute), "minute"
	default:
		t.Every, t.Unit = int(next/time.Second), "second"
	}
	return t
}

// A yearLink leads to the first turn of a year.
type yearLink struct {
	Year    int
	Link    string
	Current bool
}

// yearLinks returns none for a game of less than two years.
func (g publicGame) yearLinks(current int, l links) []yearLink {
	var years []yearLink
	for i, step := range g.line.Steps {
		if year := step.Phase.Year; i == 0 || year != g.line.Steps[i-1].Phase.Year {
			years = append(years, yearLink{year, g.outline(i, l).Link, year == current})
		}
	}
	if len(years) < 2 {
		return nil
	}
	return years
}

// An outline is a turn as its game's page lists it.
type outline struct {
	Phase    movemaker.Phase `json:"phase"`
	Headline string          `json:"headline"`
	Scores   []int           `json:"scores"`
	Link     string          `json:"-"`
}

func (g publicGame) outline(index int, l links) *outline {
	if index < 0 || index >= len(g.line.Steps) {
		return nil
	}
	step := g.line.Steps[index]
	return &outline{step.Phase, step.Headline, step.Scores, l.to(route{game: g.stored.Name, phase: step.Phase.ID, format: asHTML})}
}

func (s *site) gameView(ctx context.Context, tx *store.Tx, at route) (v gameView, err error) {
	g, err := s.open(tx, at)
	if err != nil {
		return v, err
	}
	position, err := g.maker.Open(g.stored.Rules, g.stored.State)
	if err != nil {
		return v, err
	}
	l, played := s.links(at), len(g.line.Steps)
	told := position.Describe(movemaker.Label{Game: g.stored.Name, Serial: g.stored.Serial})
	v = gameView{
		frame: s.frame(at), summary: s.summarise(g.stored, l), Standing: g.standingNow(position.Seats()), Position: told.Listing,
		Turns: []outline{}, Formats: l.formats(at, g.painted()), Chart: chartOf(g.line, position.Seats()),
		First: g.outline(0, l), Latest: g.outline(played-1, l),
		Terms: termsOf(g.stored), YearLinks: g.yearLinks(0, l), Map: s.inlineMap(ctx, g.picture(nil, asSVG)),
	}
	if v.Ending != "" {
		v.Chronicle = g.stored.Outcome.Chronicle
	}
	for _, option := range told.Rules {
		v.Rules = append(v.Rules, rule(option))
	}
	for i, step := range g.line.Steps {
		if i == 0 || step.Phase.Year != g.line.Steps[i-1].Phase.Year {
			v.Years = append(v.Years, nil)
		}
		v.Turns = append(v.Turns, *g.outline(i, l))
		v.Years[len(v.Years)-1] = append(v.Years[len(v.Years)-1], v.Turns[i])
	}
	v.Press, err = g.press(g.entriesBefore(played), g.stored.Entries, at.format)
	return v, err
}

// A standing is the seats' scores, in the order of the seats.
type standing struct {
	Measure string `json:"measure"`
	Goal    int    `json:"goal,omitempty"`
	Seats   []rank `json:"seats"`
}

type rank struct {
	badge
	Score  int  `json:"score"`
	Change int  `json:"change,omitempty"`
	Alive  bool `json:"alive"`

	Winner    bool    `json:"winner,omitempty"`
	Computer  bool    `json:"computer,omitempty"`
	Abandoned bool    `json:"abandoned,omitempty"`
	Points    *points `json:"points,omitempty"`
	// Bar is the score as a percentage of the goal or the highest score.
	Bar int `json:"-"`
}

type points struct {
	DrawSize     float64 `json:"draw_size"`
	SumOfSquares float64 `json:"sum_of_squares"`
}

// Ranked lists the seats with the leader first.
func (s standing) Ranked() []rank {
	ranked := slices.Clone(s.Seats)
	slices.SortStableFunc(ranked, func(a, b rank) int { return b.Score - a.Score })
	return ranked
}

func standingOf(stored movemaker.Standing, seats []movemaker.Seat) standing {
	v, full := standing{Measure: stored.Measure, Goal: stored.Goal}, max(stored.Goal, 1)
	for _, seat := range stored.Seats {
		full = max(full, seat.Score)
	}
	for _, seat := range seats {
		own := stored.Of(seat.Name)
		v.Seats = append(v.Seats, rank{
			badge: badgeOf(seat), Score: own.Score, Alive: own.Alive, Winner: slices.Contains(stored.Winners, seat.Name), Bar: 100 * own.Score / full,
		})
	}
	return v
}

func (g publicGame) standingNow(seats []movemaker.Seat) standing {
	v, scores := standingOf(g.stored.Standing, seats), scoring.Shares(g.stored)
	for i := range v.Seats {
		r := &v.Seats[i]
		if seat := g.stored.Seat(r.Seat); seat != nil {
			r.Computer, r.Abandoned = g.stored.Computer(seat), abandoned(g.stored, seat)
		}
		if i < len(scores) {
			r.Winner, r.Points = scores[i].DrawSize > 0, &points{scores[i].DrawSize, scores[i].SumOfSquares}
		}
	}
	return v
}
