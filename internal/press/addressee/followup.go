package addressee

import (
	"slices"
	"strings"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/phrase"
)

// The receipt for a reply to press stands in the thread, and is the judge's own mail. A reply
// to it may be for either, so here the burden is the other way round: any sign of doubt holds it.

// ofTheJudge are words with which people talk about their mail, or behind their reader's back.
const ofTheJudge = Officials + " ORDER ORDERS SENT UNSEND RECALL CANCEL DELETE UNDO IGNORE MISTAKE OOPS WRONG ACTUALLY REALLY " +
	heOrShe + " THEY THEYRE THEM THEIR"

// ContinuesLetter reports whether a reply to a receipt is plainly more for the same readers. It
// speaks to one of them by name, or else asks nothing, speaks of nobody and gives no order but as a promise.
func (r Reader) ContinuesLetter(lines []string, readers []movemaker.SeatName, hasOrders bool) bool {
	text := strings.Join(lines, "\n")
	if len(text) > 2*phrase.LongestLooked {
		return false
	}
	greets := r.Salutation(strings.TrimSpace(lines[0]), OpensText, nil)
	if slices.ContainsFunc(greets.Seats, func(seat movemaker.SeatName) bool { return slices.Contains(readers, seat) }) {
		return true
	}
	promises := phrase.Says(text, "WILL ILL") && phrase.Says(text, "YOU U YOUR")
	speaksOf := slices.ContainsFunc(r.mentionsIn(text), func(m mention) bool { return !m.spokenTo && !m.setOff })
	return !speaksOf && !strings.Contains(text, "?") && !phrase.Says(text, ofTheJudge) && (promises || !hasOrders)
}

// SpeaksOfSomeone reports whether a text has a "he" or a "she", and no name for them.
func (r Reader) SpeaksOfSomeone(text string) bool {
	return len(text) <= phrase.LongestLooked && phrase.Says(text, heOrShe) && len(r.mentionsIn(text)) == 0
}
