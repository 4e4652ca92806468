package diplomacy

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/classicmail"
	"pbem.example/judge/internal/diplomacy/savedgame"
	"pbem.example/judge/internal/diplomacy/transcript"
	"pbem.example/judge/internal/movemaker"
)

// A listedHistory is the results that stand in a judge's history, and the position before them.
type listedHistory struct {
	start  *adj.Position
	phases []transcript.Results
}

var (
	resultsSubject = regexp.MustCompile(`^(\S+ - [SFW]\d+[MRBA] Results|Diplomacy results \S+ [SFW]\d+[MRBA])$`)
	openingSubject = regexp.MustCompile(`^\S+ - [SFW]\d+[MRBA] (Game Starting|Starting position)$`)
)

// readHistory reads a history, which may be nil, and refuses one that has gaps.
// Without results, the game starts from the position that LIST gave.
func readHistory(b *adj.Board, history *classicmail.History, listed *adj.Position) (h listedHistory, err error) {
	if history == nil {
		if h.start = listed; listed == nil {
			err = errNoPosition
		}
		return h, err
	}
	for _, entry := range history.Entries {
		switch {
		case openingSubject.MatchString(entry.Subject) && len(h.phases) == 0:
			h.start, err = transcript.Status(b, entry.Lines)
		case resultsSubject.MatchString(entry.Subject):
			var results transcript.Results
			if results, err = transcript.ReadResults(b, entry.Lines); err == nil {
				h.rollBack(results.Phase)
				h.phases = append(h.phases, results)
			}
		}
		if errors.Is(err, transcript.ErrCut) || len(h.phases) > savedgame.MaxPhases {
			return h, h.cut()
		}
		if err != nil {
			return h, err
		}
	}
	if len(h.phases) == 0 && listed != nil && history.Whole {
		return listedHistory{start: listed}, nil
	}
	h.start = cmp.Or(h.start, b.Start())
	return h, h.checkWhole(history, listed != nil)
}

// rollBack drops the results from a phase on.
func (h *listedHistory) rollBack(to adj.Phase) {
	h.phases = slices.DeleteFunc(h.phases, func(r transcript.Results) bool { return r.Phase.Compare(to) >= 0 })
}

func (h *listedHistory) checkWhole(history *classicmail.History, withList bool) error {
	open, unnamed := adj.ParsePhase(history.Open)
	over := len(h.phases) > 0 && h.phases[len(h.phases)-1].Over
	if unnamed == nil && !over {
		h.rollBack(open)
	}
	next := h.start.Phase
	for _, results := range h.phases {
		if results.Phase != next {
			return fmt.Errorf("the history lacks %s and goes on with %s: ask for all of it, or import the LIST mail alone", next, results.Phase)
		}
		next = results.Next
	}
	if !over && (unnamed == nil && open != next || unnamed != nil && !history.Whole && (history.Cut || !withList)) {
		return h.cut()
	}
	return nil
}

func (h *listedHistory) cut() error {
	if len(h.phases) == 0 {
		return errors.New("the history is cut off before its first whole phase")
	}
	return fmt.Errorf("the history is cut off: its last whole phase is %s", h.phases[len(h.phases)-1].Phase)
}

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
