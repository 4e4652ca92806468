package judge

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"pbem.example/judge/internal/judge/secret"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/parser/command"
)

// A dispatch is one piece of press on its way.
type dispatch struct {
	text  string
	guise secret.Guise
	// to are its real recipients, and shown those that it claims. A reply goes to
	// the one member peer instead, in whatever guise they had.
	to, shown []movemaker.SeatName
	peer      *record.Member
	peerGuise secret.Guise
	// from is a false sender.
	from   *record.Seat
	thread uint32
}

func press(v *visit, s command.Statement) error {
	options, inline := cutPressLine(s.Args)
	d := dispatch{text: strings.TrimSpace(strings.Join(append([]string{inline}, s.Body...), "\n"))}
	asked, err := v.pressOptions(options, s.Name == "BROADCAST")
	if err == nil {
		err = v.checkEnded(s.Body)
	}
	if err == nil {
		err = v.address(&d, asked)
	}
	if err == nil {
		err = v.dispatch(d)
	}
	if err != nil {
		return v.refuse("press.refused", facts{Text: err.Error()})
	}
	v.mentionUnfiled(s.Body)
	if !asked.quiet {
		v.say("press.echo", facts{Text: v.unsigned(d)})
	}
	return nil
}

// broadcast reports whether recipients are the whole game.
func (g *game) broadcast(to []movemaker.SeatName) bool { return len(to) == len(g.Seats)+2 }

// exempt press is outside the game's limits: that between a player and a master,
// and all press once the game is over.
func (v *visit) exempt(d dispatch) bool {
	return d.forMaster() || d.guise == secret.AsMaster || v.g.Stage == record.Over
}

func (d dispatch) forMaster() bool {
	return slices.Equal(d.to, []movemaker.SeatName{theMaster}) || d.peer != nil && d.peerGuise == secret.AsMaster
}

// unsigned is the text of press, less its writer's addresses where the writer is
// hidden: mail programs add them in signatures and above quotations.
func (v *visit) unsigned(d dispatch) string {
	if d.guise == secret.Masked || d.from != nil || v.g.masked() && d.guise != secret.AsMaster {
		return v.withoutOwnAddress(d.text)
	}
	return d.text
}

func (v *visit) withoutOwnAddress(text string) string {
	for _, address := range append(texts(v.member.Addresses), v.in.From) {
		own := regexp.MustCompile("(?i)" + regexp.QuoteMeta(strings.ToValidUTF8(address, "")))
		text = own.ReplaceAllLiteralString(text, v.word("press.address_removed", facts{}))
	}
	return text
}

// address fills in a dispatch as its writer asked and the game allows.
func (v *visit) address(d *dispatch, asked pressRequest) error {
	rules, everyone := v.g.Settings.Press, v.g.everyone().names()
	d.to, d.shown = asked.to, asked.to
	disguised := asked.colour == anonymous || asked.from != nil || asked.fakeTo != nil
	switch {
	case v.actor == v.member && impartial(v.member) && !disguised:
		d.guise = secret.AsMaster
		return nil
	case d.forMaster():
		if disguised {
			v.say("press.master_knows", facts{})
		}
		return nil
	}
	grey := rules.Colours == record.Grey || rules.Colours == record.GreyWhite
	if isObserver(v.actor) && rules.Observers == record.ObserversWhite {
		grey = false
	}
	if asked.colour == white || asked.colour == anonymous {
		grey = asked.colour == anonymous
	}
	if grey {
		d.guise = secret.Masked
	}
	partial := !v.g.broadcast(d.to)
	switch faked := asked.fakeTo != nil || asked.from != nil; {
	case faked && rules.Fakes == record.NeverFake:
		return v.refuse("press.no_fakes", facts{})
	case partial && rules.Fakes == record.AlwaysFake && (asked.noFake || asked.fakeTo != nil && !v.g.broadcast(asked.fakeTo)):
		return v.refuse("press.always_faked", facts{})
	case asked.fakeTo != nil:
		d.shown = asked.fakeTo
	case !asked.noFake && (rules.Fakes == record.AlwaysFake || rules.Fakes == record.FakeByDefault):
		d.shown = everyone
	}
	d.from = asked.from
	return nil
}

// allowPress applies the game's limits.
func (v *visit) allowPress(d dispatch) error {
	g, rules := v.g, v.g.Settings.Press
	if d.text == "" {
		return v.refuse("press.empty", facts{})
	}
	if v.spend(quota{fmt.Sprintf("press %s %d", g.Name, v.member.ID), maxPressPerHour, time.Hour}) > 0 {
		return v.refuse("press.capped", facts{Limit: maxPressPerHour})
	}
	if v.exempt(d) {
		return nil
	}
	v.fileOrders()
	observer, masked := isObserver(v.actor), d.guise == secret.Masked
	lacksOrders := v.seat != nil && g.owes(v.seat) && !v.seat.Desk.Complete
	var why wording
	switch {
	case rules.Colours == record.NoPress:
		why = "press.none"
	case observer && rules.Observers == record.ObserversNone:
		why = "press.no_observers"
	case masked && (rules.Colours == record.White || observer && rules.Observers == record.ObserversWhite):
		why = "press.no_grey"
	case !masked && rules.Colours == record.Grey && (!observer || rules.Observers != record.ObserversWhite):
		why = "press.no_white"
	case rules.NoPartial && !g.broadcast(d.to):
		why = "press.no_partial"
	case rules.NoMinor && g.Stage == record.Running && g.Phase.Clock != movemaker.Move:
		why = "press.no_minor"
	case rules.NoLate && lacksOrders && g.late():
		why = "press.no_late"
	case rules.MustOrder && lacksOrders && !v.ordersFollow():
		why = "press.must_order"
	default:
		return nil
	}
	return v.refuse(why, facts{})
}

// ordersFollow reports whether the rest of the mail completes the seat's orders.
func (v *visit) ordersFollow() bool {
	var lines []string
	for _, s := range v.pending {
		if r := v.table.row(s); r != nil && (r.endsPlan || r.enters != nil && !r.english) {
			break
		}
		if !isCommand(s) {
			lines = append(lines, s.Line)
		}
	}
	return v.completes(v.seat.Desk.Orders, lines)
}

// completes reports whether lines, laid over some orders, make a full set.
func (v *visit) completes(onFile movemaker.Orders, lines []string) bool {
	reading := v.g.tryReading(v.seat, onFile, lines)
	return reading.Taken > 0 && must(v.g.position().Review(v.seat.Name, reading.Orders)).Complete
}
