package game

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/secret"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/internal/wording"
)

// An offer is an order that a player may have meant. While one is open the phase
// does not run early; at the deadline, what is on file is played.

// Consider returns the orders in some lines that differ from a seat's on file.
func (g *Game) Consider(seat *record.Seat, lines []string) []movemaker.Offer {
	if strings.Join(lines, "") == "" {
		return nil
	}
	g.chargeReading(lines)
	offers, err := g.Position().Consider(seat.Name, ownOrders(seat), lines)
	if _, refused := errors.AsType[movemaker.Refusal](err); refused {
		return nil
	}
	return txn.Must(offers, err)
}

// Offer opens a question about the seat's orders, in place of any earlier one.
func (a *Actor) Offer(offers []movemaker.Offer) {
	if a.MayOrder() && len(offers) > 0 {
		a.Seat().Desk.Offers, a.Seat().Desk.Asked = offers, true
	}
}

// CloseQuestion lets the phase run early again. The offers can still be accepted, but for those
// whose unit has another order now than it had before.
func (a *Actor) CloseQuestion(before movemaker.Orders) {
	if !a.MayOrder() {
		return
	}
	desk := &a.Seat().Desk
	if desk.Asked = false; len(desk.Offers) > 0 {
		reordered := a.Game.OrderedUnits(a.Seat(), desk.Orders, before)
		desk.Offers = slice.Filter(desk.Offers, func(o movemaker.Offer) bool { return !slices.Contains(reordered, o.Unit) })
	}
}

// offerKey digests just these fields, so that keys in mail already sent outlast a new one.
func (g *Game) offerKey(seat *record.Seat) secret.Key {
	type digested struct{ question, line, unit, called, about string }
	offers := slice.Map(seat.Desk.Offers, func(o movemaker.Offer) digested { return digested{o.Question, o.Line, o.Unit, o.Called, o.About} })
	return secret.Key{Kind: secret.Offer, Thread: g.service.Keys.Digest(fmt.Sprint(g.Record.Serial, offers))}
}

// Question words a seat's open offers, with the key that a mail of them carries.
// Both are zero if there are none.
func (g *Game) Question(seat *record.Seat) (string, secret.Key) {
	if seat == nil || !seat.Desk.Asked || len(seat.Desk.Offers) == 0 {
		return "", secret.Key{}
	}
	var data struct {
		Questions  []string
		Numbers    []int
		Acceptable bool
		Lesson     bool
	}
	data.Lesson = g.Record.Settings.Course
	for i, offer := range seat.Desk.Offers {
		data.Numbers = append(data.Numbers, i+1)
		data.Questions, data.Acceptable = append(data.Questions, offer.Question), data.Acceptable || offer.Line != ""
	}
	return g.text(wording.Of("offer", data)), g.offerKey(seat)
}

// OpenOffers returns the offers that a key asked about, if they still stand.
func (a *Actor) OpenOffers(key secret.Key) []movemaker.Offer {
	if seat := a.Seat(); a.MayOrder() && key.Kind == secret.Offer && key.Thread == a.Game.offerKey(seat).Thread {
		return seat.Desk.Offers
	}
	return nil
}

// TakeOffers takes the [Actor.OpenOffers] off the desk.
func (a *Actor) TakeOffers(key secret.Key) []movemaker.Offer {
	offers := a.OpenOffers(key)
	if offers != nil {
		a.Seat().Desk.Offers = nil
	}
	return offers
}
