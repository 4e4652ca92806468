package press

import (
	"regexp"
	"slices"
	"strings"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/slice"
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
	if name := greetedOther(g, box); name != "" {
		return wording.Refuse("page.press_greets", struct{ Name string }{name})
	}
	if !box.ToEarlierPlayer && g.MayBeDisplaced(box.To.In(g)) {
		return wording.Refuse(SeatInDoubt, struct{}{})
	}
	if !box.WithOrders && w.GivesAwayOrders(text) {
		return wording.Refuse("page.press_orders", struct{}{})
	}
	return nil
}

var (
	greeting = regexp.MustCompile(`^\s*(?i:hi|hey|hello|dear|thanks|cheers|sorry) (\pL+) *(?:[,:!.\n]|$)`)
	// call takes in a name without a greeting, and any "and" that makes it the first of a list.
	call = regexp.MustCompile(`^\s*(\pL+) *(?:,| [-–—] )( *\pL+(?:,| and\b| &))?`)
)

// greetedOther returns the name that a text opens by greeting, if that is a player's who would not get it.
func greetedOther(g *game.Game, box Box) string {
	found, people := greeting.FindStringSubmatch(box.Text), Acquaintances(g)
	if found != nil { // without a greeting, a seat's name may only be the topic
		for _, seat := range g.Record.Seats {
			people = append(people, Person{string(seat.Name), seat.Name})
		}
	} else if found = call.FindStringSubmatch(box.Text); found == nil || found[2] != "" {
		return ""
	}
	greeted := slice.Filter(people, Person{Name: found[1]}.sharesName)
	if len(greeted) == 0 || slices.ContainsFunc(greeted, func(p Person) bool { return slices.Contains(box.To.In(g), p.Party) }) {
		return ""
	}
	return found[1]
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
