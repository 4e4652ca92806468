package press

import (
	"fmt"
	"regexp"
	"slices"
	"time"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/internal/wording"
)

// Why press is not sent.
const (
	EmptyReply      wording.Reason = "press.empty_reply"
	UnknownWriter   wording.Reason = "press.peer_unknown"
	BeforeTheSeats  wording.Reason = "press.before_the_seats"
	NoSeatsYet      wording.Reason = "press.no_seats_yet"
	NoReader        wording.Reason = "press.nobody"
	TooMuch         wording.Reason = "press.capped"
	NoPress         wording.Reason = "press.none"
	NoObservers     wording.Reason = "press.no_observers"
	NoGrey          wording.Reason = "press.no_grey"
	NoWhite         wording.Reason = "press.no_white"
	NoPartial       wording.Reason = "press.no_partial"
	NotInThisPhase  wording.Reason = "press.no_minor"
	Late            wording.Reason = "press.no_late"
	MustOrder       wording.Reason = "press.must_order"
	NoFakes         wording.Reason = "press.no_fakes"
	AlwaysFaked     wording.Reason = "press.always_faked"
	FakedGroup      wording.Reason = "group.faked"
	OnlyTheDirector wording.Reason = "league.no_press"
	MasterAndSeat   wording.Reason = "press.master_and_seat"
	NotTheMaster    wording.Reason = "press.not_master"
	MasterOrSeat    wording.Reason = "press.master_or_seat"
	BusyThread      wording.Reason = "group.capped"
)

const (
	maxPerHour = 120 // pieces of press of one member
	// maxToAllPerDay caps one member's replies to all of a thread. Machines that answer
	// every mail multiply each other's there, however slow they are.
	maxToAllPerDay = 40
)

// exempt press is outside the game's limits: that between a player and a master,
// and all press once the game is over.
func (w Writer) exempt(m message) bool {
	return m.forMaster() || m.signing == record.AsMaster || w.Actor.Game.Record.Stage == record.Over
}

// mustSign reports whether the writer is an observer who may write only under their name.
func (w Writer) mustSign() bool {
	return w.Actor.For.Observer() && w.Actor.Game.Record.Settings.Press.Observers == record.ObserversWhite
}

func (w Writer) usuallyGrey() bool {
	colours := w.Actor.Game.Record.Settings.Press.Colours
	return (colours == record.Grey || colours == record.GreyWhite) && !w.mustSign()
}

func singlesOutSeat(g *game.Game, to []movemaker.SeatName) bool {
	return !broadcast(g, to) && slices.ContainsFunc(to, func(party movemaker.SeatName) bool { return g.Record.Seat(party) != nil })
}

// singlesOutHiddenMaster reports whether recipients name a master who plays gunboat. Unsure
// whether press is to them or to their seat, they would answer as the one and be signed as the other.
func singlesOutHiddenMaster(g *game.Game, to []movemaker.SeatName) bool {
	return g.Record.Masked() && !broadcast(g, to) && slices.Contains(to, Master) &&
		slices.ContainsFunc(g.Record.Masters(), (*record.Member).HasStake)
}

// speaksOfMaster finds the master, and the master's business.
var speaksOfMaster = regexp.MustCompile(`(?i)\b(?:(?:game ?)?master|gm|(?:moved|extended|set) the deadline|extension|absence|(?:is|have|been) granted|ruling|paused?|resumed?|roll(?:ed)? ?back|eject(?:ed)?|replacement)\b`)

// mayMeanMaster reports whether a master who plays gunboat may be writing as the master, and not as their seat.
func (w Writer) mayMeanMaster(m message) bool {
	a := w.Actor
	return a.Game.Record.Masked() && a.Seat() != nil && a.For == a.Member && !m.forMaster() &&
		(a.InMastersRole || a.Member.Master && speaksOfMaster.MatchString(m.text))
}

