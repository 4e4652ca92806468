package archive_test

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"pbem.example/judge/internal/diplomacy"
	"pbem.example/judge/internal/duel"
	"pbem.example/judge/internal/mancala"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/web/archive"
	"pbem.example/judge/store"
	"pbem.example/judge/templates"
)

// A library is a database of games, with the archive that shows it.
type library struct {
	t       testing.TB
	db      *store.DB
	shelf   movemaker.Shelf
	words   *templates.Set
	options archive.Options
	handler http.Handler
}

func newLibrary(t testing.TB) *library {
	t.Helper()
	db, err := store.Open(filepath.Join(t.TempDir(), "judge.db"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { db.Close() })
	words := templates.Builtin()
	standard, err := diplomacy.New(words, diplomacy.Options{Effort: 50})
	if err != nil {
		t.Fatal(err)
	}
	shelf := movemaker.Shelf{standard, mancala.New(words), duel.New(words)}
	options := archive.Options{Address: "judge@club.test", Now: noon}
	return &library{t, db, shelf, words, options, archive.New(db, shelf, words, options)}
}

func (l *library) check(err error) {
	l.t.Helper()
	if err != nil {
		l.t.Fatal(err)
	}
}

func (l *library) get(path string) (status int, body string) {
	w := httptest.NewRecorder()
	l.handler.ServeHTTP(w, httptest.NewRequest(http.MethodGet, path, nil))
	return w.Code, w.Body.String()
}

// A table is a game being written into a library.
type table struct {
	library  *library
	game     *record.Game
	line     record.Line
	position movemaker.Position
	turns    []*record.Turn
	entries  []record.Entry
}

func noon() time.Time { return time.Date(2027, 1, 5, 12, 0, 0, 0, time.UTC) }

func (l *library) start(name, variant string) *table {
	l.t.Helper()
	maker, v, ok := l.shelf.Variant(variant)
	if !ok {
		l.t.Fatalf("no variant %q", variant)
	}
	rules, err := maker.Rules(v.Name, movemaker.Rules{})
	l.check(err)
	position, err := maker.Open(rules, movemaker.State{})
	l.check(err)
	g := &record.Game{Name: name, Stage: record.Running, Kind: maker.Kind(), Variant: v.Name, Title: v.Title, Rules: rules, Serial: 1}
	g.Timing.Deadline, g.Settings.Move.Next = noon(), record.Duration(72*time.Hour)
	for _, seat := range position.Seats() {
		g.Seats = append(g.Seats, &record.Seat{Name: seat.Name})
	}
	return &table{library: l, game: g, position: position}
}

func (g *table) orders(seat movemaker.SeatName, lines ...string) movemaker.Orders {
	reading, err := g.position.Read(seat, movemaker.Orders{}, lines)
	g.library.check(err)
	return reading.Orders
}

// play plays a phase with one line from each seat, in the order of the seats.
func (g *table) play(lines ...string) *table {
	orders := map[movemaker.SeatName]movemaker.Orders{}
	for i, line := range lines {
		orders[g.game.Seats[i].Name] = g.orders(g.game.Seats[i].Name, line)
	}
	return g.playOrders(orders)
}

func (g *table) playOrders(orders map[movemaker.SeatName]movemaker.Orders) *table {
	played, err := g.position.Play(movemaker.Label{Game: g.game.Name, Serial: g.game.Serial}, orders)
	g.library.check(err)
	before := g.position
	g.position = played.Next
	return g.keep(movemaker.Turn{
		Serial: g.game.Serial, Phase: before.Phase(), Rules: g.game.Rules, Before: before.State(), Orders: orders,
		Record: played.Record, Report: played.Report, After: played.Next.State(), Standing: played.Next.Standing(),
	})
}

func (g *table) keep(turn movemaker.Turn) *table {
	g.turns = append(g.turns, &record.Turn{Turn: turn, Played: noon()})
	g.say(record.Results, "", "")
	step := record.Step{Serial: g.game.Serial, Phase: turn.Phase, Headline: turn.Report.Headline, LastEntry: g.game.Entries + len(g.entries)}
	for _, seat := range turn.Standing.Seats {
		step.Scores = append(step.Scores, seat.Score)
	}
	g.line.Steps = append(g.line.Steps, step)
	g.game.Serial++
	return g
}

func (g *table) say(kind record.EntryKind, from, text string) *table {
	g.entries = append(g.entries, record.Entry{Kind: kind, At: noon(), From: from, Text: text})
	return g
}

func (g *table) head() store.Head {
	if g.game.Settings.Private {
		return store.Head{}
	}
	return store.Head{Tags: []store.Tag{record.Public, g.game.Stage.Tag()}}
}

func (g *table) save() *table {
	g.game.State, g.game.Phase, g.game.Standing = g.position.State(), g.position.Phase(), g.position.Standing()
	g.library.check(g.library.db.Update(func(tx *store.Tx) (err error) {
		ledger := record.NewLedger(tx)
		for _, turn := range g.turns {
			err = errors.Join(err, ledger.AddTurn(g.game.Name, turn))
		}
		for _, entry := range g.entries {
			_, failure := ledger.AddEntry(g.game, entry)
			err = errors.Join(err, failure)
		}
		return errors.Join(err, ledger.PutLine(g.game.Name, &g.line), ledger.PutGame(g.game, g.head()), ledger.Post())
	}))
	g.turns, g.entries = nil, nil
	return g
}

// copyAs stores the game again under other names, without its turns.
func (g *table) copyAs(names []string) {
	g.library.check(g.library.db.Update(func(tx *store.Tx) (err error) {
		ledger := record.NewLedger(tx)
		for _, name := range names {
			twin := *g.game
			twin.Name = name
			err = errors.Join(err, ledger.PutGame(&twin, g.head()))
		}
		return errors.Join(err, ledger.Post())
	}))
}

// vienna has played 1901 up to its builds: Austria took Serbia, and France and
// Germany bounced in Burgundy.
func (l *library) vienna() *table {
	g := l.start("vienna", "standard").say(record.Broadcast, "France", "Peace in our time")
	g.play("A Bud - Ser", "", "A Par - Bur", "A Mun - Bur").say(record.Broadcast, "", "Beware of Italy")
	return g.play("A Ser H").say(record.Notice, "", "The deadline has moved").save()
}

// imported replays a saved game of Diplomacy.
func (l *library) imported(name, path string) *table {
	file, err := os.ReadFile(path)
	l.check(err)
	saved, err := l.shelf[0].(movemaker.Exchanger).Import(name, file)
	l.check(err)
	g := l.start(name, saved.Variant)
	g.game.Rules = saved.Rules
	g.position, err = l.shelf[0].Open(saved.Rules, saved.State)
	l.check(err)
	for _, turn := range saved.Turns {
		g.keep(turn)
	}
	return g
}

// computersPlay plays vienna to the end of a year.
func (l *library) computersPlay(year int) *table {
	g := l.start("vienna", "standard")
	for g.position.Phase().Year <= year && !g.position.Standing().Over {
		orders := map[movemaker.SeatName]movemaker.Orders{}
		for _, seat := range g.game.Seats {
			advice, err := g.position.(movemaker.Computer).Decide(seat.Name, "", 1)
			l.check(err)
			orders[seat.Name] = advice.Orders
		}
		g.say(record.Broadcast, "France", strings.Repeat("We are all friends here. ", 20)).playOrders(orders)
	}
	return g
}
