package judge

import (
	"errors"
	"slices"
	"strings"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/parser/command"
)

func (g *game) sheet(seat *record.Seat) movemaker.Sheet {
	return must(g.position().Review(seat.Name, seat.Desk.Orders))
}

// file puts orders on a seat's desk.
func (g *game) file(seat *record.Seat, orders movemaker.Orders) {
	seat.Desk.Orders, seat.Desk.Computed = orders, false
	seat.Desk.Complete = g.sheet(seat).Complete
}

// tryReading asks the movemaker, and files nothing. Lines that it refuses as a
// whole are like one line that it cannot read.
func (g *game) tryReading(seat *record.Seat, onFile movemaker.Orders, lines []string) movemaker.Reading {
	reading, err := g.position().Read(seat.Name, onFile, lines)
	if refusal, ok := errors.AsType[movemaker.Refusal](err); ok {
		return movemaker.Reading{Doubtful: true, Notes: []string{string(refusal)}}
	}
	return must(reading, err)
}

// read lays lines over a seat's orders on file.
func (g *game) read(seat *record.Seat, lines []string) movemaker.Reading {
	onFile := seat.Desk.Orders
	if seat.Desk.Computed {
		onFile = movemaker.Orders{}
	}
	reading := g.tryReading(seat, onFile, lines)
	if reading.Taken > 0 {
		g.file(seat, reading.Orders)
		g.Attended = true
	}
	return reading
}

// mayOrder reports whether the visitor has a seat in a game under way.
func (v *visit) mayOrder() bool {
	return v.seat != nil && v.g.Stage == record.Running && v.proof > byAddress
}

func (v *visit) readsAsOrder(line string) bool {
	return v.mayOrder() && v.g.tryReading(v.seat, movemaker.Orders{}, []string{line}).Taken > 0
}

// fileOrders gives the lines read so far to the movemaker, as one set of orders.
func (v *visit) fileOrders() {
	lines := v.lines
	v.lines = nil
	written := keepIf(lines, func(line string) bool { return line != "" })
	if len(written) == 0 {
		return
	}
	if !v.mayOrder() {
		v.stray = append(v.stray, written...)
		return
	}
	g, desk := v.g, &v.seat.Desk
	hadOrders := !desk.Orders.Empty() && !desk.Computed
	reading := g.read(v.seat, lines)
	for _, i := range reading.Stray {
		v.stray = append(v.stray, lines[i])
	}
	v.notes = append(v.notes, reading.Notes...)
	if reading.Taken == 0 && !reading.Doubtful {
		return
	}
	// A reply to an earlier turn's mail may have been meant for that turn.
	stale := v.key.Turn < v.firstTurn
	v.showOrders, v.understood = true, true
	v.unsure = v.unsure || reading.Doubtful || stale
	desk.Unsure = v.unsure
	if reading.Taken == 0 {
		return
	}
	v.earned = v.earned || v.proven && v.proof >= byKey
	v.effects |= filesOrders
	if hadOrders {
		v.effects |= replacesOrders
	}
	if stale {
		v.opening = g.word("orders.stale", facts{})
	}
	if g.Serial == v.firstTurn { // a preview must not show a position that was only tried out
		_, sheet := g.confirm(v.seat, reading.Notes)
		v.preview = append(v.preview, g.word("held.orders", facts{Text: sheet}))
	}
}

// welcomeBack restores an abandoned seat to the player who writes again.
func (v *visit) welcomeBack() {
	seat := v.seat
	if seat == nil || v.g.Stage != record.Running || !seat.Abandoned && !seat.Disorder {
		return
	}
	seat.Abandoned, seat.Disorder, seat.Missed = false, false, 0
	if seat.Desk.Computed {
		seat.Desk = record.Desk{}
	}
	v.publishUnlessQuiet("seat.returned", facts{Seat: seat.Name})
}

func (v *visit) publishUnlessQuiet(name wording, f facts) {
	if v.g.Settings.Quiet {
		v.say(name, f)
	} else {
		v.publish(name, f)
	}
}

func setWait(v *visit, _ command.Statement) error {
	if v.g.Settings.StrictWait && !v.g.owes(v.seat) || !v.g.alive(v.seat) {
		return v.refuse("wait.strict", facts{})
	}
	v.seat.Desk.Wait = true
	v.say("wait.on", facts{})
	return nil
}

// setNoWait also says that the orders on file are meant as they stand.
func setNoWait(v *visit, _ command.Statement) error {
	v.seat.Desk.Wait, v.seat.Desk.Unsure = false, v.unsure
	var f facts
	if delay := v.g.Timing.Delay; delay > 0 {
		f.Text = v.spellSpan(durationOf(delay))
	}
	v.say("wait.off", f)
	return nil
}

func clearOrders(v *visit, _ command.Statement) error {
	if !v.seat.Desk.Orders.Empty() {
		v.effects |= replacesOrders
	}
	v.g.file(v.seat, movemaker.Orders{})
	v.seat.Desk.Unsure, v.showOrders = false, true
	v.say("orders.cleared", facts{})
	return nil
}

func clearPlans(v *visit, _ command.Statement) error {
	v.say("plans.cleared", facts{N: len(v.seat.Plans)})
	v.seat.Plans = nil
	return nil
}

// status shows a seat its orders, and anyone else the game.
func status(v *visit, s command.Statement) error {
	switch {
	case s.Args != "":
		return summary(v, s)
	case v.member == nil || v.proof == byAddress:
		return v.statusByAddress()
	case !v.mayOrder():
		return list(v, s)
	}
	v.showOrders = true
	desk := v.seat.Desk
	v.said = append(v.said, v.g.sheet(v.seat).Holdings)
	for _, plan := range v.seat.Plans {
		v.said = append(v.said, v.g.echoPlan(v.seat, plan))
	}
	v.said = append(v.said, v.absenceLines()...)
	if desk.Draw != nil {
		v.say("vote.draw", facts{Names: texts(desk.Draw), Yes: !v.g.Settings.NoDIAS})
	}
	if desk.Concede != "" {
		v.say("vote.concede", facts{Seat: desk.Concede})
	}
	return nil
}

// statusByAddress needs no secret, because its answers go only to the addresses
// on file. It is how a player who has lost every mail gets a key again.
func (v *visit) statusByAddress() error {
	const most = 10
	names := v.ownGames()
	if len(names) == 0 {
		return v.refuse("status.no_games", facts{})
	}
	names = names[:min(len(names), most)]
	for _, name := range names {
		g := v.game(name)
		if m := g.memberAt(v.in.from); m != nil && !slices.Contains(v.reported, name) {
			own := v.hearingFor(m).newVisit()
			own.in.thread.ID = v.in.thread.ID
			own.enter(g, m, byDoubtfulKey)
			own.runAll([]command.Statement{{Name: "STATUS", Line: "STATUS"}})
			v.reported = append(v.reported, name)
		}
	}
	v.deferred++
	v.say("status.sent", facts{Names: names})
	return nil
}

func signOff(v *visit, _ command.Statement) error {
	v.pending = nil
	return nil
}

func endsPress(line string) bool {
	word := strings.ToUpper(strings.Join(strings.Fields(strings.TrimRight(line, ".")), ""))
	return slices.Contains(pressEnds(), word)
}
