package verdict

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"pbem.example/judge/internal/judge/intent"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/phrase"
	"pbem.example/judge/internal/press/addressee"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/parser/command"
)

// unitLead is what may stand before the deed: a question's number, a yes, and words for the unit.
var unitLead = regexp.MustCompile(`(?i)^\s*(?:(\d)(?:[.):]| ?[-–—] )\s*)?(?:(?:yes|yeah|yep|ok|okay|sorry|oh|please)\b[\s,.!]*)*(?:it(?: should| can| is to)? |(?:make|have|let) it )?(?:just )?`)

// A UnitAnswer may say what the unit of an offer is to do.
type UnitAnswer struct {
	Offer movemaker.Offer
	Text  string
	// Subjectless is set if the text opens with the deed, and so names no unit to do it.
	Subjectless bool
	// Numbered is set if the line gives the offer's number.
	Numbered bool
}

// ForUnit finds the offer that a line may answer: the one whose number it gives, the only one,
// or the only one that asks what a unit should do.
func ForUnit(line string, offers []movemaker.Offer) (a UnitAnswer, found bool) {
	lead := unitLead.FindStringSubmatch(line)
	a.Text = line[len(lead[0]):]
	a.Subjectless = phrase.Among("MOVE MOVES GO GOES TO INTO ATTACK ATTACKS SUPPORT SUPPORTS HELP HELPS CONVOY CONVOYS HOLD HOLDS STAY STAYS RETREAT RETREATS DISBAND DISBANDS", phrase.FirstWord(a.Text))
	if n := numberOf(lead[1], len(offers)); n > 0 {
		offers, a.Numbered = offers[n-1:n], true
	} else if len(offers) > 1 && a.Subjectless && !echoesAnOffer(a.Text, offers) {
		offers = slice.Filter(offers, func(o movemaker.Offer) bool { return o.Line == "" })
	}
	if len(offers) != 1 || offers[0].Unit == "" {
		return a, false
	}
	a.Offer = offers[0]
	return a, true
}

// echoesAnOffer reports whether a text names a place of an offered order, and so may be about that.
func echoesAnOffer(text string, offers []movemaker.Offer) bool {
	return slices.ContainsFunc(offers, func(o movemaker.Offer) bool {
		return slices.ContainsFunc(phrase.Words(strings.ToLower(text)), func(word string) bool {
			return !phrase.Among("THE TO MOVE SUPPORT HOLD CONVOY", word) && slices.Contains(strings.Fields(o.About), word)
		})
	})
}

var (
	// laterNumber finds an offer's number where it opens a later sentence of a line.
	laterNumber = regexp.MustCompile(`[.;!]\s+(\d(?:[):]| ?[-–—]) )`)
	// everyUnit takes in a deed that needs no place, for all the units that were asked about.
	everyUnit = regexp.MustCompile(`(?i)^\W*(?:(?:yes|yeah|yep|ok|okay|please)\b[\s,.!]*)*(?:both|they)(?: of them| both| all)?(?: should| can| just)* (hold|stay put|stay|disband)(?:,? (?:please|thanks))?[\s.!]*$`)
)

// OneLineEach rewrites the top of a reply to several offers so that each answer about a unit has a line
// of its own, under the offer's number.
func OneLineEach(r intent.Reader, statements []command.Statement, offers []movemaker.Offer) []command.Statement {
	i := slices.IndexFunc(statements, func(s command.Statement) bool { return intent.IsWritten(s) && !phrase.IsGreeting(s.Line) })
	if i < 0 || len(offers) < 2 || len(statements[i].Body) > 0 || endsReply(r, statements[i]) || r.Addressees().Salutation(statements[i].Line, addressee.OpensText, nil).ToPlayers() {
		return statements
	}
	var lines []string
	if deed := everyUnit.FindStringSubmatch(statements[i].Line); deed != nil && (len(offers) == 2 || !phrase.Says(deed[0], "BOTH")) {
		for n := range offers {
			lines = append(lines, fmt.Sprintf("%d. %s", n+1, deed[1]))
		}
	} else if lines = strings.Split(laterNumber.ReplaceAllString(statements[i].Line, "\n$1"), "\n"); len(lines) == 1 {
		return statements
	}
	return slices.Concat(statements[:i], slice.Map(lines, func(line string) command.Statement { return command.Statement{Line: line} }), statements[i+1:])
}
