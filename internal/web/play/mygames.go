package play

import (
	"cmp"
	"net/http"
	"slices"
	"time"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/person"
	"pbem.example/judge/internal/record"
)

type myGamesView struct {
	Address record.Address
	Judge   string
	Games   []ownGame
}

// An ownGame is a game as its member's list shows it.
type ownGame struct {
	Name, Title, Role, Phase, Deadline string
	Stage                              record.Stage
	// Seat is set if they have one in a game under way.
	Seat  movemaker.SeatName
	State deskState
	Owed  string

	due time.Time
}

func myGames(v *visit) error {
	view := myGamesView{Judge: v.site.options.Service.Config.Address}
	err := v.view(func(gs *game.Games) {
		if view.Address = person.SignedIn(gs, v.session); view.Address == "" {
			return
		}
		for _, name := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(gs.Of(view.Address), gs.PlayedBy(view.Address))))) {
			if a := gs.Peek(name).Visitor(view.Address); a != nil && a.Game.Record.League == nil {
				view.Games = append(view.Games, ownGameOf(a))
			}
		}
	})
	switch {
	case err != nil:
		return err
	case view.Address == "":
		return v.askToSignIn()
	}
	slices.SortStableFunc(view.Games, func(a, b ownGame) int { return cmp.Or(a.urgency()-b.urgency(), a.due.Compare(b.due)) })
	return show(v, http.StatusOK, "play.games", view)
}

func ownGameOf(a *game.Actor) ownGame {
	g, r := a.Game, a.Game.Record
	own := ownGame{Name: r.Name, Title: r.Title, Role: g.Role(a.Member), Phase: r.Phase.Name, Deadline: g.DeadlineLine(a.Member), Stage: r.Stage}
	if a.MayOrder() {
		sheet := g.OwnSheet(a.Seat())
		own.Seat, own.State, own.Owed, own.due = a.Seat().Name, stateOf(a, sheet), sheet.Owed, r.Timing.Deadline
	}
	return own
}

// urgency is least for the games that come first.
func (g ownGame) urgency() int {
	return slices.Index([]bool{g.Owed != "", g.Seat != "", g.Stage != record.Over, true}, true)
}
