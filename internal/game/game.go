package game

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/internal/wording"
	"pbem.example/judge/store"
)

// A Game is a stored game in the hands of a job.
type Game struct {
	// Record is for others to read. Only this package changes it, but for what is marked
	// as a league's or as booked, a member's own choices, and a game still being made.
	Record *record.Game
	Games  *Games

	service  *Service
	tx       *txn.Tx
	position movemaker.Position
	// resultsQueued is set once this job has queued results, which the store does not show yet.
	resultsQueued bool
}

func (g *Game) setVariant(maker movemaker.Movemaker, variant movemaker.Variant) {
	var previous movemaker.Rules
	if maker.Kind() == g.Record.Kind {
		previous = g.Record.Rules
	}
	g.Record.Kind, g.Record.Variant, g.Record.Title = maker.Kind(), variant.Name, variant.Title
	g.setUp(txn.Must(maker.Rules(variant.Name, previous)))
}

// setUp gives a game that has not started its rules, and the position and seats that they make.
func (g *Game) setUp(rules movemaker.Rules) {
	g.Record.Rules = rules
	g.moveTo(txn.Must(g.Maker().Open(rules, movemaker.State{})))
	g.Record.State = movemaker.State{} // the opening position follows the rules until the start
	g.laySeats()
}

// laySeats makes the seats those of the position. Any that stay keep their holders.
func (g *Game) laySeats() {
	var seats []*record.Seat
	for _, place := range g.Position().Seats() {
		seat := g.Record.Seat(place.Name)
		if seat == nil {
			seat = &record.Seat{Name: place.Name}
		}
		seats = append(seats, seat)
	}
	g.Record.Seats = seats
	for _, m := range g.Record.Members {
		if g.Record.Seat(m.Seat) == nil {
			m.Seat = ""
		}
	}
}

// Maker holds the game's rules.
func (g *Game) Maker() movemaker.Movemaker { return txn.Must(g.service.Shelf.Maker(g.Record.Kind)) }

// Position is the position now.
func (g *Game) Position() movemaker.Position {
	if g.position == nil {
		g.tx.Charge(txn.Millisecond / 2)
		g.position = txn.Must(g.Maker().Open(g.Record.Rules, g.Record.State))
	}
	return g.position
}

func (g *Game) moveTo(p movemaker.Position) {
	g.position, g.Record.State, g.Record.Phase, g.Record.Standing = p, p.State(), p.Phase(), p.Standing()
	g.Record.Revision++
}

// Label is what a listing needs to know of the game.
func (g *Game) Label() movemaker.Label {
	return movemaker.Label{Game: g.Record.Name, Serial: g.Record.Serial}
}

// Line outlines the turns that led to the position.
func (g *Game) Line() *record.Line { return txn.Must(g.tx.Ledger.Line(g.Record.Name)) }

// Turn reads a played turn.
func (g *Game) Turn(serial int) *record.Turn {
	return txn.Must(g.tx.Ledger.Turn(g.Record.Name, serial))
}

// Turns reads every turn that led to the position.
func (g *Game) Turns() (turns []movemaker.Turn) {
	for _, step := range g.Line().Steps {
		turns = append(turns, g.Turn(step.Serial).Turn)
	}
	return turns
}

// Entry reads an entry of the game's log.
func (g *Game) Entry(serial int) *record.Entry {
	return txn.Must(g.tx.Ledger.Entry(g.Record.Name, serial))
}

// Log adds to the game's log.
func (g *Game) Log(e record.Entry) int {
	e.At = g.tx.Now
	if e.Phase == "" {
		e.Phase = g.Record.Phase.ID
	}
	if e.Kind == record.Notice { // it may quote a command, and strangers read the log
		e.Text = g.withoutMembersAddresses(e.Text)
	}
	return txn.Must(g.tx.Ledger.AddEntry(g.Record, e))
}

// head files the game in the store's indexes.
func (g *Game) head() store.Head {
	var head store.Head
	head.Due, _ = g.nextEvent()
	switch {
	case g.Record.Settings.Private:
	case g.Record.League != nil:
		head.Tags = append(head.Tags, record.PublicLeagues)
	default:
		head.Tags = append(head.Tags, record.Public, g.Record.Stage.Tag())
	}
	if g.Record.Unsettled() {
		head.Tags = append(head.Tags, record.Unsettled)
	}
	if g.Record.Booked != g.Record.Booking() {
		head.Tags = append(head.Tags, record.Unbooked)
	}
	if g.thought() != nil {
		head.Tags = append(head.Tags, record.Thinking)
	}
	if slices.ContainsFunc(g.Record.Seats, func(seat *record.Seat) bool { return g.DutyOf(seat) != NoDuty }) {
		head.Tags = append(head.Tags, record.Talking)
	}
	for _, m := range g.Record.Members {
		for _, address := range m.Addresses {
			switch {
			case m.Present() && g.Record.Stage != record.Over:
				head.Tags = append(head.Tags, address.Tag())
			case m.Invited && !m.Left && m.Invitation.By != "" && g.Record.Stage != record.Over:
				head.Tags = append(head.Tags, address.InvitedTag())
			case m.Since != "":
				head.Tags = append(head.Tags, address.PlayedTag())
			}
		}
	}
	return head
}

// Lot draws numbers that players cannot foresee, and that are the same when the
// work is redone.
func (g *Game) Lot(purpose string) *rand.Rand {
	seed := sha256.Sum256(fmt.Appendf(nil, "%x %s %d %s", g.service.Seed, g.Record.Name, g.Record.Serial, purpose))
	return rand.New(rand.NewChaCha8(seed))
}

// PlayedSince reports whether the last turn was played after a time, as happens
// to late mail after downtime. Its writer cannot have seen the results.
func (g *Game) PlayedSince(arrived time.Time) bool {
	arrived = arrived.Add(time.Minute) // the mailbox has a clock of its own
	if !arrived.Before(g.Record.Timing.Opened) {
		return false
	}
	last := txn.Optional(g.tx.Ledger.Turn(g.Record.Name, g.Record.Serial-1))
	return last != nil && arrived.Before(last.Played)
}

// Message is a wording about this game, and its open phase unless f names another.
func (g *Game) Message(name wording.Name, f wording.Facts) wording.Message {
	f.Game, f.Phase = g.Record.Name, cmp.Or(f.Phase, g.Record.Phase.Name)
	return wording.Of(name, f)
}

// Word words a [Game.Message].
func (g *Game) Word(name wording.Name, f wording.Facts) string { return g.text(g.Message(name, f)) }

// Words puts messages into words as ones about this game.
func (g *Game) Words() wording.Words {
	return wording.Words{Set: g.service.Words.Set, Game: g.Record.Name, Phase: g.Record.Phase.Name}
}

func (g *Game) text(m wording.Message) string { return g.Words().Text(m) }

// Refuse makes a refusal about this game.
func (g *Game) Refuse(reason wording.Reason, f wording.Facts) error {
	return wording.Refusal{Why: g.Message(wording.Name(reason), f)}
}

// Time spells a time in the game's zone.
func (g *Game) Time(t time.Time) string { return wording.Time(t, g.Record.Zone()) }
