// Package exchange writes games out for other programs, and takes them in from those
// and from other judges.
package exchange

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"pbem.example/judge/internal/classicmail"
	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/txn"
)

// Export writes a game's played turns and position in its movemaker's format for
// other programs. It holds no pending orders, press or addresses.
func Export(s *game.Service, name string) ([]byte, error) {
	var (
		saved     movemaker.Saved
		exchanger movemaker.Exchanger
	)
	if err := s.View(func(gs *game.Games) {
		g := gs.Peek(name)
		if g == nil {
			return
		}
		exchanger, _ = g.Maker().(movemaker.Exchanger)
		saved = movemaker.Saved{Game: g.Record.Name, Variant: g.Record.Variant, Rules: g.Record.Rules, Turns: g.Turns(), State: g.Position().State()}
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
func Import(s *game.Service, now time.Time, file []byte, name, master string) (Imported, error) {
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
		if !game.ValidName(saved.Game) {
			return Imported{}, fmt.Errorf("%q cannot name a game: give a name of %d to %d letters, digits, - and _", saved.Game, game.MinGameName, game.MaxGameName)
		}
		var (
			refusal error
			moved   transfer
		)
		err = s.Jobs.Run(now, txn.Job{At: now, Do: func(tx *txn.Tx) {
			moved = transfer{mails: mails}
			refusal = adopt(s.In(tx), maker, saved, master, &moved)
		}})
		return Imported{saved.Game, moved.left}, cmp.Or(err, refusal)
	}
	return Imported{}, errors.New("no game of this judge has a saved-game format")
}

func adopt(gs *game.Games, maker movemaker.Movemaker, saved movemaker.Saved, master string, moved *transfer) error {
	if gs.Peek(saved.Game) != nil {
		return fmt.Errorf("there is already a game %q: give another name", saved.Game)
	}
	address := record.AddressOf(master)
	if address != "" && !gs.Service.ValidAddress(string(address)) {
		return fmt.Errorf("%q is not a mail address for the master", address)
	}
	_, variant, ok := gs.Service.Shelf.Variant(saved.Variant)
	if !ok {
		return fmt.Errorf("this judge has no variant %q", saved.Variant)
	}
	gs.Adopt(maker, variant, saved, address, moved.carryOver)
	return nil
}
