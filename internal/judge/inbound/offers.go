package inbound

import (
	"slices"
	"strings"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/judge/intent"
	"pbem.example/judge/internal/judge/verdict"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/secret"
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
	r.unrun = append(r.unrun, slice.Filter(statements, intent.IsCommand)...)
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
		// In the reply to a question about a held text, words of correction are about that text.
		if offer.Line+offer.Unit == "" && r.awaitsVerdict() != nil || offer.Unit != "" && slices.Contains(r.displaced, offer.Unit) {
			continue
		}
		// The NO to a question may stand above the very signature that raised it.
		if len(r.offers) < maxOffers && !slices.Contains(r.offers, offer) && !slices.Contains(r.turnedDown, offer) {
			r.offers, r.preview = append(r.offers, offer), append(r.preview, offer.Question)
			r.effects, r.understood, r.Answer.ShowOrders = r.effects|Offers, true, true
			r.achieve()
		}
	}
}

// settleQuestion leaves the seat with the question that this mail raises. An earlier one
// is closed only by a verdict, an order or a command, and is otherwise asked again.
func (r *Request) settleQuestion() {
	g := r.Game()
	if r.proof < byKey || !r.MayOrder() || g.Record.Serial != r.firstTurn {
		return
	}
	// Later lines may have filed what earlier ones only offered.
	r.offers = slice.Filter(r.offers, r.isUnfiled)
	switch {
	case r.Actor.For != r.Member():
		for _, offer := range r.offers {
			r.Answer.notes = append(r.Answer.notes, offer.Question)
		}
		r.offers = nil
	case len(r.offers) > 0, r.instructed && len(r.stillOpen()) > 0:
		r.Actor.Offer(append(r.stillOpen(), r.offers...))
	case r.instructed && r.toJudge && (!r.asks || r.ordersSettled()):
		r.mentionUnanswered()
		r.Actor.CloseQuestion(r.onFile)
	}
}

// ordersSettled reports whether nothing that is offered or held may still change the seat's orders.
func (r *Request) ordersSettled() bool {
	return len(r.Seat().Desk.Offers) == 0 && !slices.ContainsFunc(r.Game().Record.Held, func(h record.Held) bool { return h.Member == r.Member().ID && h.Turn != 0 })
}

// mentionUnanswered quotes the open questions about units that the mail closes without a word on them.
func (r *Request) mentionUnanswered() {
	if desk := r.Seat().Desk; desk.Asked && !r.declined {
		if open := slice.Map(r.unsettled(desk.Offers), func(o movemaker.Offer) string { return o.Question }); len(open) > 0 {
			r.Answer.ShowOrders = true
			r.Answer.Alert(r.words().Text(wording.Of("offer.unanswered", struct{ Questions []string }{open})))
		}
	}
}

// unsettled leaves, of earlier offers, those for units to which the mail has given or offered no order.
func (r *Request) unsettled(earlier []movemaker.Offer) []movemaker.Offer {
	if len(earlier) == 0 {
		return nil
	}
	reordered := r.Game().OrderedUnits(r.Seat(), r.Seat().Desk.Orders, r.onFile)
	return slice.Filter(earlier, func(old movemaker.Offer) bool {
		return old.Unit != "" && old.Unit != r.amended && !slices.Contains(reordered, old.Unit) && r.isUnfiled(old) &&
			!slices.ContainsFunc(r.offers, func(o movemaker.Offer) bool { return o.Unit == old.Unit })
	})
}

func (r *Request) isUnfiled(o movemaker.Offer) bool {
	return o.Line == "" || len(r.Game().Consider(r.Seat(), []string{o.Line})) > 0
}

// hinted reports whether the mail may want the orders changed, and the seat has no question
// about them. A lesson's answer is never held up so.
func (r *Request) hinted() bool {
	return r.hint.Question != "" && !slices.Contains(r.turnedDown, r.hint) && r.proof >= byKey && r.MayOrder() && r.Actor.For == r.Member() && !r.Seat().Desk.Asked &&
		r.Game().Record.Serial == r.firstTurn && !r.Game().Record.Settings.Course
}

// askAboutHint comes after every other try at the mail, none of which it keeps from answering.
func (r *Request) askAboutHint() {
	if r.hinted() && len(r.Answer.questions) == 0 && r.Answer.replyKey.Kind == secret.Plain {
		r.offer([]movemaker.Offer{r.hint})
		r.Actor.Offer(r.offers)
		r.handling.unclear = false
	}
}

// stillOpen lists the earlier offers that the mail neither answers nor replaces.
func (r *Request) stillOpen() []movemaker.Offer {
	earlier := r.Seat().Desk.Offers
	if !r.Seat().Desk.Asked {
		return nil
	}
	if r.instructed {
		earlier = r.passedOver
	}
	open := r.unsettled(earlier)
	return open[:min(len(open), maxOffers-len(r.offers))]
}

