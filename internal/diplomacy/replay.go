package diplomacy

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/explain"
	"pbem.example/judge/internal/diplomacy/notation"
	"pbem.example/judge/internal/diplomacy/savedgame"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/parser/order"
)

// A replay plays a file's orders, and holds each position against the file's.
type replay struct {
	maker *Movemaker
	file  *savedgame.Game
	saved movemaker.Saved
	at    *position
	// The last phase that was played, and the last that the file listed.
	played, seen adj.Phase
	err          error
}

func (r *replay) run() error {
	book, err := r.maker.rulebook(r.saved.Rules)
	if err != nil {
		return err
	}
	if r.saved.Rules, err = book.stored.document(); err != nil {
		return err
	}
	for i := range r.file.Phases {
		phase := &r.file.Phases[i]
		if i == 0 {
			err = r.begin(book, phase)
		}
		if err == nil {
			err = r.step(phase, r.file.Phases[i+1:])
		}
		if err != nil {
			return fmt.Errorf("%s: %w", cmp.Or(explain.Excerpt(phase.Name), fmt.Sprint("phase ", i+1)), err)
		}
	}
	r.saved.Variant, r.saved.State = strings.ToLower(book.stored.Board), r.at.doc
	if r.at.over() {
		r.saved.Over, r.saved.Winners = true, r.at.stored.Ended.Winners
	}
	return nil
}

// begin starts from the file's first position, which need not be the opening one.
func (r *replay) begin(book *rulebook, first *savedgame.Phase) error {
	phase, err := adj.ParsePhase(first.Name)
	if first.Name == savedgame.Completed {
		phase, err = book.prepared.board.Start().Phase, nil
	}
	if err != nil {
		return err
	}
	start, err := first.State.Position(book.prepared.board, phase)
	if err == nil {
		r.at, err = r.maker.newPosition(book, situation{Position: notation.FromPosition(start)}, memories{})
	}
	return err
}

func (r *replay) step(saved *savedgame.Phase, rest []savedgame.Phase) error {
	if saved.Name == savedgame.Completed {
		if len(rest) > 0 {
			return errors.New("more phases follow it")
		}
		return r.finish(&saved.State)
	}
	phase, err := adj.ParsePhase(saved.Name)
	if err != nil {
		return err
	}
	// The file may leave out a phase in which nobody had a choice.
	for !r.at.over() && r.at.now.Phase.Kind != adj.Movement && r.at.now.Phase.Compare(phase) < 0 {
		if err := r.play(nil); err != nil {
			return err
		}
	}
	// It may also hold one in which nobody could act.
	idle := phase.Kind != adj.Movement && phase.Compare(r.at.now.Phase) < 0 && phase.Compare(r.seen) > 0
	if phase != r.at.now.Phase && !idle {
		return fmt.Errorf("the replay has reached %s instead", r.at.now.Phase)
	}
	r.seen = phase
	saved = saved.TrustingRetreatsOf(r.at.now)
	aside, orders, err := saved.TakeAside(r.at.now.Board, phase)
	if err == nil && (idle || len(aside.Trapped) > 0) {
		err = r.keep(aside)
	}
	if err == nil {
		err = r.compare(&saved.State, phase)
	}
	switch {
	case err != nil:
		return err
	case idle || len(rest) == 0 || r.drawnUnplayed(orders, &rest[0]):
		return nil
	case r.at.over():
		return fmt.Errorf("the game goes on, but in the replay it ended after %s", r.at.stored.Ended.After)
	}
	return r.play(orders)
}

func (r *replay) keep(aside savedgame.Aside) error {
	kept, err := r.at.memories()
	if err != nil {
		return err
	}
	kept.Asides = append(kept.Asides, aside)
	if r.at, err = r.maker.newPosition(r.at.rulebook, r.at.stored, kept); err == nil && len(r.saved.Turns) > 0 {
		r.saved.Turns[len(r.saved.Turns)-1].After = r.at.doc
	}
	return err
}

