package game

import (
	"cmp"
	"slices"

	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/wording"
)

// An Actor is a member who acts in a game. Whoever makes one has checked who is
// there, and calls [Actor.Finish] after the last operation.
type Actor struct {
	Game   *Game
	Member *record.Member
	// For is whom operations act for. It differs from Member after [Actor.Become],
	// and then may be nil.
	For *record.Member
	// Proven is the address on file that the actor has just shown that they read, if any.
	Proven record.Address
	// InMastersRole is set if they signed on as the master or answer press to the master,
	// and not as a seat that they may also have.
	InMastersRole bool
	// Seconded is set if another person has agreed to what the actor does.
	Seconded bool

	became  *record.Seat
	changed *record.Seat // whose orders the actor has changed
	news    []string     // for everyone else
	// diary keeps the numbers of entries once the actor has deleted one, which is 0 here.
	diary []int
}

// A Report is what an operation has to tell its actor.
type Report []wording.Message

// As makes a member an actor.
func (g *Game) As(m *record.Member) *Actor { return &Actor{Game: g, Member: m, For: m} }

// Prove notes that the actor has returned a key that was sent to an address on file.
// The address is empty where the key does not say.
func (a *Actor) Prove(address record.Address) { a.Proven, a.Member.Unproven = address, false }

// Seat is the seat that operations act for, or nil.
func (a *Actor) Seat() *record.Seat { return cmp.Or(a.became, a.Game.Record.SeatOf(a.Member)) }

// Finish tells everyone else what has changed, and lets the game start or end if
// the actor has brought it there.
func (a *Actor) Finish() {
	g := a.Game
	if len(a.news) > 0 && g.Record.League == nil { // a league's boards tell their own players
		g.Announce(a.Member, g.Word("topic.notice", wording.Facts{}), a.news...)
	}
	a.news = nil
	g.startIfFull()
	g.countVotes()
	g.settleProposals()
}

// report is for the actor alone.
func (a *Actor) report(name wording.Name, f wording.Facts) Report {
	return Report{a.Game.Message(name, f)}
}

// publish is a report that everyone else gets too.
func (a *Actor) publish(name wording.Name, f wording.Facts) Report {
	return a.Publish(a.Game.Message(name, f))
}

// Publish adds to what [Actor.Finish] tells everyone else.
func (a *Actor) Publish(m wording.Message) Report {
	a.news = append(a.news, a.Game.text(m))
	return Report{m}
}

func (a *Actor) publishUnlessQuiet(name wording.Name, f wording.Facts) Report {
	if a.Game.Record.Settings.Quiet {
		return a.report(name, f)
	}
	return a.publish(name, f)
}

func (g *Game) reportText(report Report) (text string) {
	for _, m := range report {
		text = wording.Paragraphs(text, g.text(m))
	}
	return text
}

func (a *Actor) refuse(reason wording.Reason, f wording.Facts) (Report, error) {
	return nil, a.Game.Refuse(reason, f)
}

// Seconds lists who could agree to an operation of someone who also plays.
// A replacement may be that very person at another address, and is asked only for want of others.
func (a *Actor) Seconds() []*record.Member {
	others := slice.Filter(a.Game.Record.Present(), func(m *record.Member) bool {
		return m != a.Member && !m.Observer() && !slices.ContainsFunc(a.Member.Addresses, m.Addresses[0].SharesMailbox)
	})
	if founders := slice.Filter(others, func(m *record.Member) bool { return !m.Replacement }); len(founders) > 0 {
		return founders
	}
	return others
}

// lacksSecond reports whether an operation by which a player could gain must be
// refused with [NeedsSecond].
func (a *Actor) lacksSecond() bool { return a.actsAlone() && a.Game.Record.Stage != record.Forming }

// MayLearnPlayers refuses what could show the players of a gunboat game to one of them, on
// their own word.
func (a *Actor) MayLearnPlayers() error {
	if a.Game.Record.Masked() && a.actsAlone() {
		return NeedsSecond
	}
	return nil
}

// actsAlone reports whether the actor plays, and has not the word of one of the others.
func (a *Actor) actsAlone() bool {
	return !a.Seconded && a.Member.HasStake() && len(a.Seconds()) > 0
}
