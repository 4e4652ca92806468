package judge

import (
	"cmp"
	"slices"
	"strings"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/parser/command"
)

// An entry is a request to come into a game.
type entry struct {
	game, seat     string
	password, word string
}

// readEntry reads "[seat@]game [[AS] seat] [password [word]]". The seat may also
// come last, after AS.
func (v *visit) readEntry(args string) (e entry) {
	words := strings.Fields(args)
	if !v.namesGame(args) {
		words = withoutFiller(args)
	}
	words, as := cutAs(slices.DeleteFunc(words, isPlease))
	if len(words) == 0 {
		return e
	}
	e.seat, e.game = splitSeatAndGame(words[0])
	words = words[1:]
	var seats roll
	if v.namesGame(e.game) {
		seats = v.peek(e.game).roll()
	}
	if after := strings.Fields(as); len(after) > 0 {
		_, taken := seats.leading(after)
		taken = max(taken, 1)
		e.seat, words = strings.Join(after[:taken], " "), append(words, after[taken:]...)
	} else if name, taken := seats.leading(words); taken > 0 && e.seat == "" && len(words[0]) > 1 {
		e.seat, words = string(name), words[taken:]
	}
	words = append(words, "", "")
	e.password, e.word = words[0], words[1]
	return e
}

func isPlease(word string) bool { return fold(word) == "PLEASE" }

// admit makes the sender a member, as they have registered.
func (v *visit) admit(g *game, password string) *record.Member {
	m := g.memberAt(v.in.from)
	if m == nil {
		m = g.addMember(v.in.from)
	}
	if m.Invited {
		m.Epoch++ // invitations are passed around
	}
	m.Invited, m.Name = false, cmp.Or(m.Name, excerpt(v.in.Name, maxName))
	m.Password = v.hash(g.Name+" "+v.in.From, password)
	return m
}

func (g *game) addMember(address record.Address) *record.Member {
	m := &record.Member{ID: record.MemberID(len(g.Members) + 1), Addresses: []record.Address{address}}
	if r := optional(record.Note[record.Registration](g.w.ledger, registrationTopic, string(address))); r != nil {
		m.Name, m.Zone, m.TextOnly = r.Name, r.Zone, r.TextOnly
	}
	g.Members = append(g.Members, m)
	return m
}

func (v *visit) mentionPassword(password string) {
	if password == "" {
		return
	}
	prefix := "?"
	switch {
	case v.seat != nil:
		prefix = v.g.letterOf(v.seat.Name)
	case v.member.Master:
		prefix = "M"
	case isObserver(v.member):
		prefix = "O"
	}
	v.say("password.set", facts{Text: prefix})
}

func (g *game) letterOf(name movemaker.SeatName) string {
	seats := g.roll()
	return seats[slices.IndexFunc(seats, func(s movemaker.Seat) bool { return s.Name == name })].Letter
}

func (v *visit) noSuchGame(name string) error {
	return v.refuse("game.unknown", facts{Game: excerpt(name, maxGameName), Text: v.gameResembling(name)})
}

// gameResembling finds an unfinished public game whose name is one slip away.
func (w *work) gameResembling(name string) string {
	for _, stage := range untilOver() {
		seen := 0
		for other := range w.tx.Tagged(stage.Tag()) {
			if resembles(name, fold(other)) {
				return other
			}
			if seen++; seen == maxGamesListed {
				break
			}
		}
	}
	return ""
}

// door finds the game that the sender asks to enter, if it is open to them. A
// private game takes anyone who knows its name only as a player, and only while
// it is forming; to all others it does not exist.
func (v *visit) door(e *entry, asPlayer bool) (*game, error) {
	if !validGameName(e.game) || v.peek(e.game) == nil {
		return nil, v.noSuchGame(e.game)
	}
	g := v.game(e.game)
	rules := g.Settings
	welcome := g.memberAt(v.in.from) != nil || slices.Contains(rules.Allow, v.in.from)
	if rules.Word != "" && !welcome {
		if e.word == "" {
			e.word, e.password = e.password, ""
		}
		tries := quota{"word " + g.Name, 5 * v.config.Limits.WrongPasswordsPerHour, guessPeriod}
		if welcome = !v.exhausted(tries) && v.fits(rules.Word, e.word); !welcome {
			v.guesses = append(v.guesses, tries)
		}
	}
	closed := !welcome && (rules.Word != "" || asPlayer && len(rules.Allow) > 0)
	switch {
	case rules.Private && (closed || !welcome && (!asPlayer || g.Stage != record.Forming)):
		return nil, v.noSuchGame(e.game)
	case closed || slices.Contains(rules.Deny, v.in.from):
		return nil, v.refuse("join.closed", facts{Game: g.Name, Yes: rules.Word != ""})
	case g.Stage == record.Over:
		return nil, v.refuse("denied.over", facts{Game: g.Name})
	case len(g.Members) >= maxMembers && g.memberAt(v.in.from) == nil:
		return nil, v.refuse("join.crowded", facts{Limit: maxMembers})
	}
	return g, nil
}

// join takes a place in a forming game, or an open seat in a running one.
func join(v *visit, s command.Statement) error {
	e := v.readEntry(s.Args)
	if e.game == "" {
		return v.misused(s)
	}
	// TAKEOVER takes the classic form too: a seat's letter before the game's name.
	if s.Name == "TAKEOVER" && e.seat == "" && !v.namesGame(e.game) && v.namesSeatAndGame(e.game) {
		e.seat, e.game = v.signOnTarget(e.game)
	}
	if strings.EqualFold(e.seat, "master") || s.Name == "TAKEOVER" && strings.EqualFold(e.seat, "m") {
		return v.askToMaster(e)
	}
	return v.join(e)
}

