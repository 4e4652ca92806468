package notation

import (
	"regexp"
	"strconv"
	"strings"

	adj "pbem.example/judge/adjudicator"
)

var phaseWords = regexp.MustCompile(`\pL+|\d+`)

// FindPhase reads a phase as people write it: "F1905M", "S1902", "Fall 1905
// Retreat", "the retreats of autumn 1905", "1905 builds". With a season alone
// it is that season's movement, or in Winter its adjustments.
func FindPhase(text string) (adj.Phase, bool) {
	var year, season, kind string
	for _, word := range phaseWords.FindAllString(strings.ToLower(text), 12) {
		part, value := &kind, ""
		switch word {
		case "the", "of", "for", "phase", "turn":
			continue
		case "s", "spr", "spring":
			part, value = &season, "S"
		case "f", "fal", "fall", "autumn":
			part, value = &season, "F"
		case "w", "win", "winter":
			part, value = &season, "W"
		case "m", "move", "moves", "movement", "movements":
			value = "M"
		case "r", "retreat", "retreats":
			value = "R"
		case "a", "b", "build", "builds", "adjust", "adjustment", "adjustments", "removal", "removals":
			value = "B"
		default:
			if _, err := strconv.Atoi(word); err != nil {
				return adj.Phase{}, false
			}
			part, value = &year, word
		}
		if *part != "" {
			return adj.Phase{}, false
		}
		*part = value
	}
	switch {
	case kind == "" && season == "W":
		kind = "B"
	case kind == "":
		kind = "M"
	case kind == "B" && season == "":
		season = "W"
	}
	phase, err := adj.ParsePhase(season + year + kind)
	return phase, err == nil
}
