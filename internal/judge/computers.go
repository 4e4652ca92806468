package judge

import (
	"errors"
	"strings"
	"time"

	"pbem.example/judge/internal/judge/secret"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/parser/command"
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
func (g *game) awaitsComputer(seat *record.Seat) bool {
	return g.Computer(seat) && g.owes(seat) && !seat.Desk.Computed && seat.Desk.Orders.Empty()
}

// thought returns the next seat for which a computer has thinking to do, or nil.
func (g *game) thought() *record.Seat {
	var next *record.Seat
	for _, seat := range g.Seats {
		if seat.Desk.Suggest != nil && g.Stage == record.Running {
			return seat
		}
		if next == nil && g.awaitsComputer(seat) && !g.Paused {
			next = seat
		}
	}
	return next
}

// decision returns the question for a seat, and the slow work of answering it.
// A computer that fails gives no orders. It is given the position and nothing
// else, so it cannot see what any seat has on file.
func (g *game) decision(seat *record.Seat) (decision, func() movemaker.Advice) {
	asked := decision{g.Name, g.Revision, seat.Name, seat.Style}
	position, seed, log := g.position(), g.lot(string(seat.Name)).Uint64(), g.w.log
	return asked, func() (advice movemaker.Advice) {
		err := errors.New("this game has no computer player")
		defer func() {
			if cause := recover(); cause != nil {
				err = faultOf(cause)
			}
			if err != nil {
				advice = movemaker.Advice{}
				log.Error("a computer player failed, and gives no orders", "game", asked.game, "seat", asked.seat, "error", err)
			}
		}()
		if computer, ok := position.(movemaker.Computer); ok {
			advice, err = computer.Decide(asked.seat, asked.style, seed)
		}
		return advice
	}
}

// awaitComputers has the computers give the orders that they still owe.
func (g *game) awaitComputers() {
	for _, seat := range keepIf(g.Seats, g.awaitsComputer) {
		asked, decide := g.decision(seat)
		g.takeAdvice(seat, slowly(g.w.slow.decisions, asked, decide))
	}
}

func (g *game) takeAdvice(seat *record.Seat, advice movemaker.Advice) {
	if g.awaitsComputer(seat) {
		seat.Desk.Orders, seat.Desk.Computed, seat.Desk.Complete = advice.Orders, true, true
	}
	thread, m := seat.Desk.Suggest, g.Member(seat.Player)
	seat.Desk.Suggest = nil
	if thread == nil || m == nil {
		return
	}
	orders := must(g.position().Review(seat.Name, advice.Orders)).Orders
	text := g.word("suggestion", facts{Names: orders, Text: advice.Reasoning})
	q := g.letter(m, g.word("topic.suggestion", facts{}), text, g.deadlineLine(m))
	g.mail(store.Answers, m, secret.Key{}, q.answering(*thread))
}

// Think makes one decision that a computer player owes, outside any
// transaction, and reports whether there was one. What is owed is in the store,
// and so survives a restart. Games take turns.
func (j *Judge) Think(now time.Time) (did bool, err error) {
	var (
		name   string
		asked  decision
		decide func() movemaker.Advice
	)
	fault := j.view(func(w *work) {
		if name = j.thinker.next(w.tx); name != "" {
			g := w.peek(name)
			asked, decide = g.decision(g.thought())
		}
	})
	if name == "" {
		return false, fault
	}
	todo := timekeeping(name, now)
	todo.do = func(*work) { panic(fault) }
	if fault == nil {
		advice := decide()
		todo.do = func(w *work) {
			w.timekeeping = true // the mailbox may not have been read up to now
			g := w.game(name)
			if seat := g.Seat(asked.seat); g.Revision == asked.revision && seat.Style == asked.style {
				g.takeAdvice(seat, advice)
			}
		}
	}
	return true, j.transact(now, todo)
}

func (v *visit) computer() (movemaker.Computer, error) {
	if computer, ok := v.g.position().(movemaker.Computer); ok {
		return computer, nil
	}
	return nil, v.refuse("bot.unsupported", facts{})
}

func suggest(v *visit, _ command.Statement) error {
	if _, err := v.computer(); err != nil {
		return err
	}
	switch {
	case !v.g.Settings.Suggest:
		return v.refuse("suggest.off", facts{})
	case !v.g.owes(v.seat):
		return v.refuse("suggest.nothing", facts{})
	}
	v.seat.Desk.Suggest = &v.in.thread
	v.deferred++
	v.say("suggest.coming", facts{})
	return nil
}

func setBot(v *visit, s command.Statement) error {
	computer, err := v.computer()
	if err != nil {
		return err
	}
	seat, words, err := v.leadingSeat(s.Args)
	if err != nil {
		return err
	}
	style, err := computer.Style(seat.Style, words)
	if err != nil {
		return err
	}
	if !v.g.Computer(seat) || words == "" {
		if err := v.release(seat); err != nil {
			return err
		}
		seat.Bot = true
	}
	if seat.Desk.Computed && style != seat.Style {
		seat.Desk = record.Desk{}
	}
	seat.Style = style
	v.publish("bot.seated", facts{Names: []string{string(seat.Name)}, Text: string(style)})
	return nil
}

// release makes a seat ready for a computer or a dummy. No person who is still
// playing is put out this way.
func (v *visit) release(seat *record.Seat) error {
	switch {
	case seat.Player != 0 && !seat.Abandoned:
		return v.refuse("seat.in_use", facts{Seat: seat.Name})
	case v.g.Stage == record.Forming && vacant(seat) && v.g.places() == 0:
		return v.refuse("join.full", facts{})
	}
	if m := v.g.Member(seat.Player); m != nil {
		v.g.dismiss(m, "seat.replaced")
	}
	*seat = record.Seat{Name: seat.Name, Style: seat.Style}
	return nil
}

func setBots(v *visit, s command.Statement) error {
	computer, err := v.computer()
	if err != nil {
		return err
	}
	style, err := computer.Style("", strings.TrimSpace(s.Args))
	if err != nil {
		return err
	}
	seats := v.g.fillWithComputers(style)
	if len(seats) == 0 {
		return v.refuse("bot.no_vacancy", facts{})
	}
	v.seat = v.g.seatOf(v.actor)
	v.publish("bot.seated", facts{Names: seatNames(seats), Text: string(style)})
	return nil
}

// fillWithComputers seats the people who wait for a seat, and computers in the rest.
func (g *game) fillWithComputers(style movemaker.Style) []*record.Seat {
	g.dealSeats()
	seats := keepIf(g.openSeats(), vacant)
	for _, seat := range seats {
		*seat = record.Seat{Name: seat.Name, Bot: true, Style: style}
	}
	return seats
}

func setDummy(v *visit, s command.Statement) error {
	seat, err := v.seatNamed(s.Args)
	if err == nil {
		err = v.release(seat)
	}
	if err != nil {
		return err
	}
	seat.Dummy = true
	v.publish("seat.dummy", facts{Seat: seat.Name})
	return nil
}