// withOffers reads the verdict on the offers that a mail replies to. A yes becomes
// their orders.
func (r *Request) withOffers(statements []command.Statement) []command.Statement {
	open := r.Actor.OpenOffers(r.key)
	statements = r.withUnit(verdict.OneLineEach(r.Reader(), statements, open))
	if verdicts, rest := verdict.Picks(r.Reader(), statements, open); verdicts != nil {
		return r.withPicks(verdicts, rest)
	}
	if verdicts, rest := verdict.LaterPicks(r.Reader(), statements, open); verdicts != nil {
		return r.withPicks(verdicts, rest)
	}
	a := verdict.Read(r.Reader(), statements, verdict.Asking{Offered: true, Offers: open})
	given, rest := a.Verdict, a.Rest
	if given == verdict.Yes && a.GoesOn && !r.IsOrder(rest[0].Line) && r.wishIn(rest[0].Line).Handling == 0 {
		more := r.furtherOffers(rest[0].Line)
		if r.offer(more); len(more) == 0 && !r.repeatsOffers(rest[0].Line) {
			given = ""
		}
		rest = rest[1:]
	}
	if given == "" {
		return r.withoutVerdict(statements)
	}
	r.instructed = true
	if given == verdict.No && a.GoesOn { // "No, the Channel" is still about that unit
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
	case given == verdict.No:
		r.turnedDown = offers
		r.Tell(game.Report{wording.Of("offer.declined", struct{}{})})
	default:
		orders = r.accept(r.unsettledBy(rest, offers))
	}
	return slices.Concat(orders, []command.Statement{{}}, rest)
}

// furtherOffers reads what follows a yes, as in "yes, and Picardy does the same". It returns
// nothing unless that is about other units than the yes is.
func (r *Request) furtherOffers(line string) []movemaker.Offer {
	open := r.Actor.OpenOffers(r.key)
	if len(open) == 0 || r.hasOrders([]string{line}) {
		return nil
	}
	guidance := r.Game().Guide(r.Seat(), line, nil)
	return slice.Filter(guidance.Offers, func(more movemaker.Offer) bool {
		return guidance.Amends == "" && !slices.ContainsFunc(open, func(o movemaker.Offer) bool { return o.Unit == more.Unit })
	})
}

// repeatsOffers reports whether a line says no more than the open offers do: "yes, Bohemia".
func (r *Request) repeatsOffers(line string) bool {
	open := r.Actor.OpenOffers(r.key)
	if len(open) != 1 || !intent.IsBrief([]string{line}) {
		return false
	}
	said := r.Game().TryReading(r.Seat(), r.onFile, []string{line}).Offers
	return len(said) == 1 && givesOrder(said[0]) && said[0].Line == open[0].Line
}

// accept returns the orders of some offers, and asks again about those that have none.
func (r *Request) accept(offers []movemaker.Offer) (orders []command.Statement) {
	for _, offer := range offers {
		if offer.Line == "" {
			r.offer([]movemaker.Offer{offer})
		} else {
			orders = append(orders, command.Statement{Line: offer.Line})
			r.displaced = append(r.displaced, offer.Displaces)
		}
	}
	return orders
}

// withPicks gives each offer its own verdict, and asks again about those that got none.
func (r *Request) withPicks(verdicts []verdict.Verdict, rest []command.Statement) []command.Statement {
	given := map[verdict.Verdict][]movemaker.Offer{}
	for i, offer := range r.Actor.TakeOffers(r.key) {
		given[verdicts[i]] = append(given[verdicts[i]], offer)
	}
	r.understood, r.toJudge, r.instructed, r.Answer.ShowOrders = true, true, true, true
	r.offer(r.unsettledBy(rest, given[""]))
	return slices.Concat(r.accept(r.unsettledBy(rest, given[verdict.Yes])), []command.Statement{{}}, rest)
}

// withoutVerdict reads a reply to offers that says neither yes nor no outright. If it gives
// orders, the offers for other units are asked again.
func (r *Request) withoutVerdict(statements []command.Statement) []command.Statement {
	lines := linesOf(statements)
	if r.MayOrder() && r.Actor.OpenOffers(r.key) == nil && verdict.SaysYes(strings.Join(top(lines), " ")) {
		r.Answer.Alert(r.words().Text(wording.Of("offer.yes_too_late", struct{}{})))
	}
	if r.hasOrders(lines) {
		open := r.unsettledBy(statements, r.Actor.OpenOffers(r.key))
		if r.passedOver = slice.Filter(open, givesOrder); verdict.SaysYes(strings.Join(top(lines), " ")) {
			// A yes that comes with nothing but the orders on file wanted something else.
			if g := r.Game(); len(g.OrderedUnits(r.Seat(), g.TryReading(r.Seat(), r.onFile, top(lines)).Orders, r.onFile)) == 0 {
				open = r.Actor.OpenOffers(r.key)
			}
			r.offer(open)
		}
	}
	return statements
}

// unsettledBy leaves out the offers for units that statements give another order.
func (r *Request) unsettledBy(statements []command.Statement, offers []movemaker.Offer) []movemaker.Offer {
	own := top(r.ownLines(statements))
	if len(offers) == 0 || strings.Join(own, "") == "" {
		return offers
	}
	// "The others hold" is not about the units that the offers order.
	g, lines := r.Game(), slice.Map(offers, func(o movemaker.Offer) string { return o.Line })
	offered := g.TryReading(r.Seat(), movemaker.Orders{}, lines).Orders
	ordered := g.OrderedUnits(r.Seat(), g.TryReading(r.Seat(), offered, own).Orders, offered)
	return slice.Filter(offers, func(o movemaker.Offer) bool { return !slices.Contains(ordered, o.Unit) })
}
