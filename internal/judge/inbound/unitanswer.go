package inbound

import (
	"slices"

	"pbem.example/judge/internal/judge/intent"
	"pbem.example/judge/internal/judge/verdict"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/parser/command"
)

// withUnit reads "go to the Channel" as the answer to "What should Brest do?", in the first line of a
// reply and in those that give a question's number.
func (r *Request) withUnit(statements []command.Statement) []command.Statement {
	offers, first := r.Actor.OpenOffers(r.key), true
	statements = slices.Clone(statements)
	for i, s := range statements[:min(len(statements), 2*len(offers)+4)] {
		if !intent.IsWritten(s) || intent.IsGreeting(s.Line) {
			continue
		}
		answer, found := verdict.ForUnit(s.Line, offers)
		if found && (first || answer.Numbered) && (r.Reader().Command(s) == nil || verdict.SaysYes(s.Line)) {
			statements[i] = r.asOrder(answer, s)
		}
		first = false
	}
	return statements
}

// asOrder puts an answer's unit before it, if that makes an order. It replaces
// none: for a unit that has one, the line can only lead to an offer.
func (r *Request) asOrder(answer verdict.UnitAnswer, written command.Statement) command.Statement {
	// Beside an offered order, "to Wales" may amend that.
	asked := answer.Subjectless && !givesOrder(answer.Offer)
	if !asked && r.hasOrders([]string{written.Line}) {
		return written
	}
	g, unit, none := r.Game(), answer.Offer.Unit, movemaker.Orders{}
	line := unit + " " + answer.Text
	reading := g.TryReading(r.Seat(), none, []string{line})
	replaces := slices.Contains(g.OrderedUnits(r.Seat(), r.onFile, none), unit)
	switch {
	case reading.Doubtful || len(reading.Bare) == 0 || replaces && !asked:
		return written
	case replaces:
		r.unread, line = append(r.unread, line), ""
	}
	return command.Statement{Line: line}
}
