package diplomacy

import (
	"fmt"
	"slices"
	"strings"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/savedgame"
	"pbem.example/judge/internal/diplomacy/transcript"
	"pbem.example/judge/internal/movemaker"
)

// follow plays a listed phase, and holds the replay against what it lists.
func (r *replay) follow(results transcript.Results) error {
	// Judges differ over whether a phase is held in which nobody has a choice.
	for !r.at.over() && r.at.now.Phase.Kind != adj.Movement && r.at.now.Phase.Compare(results.Phase) < 0 {
		if err := r.playOrders(nil); err != nil {
			return err
		}
	}
	before := r.at.now
	switch {
	case results.Phase.Kind != adj.Movement && results.Phase.Compare(before.Phase) < 0:
		return r.differs(results.Outcome(before), before)
	case r.at.over():
		return fmt.Errorf("the game goes on, but in the replay it ended after %s", r.at.stored.Ended.After)
	case results.Phase != before.Phase:
		return fmt.Errorf("the replay has reached %s instead", before.Phase)
	}
	for _, line := range results.Lines {
		if u := line.Order.Unit; results.Phase.Kind == adj.Movement && !slices.Contains(before.Units, u) {
			return fmt.Errorf("the position differs from the replay: only the file has %s's %s", before.Board.PowerName(u.Power), before.Board.FormatUnit(u))
		}
	}
	// Judges also differ over which units they remove unasked. If they do here, the
	// listed removals are given as orders.
	unasked := *r
	if unasked.playListed(results, false) == nil {
		*r = unasked
		return nil
	}
	return r.playListed(results, true)
}

func (r *replay) playListed(results transcript.Results, withSupplied bool) error {
	before, sets := r.at.now, map[adj.Power]orderSet{}
	for _, line := range results.Lines {
		if withSupplied || !line.Supplied {
			sets[line.Order.Power] = append(sets[line.Order.Power], filed{line.Order, before.Board.FormatOrder(line.Order)})
		}
	}
	onFile := map[movemaker.SeatName]movemaker.Orders{}
	for power, set := range sets {
		var err error
		if onFile[r.at.rulebook.prepared.seat(power)], err = r.at.toFile(set, nil); err != nil {
			return err
		}
	}
	if err := r.playOrders(onFile); err != nil {
		return err
	}
	replayed := r.at.now.Clone()
	replayed.Dislodged = nil
	return r.differs(results.Outcome(before), replayed)
}

// differs compares units, and centres where the file lists them. It trusts the
// replay on where a dislodged unit may retreat.
func (r *replay) differs(inFile, replayed *adj.Position) error {
	inFile = inFile.Clone()
	if inFile.Owners == nil {
		inFile.Owners = replayed.Owners
	}
	for i, d := range inFile.Dislodged {
		if ours, ok := replayed.DislodgedAt(d.Province); ok {
			inFile.Dislodged[i].Retreats = ours.Retreats
		}
	}
	if found := savedgame.Differences(inFile, replayed); len(found) > 0 {
		return fmt.Errorf("the position differs from the replay: %s", strings.Join(r.maker.shorten(found), "; "))
	}
	return nil
}
