package person

import (
	"bytes"
	"cmp"
	"encoding/json"
	"math"
	"slices"
	"time"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/game/conduct"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/internal/wording"
	"pbem.example/judge/store"
)

// NotToDisown refuses a game that is surely the person's own, or is not in their record.
const NotToDisown wording.Reason = "disown.refused"

// AskToDisown asks an address whether a game was played under it by someone else.
func AskToDisown(gs *game.Games, address record.Address, name string, thread record.Thread) error {
	if err := checkDisown(gs, address, name); err != nil {
		return err
	}
	Ask(gs, record.Request{Kind: record.DisownGame, Address: address, Places: []record.Place{{Game: name}}}, address, thread)
	return nil
}

func checkDisown(gs *game.Games, address record.Address, name string) error {
	if doubtful := conduct.Of(gs.Tx, gs.Person(address)).Unconfirmed(); !slices.Contains(doubtful, name) {
		return wording.Refuse(NotToDisown, requestData{Games: doubtful[:min(len(doubtful), mostNamed)]})
	}
	return nil
}

const mostNamed = 20 // games

func disownGame(gs *game.Games, r record.Request) (game.Report, error) {
	name := r.Places[0].Game
	if err := checkDisown(gs, r.Address, name); err != nil {
		return nil, err
	}
	gs.Open(name).Erase(gs.Person(r.Address).Addresses, txn.Must(gs.Tx.Ledger.NewAlias()))
	return game.Report{wording.Of("disown.done", requestData{Games: []string{name}})}, nil
}

// AskToForget asks an address whether its person is to be forgotten.
func AskToForget(gs *game.Games, address record.Address, thread record.Thread) {
	Ask(gs, record.Request{Kind: record.Forget, Address: address}, address, thread)
}

// forget leaves the work to [ForgetNext]. The person leaves their leagues now, or each new
// round would put it off.
func forget(gs *game.Games, address record.Address) game.Report {
	var waits []string
	p := gs.Person(address)
	for _, name := range conduct.GamesOf(gs.Tx, p, conduct.MaxGames) {
		g := gs.Peek(name)
		if m := g.MemberOf(address); g.Record.League != nil && g.Record.Stage != record.Over && m != nil && m.Playing {
			g = gs.Open(name)
			txn.Must(g.As(g.MemberOf(address)).Resign())
		}
		if needs(g.Record, p) {
			waits = append(waits, name)
		}
	}
	if forgetting(gs, address) == nil {
		putForgetting(gs, address, record.Forgetting{})
	}
	return game.Report{wording.Of("forget.agreed", requestData{Games: waits[:min(len(waits), mostNamed)]})}
}

// needs reports whether a game must be over before a person is forgotten. One that they have
// left must still know them, or they could come back to another seat.
func needs(g *record.Game, p *record.Person) bool {
	return g.Stage != record.Over && !g.Settings.Practice && slices.ContainsFunc(g.Members, func(m *record.Member) bool {
		return slices.ContainsFunc(p.Addresses, m.Has) && (m.Present() && !m.Observer() || m.Since != "" && g.League == nil)
	})
}

func forgetting(gs *game.Games, address record.Address) *record.Forgetting {
	return txn.Optional(record.Note[record.Forgetting](gs.Tx.Ledger, record.ForgetTopic, string(address)))
}

func putForgetting(gs *game.Games, address record.Address, f record.Forgetting) {
	txn.Check(record.PutNote(gs.Tx.Ledger, record.ForgetTopic, string(address), f, time.Time{}))
}

// An erasure is the next step in forgetting one person.
type erasure struct {
	address record.Address
	person  *record.Person
	state   record.Forgetting
	// games and passes are all that name them, once nothing is left to wait for.
	games  []string
	passes map[store.Topic][]string
}

// ForgetNext forgets one person who has asked for that and whose games are over, or finds
// the game that they wait for. It reports whether there was such a person.
func ForgetNext(s *game.Service, now time.Time) (did bool, err error) {
	var e *erasure
	if err := s.View(func(gs *game.Games) { e = nextErasure(gs) }); err != nil || e == nil {
		return false, err
	}
	if e.state.Waits != "" || e.state.Alias == "" {
		return true, s.Update(now, func(gs *game.Games) {
			if e.state.Waits == "" {
				e.state.Alias = txn.Must(gs.Tx.Ledger.NewAlias())
			}
			putForgetting(gs, e.address, e.state)
		})
	}
	for _, name := range e.games {
		err = cmp.Or(err, s.Change(name, now, func(g *game.Game) { g.Erase(e.person.Addresses, e.state.Alias) }))
	}
	if err != nil {
		return true, err
	}
	return true, s.Update(now, e.finish)
}

func nextErasure(gs *game.Games) *erasure {
	for key := range gs.Tx.Store.Notes(record.ForgetTopic) {
		e := &erasure{address: record.Address(key)}
		e.person, e.state = gs.Person(e.address), *forgetting(gs, e.address)
		waitsFor := func(name string) bool {
			g, err := gs.Tx.Ledger.Game(name)
			return err == nil && needs(g, e.person) // A damaged game will never end.
		}
		if e.state.Waits != "" && waitsFor(e.state.Waits) {
			continue
		}
		own := conduct.GamesOf(gs.Tx, e.person, math.MaxInt)
		if e.state.Waits = ""; slices.ContainsFunc(own, waitsFor) {
			e.state.Waits = own[slices.IndexFunc(own, waitsFor)]
		} else if e.state.Alias != "" {
			e.search(gs.Tx.Store)
		}
		return e
	}
	return nil
}

// search reads all games and sessions, since no index knows who once watched or was invited.
func (e *erasure) search(tx *store.Tx) {
	names := func(stored []byte) bool {
		return slices.ContainsFunc(e.person.Addresses, func(a record.Address) bool { return bytes.Contains(stored, txn.Must(json.Marshal(a))) })
	}
	for name := range tx.Games() {
		if names(tx.Game(name)) {
			e.games = append(e.games, name)
		}
	}
	e.passes = map[store.Topic][]string{}
	for _, topic := range []store.Topic{record.SessionTopic, record.LinkTopic, record.RequestTopic} {
		for key := range tx.Notes(topic) {
			if names(tx.Note(topic, key)) {
				e.passes[topic] = append(e.passes[topic], key)
			}
		}
	}
}

// finish deletes what is kept of the person outside games. A STOP stays, to be obeyed.
func (e *erasure) finish(gs *game.Games) {
	ledger := gs.Tx.Ledger
	for topic, keys := range e.passes {
		for _, key := range keys {
			ledger.DeleteNote(topic, key)
		}
	}
	for _, address := range e.person.Addresses {
		for _, topic := range []store.Topic{record.ForgetTopic, record.SignOutTopic} {
			ledger.DeleteNote(topic, string(address))
		}
	}
	ledger.ForgetPerson(e.person)
	gs.Tx.Info("a person was forgotten", "games", len(e.games))
}