// address fills in a message as its writer asked and the game allows.
func (w Writer) address(m *message, asked Options) (game.Report, error) {
	a, g := w.Actor, w.Actor.Game
	m.to = asked.To.In(g)
	m.shown = m.to
	from := g.Record.Seat(asked.FakeFrom)
	if from == a.Seat() {
		from = nil
	}
	faked := from != nil || asked.FakeTo != nil
	asked.NoFake = asked.NoFake || asked.Group
	switch disguised := faked || asked.Colour == Grey; {
	case g.Record.HidesSeats() && (asked.FakeFrom != "" || singlesOutSeat(g, m.to)):
		return nil, wording.Refuse(NoSeatsYet, struct{}{})
	case faked && asked.Group:
		return nil, wording.Refuse(FakedGroup, struct{}{})
	case from != nil && g.Record.Talks(from):
		return nil, wording.Refuse(FakedComputer, struct{}{})
	case from != nil && from.Player == 0:
		return nil, g.Refuse(NoReader, wording.Facts{Names: []string{string(from.Name)}})
	case asked.FromMaster && (!a.Member.Master || a.For != a.Member || disguised):
		return nil, wording.Refuse(NotTheMaster, struct{}{})
	case !m.forMaster() && singlesOutHiddenMaster(g, m.to):
		return nil, wording.Refuse(MasterAndSeat, struct{}{})
	case !asked.FromMaster && asked.FakeFrom == "" && !disguised && w.mayMeanMaster(*m):
		// Either guess could tell its readers which seat is the master's.
		return nil, wording.Refuse(MasterOrSeat, struct{ Seat movemaker.SeatName }{a.Seat().Name})
	case a.For == a.Member && (asked.FromMaster || a.Member.Impartial() || a.Member.Master && a.Seat() == nil && (a.Member.Rival || g.Record.League != nil)) && !disguised:
		m.signing = record.AsMaster
		return nil, nil
	case m.forMaster() && disguised:
		return game.Report{g.Message("press.master_knows", wording.Facts{})}, nil
	case m.forMaster():
		return nil, nil
	}
	if asked.Colour == Grey || asked.Colour == Usual && w.usuallyGrey() {
		m.signing = record.Anonymous
	}
	switch fakes := g.Record.Settings.Press.Fakes; {
	case faked && fakes == record.NeverFake:
		return nil, g.Refuse(NoFakes, wording.Facts{})
	case asked.FakeTo != nil && singlesOutHiddenMaster(g, asked.FakeTo.In(g)):
		return nil, wording.Refuse(MasterAndSeat, struct{}{})
	case !broadcast(g, m.to) && fakes == record.AlwaysFake && (asked.NoFake || asked.FakeTo != nil && !broadcast(g, asked.FakeTo.In(g))):
		return nil, g.Refuse(AlwaysFaked, wording.Facts{})
	case asked.FakeTo != nil:
		m.shown = asked.FakeTo.In(g)
	case !asked.NoFake && (fakes == record.AlwaysFake || fakes == record.FakeByDefault):
		m.shown = Recipients{AllBut: true}.In(g)
	}
	m.from = from
	return nil, nil
}

// allow applies the game's limits.
func (w Writer) allow(m message) error {
	g, r, seat := w.Actor.Game, w.Actor.Game.Record, w.Actor.Seat()
	if m.text == "" {
		return g.Refuse(game.EmptyText, wording.Facts{})
	}
	// A computer writes no more than it is asked to, and its orders are sure to come.
	if !w.isComputer() && g.Games.Tx.Spend(txn.Quota{Key: fmt.Sprintf("press %s %d", r.Name, w.Actor.Member.ID), Limit: maxPerHour, Period: time.Hour}) > 0 {
		return g.Refuse(TooMuch, wording.Facts{Limit: maxPerHour})
	}
	thread := txn.Quota{Key: fmt.Sprintf("thread %s %d %x", r.Name, w.Actor.Member.ID, m.thread), Limit: maxToAllPerDay, Period: 24 * time.Hour}
	if m.audience.Letters != "" && g.Games.Tx.Spend(thread) > 0 {
		return wording.Refuse(BusyThread, struct{ Limit int }{thread.Limit})
	}
	rules, anonymous := r.Settings.Press, m.signing == record.Anonymous
	lacksOrders := seat != nil && !w.isComputer() && r.Owes(seat) && !seat.Desk.Complete
	var why wording.Reason
	switch {
	case r.League != nil && !m.forMaster() && m.signing != record.AsMaster:
		why = OnlyTheDirector
	case w.exempt(m):
		return nil
	case rules.Colours == record.NoPress:
		why = NoPress
	case w.Actor.For.Observer() && rules.Observers == record.ObserversNone:
		why = NoObservers
	case anonymous && (rules.Colours == record.White || w.mustSign()):
		why = NoGrey
	case !anonymous && rules.Colours == record.Grey && !w.mustSign():
		why = NoWhite
	case rules.NoPartial && !broadcast(g, m.to):
		why = NoPartial
	case rules.NoMinor && r.Stage == record.Running && r.Phase.Clock != movemaker.Move:
		why = NotInThisPhase
	case rules.NoLate && lacksOrders && r.Late():
		why = Late
	case rules.MustOrder && lacksOrders && !w.Completing:
		why = MustOrder
	default:
		return nil
	}
	return g.Refuse(why, wording.Facts{})
}
