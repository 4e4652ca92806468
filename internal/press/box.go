package press

import (
	"regexp"
	"strings"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/wording"
)

// mailCommand is a line that in a mail would keep itself, or what follows, from the reader.
var mailCommand = regexp.MustCompile(`(?im)^[ \t]*(?:press to\b.*|//.*|(?:broadcast|reply[ -]?all|end[ _-]?(?:press|broadcast))[ .:]*$)`)

// A Box is a text from a page, all of which goes to the readers chosen there.
type Box struct {
	To   Recipients
	Text string
	// The writer knows that it has their orders in it, or that a seat may have its earlier player back.
	WithOrders, ToEarlierPlayer bool
}

// SeatInDoubt refuses press to a seat that a restore may have given back to its earlier player.
const SeatInDoubt wording.Reason = "page.press_displaced"

// CheckBox refuses what a mail would have held, and a text that its writer seems to
// expect to be read as a mail.
func (w Writer) CheckBox(box Box) error {
	g, text := w.Actor.Game, box.Text
	if line := mailCommand.FindString(text); line != "" {
		return wording.Refuse("page.press_command", struct{ Text string }{wording.Excerpt(strings.TrimSpace(line), 60)})
	}
	if !box.ToEarlierPlayer && g.MayBeDisplaced(box.To.In(g)) {
		return wording.Refuse(SeatInDoubt, struct{}{})
	}
	if !box.WithOrders && w.GivesAwayOrders(text) {
		return wording.Refuse("page.press_orders", struct{}{})
	}
	return nil
}

var ordersHeading = regexp.MustCompile(`(?i)\b(?:my (?:\w+ )?(?:orders?|moves|builds?)|orders|judge)\b[^:\n]{0,20}[:,]`)

// GivesAwayOrders reports whether a text from a page's box has the writer's own orders, under a
// heading or on several lines of their own. The box files none.
func (w Writer) GivesAwayOrders(text string) bool {
	const longest = 10_000 // bytes, as the box allows
	if text == "" || !w.Actor.MayOrder() {
		return false
	}
	read := func(text string) movemaker.Reading {
		return w.Actor.Game.TryReading(w.Actor.Seat(), movemaker.Orders{}, strings.Split(text[:min(len(text), longest)], "\n"))
	}
	if at := ordersHeading.FindStringIndex(text); at != nil && read(text[at[1]:]).Taken > 0 {
		return true
	}
	whole := read(text)
	return len(whole.Bare) > 0 && whole.Taken > 1
}
