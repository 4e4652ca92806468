package judge

import (
	"slices"
	"strings"

	"pbem.example/judge/internal/record"
	"pbem.example/judge/parser/command"
	"pbem.example/judge/store"
)

// dismiss takes a member out of their seat, or out of the game if they are no
// master, and tells them why unless that is empty. The seat's secrets go with them.
func (g *game) dismiss(m *record.Member, why wording) {
	if why != "" {
		topic := g.word("topic.notice", facts{})
		for _, address := range m.Addresses {
			q := g.letter(m, topic, g.word(why, facts{Seat: m.Seat}))
			g.w.send(store.Reports, address, q)
		}
	}
	if seat := g.seatOf(m); seat != nil {
		desk := record.Desk{Orders: seat.Desk.Orders, Complete: seat.Desk.Complete, Computed: seat.Desk.Computed}
		*seat = record.Seat{Name: seat.Name, Desk: desk, Disorder: seat.Disorder, Missed: seat.Missed}
		seat.Abandoned = g.Stage == record.Running && g.alive(seat)
		m.Until = g.Phase.ID
	}
	if m.Since == "" {
		m.Seat, m.Until = "", ""
	}
	if !m.Master || !m.Playing {
		m.Left, m.Master, m.Password = true, false, ""
		m.Epoch++
	}
	m.Playing, m.Absences = false, nil
	g.dropHeld(func(h record.Held) bool { return h.Member == m.ID })
}

// resignsWithPassword knows DPjudge's RESIGN Fgame password.
func resignsWithPassword(s command.Statement) bool { return len(strings.Fields(s.Args)) == 2 }

func resign(v *visit, s command.Statement) error {
	switch {
	case resignsWithPassword(s):
		words := strings.Fields(s.Args)
		seat, name := v.signOnTarget(words[0])
		done := false
		if validGameName(name) && v.peek(name) != nil {
			g := v.game(name)
			v.pending = v.table.grammar.Split(s.Name) // what is held, past the cap on guesses
			var err error
			if done, err = v.tryPassword(g, g.candidates(seat, g.memberAt(v.in.from)), words[1]); err != nil {
				return err
			}
		}
		if v.pending = nil; !done {
			return v.refuse("signon.failed", facts{})
		}
	case s.Args != "" && (v.member == nil || v.g.Name != gameName(s.Args)):
		return v.performAs("EJECT", s)
	}
	if err := v.permit(&row{who: members}, s); err != nil {
		return err
	}
	g, m, seat := v.g, v.actor, v.seat
	if m.Master && !m.Playing && len(g.masters()) == 1 && g.Stage != record.Over {
		return v.refuse("resign.last_master", facts{})
	}
	v.effects |= changesIdentity
	if g.Settings.Practice {
		return terminate(v, s)
	}
	wasMaster, wasPlayer := impartial(m), m.Playing
	g.dismiss(m, "")
	v.topic = "topic.resigned"
	v.say("resigned", facts{Yes: m.Master})
	switch {
	case seat != nil && seat.Abandoned && !g.Settings.Quiet:
		v.news = append(v.news, v.word("seat.vacated", facts{Seat: seat.Name}))
	case seat != nil && seat.Abandoned:
		g.tellOverseers(g.word("topic.abandoned", facts{}), v.word("seat.vacated", facts{Seat: seat.Name}))
	case g.Stage == record.Forming && wasPlayer:
		for _, master := range keepIf(g.masters(), func(master *record.Member) bool { return master != m }) {
			g.tell(master, g.word("topic.notice", facts{}), g.word("resigned.master", facts{N: g.places()}))
		}
	case wasMaster:
		v.news = append(v.news, v.word("master.left", facts{}))
	}
	if m == v.member {
		v.seat = nil
	}
	return nil
}

func (g *game) tellOverseers(topic, text string) {
	for _, m := range keepIf(g.masters(), impartial) {
		g.tell(m, topic, text)
	}
}

// performAs carries a statement out as another command.
func (v *visit) performAs(name string, s command.Statement) error {
	r := v.table.byName[name]
	s.Name, s.Line = name, strings.TrimSpace(name+" "+s.Args)
	if err := v.permit(r, s); err != nil {
		return err
	}
	v.effects |= r.effect
	return r.run(v, s)
}

