package inbound

import (
	"slices"

	"pbem.example/judge/internal/judge/intent"
	"pbem.example/judge/internal/judge/verdict"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/parser/command"
)

// withUnit reads "go to the Channel" as the answer to "What should Brest do?". It replaces
// no order: for a unit that has one, the line can only lead to an offer.
func (r *Request) withUnit(statements []command.Statement) []command.Statement {
	i := slices.IndexFunc(statements, func(s command.Statement) bool { return intent.IsWritten(s) && !intent.IsGreeting(s.Line) })
	if i < 0 || r.Reader().Command(statements[i]) != nil && !verdict.SaysYes(statements[i].Line) {
		return statements
	}
	answer, found := verdict.ForUnit(statements[i].Line, r.Actor.OpenOffers(r.key))
	// Beside an offered order, "to Wales" may amend that.
	asked := answer.Subjectless && !givesOrder(answer.Offer)
	if !found || !asked && r.hasOrders([]string{statements[i].Line}) {
		return statements
	}
	g, unit, none := r.Game(), answer.Offer.Unit, movemaker.Orders{}
	line := unit + " " + answer.Text
	reading := g.TryReading(r.Seat(), none, []string{line})
	replaces := slices.Contains(g.OrderedUnits(r.Seat(), r.onFile, none), unit)
	switch {
	case reading.Doubtful || len(reading.Bare) == 0 || replaces && !asked:
		return statements
	case replaces:
		r.unread, line = append(r.unread, line), ""
	}
	return slices.Replace(slices.Clone(statements), i, i+1, command.Statement{Line: line})
}
