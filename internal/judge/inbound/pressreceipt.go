package inbound

import (
	"slices"
	"strings"

	"pbem.example/judge/internal/judge/intent"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/press"
	"pbem.example/judge/internal/press/addressee"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/secret"
	"pbem.example/judge/internal/wording"
)

// The receipt for press says what its writer may wrongly think that it did.

// MentionLeftOut tells the writer of press, once, of a quotation that they seem to have meant for its
// readers. Of press that leaves a thread, that is also the letter that it replies to.
func (r *Request) MentionLeftOut(leavesThread bool) {
	var remark wording.Name
	switch {
	case r.confirmed:
		return
	case r.handling.mail.message.Abridged:
		remark = "press.abridged"
	case leavesThread && r.key.Kind == secret.Press && !r.key.Receipt:
		remark = "press.without_letter"
	default:
		return
	}
	if alert := r.words().Text(wording.Of(remark, struct{}{})); !slices.Contains(r.Answer.alerts, alert) {
		r.Answer.Alert(alert)
	}
}

// mentionOthers tells the writer of a reply that seems meant for several that it has reached one.
func (r *Request) mentionOthers(reply record.PressReply) {
	g, toAll := r.Game(), reply
	toAll.All = true
	opening, _, _ := strings.Cut(reply.Text, "\n")
	greetsMore := intent.IsBrief([]string{opening}) && strings.HasSuffix(opening, ",") && r.Addressees().NamesOthers(opening, press.ReplySeats(g, reply))
	if all := press.ReplyReaders(g, r.Member(), toAll); (greetsMore || addressee.SpeaksToSeveral(reply.Text)) && !slices.Equal(all, press.ReplyReaders(g, r.Member(), reply)) {
		r.Answer.Alert(r.words().Text(wording.Of("press.not_to_all", ambiguity{Readers: r.List(all)})))
	}
}

// MentionMoves tells a player whose text for others names orders that are not on file that it files none.
func (r *Request) MentionMoves(lines []string) {
	if !r.MayOrder() || r.Games.Tx.Spent() {
		return
	}
	// A province's name may be all of a retreat or a build.
	g := r.Game()
	namesPlace := g.Record.Phase.Brisk && r.owesOrders() && slices.ContainsFunc(top(lines), r.Reader().Context.NamesBoard)
	ofUnit := func(o movemaker.Offer) bool { return o.Unit != "" }
	if namesPlace || slices.ContainsFunc(g.Consider(r.Seat(), top(lines)), givesOrder) || slices.ContainsFunc(g.TryReading(r.Seat(), r.onFile, top(lines)).Offers, ofUnit) {
		r.Answer.Add(r.words().Text(wording.Of("press.moves_told", struct{}{})))
		r.MentionOwed()
	}
}

// MentionOwed gives the deadline to a player whose orders are not complete.
func (r *Request) MentionOwed() {
	if r.owesOrders() && !r.ordersFollow() {
		r.Answer.Add(r.words().Text(wording.Of("press.still_owed", struct{ Deadline string }{r.Game().DeadlineLine(r.Member())})))
	}
}

func (r *Request) owesOrders() bool {
	return r.MayOrder() && r.Game().Record.Owes(r.Seat()) && !r.Seat().Desk.Complete
}
