package archive

import (
	"context"
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/store"
)

// maxPress is how many entries a page shows. Text and JSON have them all.
const maxPress = 200

var address = regexp.MustCompile(`[\pL\pN._%+'=-]+@[\pL\pN][\pL\pN.-]*[\pL\pN]`)

// placeholder matches what a stored report has, such as "BRE ?", for an order whose words were not kept.
var placeholder = regexp.MustCompile(`^([AF] )?\S+ \?$`)

// masked hides mail addresses, which people leave in their signatures.
func masked(text string) string {
	if !strings.Contains(text, "@") {
		return text
	}
	return address.ReplaceAllLiteralString(text, "…@…")
}

type turnView struct {
	frame
	Game     string             `json:"game"`
	Serial   int                `json:"serial"`
	Phase    movemaker.Phase    `json:"phase"`
	Played   moment             `json:"played,omitzero"`
	Headline string             `json:"headline"`
	Story    []string           `json:"story"`
	Rulings  []movemaker.Ruling `json:"orders"`
	Listing  string             `json:"listing"`
	Standing standing           `json:"standing"`
	Press    press              `json:"press"`
	Previous *outline           `json:"previous,omitempty"`
	Next     *outline           `json:"next,omitempty"`
	Record   json.RawMessage    `json:"record,omitempty"`
	// These say how the game ended, on its last turn only.
	Ending  record.Ending        `json:"ending,omitempty"`
	Winners []movemaker.SeatName `json:"winners,omitempty"`
	Status  string               `json:"status,omitempty"`

	Map       inlineMap    `json:"-"`
	YearLinks []yearLink   `json:"-"`
	GameLink  string       `json:"-"`
	Formats   formats      `json:"-"`
	Number    int          `json:"-"`
	Count     int          `json:"-"`
	BySeat    []seatOrders `json:"-"`
}

type seatOrders struct {
	badge
	Rulings []movemaker.Ruling
}

func (s *site) turnView(ctx context.Context, tx *store.Tx, at route) (v turnView, err error) {
	g, err := s.open(tx, at)
	if err != nil {
		return v, err
	}
	index, turn, err := g.turn(at.phase)
	if err != nil {
		return v, err
	}
	before, err := g.maker.Open(turn.Rules, turn.Before)
	if err != nil {
		return v, err
	}
	l, report := s.links(at), turn.Report
	v = turnView{
		frame: s.frame(at), Game: g.stored.Name, Serial: turn.Serial, Phase: turn.Phase, Played: moment(turn.Played.In(g.stored.Zone())),
		Headline: report.Headline, Story: report.Story, Listing: report.Listing, Rulings: []movemaker.Ruling{},
		Standing: standingOf(turn.Standing, before.Seats()), Previous: g.outline(index-1, l), Next: g.outline(index+1, l),
		GameLink: l.to(route{game: g.stored.Name, format: asHTML}), Formats: l.formats(at, g.painted()), Number: index + 1, Count: len(g.line.Steps),
		YearLinks: g.yearLinks(turn.Phase.Year, l), Map: s.inlineMap(ctx, g.picture(turn, asSVG)),
	}
	if v.Next == nil && g.stored.Stage == record.Over {
		end := s.summarise(g.stored, l)
		v.Ending, v.Winners, v.Status = end.Ending, end.Winners, end.Status
	}
	// The record is not ours to edit, so it is left out if it quotes an address.
	if at.format == asJSON && !address.Match(turn.Record.RawMessage) {
		v.Record = turn.Record.RawMessage
	}
	for _, ruling := range report.Rulings {
		ruling.Written = masked(ruling.Written)
		if placeholder.MatchString(ruling.Written) {
			ruling.Written = ""
		}
		v.Rulings = append(v.Rulings, ruling)
	}
	earlier := before.Standing()
	for i, seat := range v.Standing.Seats {
		v.Standing.Seats[i].Change = seat.Score - earlier.Of(seat.Seat).Score
		v.Standing.Seats[i].Winner = seat.Winner || slices.Contains(v.Winners, seat.Seat)
		own := slices.DeleteFunc(slices.Clone(v.Rulings), func(r movemaker.Ruling) bool { return r.Seat != seat.Seat })
		if len(own) > 0 {
			v.BySeat = append(v.BySeat, seatOrders{seat.badge, own})
		}
	}
	v.Press, err = g.press(g.entriesBefore(index), g.line.Steps[index].LastEntry, at.format)
	return v, err
}

// entriesBefore is the serial of the last entry that belongs to an earlier step.
func (g publicGame) entriesBefore(index int) int {
	last := 0
	for _, step := range g.line.Steps[:index] {
		last = max(last, step.LastEntry)
	}
	return last
}

type press struct {
	Entries []entry
	// Cut is set if earlier entries are left out.
	Cut bool
}

// MarshalJSON gives the entries alone, since JSON is never cut.
func (p press) MarshalJSON() ([]byte, error) { return json.Marshal(p.Entries) }

type entry struct {
	Kind record.EntryKind `json:"kind"`
	At   moment           `json:"at"`
	From string           `json:"from,omitempty"`
	Text string           `json:"text"`
}

// Lines lets a text page indent an entry, so that nobody can forge another.
func (e entry) Lines() []string { return strings.Split(e.Text, "\n") }

// press reads the public entries after one serial and up to another.
func (g publicGame) press(after, last int, as format) (press, error) {
	p := press{Entries: []entry{}}
	for serial := last; serial > after && !p.Cut; serial-- {
		e, err := g.ledger.Entry(g.stored.Name, serial)
		switch {
		case err != nil:
			return p, err
		case !g.stored.Shows(serial, e) || e.Kind == record.Results:
		case as == asHTML && len(p.Entries) == maxPress:
			p.Cut = true
		default:
			p.Entries = append(p.Entries, entry{e.Kind, moment(e.At.In(g.stored.Zone())), masked(e.From), masked(strings.TrimSpace(e.Text))})
		}
	}
	slices.Reverse(p.Entries)
	return p, nil
}
