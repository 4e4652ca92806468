package judge

import (
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"pbem.example/judge/internal/judge/timetable"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/store"
)

// A game is a stored game in the hands of a piece of work.
type game struct {
	*record.Game
	w      *work
	kept   bool
	opened movemaker.Position
}

func defaultSettings(zone *time.Location) record.Settings {
	table := func(next time.Duration) record.Timetable {
		return record.Timetable{
			Next: record.Duration(next), Delay: record.Duration(30 * time.Minute),
			Warn: record.Duration(8 * time.Hour), Clock: timetable.NoClock,
		}
	}
	return record.Settings{
		Move: table(72 * time.Hour), Retreat: table(24 * time.Hour), Adjust: table(24 * time.Hour),
		Zone: record.Zone(zone.String()), MaxAbsence: 15,
	}
}

// newGame sets up a game without members. It is not kept.
func (w *work) newGame(name string, maker movemaker.Movemaker, variant movemaker.Variant) *game {
	g := &game{w: w, Game: &record.Game{
		Name: name, Created: w.now, Stage: record.Forming, Serial: 1, Settings: defaultSettings(w.config.Zone),
	}}
	g.setVariant(maker, variant)
	return g
}

func (g *game) setVariant(maker movemaker.Movemaker, variant movemaker.Variant) {
	var previous movemaker.Rules
	if maker.Kind() == g.Kind {
		previous = g.Rules
	}
	g.Kind, g.Variant, g.Title = maker.Kind(), variant.Name, variant.Title
	g.Rules = must(maker.Rules(variant.Name, previous))
	g.moveTo(must(maker.Open(g.Rules, movemaker.State{})))
	g.State = movemaker.State{} // the opening position follows the rules until the start
	g.laySeats()
}

// laySeats makes the seats those of the position. Any that stay keep their holders.
func (g *game) laySeats() {
	var seats []*record.Seat
	for _, place := range g.position().Seats() {
		seat := g.Seat(place.Name)
		if seat == nil {
			seat = &record.Seat{Name: place.Name}
		}
		seats = append(seats, seat)
	}
	g.Seats = seats
	for _, m := range g.Members {
		if g.Seat(m.Seat) == nil {
			m.Seat = ""
		}
	}
}

func (g *game) maker() movemaker.Movemaker { return must(g.w.shelf.Maker(g.Kind)) }

func (g *game) position() movemaker.Position {
	if g.opened == nil {
		g.opened = must(g.maker().Open(g.Rules, g.State))
	}
	return g.opened
}

func (g *game) moveTo(p movemaker.Position) {
	g.opened, g.State, g.Phase, g.Standing = p, p.State(), p.Phase(), p.Standing()
	g.Revision++
}

func (g *game) label() movemaker.Label { return movemaker.Label{Game: g.Name, Serial: g.Serial} }

func (g *game) line() *record.Line { return must(g.w.ledger.Line(g.Name)) }

func (g *game) turn(serial int) *record.Turn { return must(g.w.ledger.Turn(g.Name, serial)) }

func (g *game) entry(serial int) *record.Entry { return must(g.w.ledger.Entry(g.Name, serial)) }

// enter adds to the game's log.
func (g *game) enter(e record.Entry) int {
	e.At = g.w.now
	if e.Phase == "" {
		e.Phase = g.Phase.ID
	}
	return must(g.w.ledger.AddEntry(g.Game, e))
}

// head files the game in the store's indexes.
func (g *game) head() store.Head {
	var head store.Head
	head.Due, _ = g.nextEvent()
	if !g.Settings.Private {
		head.Tags = append(head.Tags, record.Public, g.Stage.Tag())
	}
	if g.thought() != nil {
		head.Tags = append(head.Tags, record.Thinking)
	}
	for _, m := range g.present() {
		for _, address := range m.Addresses {
			if g.Stage != record.Over {
				head.Tags = append(head.Tags, address.Tag())
			}
		}
	}
	return head
}

// lot draws numbers that players cannot foresee, and that are the same when the
// work is redone.
func (g *game) lot(purpose string) *rand.Rand {
	seed := sha256.Sum256(fmt.Appendf(nil, "%x %s %d %s", g.w.seed, g.Name, g.Serial, purpose))
	return rand.New(rand.NewChaCha8(seed))
}

func keepIf[T any](all []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), func(each T) bool { return !keep(each) })
}

func (g *game) present() []*record.Member { return keepIf(g.Members, (*record.Member).Present) }

func (g *game) masters() []*record.Member {
	return keepIf(g.present(), func(m *record.Member) bool { return m.Master })
}

func (g *game) players() []*record.Member {
	return keepIf(g.present(), func(m *record.Member) bool { return m.Playing })
}

func (g *game) observers() []*record.Member { return keepIf(g.present(), isObserver) }

func isObserver(m *record.Member) bool { return !m.Master && !m.Playing }

// impartial masters do not play, and so may see what players cannot.
func impartial(m *record.Member) bool { return m != nil && m.Master && !m.Playing }

// memberAt finds the member, present or invited, with an address on file.
func (g *game) memberAt(address record.Address) *record.Member {
	for _, m := range g.Members {
		if !m.Left && m.Has(address) {
			return m
		}
	}
	return nil
}

// seatOf returns the seat that a member holds now, or nil.
func (g *game) seatOf(m *record.Member) *record.Seat {
	if m == nil || !m.Playing {
		return nil
	}
	return g.Seat(m.Seat)
}

func (g *game) owes(seat *record.Seat) bool {
	return g.Stage == record.Running && g.Standing.Of(seat.Name).Owes
}

func (g *game) alive(seat *record.Seat) bool { return g.Standing.Of(seat.Name).Alive }

// vacant seats have no person, and are not meant to go without one.
func vacant(seat *record.Seat) bool { return seat.Player == 0 && !seat.Bot && !seat.Dummy }

// openSeats lists the seats that a newcomer could take.
func (g *game) openSeats() []*record.Seat {
	return keepIf(g.Seats, func(s *record.Seat) bool { return g.alive(s) && (vacant(s) || s.Abandoned) })
}

// masked reports whether the game hides who plays what.
func (g *game) masked() bool {
	return g.Settings.Gunboat && (g.Stage != record.Over || g.Settings.NoReveal)
}

func seatNames(seats []*record.Seat) []string {
	names := make([]string, len(seats))
	for i, seat := range seats {
		names[i] = string(seat.Name)
	}
	return names
}

func texts[S ~string](all []S) []string {
	out := make([]string, len(all))
	for i, each := range all {
		out[i] = string(each)
	}
	return out
}
