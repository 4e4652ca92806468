package record

import (
	"errors"
	"reflect"
	"slices"
	"time"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/store"
)

// MaxEntrants is the most people that a league takes.
const MaxEntrants = 500

// A League marks a [Game] as a league's lobby, which never starts. Its masters direct
// the league, its players are the entrants, and its rules and settings are the boards'.
// What grows with each round is kept apart, as a [Season].
type League struct {
	Scoring Scoring `json:"scoring"`
	// Best is how many of a person's rounds count, or 0 if all do.
	Best int `json:"best,omitempty"`
	// Fill has computers of that Style fill the boards up, in the place of byes.
	Fill  bool            `json:"fill,omitempty"`
	Style movemaker.Style `json:"style,omitempty"`
	// Entered is the last Member.Number that was given out.
	Entered int `json:"entered,omitempty"`
	// Dealing is the round that is being dealt, until its last board is open.
	Dealing int `json:"dealing,omitempty"`
	// Applied are the settings that the boards under way were last given.
	Applied Settings `json:"applied"`
}

// Scoring names a way to score a board.
type Scoring string

// The scoring systems.
const (
	DrawSize     Scoring = "draw_size"
	SumOfSquares Scoring = "sum_of_squares"
	CDiplo       Scoring = "c_diplo"
	Carnage      Scoring = "carnage"
	OpenTribute  Scoring = "open_tribute"
)

// The tags of the work that leagues and ratings leave for the background.
const (
	// PublicLeagues are the lobbies that are not private.
	PublicLeagues store.Tag = "leagues"
	// Unsettled lobbies have a round to deal, or settings to pass on.
	Unsettled store.Tag = "unsettled"
	// Unbooked games have come to an end, or back from one, since they were last booked.
	Unbooked store.Tag = "unbooked"
)

// Unsettled reports whether the game is a lobby with a round to deal, or settings to pass on.
func (g *Game) Unsettled() bool {
	return g.League != nil && (g.League.Dealing != 0 || !reflect.DeepEqual(g.League.Applied, g.Settings))
}

// A Booking changes with all that ratings and standings know of a game.
type Booking struct {
	End     int  `json:"end,omitempty"` // Outcome.DiariesFrom, which no two ends share
	Masked  bool `json:"masked,omitempty"`
	Private bool `json:"private,omitempty"`
	// Outdated is in no game's booking, and so has one booked again.
	Outdated bool `json:"outdated,omitempty"`
}

// Booking is the game's as it stands. It is zero if there is nothing to know.
func (g *Game) Booking() (b Booking) {
	if g.Outcome != nil && g.League == nil {
		b.End, b.Masked = g.Outcome.DiariesFrom, g.Masked()
	}
	if g.BoardOf != "" {
		b.Masked, b.Private = g.Masked(), g.Settings.Private
	}
	return b
}

// Terms are what one game hands on to another that is played in the same way.
type Terms struct {
	Kind     movemaker.Kind  `json:"kind"`
	Variant  string          `json:"variant"`
	Rules    movemaker.Rules `json:"rules"`
	Settings Settings        `json:"settings"`
}

// Terms returns the game's own.
func (g *Game) Terms() Terms { return Terms{g.Kind, g.Variant, g.Rules, g.Settings} }

// A Season is the rounds of a league. It is secret where a board is masked.
type Season struct {
	Rounds []*Round `json:"rounds"`
}

// A Round is the boards that were dealt together.
type Round struct {
	Boards []*Board `json:"boards"`
	// Byes are the numbers of the entrants who sat it out.
	Byes []int `json:"byes,omitempty"`
	// Terms are kept until the last board is open.
	Terms *Terms `json:"terms,omitempty"`
	// Ends counts how often the round has come to its end.
	Ends int `json:"ends,omitempty"`
}

// A Board is one game of a round.
type Board struct {
	// Game is empty until the board is open.
	Game    string    `json:"game,omitempty"`
	Chairs  []Chair   `json:"chairs"`
	Masked  bool      `json:"masked,omitempty"`
	Private bool      `json:"private,omitempty"`
	Over    bool      `json:"over,omitempty"`
	Finish  []Placing `json:"finish,omitempty"` // by seat, if it has ended with a result
}

// A Chair is a seat of a board, with who was dealt it and who held it at the end. Both
// are entrants' numbers, or 0 for anyone else.
type Chair struct {
	Seat   movemaker.SeatName `json:"seat"`
	Dealt  int                `json:"dealt,omitempty"`
	Holder int                `json:"holder,omitempty"`
}

// A Placing is how a game ended for one seat.
type Placing struct {
	Centres int  `json:"centres,omitempty"` // or the game's own measure
	Winner  bool `json:"winner,omitempty"`
	// Lasted counts the turns that a seat without centres had come through with some.
	Lasted int `json:"lasted,omitempty"`
}

const seasonTopic store.Topic = "season"

// Season reads a league's rounds, of which a new one has none.
func (l *Ledger) Season(league string) (*Season, error) {
	season, err := Note[Season](l, seasonTopic, league)
	if errors.Is(err, ErrMissing) {
		return &Season{}, nil
	}
	return season, err
}

// PutSeason writes a league's rounds.
func (l *Ledger) PutSeason(league string, season *Season) error {
	return PutNote(l, seasonTopic, league, season, time.Time{})
}

// Open lists the boards that are not over.
func (r *Round) Open() []*Board {
	return slice.Filter(r.Boards, func(b *Board) bool { return !b.Over })
}

// Masked reports whether any board hides its players. Who plays on the others would then
// tell who is left for that one.
func (r *Round) Masked() bool {
	return slices.ContainsFunc(r.Boards, func(b *Board) bool { return b.Masked })
}
