// Package transcript reads the classic listings of a position and of results back,
// as njudge and package listing write them.
package transcript

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	adj "pbem.example/judge/adjudicator"
)

// ErrCut is the error of a listing that stops before its end.
var ErrCut = errors.New("it is cut off")

var (
	statusHead = regexp.MustCompile(`^(?:Starting position|Status of the (Movement|Retreat|Adjustment) phase) for (Spring|Fall|Winter) of (\d{1,6})\b`)
	powerLine  = regexp.MustCompile(`^(\S[^:]{0,63}): +(\S.*)$`)
	unitLine   = regexp.MustCompile(`^((?:Army|Fleet) .+?)(?: can retreat to (.+))?\.$`)
	coastName  = regexp.MustCompile(` ?\(([nsew])(?:\w+ coast|c)\)$`)
)

const ownersHead = "Ownership of supply centers"

func phaseOf(kind, season, year string) adj.Phase {
	p := adj.Phase{Season: adj.Spring}
	p.Year, _ = strconv.Atoi(year) // the patterns pass only a few digits
	if season == "Fall" {
		p.Season = adj.Fall
	}
	if strings.HasPrefix(kind, "Retreat") {
		p.Kind = adj.Retreats
	}
	if strings.HasPrefix(kind, "Adjustment") || season == "Winter" {
		p.Season, p.Kind = adj.Winter, adj.Adjustments
	}
	return p
}

// unwrap joins the lines that njudge or a mail program has wrapped, and gives them
// single spaces.
func unwrap(lines []string) (whole []string) {
	const longest = 4000 // bytes, for the centres of the largest board
	open := false
	for _, line := range lines {
		line = strings.Join(strings.Fields(line), " ")
		last := len(whole) - 1
		if line != "" && last >= 0 && (open || strings.HasPrefix(line, "(*")) && !powerLine.MatchString(line) && len(whole[last]) < longest {
			whole[last] += " " + line
		} else {
			whole, last = append(whole, line), last+1
		}
		open = powerLine.MatchString(whole[last]) && !strings.HasSuffix(line, ".") && !strings.HasSuffix(line, "*)")
	}
	return whole
}

// eachPowerLine visits the lines such as "France: ..." at the start of some lines.
func eachPowerLine(b *adj.Board, lines []string, visit func(adj.Power, string) error) error {
	for _, line := range lines {
		found := powerLine.FindStringSubmatch(line)
		if line == "" {
			continue
		}
		if found == nil {
			return nil
		}
		power, known := b.FindPower(strings.NewReplacer(" ", "", ".", "").Replace(found[1]))
		if !known && found[1] != "Unowned" {
			return fmt.Errorf("the board %s has no power %q", b.Name(), found[1])
		}
		if err := visit(power, found[2]); err != nil {
			return fmt.Errorf("%.100q: %w", line, err)
		}
	}
	return nil
}

func place(b *adj.Board, name string) (adj.Place, error) {
	name = coastName.ReplaceAllString(name, "/${1}c")
	if at, err := b.ParsePlace(strings.TrimPrefix(name, "the ")); err == nil {
		return at, nil
	}
	return b.ParsePlace(name)
}

func unit(b *adj.Board, power adj.Power, text string) (u adj.Unit, err error) {
	kind, name, _ := strings.Cut(text, " ")
	u = adj.Unit{Power: power, Type: adj.Army}
	if strings.EqualFold(kind, "fleet") {
		u.Type = adj.Fleet
	} else if !strings.EqualFold(kind, "army") {
		return u, errors.New("this is no army or fleet")
	}
	u.Place, err = place(b, name)
	return u, err
}

// owners reads who owns each province, and gives nil if the lines do not say.
func owners(b *adj.Board, lines []string) ([]adj.Power, error) {
	start := slices.IndexFunc(lines, func(line string) bool { return strings.HasPrefix(line, ownersHead) })
	if start < 0 {
		return nil, nil
	}
	lines = lines[start+1:]
	end := slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, " Supply center") })
	if end < 0 {
		return nil, ErrCut
	}
	owned := make([]adj.Power, len(b.Start().Owners))
	return owned, eachPowerLine(b, lines[:end], func(power adj.Power, names string) error {
		for name := range strings.SplitSeq(strings.TrimSuffix(names, "."), ", ") {
			at, err := place(b, name)
			if err != nil {
				return err
			}
			owned[at.Province] = power
		}
		return nil
	})
}

// Status reads the position that some lines list, and gives nil if they list none.
func Status(b *adj.Board, lines []string) (*adj.Position, error) {
	start := slices.IndexFunc(lines, statusHead.MatchString)
	if start < 0 {
		return nil, nil
	}
	head := statusHead.FindStringSubmatch(lines[start])
	if lines = unwrap(lines[start+1:]); slices.ContainsFunc(lines, statusHead.MatchString) {
		return nil, errors.New("it lists two positions")
	}
	p := &adj.Position{Board: b, Phase: phaseOf(head[1], head[2], head[3])}
	var err error
	switch p.Owners, err = owners(b, lines); {
	case err != nil:
		return nil, err
	case p.Owners == nil && head[1] != "":
		return nil, ErrCut
	case p.Owners == nil && p.Phase == b.Start().Phase: // njudge tells some openings in prose
		return b.Start(), nil
	case p.Owners == nil:
		p.Owners = b.Start().Owners
	}
	if err := eachPowerLine(b, lines, func(power adj.Power, text string) error { return addUnit(p, power, text) }); err != nil {
		return nil, err
	}
	return p, p.Validate()
}

func addUnit(p *adj.Position, power adj.Power, text string) error {
	found := unitLine.FindStringSubmatch(text)
	if found == nil {
		return errors.New("this is no unit")
	}
	u, err := unit(p.Board, power, found[1])
	if err != nil || found[2] == "" {
		p.Units = append(p.Units, u)
		return err
	}
	d := adj.DislodgedUnit{Unit: u}
	for name := range strings.SplitSeq(found[2], " or ") {
		to, err := place(p.Board, name)
		if err != nil {
			return err
		}
		d.Retreats = append(d.Retreats, to)
	}
	p.Dislodged = append(p.Dislodged, d)
	return nil
}
