package adjudicator

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// scenario is one phase from testdata/*.txt, played under several rule sets:
//
//	== its name
//	phase W1901A             optional; S1901M
//	board chaos              optional; standard
//	unit F: A PAR, F BRE     units, by their power's letter
//	dislodged F: A BUR > GAS PIC
//	owns F: PAR BEL          in place of that power's home centres
//	F: A PAR - BUR           an order; in a movement phase it puts its unit there too
//	under 1982 paradox=szykman
//	  PAR: bounced, standoff, 1:1, by MUN
//	  next: S1901R, F:A PAR, not F:A BUR
//
// An indented line lists facts of the ruling on the order for a province (PAR#2
// is the second), or of the next position. See rulingFacts and nextFacts.
type scenario struct {
	t      *testing.T
	pos    *Position
	orders []Order
	result *Result
	stated map[string]bool // every fact and option value that the files name
}

func TestScenarios(t *testing.T) {
	stated := map[string]bool{}
	for _, file := range must(filepath.Glob("testdata/*.txt")) {
		for _, text := range strings.Split(string(must(os.ReadFile(file))), "\n== ")[1:] {
			name, body, _ := strings.Cut(text, "\n")
			t.Run(name, func(t *testing.T) {
				s := scenario{t: t, pos: NewPosition(Standard(), Phase{Year: 1901}), stated: stated}
				for line := range strings.Lines(body) {
					s.read(strings.TrimRight(line, "\r\n"))
				}
			})
		}
	}
	var needed []string
	for _, o := range Options() {
		for _, v := range o.Info().Values {
			needed = append(needed, o.String()+"="+v.Name)
		}
	}
	for r := NoReason + 1; r <= Farthest; r++ {
		needed = append(needed, r.String())
	}
	for c := Unopposed; c <= Paradox; c++ {
		needed = append(needed, c.String())
	}
	if needed = slices.DeleteFunc(needed, func(s string) bool { return stated[s] }); len(needed) > 0 {
		t.Errorf("no scenario shows %v", needed)
	}
}

func (s *scenario) read(line string) {
	b := s.pos.Board
	word, rest, _ := strings.Cut(line, " ")
	letter, items, _ := strings.Cut(rest, ": ")
	power, _ := b.FindPower(letter)
	switch word {
	case "#":
	case "":
		if rest != "" {
			s.expect(strings.TrimSpace(letter), strings.Split(items, ", "))
		}
	case "phase":
		s.pos.Phase = must(ParsePhase(rest))
	case "board":
		if b, _ = FindBoard(rest); rest == "harbors" {
			b = harbors()
		}
		s.pos = NewPosition(b, s.pos.Phase)
	case "unit":
		for u := range strings.SplitSeq(items, ", ") {
			s.pos.Units = append(s.pos.Units, must(b.ParseUnit(power, u)))
		}
	case "dislodged":
		s.dislodge(power, items)
	case "owns":
		for _, c := range s.pos.CentersOf(power) {
			s.pos.Owners[c] = NoPower
		}
		for c := range strings.FieldsSeq(items) {
			s.pos.Owners[findProvince(b, c)] = power
		}
	case "under":
		s.play(strings.Fields(rest))
	default:
		s.order(readOrder(b, findPower(s.t, b, strings.TrimSuffix(word, ":")), rest))
	}
}

func (s *scenario) dislodge(power Power, text string) {
	unit, places, _ := strings.Cut(text, " > ")
	d := DislodgedUnit{Unit: must(s.pos.Board.ParseUnit(power, unit))}
	for to := range strings.FieldsSeq(places) {
		d.Retreats = append(d.Retreats, must(s.pos.Board.ParsePlace(to)))
	}
	s.pos.Dislodged = append(s.pos.Dislodged, d)
}

func (s *scenario) order(o Order) {
	s.orders = append(s.orders, o)
	if _, ok := s.pos.UnitAt(o.Unit.Province); !ok && s.pos.Phase.Kind == Movement && o.Unit.Type != NoType {
		s.pos.Units = append(s.pos.Units, Unit{o.Power, o.Unit.Type, o.Unit.Place})
	}
}

func (s *scenario) play(settings []string) {
	var rules Rules
	for _, setting := range settings {
		if option, value, ok := strings.Cut(setting, "="); ok {
			rules, s.stated[setting] = must(rules.With(option, value)), true
		} else {
			rules = must(FindRules(setting))
		}
	}
	s.t.Log("under", settings)
	s.result = must(Adjudicate(s.pos, rules, s.orders))
}

func (s *scenario) expect(subject string, want []string) {
	facts := s.nextFacts()
	if subject != "next" {
		facts = s.rulingFacts(subject)
	}
	for _, w := range want {
		fact, denied := strings.CutPrefix(w, "not ")
		if s.stated[w] = true; slices.Contains(facts, fact) == denied {
			s.t.Errorf("%s: want %q; the facts are %q", subject, w, facts)
		}
	}
}

func (s *scenario) nextFacts() []string {
	b := s.pos.Board
	units, retreats, _ := describe(s.result.Next)
	facts := slices.Concat(units, retreats, []string{s.result.Next.Phase.String()})
	for _, d := range s.result.Dislodgements {
		facts = append(facts, b.Abbr(d.Province)+" "+d.Fate.String())
	}
	for _, c := range s.result.Captures {
		facts = append(facts, b.Letter(c.To)+" takes "+b.Abbr(c.Center))
	}
	return facts
}

func (s *scenario) rulingFacts(subject string) []string {
	b, rulings := s.pos.Board, s.result.Rulings
	abbr, nth, _ := strings.Cut(subject, "#")
	n, _ := strconv.Atoi(nth)
	i := slices.IndexFunc(rulings, func(r Ruling) bool {
		if b.Abbr(r.Written.Unit.Province) != abbr && b.FormatOrder(r.Written) != abbr {
			return false
		}
		n--
		return n <= 0
	})
	if i < 0 {
		s.t.Fatalf("no ruling on %s", subject)
	}
	r := &rulings[i]
	name := func(j int) string { return b.Abbr(rulings[j].Written.Unit.Province) }
	facts := []string{b.FormatOrder(r.Played), r.Outcome.String(), r.Cause.String(), fmt.Sprintf("%d:%d", r.Strength, r.Against)}
	for fact, holds := range map[string]bool{"illegal": r.Illegal(), "dislodged": r.Dislodged(), "by sea": r.BySea, "as written": len(r.Rewrites) == 0} {
		if holds {
			facts = append(facts, fact)
		}
	}
	if r.By != None {
		facts = append(facts, "by "+name(r.By))
	}
	for _, j := range r.Supports {
		facts = append(facts, "with "+name(j))
	}
	for _, sea := range r.Route {
		facts = append(facts, "over "+b.Abbr(sea))
	}
	for _, w := range r.Rewrites {
		if facts = append(facts, w.Reason.String(), w.Option.String()); w.By != None {
			facts = append(facts, "because of "+name(w.By))
		}
	}
	return facts
}
