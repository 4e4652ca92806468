package adjudicator

import (
	"slices"
	"strings"
	"testing"
)

// words splits an order into upper-case words, with one for each province and
// with the long forms cut down to the short notation.
func words(b *Board, text string) []string {
	text = strings.NewReplacer("(", "/", ")", "", ".", "", "'S SOUTH COAST", "/SC", "BRITISH", "ENGLISH").Replace(strings.ToUpper(text))
	short := map[string]string{
		"ARMY": "A", "FLEET": "F", "TO": "-", "HOLD": "H", "HOLDS": "H", "SUPPORTS": "S", "CONVOYS": "C",
		"BUILD": "B", "DISBAND": "D", "REMOVE": "D", "IN": "", "CONVOY": "", "ROUTE": "", "THEN": "",
	}
	var out []string
	for rest := strings.Fields(text); len(rest) > 0; {
		n, word := 1, rest[0]
		for k := 1; k <= min(3, len(rest)); k++ {
			if at, err := b.ParsePlace(strings.Join(rest[:k], " ")); err == nil {
				n, word = k, b.FormatPlace(at)
			}
		}
		if s, ok := short[word]; ok {
			word = s
		}
		if rest = rest[n:]; word != "" {
			out = append(out, word)
		}
	}
	return out
}

type orderReader struct {
	board *Board
	rest  []string
}

func (r *orderReader) take(word string) bool {
	if len(r.rest) == 0 || r.rest[0] != word {
		return false
	}
	r.rest = r.rest[1:]
	return true
}

func (r *orderReader) place() Place {
	if len(r.rest) == 0 {
		return Place{}
	}
	at, _ := r.board.ParsePlace(r.rest[0])
	r.rest = r.rest[1:]
	return at
}

func (r *orderReader) unit() (u Unit) {
	for _, p := range r.board.Powers() {
		if r.take(strings.ToUpper(r.board.Adjective(p))) {
			u.Power = p
		}
	}
	for _, t := range []UnitType{Army, Fleet} {
		if r.take(t.String()) {
			u.Type = t
		}
	}
	u.Place = r.place()
	return u
}

// readOrder reads the notation of the test cases. The real parser is a package
// that imports this one.
func readOrder(b *Board, power Power, text string) Order {
	r, o := orderReader{b, words(b, text)}, Order{Power: power}
	if r.take("WAIVE") {
		return Order{Power: power, Kind: Waive}
	}
	if r.rest[0] == "B" || r.rest[0] == "D" {
		r.rest = append(r.rest[1:], r.rest[0])
	}
	switch o.Unit = r.unit(); {
	case r.take("H"):
		o.Kind = Hold
	case r.take("B"):
		o.Kind = Build
	case r.take("D"):
		o.Kind = Disband
	case r.take("R"):
		o.Kind, o.To = Retreat, r.place()
	case r.take("C"):
		o.Kind, o.Target = Convoy, r.unit()
		r.take("-")
		o.To = r.place()
	case r.take("S"):
		if o.Kind, o.Target = SupportHold, r.unit(); r.take("-") {
			o.Kind, o.To = SupportMove, r.place()
		}
	case r.take("-"):
		for o.Kind, o.To = Move, r.place(); r.take("-"); o.To = r.place() {
			o.Route = append(o.Route, o.To.Province)
		}
		for o.Via = r.take("VIA"); o.Via && len(r.rest) > 0; {
			o.Route = append(o.Route, r.place().Province)
		}
		if o.To.Province == NoProvince {
			o.Kind = NonsenseMove
		}
	default:
		o.Kind = Nonsense
	}
	return o
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func findPower(tb testing.TB, b *Board, name string) Power {
	tb.Helper()
	p, ok := b.FindPower(name)
	if !ok {
		tb.Fatalf("no power %q", name)
	}
	return p
}

func findProvince(b *Board, name string) Province { return must(b.ParsePlace(name)).Province }

// describe lists a position's units, retreats and centres, in an order of its own.
func describe(p *Position) (units, retreats, centers []string) {
	b := p.Board
	for _, u := range p.Units {
		units = append(units, b.Letter(u.Power)+":"+b.FormatUnit(u))
	}
	for _, d := range p.Dislodged {
		var places []string
		for _, to := range d.Retreats {
			places = append(places, b.FormatPlace(to))
		}
		slices.Sort(places)
		retreats = append(retreats, b.Letter(d.Power)+":"+b.FormatUnit(d.Unit)+">"+strings.Join(places, ","))
	}
	for _, c := range b.Centers() {
		if p.Owners[c] != NoPower {
			centers = append(centers, b.Letter(p.Owners[c])+":"+b.Abbr(c))
		}
	}
	slices.Sort(units)
	slices.Sort(retreats)
	return units, retreats, centers
}
