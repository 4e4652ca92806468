package judge

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// What jDip's importer reads in a history.
var (
	jdipJudge   = regexp.MustCompile(`^:: Judge: \S+ +Game: \S+ +Variant: \S+( Gunboat)?$`)
	jdipSubject = regexp.MustCompile(`(?i)^Subject: .*\b[SFW]\d{4}[MRBA]\b.*results`)
	jdipResults = regexp.MustCompile(`^(Movement|Retreat|Adjustment) results for (Spring|Fall|Winter) of \d+\. +\(\S+\.\d{3}\)$`)
	jdipStatus  = regexp.MustCompile(`^(Starting position|Status of the (Movement|Retreat|Adjustment) phase) for (Spring|Fall|Winter) of \d+\.`)
	jdipUnit    = regexp.MustCompile(`^\w+: +(Army|Fleet) +[^:*]+\.$`)
	jdipOrder   = regexp.MustCompile(`^\w+: +(Army|Fleet) [^:*]+\.( \(\*` + jdipTag + `(, ` + jdipTag + `)*\*\))?$`)
	jdipAdjust  = regexp.MustCompile(`^\w+:( +(Builds an? |Removes the |Defaults, removing the )(army|fleet) in [^:*]+|  +Build waived)\.$`)
	jdipRetreat = regexp.MustCompile(`^The \w+ (Army|Fleet) in .+ (can retreat to .+|with no valid retreats was destroyed)\.$`)
	jdipOwner   = regexp.MustCompile(`^\w+: +[^:]+\.$`)
	jdipCount   = regexp.MustCompile(`^\w+: +\d+ Supply centers?, +\d+ Units?: +(Builds|Removes) +\d+ units?\.$`)
)

const jdipTag = `(bounce|cut|void|no convoy|dislodged|destroyed)`

// jdipTurns counts the turns that jDip would import from a history.
func jdipTurns(history string, over bool) (turns int, err error) {
	entries := strings.Split(history, "\nDate: ")
	if !slices.ContainsFunc(strings.Split(entries[0], "\n"), jdipJudge.MatchString) {
		return 0, fmt.Errorf("no line names the game and a variant of one word above the first entry")
	}
	for _, entry := range entries[1:] {
		_, entry, _ = strings.Cut(entry, "\n")
		subject, text, _ := strings.Cut(entry, "\n")
		isTurn := jdipSubject.MatchString(subject)
		listed, err := jdipBlocks(strings.Split(strings.TrimSpace(text), "\n\n"))
		if !strings.HasPrefix(subject, "Subject: ") || isTurn != listed || err != nil {
			return turns, fmt.Errorf("entry %q, with results %t: %w", subject, listed, err)
		}
		if isTurn {
			turns++
		}
	}
	if over != strings.Contains(entries[len(entries)-1], "\nThe game is over") {
		return turns, fmt.Errorf("the last entry does not say whether the game is over")
	}
	return turns, nil
}

// jdipBlocks checks the paragraphs of an entry, and reports whether they are results.
func jdipBlocks(paragraphs []string) (results bool, err error) {
	var lines *regexp.Regexp // that the paragraph must be made of, if any
	for _, p := range paragraphs {
		switch {
		case jdipResults.MatchString(p):
			if results, lines = true, jdipOrder; strings.HasPrefix(p, "Adjustment") {
				lines = jdipAdjust
			}
		case jdipStatus.MatchString(p):
			lines = jdipUnit
		case p == "The following units were dislodged:":
			if lines = jdipRetreat; !strings.Contains(strings.Join(paragraphs, "\n"), "\nThe next phase of") {
				return results, fmt.Errorf("nothing closes the dislodged units")
			}
		case p == "Ownership of supply centers:":
			lines = jdipOwner
		case strings.HasPrefix(p, "The next phase of"), strings.HasPrefix(p, "The game is over"):
			lines = nil
		case lines != nil:
			for line := range strings.SplitSeq(p, "\n") {
				if !lines.MatchString(line) {
					return results, fmt.Errorf("%q does not match %s", line, lines)
				}
			}
			if lines == jdipOwner {
				lines = jdipCount
			}
		}
	}
	return results, nil
}

func TestTheJDipCheckerIsStrict(t *testing.T) {
	t.Parallel()
	const head = ":: Judge: X  Game: g  Variant: Fleet_Rome\n"
	const sound = head + "\nDate: today\nSubject: X:g - S1901M Results\n\nMovement results for Spring of 1901. (g.001)\n\n" +
		"Italy: Army Rome -> Venice. (*bounce*)\n\nThe next phase of 'g' will be Adjustments for Winter of 1901.\n" +
		"\nDate: today\nSubject: X:g - W1901A Results\n\nAdjustment results for Winter of 1901.  (g.002)\n\nItaly:  Build waived."
	if turns, err := jdipTurns(sound, false); turns != 2 || err != nil {
		t.Fatal(turns, err)
	}
	for _, damage := range [][2]string{
		{head, ""}, {"Fleet_Rome", "Fleet Rome"}, {":  Build", ": Build"}, {"bounce", "illegal"}, {"-> Venice", "->\nVenice"},
		{"S1901M Results", "Results"}, {"\nMovement", "\nThe Movement"}, {"today\nSubject", "today\nTo: me\nSubject"},
	} {
		if _, err := jdipTurns(strings.Replace(sound, damage[0], damage[1], 1), false); err == nil {
			t.Errorf("%q passes in the place of %q", damage[1], damage[0])
		}
	}
}
