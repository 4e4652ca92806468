package inbound

import (
	"slices"

	"pbem.example/judge/internal/judge/intent"
	"pbem.example/judge/internal/press"
	"pbem.example/judge/internal/secret"
	"pbem.example/judge/internal/wording"
)

// Moves that may be told to another player are offered, and not filed.

// offerAfterthought only offers the orders of a line in a reply to the receipt for press, if it tells of the
// writer's plans or the mail speaks to a reader: it may be more of that letter, and a lie. It
// reports whether the line is one.
func (r *Request) offerAfterthought(line string) bool {
	if r.key.Kind != secret.PressSent || !r.IsOrder(line) || !intent.TellsOfSelf(line) && !r.speaksToReader() {
		return false
	}
	r.onlyOffer(line, "press.afterthought")
	return true
}

// speaksToReader reports whether a reply to the receipt for press opens with a "you" and the name of one who got that.
func (r *Request) speaksToReader() bool {
	i := slices.IndexFunc(r.written, intent.IsWritten)
	return i >= 0 && r.Addressees().SpeaksToOneOf(r.written[i].Line, press.ReceiptReaders(r.Game(), r.key))
}

// offerPledge only offers the orders of a promise, where they would replace some on file: it may be a letter
// in the wrong thread, and a lie. It reports whether the line has one.
func (r *Request) offerPledge(line string) bool {
	if r.confirmed || r.onFile.Empty() || !intent.Pledges(line) || !r.IsOrder(line) || !r.Reader().Context.Replaces(line) {
		return false
	}
	r.onlyOffer(line, "press.pledge")
	return true
}

// onlyOffer has the orders of a line offered, and says why they are not filed.
func (r *Request) onlyOffer(line string, why wording.Name) {
	r.unread, r.understood, r.Answer.ShowOrders = append(r.unread, line), true, true
	r.Answer.notes = append(r.Answer.notes, r.words().Text(wording.Of(why, ambiguity{Text: wording.Excerpt(line, 60)})))
}
