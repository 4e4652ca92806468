package diplomacy

import (
	"cmp"
	"regexp"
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
	if p.now.Phase.Kind == adj.Retreats {
		return p.spellOutRetreat(power, lines)
	}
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
			spelt[i] = cmp.Or(p.buildsEverywhere(power, line), line)
		case len(parts) <= -owed && all(parts, func(part string) bool { return p.isOwnUnit(power, strings.TrimSpace(part)) }):
			spelt[i] = "remove " + strings.Join(parts, ", remove ")
		default:
			return lines
		}
	}
	return spelt
}

var lonePlace = regexp.MustCompile(`(?i)^\s*(?:to )?(?:the )?(.+?)[ ,]*(?:please|pls|thanks)?[.! ]*$`)

// spellOutRetreat writes out a mail that is only a place, if just one unit must retreat and it can go there.
func (p *position) spellOutRetreat(power adj.Power, lines []string) []string {
	own := slice.Filter(p.now.Dislodged, func(d adj.DislodgedUnit) bool { return d.Power == power })
	isWritten := func(line string) bool { return strings.TrimSpace(line) != "" }
	i := slices.IndexFunc(lines, isWritten)
	if len(own) != 1 || i < 0 || slices.ContainsFunc(lines[i+1:], isWritten) {
		return lines
	}
	to, err := p.now.Board.ParsePlace(lonePlace.ReplaceAllString(lines[i], "$1"))
	if err != nil || !slices.Contains(own[0].Retreats, to) {
		return lines
	}
	return slices.Replace(slices.Clone(lines), i, i+1, p.now.Board.FormatOrder(adj.Order{Power: power, Kind: adj.Retreat, Unit: own[0].Unit, To: to}))
}

var (
	waiver        = regexp.MustCompile(`(?i)^\s*w\s*$`)
	buildOrWaiver = regexp.MustCompile(`(?i)^\s*(w\s*$|(b|build|a|f|army|fleet) )`)
)

var buildCount = regexp.MustCompile(`(?i)^\s*(?:build |i['’]?d like |i want |i['’]?ll (?:have|take) )?(an?|one|1|two|2|three|3) (army|armies|fleets?)[ ,]*(?:please|thanks)?[.! ]*$`)

// buildsEverywhere writes out "Two armies please", if just so many centres are free to
// build in, and otherwise returns "".
func (p *position) buildsEverywhere(power adj.Power, line string) string {
	match, sites := buildCount.FindStringSubmatch(strings.ToLower(line)), p.now.BuildSites(power)
	if match == nil || len(sites) != cmp.Or(map[string]int{"two": 2, "2": 2, "three": 3, "3": 3}[match[1]], 1) {
		return ""
	}
	var builds []string
	for _, site := range sites {
		builds = append(builds, "build "+match[2][:1]+" "+p.now.Board.ProvinceName(site))
	}
	return strings.Join(builds, ", ")
}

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
