package game

import (
	"cmp"
	"fmt"
	"slices"
	"sync"
	"time"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/secret"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/internal/wording"
	"pbem.example/judge/store"
)

// A decision is what a computer player is asked. Its answer holds only while
// the game's revision is the same.
type decision struct {
	game     string
	revision int
	seat     movemaker.SeatName
	style    movemaker.Style
}

// awaitsComputer reports whether a computer has yet to give a seat's orders. It
// leaves alone what a player sent before they were abandoned.
func (g *Game) awaitsComputer(seat *record.Seat) bool {
	return g.Record.Computer(seat) && g.Record.Owes(seat) && !seat.Desk.Computed && seat.Desk.Orders.Empty()
}

// thought returns the next seat for which a computer has thinking to do, or nil.
func (g *Game) thought() *record.Seat {
	var next *record.Seat
	for _, seat := range g.Record.Seats {
		if seat.Desk.Suggest != nil && g.Record.Stage == record.Running {
			return seat
		}
		if next == nil && g.awaitsComputer(seat) && !g.Record.Talks(seat) && (!g.Record.Paused || g.Record.Playing != nil) {
			next = seat
		}
	}
	return next
}

// decision returns the question for a seat, and the slow work of answering it.
// A computer that fails gives no orders. It is given the position and nothing
// else, so it cannot see what any seat has on file. Advice also keeps the seat's deals.
func (g *Game) decision(seat *record.Seat) (decision, func() movemaker.Advice) {
	asked := decision{g.Record.Name, g.Record.Revision, seat.Name, seat.Style}
	position, seed, log := g.Position(), g.Lot(string(seat.Name)).Uint64(), g.service.Jobs.Log
	var bargainers []movemaker.Delegate
	if seat.Desk.Suggest != nil {
		bargainers = g.bargainers(seat)
	}
	return asked, func() (advice movemaker.Advice) {
		err := txn.Guard(func() (err error) {
			if bargainers != nil {
				advice, err = position.(movemaker.Negotiator).Advise(asked.seat, asked.style, seed, bargainers)
			} else {
				advice, err = position.(movemaker.Computer).Decide(asked.seat, asked.style, seed)
			}
			return err
		})
		if err != nil {
			log.Error("a computer player failed, and gives no orders", "game", asked.game, "seat", asked.seat, "error", err)
			return movemaker.Advice{}
		}
		return advice
	}
}

// bargainers are the computers that a seat's player may have deals with.
func (g *Game) bargainers(seat *record.Seat) []movemaker.Delegate {
	if g.service.Bargainers == nil {
		return nil
	}
	return g.service.Bargainers(g, seat)
}

// Deals lists what the actor's seat has agreed with computers.
func (a *Actor) Deals() (Report, error) {
	if err := a.May(Players | WhileRunning); err != nil {
		return nil, err
	}
	var deals []string
	for _, d := range a.Game.bargainers(a.Seat()) {
		if said := txn.Must(a.Game.Position().(movemaker.Negotiator).Deals(d, a.Seat().Name)); said != "" {
			deals = append(deals, said)
		}
	}
	return Report{wording.Of("deals", struct{ Deals []string }{deals}), wording.Of("plain.deals", struct{}{})}, nil
}

func (g *Game) takeAdvice(seat *record.Seat, advice movemaker.Advice) {
	if g.awaitsComputer(seat) {
		seat.Desk.Orders, seat.Desk.Computed, seat.Desk.Complete = advice.Orders, true, true
	}
	thread, m := seat.Desk.Suggest, g.Record.Member(seat.Player)
	seat.Desk.Suggest = nil
	if thread == nil || m == nil {
		return
	}
	orders := g.review(seat, advice.Orders).Orders
	text := g.Word("suggestion", wording.Facts{Names: orders, Text: advice.Reasoning})
	for _, d := range g.bargainers(seat) {
		if len(orders) > 0 {
			text = wording.Paragraphs(text, txn.Must(g.Position().(movemaker.Negotiator).Warn(d, seat.Name, advice.Orders)))
		}
	}
	if displaced := g.displaced(seat, orders); len(displaced) > 0 && !g.Record.Settings.Course {
		text = wording.Paragraphs(text, g.text(wording.Of("suggestion.replaces", struct {
			Orders []string
			Rest   bool
		}{displaced, !seat.Desk.Complete})))
	}
	q := g.Draft(m, g.Word("topic.suggestion", wording.Facts{}), text, g.DeadlineLine(m))
	seat.Desk.Suggested = orders
	g.Mail(store.Answers, m, g.suggestionKey(seat), q.Answering(g.OwnThread(*thread)))
}

