package game

import (
	"fmt"
	"slices"
	"time"

	"pbem.example/judge/internal/game/timetable"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/secret"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/internal/wording"
	"pbem.example/judge/store"
)

// Why choices made on a page are refused.
const (
	StalePage      wording.Reason = "page.stale"
	OtherSeat      wording.Reason = "page.other_seat"
	PhaseClosed    wording.Reason = "page.closed"
	NotOnMenu      wording.Reason = "page.not_on_menu"
	TooManyChoices wording.Reason = "page.too_many"
)

const (
	// receiptDelay is how long after a seat's last change its receipt is sent, unless
	// that is done at once.
	receiptDelay = 2 * time.Minute
	// maxReceipts go at once to one seat in an hour of one phase.
	maxReceipts = 6
)

// refusedChoice is the data of the wordings of those refusals.
type refusedChoice struct {
	Phase, Order string
	Due          int
}

// Menu lists a seat's legal orders beside those that its player has on file.
func (g *Game) Menu(seat *record.Seat) movemaker.Menu {
	return txn.Must(g.Position().Menu(seat.Name, ownOrders(seat)))
}

// Closed reports whether the time has come to play the open phase, and the judge has
// yet to. A mail of this moment would find the next phase.
func (g *Game) Closed() bool {
	t, now := g.Record.Timing, g.tx.At
	due, _ := g.scheduledEvent()
	switch {
	case g.Record.Playing != nil:
		return true
	case due.IsZero() || timetable.Later(due, t.Postponed).After(now) || !stoppedSince(g.tx).IsZero():
		return false
	case len(g.Record.Missing()) > 0:
		return !now.Before(t.Grace)
	}
	return !t.Ready.IsZero() || !now.Before(t.Deadline)
}

// InSeat refuses a page that was made for another seat, as when a browser has since
// signed in as someone else.
func (a *Actor) InSeat(name movemaker.SeatName) error {
	if name != a.Seat().Name {
		return wording.Refuse(OtherSeat, struct{ Seat movemaker.SeatName }{a.Seat().Name})
	}
	return nil
}

// InPhase refuses a player who means any turn but the open one, or is too late for it.
// A rollback opens a phase again under another serial.
func (a *Actor) InPhase(turn TurnName) error {
	r := a.Game.Record
	switch err := a.May(Players | WhileRunning); {
	case err != nil:
		return err
	case turn != TurnName{r.Serial, r.Phase.ID}:
		return wording.Refuse(StalePage, refusedChoice{Phase: r.Phase.Name})
	case a.Game.Closed():
		return wording.Refuse(PhaseClosed, refusedChoice{Phase: r.Phase.Name})
	}
	return nil
}

// A Choice answers one decision of a seat's menu. Both are in notation, and empty
// for no order.
type Choice struct {
	// Shown is what the player saw on file. A choice that leaves it so changes nothing,
	// and so an old page does not undo a newer mail.
	Shown, Chosen string
}

// A Page is what a player sends from one.
type Page struct {
	// Choices has one for each decision of the seat's menu.
	Choices []Choice
	Draft   bool
	// Question is the [Game.QuestionMark] that it showed, or nil if it does not say.
	Question *string
}

// QuestionMark stands for the question that is open about a seat's orders, and is empty if none is.
func (g *Game) QuestionMark(seat *record.Seat) string {
	if !seat.Desk.Asked {
		return ""
	}
	return fmt.Sprint(g.offerKey(seat).Thread)
}

// Choose files a page's choices, and closes any question that it showed. The phase does not run
// early on a draft, nor if the page was outdated: it showed an order that has since been
// replaced, or did not show a question that has since been asked.
func (a *Actor) Choose(page Page) (outdated bool, err error) {
	if err := a.May(Players | WhileRunning); err != nil {
		return false, err
	}
	g, seat, choices := a.Game, a.Seat(), page.Choices
	unseen := seat.Desk.Asked && page.Question != nil && *page.Question != g.QuestionMark(seat)
	before, after, err := merge(g.Menu(seat), choices)
	if err != nil {
		return false, err
	}
	outdated = unseen || slices.ContainsFunc(choices, func(c Choice) bool { return c.Chosen != "" && !slices.Contains(after, c.Chosen) })
	sure := !page.Draft && !outdated
	var chosen []string
	withdraws := false
	for i, order := range after {
		if order == "" {
			withdraws = withdraws || before[i] != ""
		} else if order != before[i] {
			chosen = append(chosen, order)
		}
	}
	lines := chosen
	if withdraws { // no line takes an order back
		a.changeOrders(func() { g.file(seat, movemaker.Orders{}) })
		lines = slices.DeleteFunc(after, func(order string) bool { return order == "" })
	}
	if _, err := a.FileOrders(lines, sure); err != nil {
		return false, err
	}
	a.settleChoices(sure, unseen)
	a.CopyChange(record.WebChange{Orders: &record.WebOrders{
		Filed: ownOrders(seat), Draft: !sure, Asking: unseen, Chosen: chosen, Waiting: slice.Map(a.ownHeld(), func(h record.Held) uint32 { return h.Mail }),
	}})
	return outdated, nil
}

