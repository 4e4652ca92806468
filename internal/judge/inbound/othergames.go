package inbound

import (
	"regexp"
	"slices"
	"strings"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/judge/intent"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/slice"
)

// Whoever plays in several games may reply to the mail of the wrong one.

// otherGames lists some of the writer's running games besides this one, in which they have a seat. It goes
// by the address that their key was sent to, since anyone can claim a From line.
func (r *Request) otherGames() (games []*game.Game) {
	const mostTried = 10
	if r.Actor.Self() == "" {
		return nil
	}
	names := slice.Filter(r.Games.Of(r.Actor.Self()), func(name string) bool { return name != r.Game().Record.Name })
	for _, name := range names[:min(len(names), mostTried)] {
		if g := r.Games.Peek(name); g.Record.Stage == record.Running && r.seatIn(g) != nil {
			games = append(games, g)
		}
	}
	return games
}

// ordersFor takes in the game of a heading such as "Orders for vienna:".
var ordersFor = regexp.MustCompile(`(?im)^\W*(?:(?:my |spring |fall )*(?:orders|moves) (?:for|in) (?:the |game )*([\w-]+)|([\w-]+) (?:orders|moves))(?: game)? *(?::|$)`)

// headsOtherGame reports whether the mail has a heading for the orders of another of the sender's games.
func (r *Request) headsOtherGame() bool {
	text := r.handling.mail.message.Text
	const opening = 500 // bytes
	return slices.ContainsFunc(ordersFor.FindAllStringSubmatch(text[:min(len(text), opening)], 3), func(found []string) bool {
		return slices.ContainsFunc(r.otherGames(), func(g *game.Game) bool { return strings.EqualFold(g.Record.Name, found[1]+found[2]) })
	})
}

// ordersElsewhere reports whether lines of a text are nothing but orders for the sender's seat in
// another game, and no advice to one of its readers in this.
func (r *Request) ordersElsewhere(lines []string, readers []movemaker.SeatName) bool {
	shaped := slice.Filter(top(lines), intent.IsShapedLikeOrder)
	advise := func(reader movemaker.SeatName) bool {
		seat := r.Game().Record.Seat(reader)
		return seat != nil && r.MayOrder() && bareOrders(r.Game(), &record.Seat{Name: seat.Name}, shaped) > 1
	}
	fit := func(g *game.Game) bool { return bareOrders(g, r.seatIn(g), shaped) > 1 }
	return len(shaped) > 0 && r.proof == byKey && slices.ContainsFunc(r.otherGames(), fit) && !slices.ContainsFunc(readers, advise)
}

// gameOrderedIn returns another of the sender's games in which some lines are orders for their seat, or nil.
func (r *Request) gameOrderedIn(lines []string) *game.Game {
	for _, g := range r.otherGames() {
		if bareOrders(g, r.seatIn(g), top(lines)) > 0 {
			return g
		}
	}
	return nil
}

func (r *Request) seatIn(g *game.Game) *record.Seat {
	return g.Record.SeatOf(g.MemberOf(r.Actor.Self()))
}

// bareOrders counts a seat's orders in some lines, if one of those is nothing but orders.
func bareOrders(g *game.Game, seat *record.Seat, lines []string) int {
	if reading := g.TryReading(seat, movemaker.Orders{}, lines); len(reading.Bare) > 0 {
		return reading.Taken
	}
	return 0
}
