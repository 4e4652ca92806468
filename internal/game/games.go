package game

import (
	"slices"
	"strings"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/store"
)

// Games are the games in the hands of one job.
type Games struct {
	Service *Service
	Tx      *txn.Tx
	// OnTrust is set while the job acts for someone who could be anyone.
	OnTrust bool

	open []*Game
	// shared names the texts that the job has stored for many readers.
	shared map[string]string
	// takesNoEvents is set in a job that leaves due events alone before its own work.
	takesNoEvents bool
}

// In returns the games of a job. A job calls it once.
func (s *Service) In(tx *txn.Tx) *Games { return &Games{Service: s, Tx: tx} }

// Discard forgets all that the job has done. Games that it has read are void.
func (gs *Games) Discard() {
	gs.Tx.Discard()
	gs.open, gs.shared = nil, nil
}

// ValidName allows what is safe in a subject, a URL and a file name, and is
// not a word of LIST.
func ValidName(name string) bool {
	allowed := func(r rune) bool { return r >= 'a' && r <= 'z' || r >= '0' && r <= '9' }
	return len(name) >= MinGameName && len(name) <= MaxGameName && allowed(rune(name[0])) &&
		!strings.ContainsFunc(name, func(r rune) bool { return !allowed(r) && r != '-' && r != '_' }) &&
		name != "full" && name != "variants"
}

// Exists reports whether there is a stored game of that name.
func (gs *Games) Exists(name string) bool { return ValidName(name) && gs.Tx.Store.Game(name) != nil }

// Peek reads a game as it is stored, or nil. Changes to it are not kept.
func (gs *Games) Peek(name string) *Game {
	for _, g := range gs.open {
		if g.Record.Name == name {
			return g
		}
	}
	if !ValidName(name) {
		return nil
	}
	if stored := txn.Optional(gs.Tx.Ledger.Game(name)); stored != nil {
		return gs.wrap(stored)
	}
	return nil
}

// Open reads a game in order to change it, or nil. Whatever was due in it before
// this job took place is done first, as a job of its own: that keeps a game's
// mail and deadlines in time order.
func (gs *Games) Open(name string) *Game {
	g := gs.Peek(name)
	if g == nil || slices.Contains(gs.open, g) {
		return g
	}
	if due, _ := g.nextEvent(); !gs.takesNoEvents && !due.IsZero() && !due.After(gs.Tx.At) && stoppedSince(gs.Tx).IsZero() {
		gs.Tx.First(gs.Service.timekeeping(name, gs.Tx.At))
		g = gs.Peek(name)
	}
	return gs.keep(g)
}

func (gs *Games) wrap(stored *record.Game) *Game {
	gs.Tx.Charge(txn.Millisecond / 20)
	return &Game{Record: stored, Games: gs, service: gs.Service, tx: gs.Tx}
}

// keep makes the changes to a game part of the job.
func (gs *Games) keep(g *Game) *Game {
	gs.open = append(gs.open, g)
	gs.Tx.AtEnd(func() {
		g.noteReadiness()
		txn.Check(gs.Tx.Ledger.PutGame(g.Record, g.head()))
	})
	return g
}

// New sets up a game without members, which is not stored.
func (gs *Games) New(name string, maker movemaker.Movemaker, variant movemaker.Variant) *Game {
	g := gs.wrap(&record.Game{
		Name: name, Created: gs.Tx.Now, Stage: record.Forming, Serial: 1, Settings: defaultSettings(gs.Service.Config.Zone),
	})
	g.setVariant(maker, variant)
	return g
}

// Public names the first public games of a stage.
func (gs *Games) Public(stage record.Stage) []string { return gs.Tagged(stage.Tag(), MaxGamesListed) }

// Tagged names the first games under a tag, up to a number.
func (gs *Games) Tagged(tag store.Tag, most int) (names []string) {
	for name := range gs.Tx.Store.Tagged(tag) {
		if names = append(names, name); len(names) == most {
			break
		}
	}
	return names
}
