package game

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"pbem.example/judge/internal/classicmail"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/internal/wording"
)

// Export writes a game's played turns and position in its movemaker's format for
// other programs. It holds no pending orders, press or addresses.
func (s *Service) Export(name string) ([]byte, error) {
	var (
		saved     movemaker.Saved
		exchanger movemaker.Exchanger
	)
	if err := s.View(func(gs *Games) {
		g := gs.Peek(name)
		if g == nil {
			return
		}
		exchanger, _ = g.Maker().(movemaker.Exchanger)
		saved = movemaker.Saved{Game: g.Record.Name, Variant: g.Record.Variant, Rules: g.Record.Rules, Turns: g.turns(), State: g.Position().State()}
		if g.Record.Outcome != nil {
			saved.Over, saved.Winners = true, g.Record.Outcome.Winners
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

// Imported is a game that has been stored.
type Imported struct {
	Game string
	// Left lists what the file holds or implies that was not carried over.
	Left []string
}

// Import replays a saved game, or a judge's LIST and HISTORY mails, and stores it,
// under the file's own name if name is empty. An unfinished one is forming: listed
// players are invited, others JOIN it, and it goes on when its surviving seats are
// taken. The master's address may be empty.
func (s *Service) Import(now time.Time, file []byte, name, master string) (Imported, error) {
	mails, err := classicmail.Read(file)
	if err != nil {
		return Imported{}, err
	}
	for _, maker := range s.Shelf {
		exchanger, ok := maker.(movemaker.Exchanger)
		if !ok {
			continue
		}
		saved, err := exchanger.Import(name, file)
		if err != nil {
			return Imported{}, err
		}
		saved.Game = strings.ToLower(saved.Game)
		if !ValidName(saved.Game) {
			return Imported{}, fmt.Errorf("%q cannot name a game: give a name of %d to %d letters, digits, - and _", saved.Game, minGameName, MaxGameName)
		}
		var (
			refusal error
			moved   move
		)
		err = s.Jobs.Run(now, txn.Job{At: now, Do: func(tx *txn.Tx) {
			moved = move{mails: mails}
			refusal = s.In(tx).adopt(maker, saved, master, &moved)
		}})
		return Imported{saved.Game, moved.left}, cmp.Or(err, refusal)
	}
	return Imported{}, errors.New("no game of this judge has a saved-game format")
}

func (gs *Games) adopt(maker movemaker.Movemaker, saved movemaker.Saved, master string, moved *move) error {
	if gs.Peek(saved.Game) != nil {
		return fmt.Errorf("there is already a game %q: give another name", saved.Game)
	}
	if master = string(record.AddressOf(master)); master != "" && !gs.Service.ValidAddress(master) {
		return fmt.Errorf("%q is not a mail address for the master", master)
	}
	_, variant, ok := gs.Service.Shelf.Variant(saved.Variant)
	if !ok {
		return fmt.Errorf("this judge has no variant %q", saved.Variant)
	}
	g := gs.keep(gs.New(saved.Game, maker, variant))
	g.Record.Rules = saved.Rules
	g.moveTo(txn.Must(maker.Open(saved.Rules, saved.State)))
	for _, turn := range saved.Turns {
		g.recordTurn(&record.Turn{Turn: turn, Played: gs.Tx.Now})
	}
	if outcome := g.decided(); outcome != nil {
		g.close(*outcome)
	} else if saved.Over {
		g.close(record.Outcome{Ending: agreedEnding(saved.Winners), Winners: saved.Winners})
	}
	var (
		m       *record.Member
		invited Report
	)
	if master != "" {
		m = g.addMember(record.Address(master))
		m.Master, m.Unproven = true, false // the operator's word
	}
	if moved.mails != nil {
		moved.g = g
		invited = moved.carryOver(m)
	}
	if m != nil {
		text := []string{g.Word("imported", wording.Facts{N: len(saved.Turns), Limit: g.Record.Places(), Yes: g.Record.Stage == record.Over})}
		for _, message := range invited {
			text = append(text, g.text(message))
		}
		g.Tell(m, g.Word("topic.created", wording.Facts{}), text...)
	}
	g.startIfFull()
	return nil
}
