package command

import (
	"slices"
	"strings"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/judge/inbound"
	"pbem.example/judge/internal/judge/intent"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/internal/wording"
)

func choiceRows() []row {
	return under(ordersTopic,
		row{ID: "moves", Forms: does("MOVES", moves), Reads: reads{Args: 6, Meant: intent.MeantAsMoves}, Right: playing},
		row{ID: "undo", Forms: does("UNDO", undo), Right: playing, Effect: inbound.FilesOrders | inbound.ReplacesOrders, AfterOrders: true},
	)
}

func undo(r *request, _ statement) error {
	r.Answer.ShowOrders = true
	return r.Report(r.Actor.Undo())
}

// movesList is the data of the wording "moves".
type movesList struct {
	Phase     string
	Decisions []movemaker.Decision
	// Pick is how many of them to order, where that is not all.
	Pick int
	// Shortened is the place of a unit whose supports and convoys are left out.
	Shortened string
}

func moves(r *request, s statement) error {
	const longest = 60 // orders in a list of several units
	g := r.Game()
	r.Games.Tx.Charge(commandCost)
	menu := txn.Must(g.Position().Menu(r.Seat().Name, r.Seat().Desk.Orders))
	list := movesList{Phase: g.Record.Phase.Name, Decisions: slice.Filter(menu.Decisions, func(d movemaker.Decision) bool { return namesDecision(s.Args, d) })}
	var units []string
	for _, d := range menu.Decisions {
		if d.Name != "" {
			units = append(units, d.Name)
		}
	}
	if units == nil {
		list.Decisions = menu.Decisions
	} else if len(list.Decisions) == 0 {
		return wording.Refuse("moves.unknown", struct {
			Typed string
			Units []string
		}{wording.Excerpt(s.Args, 40), units})
	}
	if menu.Due < len(menu.Decisions) {
		list.Pick = menu.Due
	}
	// The waivers of several builds are all alike.
	list.Decisions = slices.CompactFunc(list.Decisions, func(a, b movemaker.Decision) bool { return a.Name == b.Name })
	total := 0
	for _, d := range list.Decisions {
		total += len(d.Orders)
	}
	for i, d := range list.Decisions {
		own := slice.Filter(d.Orders, func(o movemaker.ListedOrder) bool {
			return o.Action != movemaker.Supports && o.Action != movemaker.Convoys
		})
		if total > longest && len(list.Decisions) > 1 && len(own) < len(d.Orders) {
			list.Decisions[i].Orders, list.Shortened = own, d.Place
		}
	}
	r.Tell(game.Report{wording.Of("moves", list)})
	return nil
}

// namesDecision reports whether each word of "my fleet in Brest", "F Bre" or "armies"
// fits a decision.
func namesDecision(args string, d movemaker.Decision) bool {
	name := strings.Fields(strings.ToUpper(strings.NewReplacer("-", " ", ".", "", "(", "", ")", "").Replace(d.Name)))
	kinds := map[string]string{"A": "ARMY", "ARMIES": "ARMY", "TROOPS": "ARMY", "F": "FLEET", "FLEETS": "FLEET", "BOAT": "FLEET", "BOATS": "FLEET", "SHIP": "FLEET", "SHIPS": "FLEET", "NAVY": "FLEET"}
	written := strings.Fields(without(strings.NewReplacer("-", " ", "/", " ").Replace(args), "MY", "THE", "IN", "AT", "ON", "FOR", "OF", "UNIT", "UNITS", "PIECE", "PIECES", "GUY", "GUYS", "I", "IT", "WE", "THEY", "NC", "SC", "EC"))
	return !slices.ContainsFunc(written, func(word string) bool {
		if word = movemaker.Fold(word); kinds[word] != "" {
			word = kinds[word]
		}
		return word != d.Province() && !slices.ContainsFunc(name, func(part string) bool { return strings.HasPrefix(part, word) })
	})
}
