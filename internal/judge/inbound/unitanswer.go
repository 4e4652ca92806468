package inbound

import (
	"slices"
	"strings"

	"pbem.example/judge/internal/judge/intent"
	"pbem.example/judge/internal/judge/verdict"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/phrase"
	"pbem.example/judge/parser/command"
)

// withUnit reads "go to the Channel" as the answer to "What should Brest do?", in the first line of a
// reply and in those that give a question's number.
func (r *Request) withUnit(statements []command.Statement) []command.Statement {
	offers, first := r.Actor.OpenOffers(r.key), true
	statements = slices.Clone(statements)
	for i, s := range statements[:min(len(statements), 2*len(offers)+4)] {
		if !intent.IsWritten(s) || phrase.IsGreeting(s.Line) {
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
	g, unit, none := r.Game(), answer.Offer.Unit, movemaker.Orders{}
	read := func(line string) (_ movemaker.Orders, clean bool) {
		reading := g.TryReading(r.Seat(), none, []string{line})
		return reading.Orders, !reading.Doubtful && len(reading.Bare) > 0
	}
	// A lone province may be where it is to go.
	if move := unit + " to " + answer.Text; !givesOrder(answer.Offer) && len(strings.Fields(answer.Text)) == 1 && !answer.Subjectless {
		if orders, clean := read(move); clean && g.DiffersLegally(r.Seat(), orders, none) {
			r.unread = append(r.unread, move)
			return command.Statement{}
		}
	}
	// Beside an offered order, "to Wales" may amend that.
	asked := answer.Subjectless && !givesOrder(answer.Offer)
	if !asked && r.hasOrders([]string{written.Line}) {
		return written
	}
	line := unit + " " + answer.Text
	switch _, clean := read(line); {
	case !clean:
	case !slices.Contains(g.OrderedUnits(r.Seat(), r.onFile, none), unit):
		return command.Statement{Line: line}
	case asked:
		r.unread = append(r.unread, line)
		return command.Statement{}
	}
	return written
}
