package transcript

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	adj "pbem.example/judge/adjudicator"
)

// Results are a played phase as it was listed.
type Results struct {
	Phase adj.Phase
	Lines []Line
	// Retreats are those that the judge made at once.
	Retreats []Line
	Owners   []adj.Power // nil unless they are listed
	// Next is the phase that follows, unless the game is Over.
	Next adj.Phase
	Over bool
}

// A Line is one order and what came of it.
type Line struct {
	Order adj.Order
	// Supplied is set for an order that no player gave.
	Supplied          bool
	Failed, Dislodged bool
}

var (
	resultsHead    = regexp.MustCompile(`^(Movement|Retreat|Adjustment) results for (Spring|Fall|Winter) of (\d{1,6})\b`)
	nextPhase      = regexp.MustCompile(`^The next phase of \S+ will be (\w+) for (Spring|Fall|Winter) of (\d{1,6})\.`)
	taggedOrder    = regexp.MustCompile(`^(.+?)\.?(?: \(\*(.+)\*\))?$`)
	orderParts     = regexp.MustCompile(`^(.+?)(?:(, No Order Processed| HOLD| DISBAND)|( SUPPORT| CONVOY) (?:.+? )??((?:Army|Fleet) .+?))?(?: -> (.+))?$`)
	adjustmentLine = regexp.MustCompile(`^(Builds an?|Removes the|Defaults, removing the) (army|fleet) in (.+)\.$`)
	unusedBuilds   = regexp.MustCompile(`^(Build|\d+ (\w+ )?builds?) (waived|pending)\.$`)
)

// ReadResults reads the results in some lines. With [ErrCut] it gives nothing else.
func ReadResults(b *adj.Board, lines []string) (r Results, err error) {
	lines = unwrap(lines)
	start := slices.IndexFunc(lines, resultsHead.MatchString)
	end := slices.IndexFunc(lines, func(line string) bool {
		return nextPhase.MatchString(line) || strings.HasPrefix(line, "The game is over")
	})
	if start < 0 || end < start {
		return r, ErrCut
	}
	head, next := resultsHead.FindStringSubmatch(lines[start]), nextPhase.FindStringSubmatch(lines[end])
	if r.Phase, r.Over = phaseOf(head[1], head[2], head[3]), next == nil; !r.Over {
		r.Next = phaseOf(next[1], next[2], next[3])
	}
	lines = lines[start+1 : end]
	r.Lines, err = orderLines(b, r.Phase.Kind, lines)
	if again := slices.IndexFunc(lines, resultsHead.MatchString); err == nil && again >= 0 {
		r.Retreats, err = orderLines(b, adj.Retreats, lines[again+1:])
	}
	if err == nil {
		r.Owners, err = owners(b, lines)
	}
	if err != nil {
		return r, fmt.Errorf("%s: %w", r.Phase, err)
	}
	return r, nil
}

func orderLines(b *adj.Board, kind adj.PhaseKind, lines []string) (all []Line, err error) {
	err = eachPowerLine(b, lines, func(power adj.Power, text string) (err error) {
		var line Line
		switch {
		case power == adj.NoPower || len(all) > 2*adj.MaxProvinces:
			return errors.New("this is no order of a power's")
		case kind != adj.Adjustments:
			line, err = unitOrder(b, kind, power, text)
		case unusedBuilds.MatchString(text):
			return nil
		default:
			line, err = adjustment(b, power, text)
		}
		all = append(all, line)
		return err
	})
	return all, err
}

func adjustment(b *adj.Board, power adj.Power, text string) (Line, error) {
	found := adjustmentLine.FindStringSubmatch(text)
	if found == nil {
		return Line{}, errors.New("this is no build or removal")
	}
	u, err := unit(b, power, found[2]+" "+found[3])
	if strings.HasPrefix(text, "Builds") {
		return Line{Order: u.Build()}, err
	}
	return Line{Order: u.Disband(), Supplied: strings.HasPrefix(text, "Defaults")}, err
}

func unitOrder(b *adj.Board, kind adj.PhaseKind, power adj.Power, text string) (Line, error) {
	tagged := taggedOrder.FindStringSubmatch(text)
	parts, tags := orderParts.FindStringSubmatch(tagged[1]), tagged[2]
	u, err := unit(b, power, parts[1])
	if err != nil {
		return Line{}, err
	}
	o := u.Hold()
	if o.Route, o.To, err = path(b, parts[5]); err != nil {
		return Line{}, err
	}
	if parts[4] != "" {
		if o.Target, err = unit(b, adj.NoPower, parts[4]); err != nil {
			return Line{}, err
		}
	}
	switch moves := parts[5] != ""; {
	case parts[3] == " CONVOY":
		o.Kind, o.Route = adj.Convoy, nil
	case parts[3] != "" && moves:
		o.Kind, o.Route = adj.SupportMove, nil
	case parts[3] != "":
		o.Kind = adj.SupportHold
	case kind == adj.Retreats && moves:
		o.Kind = adj.Retreat
	case kind == adj.Retreats:
		o.Kind = adj.Disband
	case moves:
		o.Kind, o.Via = adj.Move, len(o.Route) > 0 || strings.Contains(tags, "no convoy")
	}
	return Line{
		Order: o, Supplied: strings.HasPrefix(parts[2], ","),
		Failed: tags != "", Dislodged: strings.Contains(tags, "dislodged") || strings.Contains(tags, "destroyed"),
	}, nil
}

// path reads "North Sea -> Norway".
func path(b *adj.Board, text string) (route []adj.Province, to adj.Place, err error) {
	if text == "" {
		return nil, to, nil
	}
	for name := range strings.SplitSeq(text, " -> ") {
		if to.Province != adj.NoProvince {
			route = append(route, to.Province)
		}
		if to, err = place(b, name); err != nil {
			break
		}
	}
	return route, to, err
}

// Outcome is where the results say that a position's units and centres end up. It
// has no dislodged units.
func (r Results) Outcome(before *adj.Position) *adj.Position {
	after := &adj.Position{Board: before.Board, Phase: r.Next, Owners: r.Owners}
	if r.Phase.Kind != adj.Movement {
		after.Units = slices.Clone(before.Units)
	}
	for _, line := range slices.Concat(r.Lines, r.Retreats) {
		u, kind := line.Order.Unit, line.Order.Kind
		switch {
		case kind == adj.Disband && r.Phase.Kind == adj.Adjustments:
			after.Units = slices.DeleteFunc(after.Units, func(other adj.Unit) bool { return other.Province == u.Province })
		case line.Dislodged, kind == adj.Disband, kind == adj.Retreat && line.Failed:
		case (kind == adj.Move || kind == adj.Retreat) && !line.Failed:
			u.Place = before.AsRead(line.Order).To
			after.Units = append(after.Units, u)
		default:
			after.Units = append(after.Units, u)
		}
	}
	return after
}
