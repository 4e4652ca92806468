package diplomacy

import (
	"errors"
	"slices"
	"strings"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/explain"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/parser/order"
)

const (
	// maxOrders is the most that one mail may give: one for each province of the largest board.
	maxOrders = adj.MaxProvinces
	// maxNotes keeps the answer to a long letter short.
	maxNotes = 20
)

func (p *position) Read(seat movemaker.SeatName, onFile movemaker.Orders, lines []string) (movemaker.Reading, error) {
	power, err := p.power(seat)
	if err != nil {
		return movemaker.Reading{}, err
	}
	earlier, _, err := p.fromFile(power, onFile)
	if err != nil {
		return movemaker.Reading{}, err
	}
	entries, err := p.reader().Read(p.now, power, lines)
	if errors.Is(err, order.ErrTooLong) || len(ordersOf(entries)) > maxOrders {
		return movemaker.Reading{}, p.maker.tooLong()
	} else if err != nil {
		return movemaker.Reading{}, err
	}
	s := &sorting{position: p, power: power, earlier: earlier}
	if err := s.sort(entries); err != nil {
		return movemaker.Reading{}, err
	}
	reading := movemaker.Reading{Orders: onFile, Taken: len(s.taken), Doubtful: s.doubtful, Stray: strayLines(lines, entries)}
	if len(s.taken) > 0 {
		if reading.Orders, err = s.file(); err != nil {
			return movemaker.Reading{}, err
		}
	}
	reading.Notes = p.maker.shorten(s.notes)
	return reading, nil
}

func (m *Movemaker) tooLong() error {
	return m.refuse("too_long", struct{ Orders, Kilobytes int }{maxOrders, order.MaxText >> 10})
}

func isOrder(e *order.Entry) bool { return e.Kind == order.Understood || e.Kind == order.Nonsense }

func ordersOf(entries []order.Entry) []adj.Order {
	orders := make([]adj.Order, 0, len(entries))
	for i := range entries {
		if isOrder(&entries[i]) {
			orders = append(orders, entries[i].Order)
		}
	}
	return orders
}

// A sorting divides one mail's entries into orders to file and notes to return.
type sorting struct {
	*position
	power    adj.Power
	earlier  orderSet
	taken    orderSet
	notes    []string
	doubtful bool
}

func (s *sorting) sort(entries []order.Entry) error {
	rulings, err := adj.Check(s.now, s.Options, s.power, ordersOf(entries))
	if err != nil {
		return err
	}
	account, next := s.voice(s.power).Ahead(rulings), 0
	for i := range entries {
		e := &entries[i]
		s.note(account.Entry(e))
		if e.Heading != "" && e.Kind == order.Understood {
			s.note(s.maker.say("misdated", struct{ Heading, Phase string }{explain.Excerpt(e.Heading), explain.PhaseName(s.maker.words, s.now.Phase)}))
		}
		s.doubtful = s.doubtful || e.Kind.Failed() || e.Heading != "" || e.Problem == order.Condition || e.Problem == order.Negation
		if isOrder(e) {
			s.sortOrder(e, account, next)
			next++
		}
	}
	return nil
}

func (s *sorting) sortOrder(e *order.Entry, account explain.Account, i int) {
	r := &account.Rulings[i]
	switch {
	case e.Kind == order.Nonsense:
		// It is the unit's illegal order only for want of any other. Its words
		// are not kept, since they may be anything and orders become public.
		unit := e.Order.Unit.Province
		if r.Stands && !s.earlier.has(unit) && s.owes(s.power) {
			s.taken = append(s.taken, filed{Order: e.Order})
		}
	case s.over():
		s.note(s.maker.say("game_over", nil))
	case !theirsToGive(r):
		s.doubtful = true
		s.note(account.Refusal(i))
	case !slices.ContainsFunc(r.Rewrites, func(w adj.Rewrite) bool { return w.Reason == adj.Repeated }):
		s.taken = append(s.taken, filed{e.Order, explain.Excerpt(e.Text)})
		// The rules would choose among surplus adjustments; the player should get to.
		s.doubtful = s.doubtful || r.Fault == adj.TooMany || r.Fault == adj.SiteTaken
	}
}

// theirsToGive reports whether an order, legal or not, is for a unit or centre
// that its writer has the ordering of in this phase. An order for another kind
// of phase is not: "build A Par" in Fall must not displace the army's move.
func theirsToGive(r *adj.Ruling) bool {
	switch r.Fault {
	case adj.NoSuchUnit, adj.ForeignUnit, adj.WrongPhase, adj.NotDislodged,
		adj.NoBuildsOwed, adj.NoRemovalsOwed, adj.NotACenter, adj.NotAHomeCenter, adj.CenterNotOwned:
		return false
	}
	return true
}

func (s *sorting) note(text string) {
	if text != "" && !slices.Contains(s.notes, text) {
		s.notes = append(s.notes, text)
	}
}

func (s *sorting) file() (movemaker.Orders, error) {
	set, ousted, err := s.overlay(s.power, s.earlier, s.taken)
	if err != nil {
		return movemaker.Orders{}, err
	}
	if len(ousted) > 0 {
		s.note(s.maker.say("ousted", struct{ Orders []string }{explain.Each(s.board, ousted, func(_ *adj.Board, f filed) string {
			return s.board.FormatOrder(s.now.AsRead(f.Order))
		})}))
	}
	return s.toFile(set, nil)
}

func (m *Movemaker) shorten(notes []string) []string {
	if len(notes) <= maxNotes+1 {
		return notes
	}
	return append(notes[:maxNotes], m.say("more_notes", struct{ Count int }{len(notes) - maxNotes}))
}

// strayLines lists the lines that hold nothing but chat.
func strayLines(lines []string, entries []order.Entry) (stray []int) {
	chat := make([]bool, len(lines))
	for _, mark := range []bool{true, false} {
		for i := range entries {
			for line := entries[i].FirstLine; (entries[i].Kind == order.Chat) == mark && line <= entries[i].LastLine; line++ {
				chat[line] = mark
			}
		}
	}
	for i, line := range lines {
		if chat[i] && strings.TrimSpace(line) != "" {
			stray = append(stray, i)
		}
	}
	return stray
}
