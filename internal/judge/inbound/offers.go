package inbound

import (
	"slices"
	"strings"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/judge/intent"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/wording"
	"pbem.example/judge/parser/command"
)

const (
	maxOffers = 60 // above the units of any seat
	// mostConsidered is how many bytes of an unread text are looked at for orders.
	mostConsidered = 16 << 10
)

// PassOver notes statements that are not read. Where a line of them, or of their
// bodies, is nothing but orders, the writer is asked about it.
func (r *Request) PassOver(statements ...command.Statement) {
	if r.MayOrder() {
		r.unread = append(r.unread, r.Reader().Terse(linesOf(statements))...)
	}
}

func linesOf(statements []command.Statement) (lines []string) {
	for _, s := range statements {
		lines = append(append(lines, s.Line), s.Body...)
	}
	return lines
}

// considerUnread offers the orders in what was cut off or passed over.
func (r *Request) considerUnread() {
	g := r.Game()
	if !r.MayOrder() || g.Record.Serial != r.firstTurn {
		return
	}
	r.offer(g.Consider(r.Seat(), top(r.unread)))
	// An order that was on file is what a quotation of earlier mail would say.
	earlier := &record.Seat{Name: r.Seat().Name, Desk: record.Desk{Orders: r.onFile}}
	r.offer(slice.Filter(g.Consider(r.Seat(), top(r.cut)), func(o movemaker.Offer) bool {
		return o.Line == "" || len(g.Consider(earlier, []string{o.Line})) > 0
	}))
}

func top(lines []string) []string {
	size := 0
	return slice.Filter(lines, func(line string) bool { size += len(line); return size <= mostConsidered })
}

func (r *Request) offer(offers []movemaker.Offer) {
	for _, offer := range offers {
		if len(r.offers) < maxOffers && !slices.Contains(r.offers, offer) {
			r.offers, r.preview = append(r.offers, offer), append(r.preview, offer.Question)
			r.effects, r.understood, r.Answer.ShowOrders = r.effects|Offers, true, true
			r.achieve()
		}
	}
}

// settleQuestion leaves the seat with the question that this mail raises. Else the
// player has written again, and an earlier one is closed: unless the mail was only for
// other people, or says a yes that the judge could not place.
func (r *Request) settleQuestion() {
	g := r.Game()
	if r.proof < byKey || !r.MayOrder() || g.Record.Serial != r.firstTurn {
		return
	}
	// Later lines may have filed what earlier ones only offered.
	r.offers = slice.Filter(r.offers, func(o movemaker.Offer) bool { return o.Line == "" || len(g.Consider(r.Seat(), []string{o.Line})) > 0 })
	switch {
	case r.Actor.For != r.Member():
		for _, offer := range r.offers {
			r.Answer.notes = append(r.Answer.notes, offer.Question)
		}
		r.offers = nil
	case len(r.offers) > 0:
		r.Actor.Offer(r.offers)
	case r.asks, r.understood && !r.toJudge, !r.understood && intent.SaysYes(strings.Join(r.Answer.stray, " ")):
	default:
		r.Actor.CloseQuestion()
	}
}

// withOffers reads the verdict on the offers that a mail replies to. A yes becomes
// their orders.
func (r *Request) withOffers(statements []command.Statement) []command.Statement {
	verdict, i := intent.FindVerdict(statements, false)
	rest := statements[i+1:]
	if verdict == "" {
		if verdict, rest = intent.CutVerdict(statements); verdict == "" || verdict == intent.Yes && !r.IsOrder(rest[0].Line) && r.wishIn(rest[0].Line).Handling == 0 {
			return r.withoutVerdict(statements)
		}
	}
	if verdict == intent.No && i < 0 { // "No, the Channel" is still about that unit
		r.understood, r.toJudge, r.Answer.ShowOrders, r.declined = true, true, true, true
		return r.withUnit(rest)
	}
	offers := r.Actor.TakeOffers(r.key)
	r.understood, r.toJudge, r.Answer.ShowOrders = true, true, true
	var orders []command.Statement
	switch {
	case offers == nil:
		r.toJudge = false // a later question stays open
		r.Tell(game.Report{wording.Of("offer.gone", struct{}{})})
	case verdict == intent.No:
		r.Tell(game.Report{wording.Of("offer.declined", struct{}{})})
	default:
		for _, offer := range r.unsettledBy(rest, offers) {
			if offer.Line == "" {
				r.offer([]movemaker.Offer{offer})
			} else {
				orders = append(orders, command.Statement{Line: offer.Line})
			}
		}
	}
	return slices.Concat(orders, []command.Statement{{}}, rest)
}

// withoutVerdict reads a reply to offers that says neither yes nor no outright. After a yes
// with a reservation, whatever it leaves unsettled is asked again.
func (r *Request) withoutVerdict(statements []command.Statement) []command.Statement {
	lines := linesOf(statements)
	if text := strings.Join(top(lines), " "); intent.SaysYes(text) && r.hasOrders(lines) {
		r.offer(r.unsettledBy(statements, r.Actor.OpenOffers(r.key)))
	}
	return r.withUnit(statements)
}

// unsettledBy leaves out the offers for units that statements give an order.
func (r *Request) unsettledBy(statements []command.Statement, offers []movemaker.Offer) []movemaker.Offer {
	own := top(r.ownLines(statements))
	if len(offers) == 0 || strings.Join(own, "") == "" {
		return offers
	}
	g, none := r.Game(), movemaker.Orders{}
	ordered := g.OrderedUnits(r.Seat(), g.TryReading(r.Seat(), none, own).Orders, none)
	return slice.Filter(offers, func(o movemaker.Offer) bool { return !slices.Contains(ordered, o.Unit) })
}

// withUnit reads "go to the Channel" as the answer to "What should Brest do?". It replaces
// no order: for a unit that has one, the line can only lead to an offer.
func (r *Request) withUnit(statements []command.Statement) []command.Statement {
	offers, i := r.Actor.OpenOffers(r.key), slices.IndexFunc(statements, intent.IsWritten)
	if len(offers) != 1 || offers[0].Unit == "" || i < 0 || r.Reader().Command(statements[i]) != nil || r.hasOrders([]string{statements[i].Line}) {
		return statements
	}
	g, unit, none := r.Game(), offers[0].Unit, movemaker.Orders{}
	line := unit + " " + statements[i].Line
	if reading := g.TryReading(r.Seat(), none, []string{line}); reading.Doubtful || len(reading.Bare) == 0 || slices.Contains(g.OrderedUnits(r.Seat(), r.onFile, none), unit) {
		return statements
	}
	return slices.Replace(slices.Clone(statements), i, i+1, command.Statement{Line: line})
}
