package transcript

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/classicmail"
	"pbem.example/judge/internal/diplomacy/savedgame"
)

// A History is the results that stand in a judge's history, and the position before them.
type History struct {
	Start  *adj.Position
	Phases []Results
}

var (
	resultsSubject = regexp.MustCompile(`^(\S+ - [SFW]\d+[MRBA] Results|Diplomacy results \S+ [SFW]\d+[MRBA])$`)
	openingSubject = regexp.MustCompile(`^\S+ - [SFW]\d+[MRBA] (Game Starting|Starting position)$`)
)

var errNoPosition = errors.New("the mail holds neither a position nor results: it is cut off, or its game has not started and is best created anew")

// ReadHistory reads a history, which may be nil, and refuses one that has gaps.
// Without results, the game starts from the position that LIST gave.
func ReadHistory(b *adj.Board, history *classicmail.History, listed *adj.Position) (h History, err error) {
	if history == nil {
		if h.Start = listed; listed == nil {
			err = errNoPosition
		}
		return h, err
	}
	for _, entry := range history.Entries {
		switch {
		case openingSubject.MatchString(entry.Subject) && len(h.Phases) == 0:
			h.Start, err = Status(b, entry.Lines)
		case resultsSubject.MatchString(entry.Subject):
			var results Results
			if results, err = ReadResults(b, entry.Lines); err == nil {
				h.rollBack(results.Phase)
				h.Phases = append(h.Phases, results)
			}
		}
		if errors.Is(err, ErrCut) || len(h.Phases) > savedgame.MaxPhases {
			return h, h.cut()
		}
		if err != nil {
			return h, err
		}
	}
	if len(h.Phases) == 0 && listed != nil && history.Whole {
		return History{Start: listed}, nil
	}
	h.Start = cmp.Or(h.Start, b.Start())
	return h, h.checkWhole(history, listed != nil)
}

// rollBack drops the results from a phase on.
func (h *History) rollBack(to adj.Phase) {
	h.Phases = slices.DeleteFunc(h.Phases, func(r Results) bool { return r.Phase.Compare(to) >= 0 })
}

func (h *History) checkWhole(history *classicmail.History, withList bool) error {
	open, unnamed := adj.ParsePhase(history.Open)
	over := len(h.Phases) > 0 && h.Phases[len(h.Phases)-1].Over
	if unnamed == nil && !over {
		h.rollBack(open)
	}
	next := h.Start.Phase
	for _, results := range h.Phases {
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

func (h *History) cut() error {
	if len(h.Phases) == 0 {
		return errors.New("the history is cut off before its first whole phase")
	}
	return fmt.Errorf("the history is cut off: its last whole phase is %s", h.Phases[len(h.Phases)-1].Phase)
}
