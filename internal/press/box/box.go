// Package box checks press that is typed on a page, as a mail's is checked before it is sent.
package box

import (
	"regexp"
	"strings"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/press"
	"pbem.example/judge/internal/press/addressee"
	"pbem.example/judge/internal/wording"
)

// mailCommand is a line that in a mail would keep itself, or what follows, from the reader.
var mailCommand = regexp.MustCompile(`(?im)^[ \t]*(?:press to\b.*|//.*|(?:broadcast|reply[ -]?all|end[ _-]?(?:press|broadcast))[ .:]*$)`)

// A Box is a text from a page, all of which goes to the readers chosen there.
type Box struct {
	To   press.Recipients
	Text string
	// The writer knows that it has their orders in it, or that a seat may have its earlier player back.
	WithOrders, ToEarlierPlayer bool
}

// SeatInDoubt refuses press to a seat that a restore may have given back to its earlier player.
const SeatInDoubt wording.Reason = "page.press_displaced"

// Check refuses what a mail would have held, and a text that its writer seems to
// expect to be read as a mail.
func Check(a *game.Actor, box Box) error {
	g, text := a.Game, box.Text
	if line := mailCommand.FindString(text); line != "" {
		return wording.Refuse("page.press_command", struct{ Text string }{wording.Excerpt(strings.TrimSpace(line), 60)})
	}
	if err := checkGreeting(a, box); err != nil {
		return err
	}
	if !box.ToEarlierPlayer && g.MayBeDisplaced(box.To.In(g)) {
		return wording.Refuse(SeatInDoubt, struct{}{})
	}
	if !box.WithOrders && GivesAwayOrders(a, text) {
		return wording.Refuse("page.press_orders", struct{}{})
	}
	return nil
}

// An author is the writer of a box, as an [addressee.Context].
type author struct {
	actor *game.Actor
	names addressee.Names
}

func (a author) Seat() movemaker.SeatName {
	if seat := a.actor.Seat(); seat != nil {
		return seat.Name
	}
	return ""
}

func (a author) Parties() addressee.Parties  { return press.Parties(a.actor.Game) }
func (a author) People() []press.Person      { return press.People(a.actor.Game) }
func (a author) Names() addressee.Names      { return a.names }
func (a author) OpensOrder(_, _ string) bool { return false }
func (a author) IsOrder(string) bool         { return false }

// checkGreeting refuses a box that opens by greeting a player who would not get it, or one player in public.
func checkGreeting(a *game.Actor, box Box) error {
	g := a.Game
	reader := addressee.Reader{Context: author{a, addressee.NewNames(press.Parties(g), press.Acquaintances(g))}}
	opening, _, _ := strings.Cut(box.Text, "\n")
	switch name, s := reader.Greeted(opening); {
	case s.Excludes(box.To.In(g)):
		return wording.Refuse("page.press_greets", struct{ Name string }{name})
	case box.To.AllBut && len(s.Seats) == 1 && !addressee.SpeaksToSeveral(opening):
		return wording.Refuse("page.press_public", struct{ Name string }{name})
	}
	return nil
}

var ordersHeading = regexp.MustCompile(`(?i)\b(?:my (?:\w+ )?(?:orders?|moves|builds?)|orders|judge)\b[^:\n]{0,20}[:,]`)

// GivesAwayOrders reports whether a text from a page's box has the writer's own orders, under a
// heading or on several lines of their own. The box files none.
func GivesAwayOrders(a *game.Actor, text string) bool {
	const longest = 10_000 // bytes, as the box allows
	if text == "" || !a.MayOrder() {
		return false
	}
	read := func(text string) movemaker.Reading {
		return a.Game.TryReading(a.Seat(), movemaker.Orders{}, strings.Split(text[:min(len(text), longest)], "\n"))
	}
	if at := ordersHeading.FindStringIndex(text); at != nil && read(text[at[1]:]).Taken > 0 {
		return true
	}
	whole := read(text)
	return len(whole.Bare) > 0 && whole.Taken > 1
}
