package judge

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
)

// Export writes a game's played turns and position in its movemaker's format for
// other programs. It holds no pending orders, press or addresses.
func (j *Judge) Export(name string) ([]byte, error) {
	var (
		saved     movemaker.Saved
		exchanger movemaker.Exchanger
	)
	if err := j.view(func(w *work) {
		g := w.peek(gameName(name))
		if g == nil {
			return
		}
		exchanger, _ = g.maker().(movemaker.Exchanger)
		saved = movemaker.Saved{Game: g.Name, Variant: g.Variant, Rules: g.Rules, Turns: g.turns(), State: g.position().State()}
		if g.Outcome != nil {
			saved.Over, saved.Winners = true, g.Outcome.Winners
		}
	}); err != nil {
		return nil, err
	}
	switch {
	case saved.Game == "":
		return nil, fmt.Errorf("there is no game %q", name)
	case exchanger == nil:
		return nil, fmt.Errorf("%s is a game of %s, which has no saved-game format", saved.Game, saved.Variant)
	}
	return exchanger.Export(saved)
}

// Import replays a saved game and stores it, under the file's own name if name is
// empty. An unfinished one is forming: people JOIN it, and it goes on when its
// surviving seats are taken. The master's address may be empty.
func (j *Judge) Import(now time.Time, file []byte, name, master string) (string, error) {
	for _, maker := range j.shelf {
		exchanger, ok := maker.(movemaker.Exchanger)
		if !ok {
			continue
		}
		saved, err := exchanger.Import(gameName(name), file)
		if err != nil {
			return "", err
		}
		saved.Game = gameName(saved.Game)
		if !validGameName(saved.Game) {
			return "", fmt.Errorf("%q cannot name a game: give a name of %d to %d letters, digits, - and _", saved.Game, minGameName, maxGameName)
		}
		var refusal error
		err = j.transact(now, job{at: now, do: func(w *work) { refusal = w.adopt(maker, saved, master) }})
		return saved.Game, cmp.Or(err, refusal)
	}
	return "", errors.New("no game of this judge has a saved-game format")
}

func (w *work) adopt(maker movemaker.Movemaker, saved movemaker.Saved, master string) error {
	if w.peek(saved.Game) != nil {
		return fmt.Errorf("there is already a game %q: give another name", saved.Game)
	}
	if master = strings.ToLower(master); master != "" && !w.validAddress(master) {
		return fmt.Errorf("%q is not a mail address for the master", master)
	}
	_, variant, ok := w.shelf.Variant(saved.Variant)
	if !ok {
		return fmt.Errorf("this judge has no variant %q", saved.Variant)
	}
	g := w.keep(w.newGame(saved.Game, maker, variant))
	g.Rules = saved.Rules
	g.moveTo(must(maker.Open(saved.Rules, saved.State)))
	for _, turn := range saved.Turns {
		g.recordTurn(&record.Turn{Turn: turn, Played: w.now})
	}
	if outcome := g.decided(); outcome != nil {
		g.close(*outcome)
	} else if saved.Over {
		g.close(record.Outcome{Ending: agreedEnding(saved.Winners), Winners: saved.Winners})
	}
	if master != "" {
		m := g.addMember(record.Address(master))
		m.Master = true
		g.tell(m, g.word("topic.created", facts{}), g.word("imported", facts{N: len(saved.Turns), Limit: g.places(), Yes: g.Stage == record.Over}))
	}
	return nil
}

// agreedEnding names an end that the position does not force.
func agreedEnding(winners []movemaker.SeatName) record.Ending {
	switch len(winners) {
	case 0:
		return record.Terminated
	case 1:
		return record.Concession
	}
	return record.Draw
}