// mayKnowPlayers reports whether the visitor may know who plays what.
func (v *visit) mayKnowPlayers(g *game) bool {
	return !g.masked() || g == v.g && v.proof > byAddress && g.showsPlayersTo(v.member)
}

// showsPlayersTo reports whether a member may be shown who plays what. A master
// who is shown that in a gunboat game can no longer take a seat.
func (g *game) showsPlayersTo(m *record.Member) bool {
	if g.masked() && impartial(m) && slices.ContainsFunc(g.Seats, func(s *record.Seat) bool { return s.Player != 0 }) {
		m.Sighted = true
	}
	return !g.masked() || impartial(m)
}

// ejected finds whom an EJECT names.
func (v *visit) ejected(args string) (*record.Member, error) {
	if !strings.Contains(args, "@") {
		seat, err := v.seatNamed(args)
		if err == nil && seat.Player == 0 {
			err = v.refuse("eject.nobody", facts{Text: string(seat.Name)})
		}
		if err != nil {
			return nil, err
		}
		return v.g.Member(seat.Player), nil
	}
	addresses, err := v.addresses(args)
	if err != nil {
		return nil, err
	}
	m := v.g.memberAt(addresses[0])
	if m == nil || m.Playing && !v.mayKnowPlayers(v.g) {
		return nil, v.refuse("eject.nobody", facts{Text: string(addresses[0])})
	}
	return m, nil
}

func eject(v *visit, s command.Statement) error {
	if seat, err := v.seatNamed(s.Args); err == nil && seat.Bot {
		return revive(v, s)
	}
	m, err := v.ejected(s.Args)
	if err != nil {
		return err
	}
	if m == v.member {
		return v.refuse("eject.self", facts{})
	}
	seat := v.g.seatOf(m)
	// The others are asked about a seat, never about an address.
	if seat != nil {
		s.Args, s.Line = string(seat.Name), s.Name+" "+string(seat.Name)
	}
	if !isObserver(m) && v.awaitsSecond(s) {
		return nil
	}
	v.g.dismiss(m, "ejected.you")
	if seat != nil && seat.Abandoned {
		v.publishUnlessQuiet("ejected.seat", facts{Seat: seat.Name})
	} else {
		v.say("ejected", facts{})
	}
	return nil
}

// revive undoes SET BOT, DUMMY, a resignation or an abandonment. The seat goes
// back to its last player, or is open if it has had none.
func revive(v *visit, s command.Statement) error {
	g := v.g
	seat, err := v.seatNamed(s.Args)
	if err != nil {
		return err
	}
	if seat.Player != 0 && !seat.Abandoned {
		return v.refuse("seat.in_use", facts{Seat: seat.Name})
	}
	m := g.Member(seat.Player)
	for _, former := range slices.Backward(g.Members) {
		if m == nil && s.Name == "REVIVE" && former.Seat == seat.Name && former.Since != "" {
			m = former
		}
	}
	if m != nil && m.ID != seat.Player && (m.Sighted || m.Left && slices.ContainsFunc(m.Addresses, func(a record.Address) bool { return g.memberAt(a) != nil })) {
		m = nil
	}
	if seat.Desk.Computed {
		seat.Desk = record.Desk{}
	}
	seat.Bot, seat.Dummy, seat.Disorder, seat.Missed = false, false, false, 0
	seat.Abandoned = m == nil && g.Stage == record.Running && g.alive(seat)
	if m == nil {
		v.publish("seat.vacated", facts{Seat: seat.Name})
		return nil
	}
	seat.Player, m.Playing, m.Left, m.Until = m.ID, true, false, ""
	v.publish("seat.returned", facts{Seat: seat.Name})
	return nil
}

func promote(v *visit, s command.Statement) error {
	addresses, err := v.addresses(s.Args)
	if err != nil {
		return err
	}
	m := v.g.memberAt(addresses[0])
	if m == nil || !m.Present() || !isObserver(m) {
		return v.refuse("promote.no_observer", facts{Text: string(addresses[0])})
	}
	// A master who plays could otherwise see all secrets from a second address.
	if v.awaitsSecond(s) {
		return nil
	}
	m.Master, m.Monitor = true, false
	v.publish("promoted", facts{})
	v.g.tell(m, v.word("topic.notice", facts{}), v.word("promoted.you", facts{}))
	return nil
}