// drawnUnplayed reports whether the game was ended by agreement in a phase
// that the file still lists, perhaps with orders that were never played.
func (r *replay) drawnUnplayed(orders map[string][]string, next *savedgame.Phase) bool {
	if next.Name != savedgame.Completed || r.compare(&next.State, r.at.now.Phase) != nil {
		return false
	}
	// Nothing has moved, but that is also how a stalemate's last turn looks.
	trial := *r
	return trial.play(orders) != nil || trial.compare(&next.State, trial.at.now.Phase) != nil
}

func (r *replay) compare(state *savedgame.State, phase adj.Phase) error {
	inFile, err := state.Position(r.at.now.Board, phase)
	if err != nil {
		return err
	}
	if phase.Kind == adj.Retreats && phase != r.at.now.Phase {
		inFile.Owners = r.at.now.Owners // which the replay has handed over already
	}
	if found := savedgame.Differences(inFile, r.at.now); len(found) > 0 {
		return fmt.Errorf("the position differs from the replay of %s: %s", r.played, strings.Join(r.maker.shorten(found), "; "))
	}
	return nil
}

func (r *replay) play(lines map[string][]string) error {
	p, onFile := r.at, map[movemaker.SeatName]movemaker.Orders{}
	err := notation.EachPower(p.now.Board, lines, func(power adj.Power, lines []string) (err error) {
		set, err := p.readSaved(power, lines)
		if err == nil && len(set) > 0 {
			onFile[p.rulebook.prepared.seat(power)], err = p.toFile(set, nil)
		}
		return err
	})
	if err != nil {
		return err
	}
	return r.playOrders(onFile)
}

func (r *replay) playOrders(onFile map[movemaker.SeatName]movemaker.Orders) error {
	p, serial := r.at, len(r.saved.Turns)+1
	played, err := p.Play(movemaker.Label{Game: r.saved.Game, Serial: serial}, onFile)
	if err != nil {
		return err
	}
	r.at, r.played = played.Next.(*position), p.now.Phase
	r.saved.Turns = append(r.saved.Turns, movemaker.Turn{
		Serial: serial, Phase: p.Phase(), Rules: r.saved.Rules, Before: p.doc, Orders: onFile,
		Record: played.Record, Report: played.Report, After: r.at.doc, Standing: r.at.Standing(),
	})
	return nil
}

// readSaved reads a file's orders one by one, and unlike a mail's wants them all.
func (p *position) readSaved(power adj.Power, lines []string) (set orderSet, err error) {
	if len(lines) > maxOrders {
		return nil, fmt.Errorf("more than %d orders", maxOrders)
	}
	for _, line := range lines {
		entries, err := p.rulebook.prepared.reader().Read(p.now, power, []string{line})
		if err != nil {
			return nil, err
		}
		if strings.TrimSpace(line) == "" {
			continue
		}
		if len(entries) != 1 || entries[0].Kind != order.Understood {
			return nil, fmt.Errorf("%q is not one order", explain.Excerpt(line))
		}
		set = append(set, filed{entries[0].Order, explain.Excerpt(entries[0].Text)})
	}
	return set, nil
}

// finish takes the end of a game. Unless the file or the position names the
// winners, the survivors drew.
func (r *replay) finish(state *savedgame.State) error {
	if err := r.compare(state, r.at.now.Phase); err != nil {
		return err
	}
	r.saved.Over = true
	victors := state.Victors(r.at.now.Board)
	if r.file.Judge != nil {
		victors = nil
		for _, name := range r.file.Judge.Winners {
			power, err := notation.FindPower(r.at.now.Board, name)
			if err != nil {
				return err
			}
			victors = append(victors, power)
		}
	} else if victors == nil {
		r.saved.Winners = r.at.rulebook.prepared.survivors(r.at.now)
	}
	for _, power := range victors {
		r.saved.Winners = append(r.saved.Winners, r.at.rulebook.prepared.seat(power))
	}
	return nil
}