func (v *visit) join(e entry) error {
	g, err := v.door(&e, true)
	if err != nil {
		return err
	}
	seat, err := v.chooseSeat(g, e.seat)
	if err != nil {
		return err
	}
	m, how := g.memberAt(v.in.from), byPassword
	switch {
	case m != nil && v.fits(m.Password, e.password):
	case m != nil && m.Master:
		how = byAddress // a From line must not put a password on a master
	case m != nil && m.Playing:
		g.dismiss(m, "")
		m = v.admit(g, e.password)
	case m != nil && !m.Invited:
		// Anyone can have made this address an observer, with a password and a
		// second address of their own. Neither may come along to the seat.
		m.Addresses, m.Former = []record.Address{v.in.from}, slices.Concat(m.Former, m.Addresses)
		m.Epoch++
		g.dropHeld(func(h record.Held) bool { return h.Member == m.ID })
		fallthrough
	default:
		m = v.admit(g, e.password)
	}
	v.takeSeat(g, m, seat, how)
	if len(m.Addresses) > 1 {
		v.say("address.changed", facts{Names: texts(m.Addresses)})
	}
	if how == byAddress && e.password != "" {
		v.say("password.kept", facts{})
	} else {
		v.mentionPassword(e.password)
	}
	return nil
}

// chooseSeat finds the seat that the sender may take. In a forming game it is nil
// if they leave it to the deal.
func (v *visit) chooseSeat(g *game, wish string) (seat *record.Seat, err error) {
	open := g.openSeats()
	f := facts{Game: g.Name, Names: seatNames(open)}
	if wish != "" {
		if seat, err = v.seatIn(g, wish); err != nil {
			return nil, err
		}
	} else if g.Stage == record.Running && len(open) == 1 {
		seat = open[0]
	}
	for _, m := range g.Members {
		switch f.Seat = m.Seat; {
		case !m.Had(v.in.from):
		case m.Sighted:
			return nil, v.refuse("join.sighted", f)
		case m.Playing && (seat == nil || seat.Name != m.Seat || !seat.Abandoned):
			return nil, v.refuse("join.already", f)
		case m.Since != "" && (seat == nil || seat.Name != m.Seat):
			return nil, v.refuse("join.played", f)
		}
	}
	switch {
	case len(open) == 0 || g.Stage == record.Forming && g.places() == 0:
		return nil, v.refuse("join.full", f)
	case seat != nil && !slices.Contains(open, seat):
		f.Seat = seat.Name
		return nil, v.refuse("join.taken", f)
	case seat == nil && g.Stage == record.Running:
		return nil, v.refuse("join.which", f)
	case g.Stage == record.Forming && seat != nil && g.Settings.Assignment == record.ByLot:
		v.say("join.by_lot", f)
		return nil, nil
	}
	return seat, nil
}

// takeSeat makes a member a player, and the rest of the visit theirs.
func (v *visit) takeSeat(g *game, m *record.Member, seat *record.Seat, how proof) {
	if seat != nil {
		if former := g.Member(seat.Player); former != nil && former != m {
			g.dismiss(former, "seat.replaced")
		}
		*seat = record.Seat{Name: seat.Name, Player: m.ID, Desk: seat.Desk}
		m.Seat = seat.Name
	}
	m.Playing, m.Monitor, m.Invited, m.AllPress = true, false, false, false
	v.enter(g, m, how)
	v.topic = "topic.joined"
	if g.Stage == record.Running {
		v.takeOver()
		return
	}
	v.say("joined", facts{Seat: m.Seat, N: g.places(), Yes: g.Settings.ManualStart})
	prefers := slices.ContainsFunc(v.pending, func(s command.Statement) bool { return strings.HasPrefix(s.Name, "SET PREF") })
	if m.Seat == "" && g.places() > 0 && !prefers && g.Settings.Assignment != record.ByLot {
		v.say("joined.prefer", facts{})
	}
	for _, master := range keepIf(g.masters(), func(master *record.Member) bool { return master != m }) {
		f := facts{N: g.places()}
		if !g.masked() { // the master may yet take a seat
			f.Who, f.Seat = string(v.in.from), m.Seat
		}
		g.tell(master, g.word("topic.newcomer", facts{}), g.word("joined.master", f))
	}
}

// takeOver welcomes the new holder of a seat. Once no seat is open, everyone gets
// a full phase to talk to them.
func (v *visit) takeOver() {
	g, seat := v.g, v.seat
	v.member.Since, v.member.Until = cmp.Or(v.member.Since, g.Phase.ID), ""
	if seat.Desk.Computed {
		seat.Desk = record.Desk{}
	}
	v.showOrders = v.mayOrder()
	description := g.position().Describe(g.label())
	v.alerts = append(v.alerts, v.word("taken_over.you", facts{Seat: seat.Name}))
	v.said = append(v.said, description.Primer, description.Listing)
	v.picture = g.pictureNow()
	if !g.Settings.Quiet {
		v.news = append(v.news, v.word("taken_over", facts{Seat: seat.Name}))
	}
	if len(g.openSeats()) > 0 || g.Paused {
		return
	}
	g.startClock(g.Timing.Deadline)
	talk := !g.Phase.Brisk && g.Settings.Press.Colours != record.NoPress
	for _, s := range g.Seats {
		s.Desk.Wait = s.Desk.Wait || talk && s.Player != 0 && g.owes(s)
	}
	v.publish("taken_over.deadline", facts{Yes: talk})
}
