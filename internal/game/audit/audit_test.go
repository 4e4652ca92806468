package audit_test

import (
	"encoding/json"
	"errors"
	"log/slog"
	"path/filepath"
	"regexp"
	"slices"
	"testing"
	"time"

	"pbem.example/judge/internal/diplomacy"
	"pbem.example/judge/internal/duel"
	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/game/audit"
	"pbem.example/judge/internal/game/exchange"
	"pbem.example/judge/internal/mancala"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/store"
	"pbem.example/judge/templates"
)

// An importer stores whatever turns it is given, as no real movemaker would.
type importer struct {
	movemaker.Movemaker
	saved movemaker.Saved
}

func (i importer) Import(string, []byte) (movemaker.Saved, error) { return i.saved, nil }
func (importer) Export(movemaker.Saved) ([]byte, error)           { return nil, errors.ErrUnsupported }

func verifySaved(t *testing.T, words *templates.Set, maker movemaker.Movemaker, saved movemaker.Saved) (turns int, err error) {
	db := txn.Must(store.Open(filepath.Join(t.TempDir(), "judge.db")))
	t.Cleanup(func() { txn.Check(db.Close()) })
	jobs := txn.Runner{DB: db, Log: slog.New(slog.DiscardHandler)}
	service := txn.Must(game.NewService(game.Config{Address: "judge@example.org"}, jobs, movemaker.Shelf{importer{maker, saved}}, words))
	txn.Must(exchange.Import(service, time.Date(2027, 1, 4, 12, 0, 0, 0, time.UTC), nil, "", ""))
	_, turns, err = audit.Verify(service)
	return turns, err
}

type phaseOrders map[movemaker.SeatName]string

func playPhases(maker movemaker.Movemaker, phases []phaseOrders) movemaker.Saved {
	saved := movemaker.Saved{Game: "vienna", Variant: maker.Variants()[0].Name}
	saved.Rules = txn.Must(maker.Rules(saved.Variant, movemaker.Rules{}))
	p := txn.Must(maker.Open(saved.Rules, movemaker.State{}))
	for i, lines := range phases {
		turn := movemaker.Turn{Serial: i + 1, Phase: p.Phase(), Rules: saved.Rules, Before: p.State(), Orders: map[movemaker.SeatName]movemaker.Orders{}}
		for seat, line := range lines {
			turn.Orders[seat] = txn.Must(p.Read(seat, movemaker.Orders{}, []string{line})).Orders
		}
		played := txn.Must(p.Play(movemaker.Label{Game: saved.Game, Serial: turn.Serial}, turn.Orders))
		p = played.Next
		turn.Record, turn.Report, turn.After, turn.Standing = played.Record, played.Report, p.State(), p.Standing()
		saved.Turns = append(saved.Turns, turn)
	}
	saved.State = p.State()
	return saved
}

// An edit replaces a pattern in a stored document.
type edit struct{ pattern, with string }

func (e edit) apply(t *testing.T, doc *json.RawMessage) {
	t.Helper()
	edited := regexp.MustCompile(e.pattern).ReplaceAll(*doc, []byte(e.with))
	if slices.Equal(edited, *doc) || !json.Valid(edited) {
		t.Fatalf("%s does not fit %s", e.pattern, *doc)
	}
	*doc = edited
}

func TestVerifyComparesPositionsAndOutcomes(t *testing.T) {
	words := templates.Builtin()
	for _, g := range []struct {
		maker  movemaker.Movemaker
		phases []phaseOrders
		// olderRecord fits the second turn, and outcome and moved the first.
		olderRecord, olderState, outcome, moved edit
	}{{
		maker:       txn.Must(diplomacy.New(words, diplomacy.Options{})),
		phases:      []phaseOrders{{"France": "A Par - Bur"}, {"France": "A Bur - Bel"}, {"France": "Build A Par"}},
		olderRecord: edit{`,"(text":"[^"]*"|strength":\d+)`, ""},
		olderState:  edit{`,"story":.*`, "}"},
		outcome:     edit{`("order":"A PAR - BUR"[^}]*"outcome":)"\w+"`, `$1"failed"`},
		moved:       edit{`"A BUR"`, `"A PIC"`},
	}, {
		maker:       mancala.New(words),
		phases:      []phaseOrders{{"South": "3"}, {"South": "1"}, {"North": "2"}},
		olderRecord: edit{`,"seeds":\d+`, ""},
		olderState:  edit{`,"told":\{.*?\}`, ""},
		outcome:     edit{`"again":true`, `"again":false`},
		moved:       edit{`"North":\[4,4`, `"North":[3,5`},
	}, {
		maker:       duel.New(words),
		phases:      []phaseOrders{{"Red": "big swipe", "Blue": "parry"}, {"Red": "dash back"}, {"Red": "move in", "Blue": "move in"}},
		olderRecord: edit{`,"stunned":true`, ""},
		olderState:  edit{`,"(told|habits)":\{.*?\}`, ""},
		outcome:     edit{`"effect":"[^"]+"`, `"effect":"hit"`},
		moved:       edit{`"round"`, `"backed_off":true,"round"`},
	}} {
		for _, c := range []struct {
			name, want string
			change     func(*testing.T, *movemaker.Saved)
		}{
			{"as played", "", func(*testing.T, *movemaker.Saved) {}},
			{"record lacks a field", "", func(t *testing.T, s *movemaker.Saved) { g.olderRecord.apply(t, &s.Turns[1].Record.RawMessage) }},
			{"states lack their memories", "", func(t *testing.T, s *movemaker.Saved) {
				g.olderState.apply(t, &s.Turns[0].After.RawMessage)
				g.olderState.apply(t, &s.Turns[2].After.RawMessage)
			}},
			{"changed outcome", "turn 1 .* other outcomes", func(t *testing.T, s *movemaker.Saved) { g.outcome.apply(t, &s.Turns[0].Record.RawMessage) }},
			{"moved unit", "turn 1 .* another position", func(t *testing.T, s *movemaker.Saved) { g.moved.apply(t, &s.Turns[0].After.RawMessage) }},
			{"unreadable record", "turn 1 .* record of", func(_ *testing.T, s *movemaker.Saved) { s.Turns[0].Record.RawMessage = []byte("7") }},
			{"missing turn", "turn 2 .* does not begin where", func(_ *testing.T, s *movemaker.Saved) {
				s.Turns = slices.Delete(s.Turns, 1, 2)
				s.Turns[1].Serial = 2
			}},
			{"position left behind", "not the one that its last turn reached", func(_ *testing.T, s *movemaker.Saved) { s.State = s.Turns[1].After }},
		} {
			t.Run(string(g.maker.Kind())+"/"+c.name, func(t *testing.T) {
				saved := playPhases(g.maker, g.phases)
				c.change(t, &saved)
				turns, err := verifySaved(t, words, g.maker, saved)
				switch {
				case c.want == "" && (err != nil || turns != len(g.phases)):
					t.Errorf("%d turns: %v", turns, err)
				case c.want != "" && (err == nil || !regexp.MustCompile(c.want).MatchString(err.Error())):
					t.Errorf("got %v, want %s", err, c.want)
				}
			})
		}
	}
}