// settleChoices makes the orders on file the seat's last word, unless a question is to stay open.
func (a *Actor) settleChoices(sure, asking bool) {
	a.SetSure(sure)
	if a.Seat().Desk.Chosen = a.Game.tx.At; !asking {
		a.Seat().Desk.Asked, a.Seat().Desk.Offers = false, nil
	}
}

// merge gives each decision's order before and after some choices.
func merge(menu movemaker.Menu, choices []Choice) (before, after []string, err error) {
	if len(choices) != len(menu.Decisions) {
		return nil, nil, wording.Refuse(NotOnMenu, refusedChoice{})
	}
	for i, decision := range menu.Decisions {
		order := choices[i].Chosen
		listed := func(o movemaker.ListedOrder) bool { return o.Notation == order }
		if order == choices[i].Shown || order == decision.Filed.Notation {
			order = decision.Filed.Notation
		} else if order != "" && !slices.ContainsFunc(decision.Orders, listed) {
			return nil, nil, wording.Refuse(NotOnMenu, refusedChoice{Order: wording.Excerpt(order, 60)})
		}
		before, after = append(before, decision.Filed.Notation), append(after, order)
	}
	if len(slice.Filter(after, func(order string) bool { return order != "" })) > menu.Due {
		return nil, nil, wording.Refuse(TooManyChoices, refusedChoice{Due: menu.Due})
	}
	return before, after, nil
}

// OrderedSince reports whether the seat has chosen orders on a page since a mail
// arrived. A mailbox stamps whole seconds.
func (a *Actor) OrderedSince(arrived time.Time) bool {
	return a.MayOrder() && arrived.Before(a.Seat().Desk.Chosen.Truncate(time.Second))
}

// Acknowledge mails a player their orders on file and a report. A draft, and any past
// the first few, shares one receipt with the changes that soon follow it.
func (a *Actor) Acknowledge(report Report, draft bool) {
	g, seat := a.Game, a.Seat()
	quota := txn.Quota{Key: fmt.Sprint("receipts ", g.Record.Name, " ", g.Record.Serial, " ", seat.Name), Limit: maxReceipts, Period: time.Hour}
	if draft || g.tx.Spend(quota) > 0 {
		seat.Desk.Receipt = g.tx.At.Add(receiptDelay)
		return
	}
	g.sendReceipt(seat, report)
}

func (g *Game) sendReceipt(seat *record.Seat, report Report) {
	seat.Desk.Receipt = time.Time{}
	m := g.Record.Member(seat.Player)
	topic, sheet := g.Confirmation(seat, nil)
	question, key := g.Question(seat)
	text := []string{question, g.DeadlineLine(m), sheet, g.reportText(report), g.HeldLine(m), g.text(wording.Of("page.receipt", struct{}{}))}
	g.Answer(store.Answers, m, key, g.Draft(m, topic, text...))
}

// MailPressSent mails the actor the report of their press.
func (a *Actor) MailPressSent(key secret.Key, report Report) {
	g := a.Game
	g.Answer(store.Answers, a.Member, key, g.Draft(a.Member, g.Word("topic.press_sent", wording.Facts{}), g.reportText(report)))
}

// nextReceipt returns the first receipt that is put off, and when it is due; the zero
// time if there is none.
func (g *Game) nextReceipt() (time.Time, func()) {
	owed := slice.Filter(g.Record.Seats, func(s *record.Seat) bool { return !s.Desk.Receipt.IsZero() && s.Player != 0 })
	if len(owed) == 0 || g.Record.Stage != record.Running {
		return time.Time{}, nil
	}
	seat := slices.MinFunc(owed, func(a, b *record.Seat) int { return a.Desk.Receipt.Compare(b.Desk.Receipt) })
	return seat.Desk.Receipt, func() { g.sendReceipt(seat, nil) }
}
