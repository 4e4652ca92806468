package diplomacy

import (
	"slices"
	"strings"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/slice"
)

// spellOut writes njudge's shortest adjustments in full: "w" for a waived build, and
// a unit alone for its removal. Either could be a signature or a list of units to
// keep, so they count only in a mail with no more lines than orders are owed, and
// bare units only if it has nothing else.
func (p *position) spellOut(power adj.Power, lines []string) []string {
	if p.now.Phase.Kind != adj.Adjustments {
		return lines
	}
	owed := p.now.Owed(power)
	written := slice.Filter(lines, func(line string) bool { return strings.TrimSpace(line) != "" })
	if len(written) > max(owed, -owed) {
		return lines
	}
	spelt := slices.Clone(lines)
	for i, line := range lines {
		line = strings.TrimSpace(line)
		switch {
		case owed > 0 && strings.EqualFold(line, "w"):
			spelt[i] = "waive"
		case owed > 0 || line == "":
		case p.isOwnUnit(power, line):
			spelt[i] = "remove " + line
		default:
			return lines
		}
	}
	return spelt
}

func (p *position) isOwnUnit(power adj.Power, text string) bool {
	named, err := p.now.Board.ParseUnit(power, text)
	u, there := p.now.UnitAt(named.Province)
	return err == nil && there && u.Power == power && u.Type == named.Type
}
