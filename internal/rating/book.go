package rating

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"time"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/txn"
)

// ratedKind is the one game that has ratings.
const ratedKind movemaker.Kind = "diplomacy"

// rated returns what a game means for ratings, or nil if it is not rated. The share that
// a player has won is by the size of the draw.
func rated(g *game.Game) *record.RatedGame {
	r := g.Record
	if r.Outcome == nil || len(r.Outcome.Winners) == 0 || r.Kind != ratedKind || r.Masked() || r.Settings.Unrated ||
		slices.ContainsFunc(r.Seats, r.Computer) || slices.ContainsFunc(g.Line().Steps, func(s record.Step) bool { return s.Computed }) {
		return nil
	}
	all := &record.RatedGame{Game: r.Name, At: r.Outcome.At.UTC()}
	for _, seat := range r.Seats {
		last := -1
		for _, result := range r.Outcome.Results {
			if result.Seat != seat.Name {
				continue
			}
			player := record.RatedPlayer{Address: result.Address, Replacement: result.Replacement}
			if !result.Gone && slices.Contains(r.Outcome.Winners, seat.Name) {
				player.Share = 1 / float64(len(r.Outcome.Winners))
			}
			if last < 0 || !result.Gone {
				last = len(all.Players)
			}
			all.Players = append(all.Players, player)
		}
		if last < 0 { // no person ever played it
			return nil
		}
		all.Players[last].Last = true
	}
	return all
}

func booked(tx *txn.Tx, name string) *record.RatedGame {
	return txn.Optional(record.Note[record.RatedGame](tx.Ledger, record.RatedTopic, name))
}

// Book makes a game one of the rated ones, or takes it out of them, as it stands now.
func Book(g *game.Game) {
	tx, now := g.Games.Tx, rated(g)
	switch {
	case reflect.DeepEqual(now, booked(tx, g.Record.Name)):
		return
	case now == nil:
		tx.Ledger.DeleteNote(record.RatedTopic, g.Record.Name)
	default:
		txn.Check(record.PutNote(tx.Ledger, record.RatedTopic, now.Game, now, time.Time{}))
	}
	txn.Check(tx.Ledger.OutdateRatings())
}

// Of returns a person's rating.
func Of(tx *txn.Tx, p *record.Person) record.Rating {
	return *cmp.Or(stored(tx, p.Addresses[0]), &record.Rating{Points: Start})
}

func stored(tx *txn.Tx, person record.Address) *record.Rating {
	return txn.Optional(record.Note[record.Rating](tx.Ledger, record.RatingTopic, string(person)))
}

func staleness(tx *txn.Tx) int {
	return *cmp.Or(txn.Optional(record.Note[int](tx.Ledger, record.JudgeTopic, record.StaleRatingsKey)), new(0))
}

// corrections works all ratings out, and returns them with those that are stored otherwise.
// One that should not be stored at all is zero.
func corrections(gs *game.Games) (right, wrong Ratings) {
	var games []record.RatedGame
	for name := range gs.Tx.Store.Notes(record.RatedTopic) {
		games = append(games, *booked(gs.Tx, name))
	}
	people := map[record.Address]record.Address{}
	right = Replay(games, func(address record.Address) record.Address {
		if people[address] == "" {
			people[address] = gs.Person(address).Addresses[0]
		}
		return people[address]
	})
	wrong = maps.Clone(right)
	for key := range gs.Tx.Store.Notes(record.RatingTopic) {
		if person := record.Address(key); *stored(gs.Tx, person) == right[person] {
			delete(wrong, person)
		} else {
			wrong[person] = right[person]
		}
	}
	return right, wrong
}

// Refresh brings the stored ratings up to date, and reports whether they were not. It
// works them out outside any write transaction.
func Refresh(s *game.Service, now time.Time) (did bool, err error) {
	const perCommit = 500
	var (
		seen  int
		wrong Ratings
	)
	fault := s.View(func(gs *game.Games) {
		if seen = staleness(gs.Tx); seen != 0 {
			_, wrong = corrections(gs)
		}
	})
	if seen == 0 {
		return false, fault
	}
	if fault != nil { // trying again would not mend a damaged record
		s.Jobs.Log.Error("the ratings could not be worked out", "error", fault)
	}
	for people := range slices.Chunk(slices.Sorted(maps.Keys(wrong)), perCommit) {
		err = cmp.Or(err, s.Update(now, func(gs *game.Games) {
			for _, person := range people {
				if wrong[person] == (record.Rating{}) {
					gs.Tx.Ledger.DeleteNote(record.RatingTopic, string(person))
				} else {
					txn.Check(record.PutNote(gs.Tx.Ledger, record.RatingTopic, string(person), wrong[person], time.Time{}))
				}
			}
		}))
	}
	if err != nil {
		return true, err
	}
	return true, s.Update(now, func(gs *game.Games) {
		if staleness(gs.Tx) == seen {
			gs.Tx.Ledger.DeleteNote(record.JudgeTopic, record.StaleRatingsKey)
		}
	})
}

// Verify works every rating out again from the games' own results, and returns how many
// it has compared with the stored ones: none, if those wait for [Refresh].
func Verify(s *game.Service) (compared int, err error) {
	var faults []error
	err = s.View(func(gs *game.Games) {
		for name := range gs.Tx.Store.Games() {
			var g *game.Game
			// A damaged game is reported with its turns.
			_ = txn.Guard(func() error { g = gs.Peek(name); return nil })
			if g != nil && g.Record.Booked == g.Record.Booking() && !reflect.DeepEqual(rated(g), booked(gs.Tx, name)) {
				faults = append(faults, fmt.Errorf("game %s is not rated as it ended", name))
			}
		}
		for name := range gs.Tx.Store.Notes(record.RatedTopic) {
			if !gs.Exists(name) {
				faults = append(faults, fmt.Errorf("game %s is rated, and does not exist", name))
			}
		}
		if staleness(gs.Tx) != 0 {
			return
		}
		right, wrong := corrections(gs)
		for _, person := range slices.Sorted(maps.Keys(wrong)) {
			faults = append(faults, fmt.Errorf("the rating of %s is stored as %.2f, and the results give %.2f", person, Of(gs.Tx, &record.Person{Addresses: []record.Address{person}}).Points, right.of(person).Points))
		}
		compared = len(right)
	})
	return compared, errors.Join(append(faults, err)...)
}
