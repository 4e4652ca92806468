package diplomacy

import (
	"regexp"
	"slices"
	"strings"

	adj "pbem.example/judge/adjudicator"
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
	written := slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return strings.TrimSpace(line) == "" })
	if len(written) > max(owed, -owed) {
		return lines
	}
	spelt := slices.Clone(lines)
	for i, line := range lines {
		parts := strings.FieldsFunc(strings.TrimRight(line, " \t."), func(c rune) bool { return c == ',' || c == ';' })
		switch {
		case len(parts) == 0:
		case owed > 0 && slices.ContainsFunc(parts, waiver.MatchString) && all(parts, buildOrWaiver.MatchString):
			for j, part := range parts {
				parts[j] = waiver.ReplaceAllString(part, " waive")
			}
			spelt[i] = strings.TrimSpace(strings.Join(parts, ","))
		case owed > 0:
		case len(parts) <= -owed && all(parts, func(part string) bool { return p.isOwnUnit(power, strings.TrimSpace(part)) }):
			spelt[i] = "remove " + strings.Join(parts, ", remove ")
		default:
			return lines
		}
	}
	return spelt
}

var (
	waiver        = regexp.MustCompile(`(?i)^\s*w\s*$`)
	buildOrWaiver = regexp.MustCompile(`(?i)^\s*(w\s*$|(b|build|a|f|army|fleet) )`)
)

func all(parts []string, is func(string) bool) bool {
	return !slices.ContainsFunc(parts, func(part string) bool { return !is(part) })
}

// isOwnUnit reports whether a text names one of a power's units, or only its province.
func (p *position) isOwnUnit(power adj.Power, text string) bool {
	if at, err := p.now.Board.ParsePlace(text); err == nil {
		u, there := p.now.UnitAt(at.Province)
		return there && u.Power == power
	}
	named, err := p.now.Board.ParseUnit(power, text)
	u, there := p.now.UnitAt(named.Province)
	return err == nil && there && u.Power == power && u.Type == named.Type
}
