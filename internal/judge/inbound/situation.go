package inbound

import (
	"slices"

	"pbem.example/judge/internal/judge/intent"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/press"
	"pbem.example/judge/internal/press/addressee"
	"pbem.example/judge/internal/secret"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/parser/command"
)

// A situation is a request as an [intent.Context].
type situation struct{ r *Request }

func (s situation) OwnNames() []string         { return s.r.names() }
func (s situation) IsGame(name string) bool    { return s.r.Games.Exists(name) }
func (s situation) IsOrder(line string) bool   { return s.r.IsOrder(line) }
func (s situation) Below() []command.Statement { return s.r.Pending }

func (s situation) IsCondition(text string) bool {
	return s.r.MayOrder() && s.r.Game().IsCondition(text)
}

func (s situation) Writer() intent.Writer {
	r, m := s.r, s.r.Member()
	if m == nil {
		return intent.Writer{}
	}
	w := intent.Writer{Game: r.Game().Record.Name, Master: m.Master, Playing: m.Playing, MayOrder: r.MayOrder()}
	if seat := r.Seat(); seat != nil {
		w.Seat = seat.Name
	}
	return w
}

func (s situation) Seat() movemaker.SeatName { return s.Writer().Seat }

func (s situation) Parties() addressee.Parties {
	if s.r.Actor == nil {
		return nil
	}
	return press.Parties(s.r.Game())
}

func (s situation) People() []press.Person {
	if s.r.Actor == nil {
		return nil
	}
	return press.People(s.r.Game())
}

func (s situation) Names() addressee.Names {
	if r := s.r; r.knownNames == nil && r.Actor != nil {
		r.knownNames = addressee.NewNames(s.Parties(), press.Acquaintances(r.Game()))
	}
	return s.r.knownNames
}

func (s situation) Question() intent.Question {
	if s.r.key.Kind != secret.Question {
		return intent.NoQuestion
	}
	if _, text := s.r.Actor.HeldMail(s.r.key); text != nil && text.HasPress() {
		return intent.PressOrOrders
	}
	return intent.YesOrNo
}

func (s situation) Bare(lines []string) []int {
	if !s.r.MayOrder() {
		return nil
	}
	// Orders for units that are not there may be the writer's for another turn. After a
	// restore, so may those for any unit.
	g := s.r.Game()
	reading := g.TryReading(s.r.Seat(), movemaker.Orders{}, lines)
	if g.Record.Timing.Restored.IsZero() {
		reading.Foreign = nil
	}
	return slices.Concat(reading.Bare, reading.Vacant, reading.Foreign)
}

func (s situation) OpensOrder(line, rest string) bool {
	taken := func(text string) int {
		return s.r.Game().TryReading(s.r.Seat(), movemaker.Orders{}, []string{text}).Taken
	}
	return s.r.IsOrder(line) && (len(s.Bare([]string{line})) > 0 || taken(line) > taken(rest))
}

func (s situation) HasOrders(lines []string) bool { return s.r.hasOrders(lines) }

func (s situation) NamesBoard(text string) bool {
	r := s.r
	if !r.MayOrder() || r.Games.Tx.Spent() {
		return r.MayOrder()
	}
	reading := r.Game().TryReading(r.Seat(), r.onFile, []string{text})
	if reading.Taken > 0 || slices.ContainsFunc(reading.Offers, func(o movemaker.Offer) bool { return o.Line+o.Unit != "" }) {
		return true
	}
	guidance := r.Game().Guide(r.Seat(), text, nil)
	return len(guidance.Facts)+len(guidance.Offers) > 0
}

func (s situation) Affords(line string) bool {
	const byteCost = txn.Millisecond / 400
	s.r.Games.Tx.Charge(txn.Cost(len(line)) * byteCost)
	return !s.r.Games.Tx.Spent()
}

func (s situation) Changes(line string) bool {
	return s.r.MayOrder() && len(s.r.Game().Consider(s.r.Seat(), []string{line})) > 0
}

func (s situation) Replaces(line string) bool {
	if !s.r.MayOrder() {
		return false
	}
	g, seat := s.r.Game(), s.r.Seat()
	ordered := g.OrderedUnits(seat, s.r.onFile, movemaker.Orders{})
	return len(ordered) > 0 && slices.ContainsFunc(g.Consider(seat, []string{line}), func(o movemaker.Offer) bool { return givesOrder(o) && slices.Contains(ordered, o.Unit) })
}

func (s situation) Offers(line string) bool {
	return s.r.MayOrder() && slices.ContainsFunc(s.r.Game().TryReading(s.r.Seat(), s.r.onFile, []string{line}).Offers, givesOrder)
}

func (s situation) Completes(lines []string) bool {
	return s.r.MayOrder() && s.r.Completes(movemaker.Orders{}, lines)
}

func (s situation) TellsTurn(text string) bool {
	r, none := s.r, movemaker.Orders{}
	if !r.owesOrders() || r.Games.Tx.Spent() || len(r.Game().OrderedUnits(r.Seat(), r.onFile, none)) > 0 {
		return false
	}
	g := r.Game()
	reading := g.TryReading(r.Seat(), none, []string{text})
	units := g.OrderedUnits(r.Seat(), reading.Orders, none)
	for _, offer := range slice.Filter(reading.Offers, givesOrder) {
		units = append(units, offer.Unit)
	}
	return g.CoversTurn(r.Seat(), text, units)
}