// Think makes one decision that a computer player owes, outside any
// transaction, and reports whether there was one. What is owed is in the store,
// and so survives a restart. Games take turns.
func (s *Service) Think(now time.Time) (did bool, err error) {
	var (
		name   string
		asked  decision
		decide func() movemaker.Advice
	)
	fault := s.View(func(gs *Games) {
		if name = s.thinking.Next(gs.Tx.Store, record.Thinking); name != "" {
			g := gs.Peek(name)
			asked, decide = g.decision(g.thought())
		}
	})
	if name == "" {
		return false, fault
	}
	var advice movemaker.Advice
	if fault == nil {
		advice = decide()
	}
	return true, s.Jobs.Run(now, s.job(name, now, func(g *Game) {
		txn.Check(fault)
		if seat := g.Record.Seat(asked.seat); g.Record.Revision == asked.revision && seat.Style == asked.style {
			g.takeAdvice(seat, advice)
		}
	}))
}

// A RoundRobin takes the games that wait for a computer in turn, so that a busy one
// starves no other.
type RoundRobin struct {
	mu   sync.Mutex
	last string
}

// Next names the next game under a tag, or "".
func (r *RoundRobin) Next(tx *store.Tx, tag store.Tag) string {
	r.mu.Lock()
	defer r.mu.Unlock()
	next := ""
	for name := range tx.Tagged(tag) {
		if next == "" || name > r.last {
			next = name
		}
		if name > r.last {
			break
		}
	}
	r.last = next
	return next
}

// Computer returns the game's computer player.
func (g *Game) Computer() (movemaker.Computer, error) {
	if computer, ok := g.Position().(movemaker.Computer); ok {
		return computer, nil
	}
	return nil, g.Refuse(NoComputer, wording.Facts{})
}

// Suggest has the computer mail the seat its advice, as an answer in a thread.
func (a *Actor) Suggest(thread record.Thread) (Report, error) {
	_, none := a.Game.Computer()
	switch err := cmp.Or(a.May(Players|WhileRunning), none); {
	case err != nil:
		return nil, err
	case !a.Game.Record.Settings.Suggest:
		return a.refuse(NoSuggestions, wording.Facts{})
	case !a.Game.Record.Owes(a.Seat()):
		return a.refuse(NothingToSuggest, wording.Facts{})
	}
	a.Seat().Desk.Suggest = &thread
	return a.report("suggest.coming", wording.Facts{}), nil
}

func (g *Game) suggestionKey(seat *record.Seat) secret.Key {
	return secret.Key{Kind: secret.Suggestion, Thread: g.service.Keys.Digest(fmt.Sprint(g.Record.Serial, seat.Desk.Suggested))}
}

// SuggestionKey is that of the seat's last suggestion.
func (a *Actor) SuggestionKey() secret.Key { return a.Game.suggestionKey(a.Seat()) }

// Suggested returns the orders that the mail of a key suggested, less those that some
// lines of the player's replace, and whether that is still the seat's last suggestion.
func (a *Actor) Suggested(key secret.Key, own []string) (orders []string, stands bool) {
	g, seat := a.Game, a.Seat()
	if !a.MayOrder() || key.Thread != g.suggestionKey(seat).Thread {
		return nil, false
	}
	orders = seat.Desk.Suggested
	if changed := g.TryReading(seat, g.TryReading(seat, movemaker.Orders{}, orders).Orders, own); changed.Taken > 0 {
		left := g.review(seat, changed.Orders).Orders
		orders = slice.Filter(orders, func(order string) bool { return slices.Contains(left, order) })
	}
	return orders, true
}
