package story

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/templates"
)

// A witness checks events against the orders played and the positions before
// and after, without looking at the causes from which they were plotted.
type witness struct {
	before, after *adj.Position
	orders        []adj.Order // as played
	previous      []adj.Order // of the last movement phase
}

func (w witness) orderAt(p place) adj.Order {
	i := slices.IndexFunc(w.orders, func(o adj.Order) bool { return o.Unit.Province == p.id })
	if i < 0 {
		return adj.Order{}
	}
	return w.orders[i]
}

func (w witness) sent(u unit, to place) bool {
	o := w.orderAt(u.Place())
	return o.Unit == u.unit && (o.Kind == adj.Move || o.Kind == adj.Retreat) && o.To.Province == to.id
}

func (w witness) powerSent(p power, to place) bool {
	return slices.ContainsFunc(w.orders, func(o adj.Order) bool { return o.Power == p.id && o.Kind == adj.Move && o.To.Province == to.id })
}

func (w witness) endsIn(u unit, p place) bool {
	there, ok := w.after.UnitAt(p.id)
	return ok && there.Power == u.unit.Power && there.Type == u.unit.Type
}

func (w witness) arrived(u unit, to place) bool { return w.sent(u, to) && w.endsIn(u, to) }

func (w witness) retreats(u unit) []adj.Place {
	d, _ := w.after.DislodgedAt(u.unit.Province)
	return d.Retreats
}

func (w witness) backed(u unit, backers list[unit]) bool {
	return all(backers, func(b unit) bool {
		o := w.orderAt(b.Place())
		return (o.Kind == adj.SupportHold || o.Kind == adj.SupportMove) && o.Target.Province == u.unit.Province && w.endsIn(b, b.Place())
	})
}

func (w witness) attacked(e event) bool {
	return w.sent(e.Unit, e.Place) && e.Power == e.Unit.Power() && e.Rival == e.Other.Power() && e.Power != e.Rival &&
		w.backed(e.Unit, e.Backers) && w.backed(e.Other, e.Defenders)
}

func (w witness) dislodged(e event) bool {
	return w.attacked(e) && e.Other.Place() == e.Place && w.endsIn(e.Unit, e.Place) &&
		e.Strength > e.Against && e.Strength == e.Backers.Count()+1 && e.Against > e.Defenders.Count()
}

func (w witness) took(e event) bool {
	return len(e.Places) > 0 && all(e.Places, func(p place) bool {
		return w.before.Owners[p.id] == e.Rival.id && w.after.Owners[p.id] == e.Power.id &&
			(!e.Home || p.board.Home(p.id) == e.Rival.id) && (!e.Own || p.board.Home(p.id) == e.Power.id)
	})
}

func (w witness) centres(p power) number { return number(len(w.after.CentersOf(p.id))) }

func (w witness) fell(p power) bool { return w.centres(p) == 0 && len(w.before.CentersOf(p.id)) > 0 }

func (w witness) movesTo(p place) int {
	return len(slices.DeleteFunc(slices.Clone(w.orders), func(o adj.Order) bool { return o.Kind != adj.Move || o.To.Province != p.id }))
}

// keptOut reports that nothing new stands in the province.
func (w witness) keptOut(p place) bool {
	there, occupied := w.after.UnitAt(p.id)
	return !occupied || slices.Contains(w.before.Units, there)
}

func all[T any](items []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !holds(item) })
}

func (w witness) confirms(e event) bool {
	switch e.Kind {
	case "battle":
		return w.dislodged(e) && len(e.Defenders) == 0
	case "battle-defended":
		return w.dislodged(e) && len(e.Defenders) > 0
	case "battle-head-on":
		return w.dislodged(e) && w.sent(e.Other, e.Unit.Place())
	case "battle-from-the-sea":
		return w.dislodged(e) && w.convoyed(e)
	case "more-battles":
		return w.entered(e, func(p place) bool { _, held := w.before.UnitAt(p.id); return held && w.orderAt(p).Power != w.holder(p) })
	case "more-destroyed":
		return all(e.Places, func(p place) bool {
			_, waits := w.after.DislodgedAt(p.id)
			return !waits && w.orderAt(p).Power != w.holder(p)
		})
	case "inroads":
		return w.entered(e, func(p place) bool {
			return w.before.Owners[p.id] != adj.NoPower && w.before.Owners[p.id] != w.holder(p)
		})
	case "defence-cut", "attack-cut":
		kind := w.orderAt(e.Unit.Place()).Kind
		return w.sent(e.Other, e.Unit.Place()) && (kind == adj.SupportHold || kind == adj.SupportMove)
	case "fate-must_retreat":
		return len(e.Places) > 0 && all(w.retreats(e.Unit), func(to adj.Place) bool {
			return slices.Contains(e.Places, place{board: e.Power.board, id: to.Province})
		}) &&
			len(e.Places) <= len(w.retreats(e.Unit))
	case "fate-trapped", "fate-disbanded", "fate-collided":
		return len(w.retreats(e.Unit)) == 0 && !w.endsIn(e.Unit, e.Unit.Place())
	case "fate-retreated":
		return w.endsIn(e.Unit, e.Place)
	case "betrayal":
		return w.sent(e.Unit, e.Place) && slices.ContainsFunc(w.previous, func(o adj.Order) bool {
			return o.Power == e.Power.id && o.Target.Power == e.Rival.id && o.Kind != adj.Convoy
		})
	case "repulse", "repulse-alone", "repulse-own-help", "clash":
		return w.attacked(e) && w.endsIn(e.Other, e.Place) && w.endsIn(e.Unit, e.Unit.Place()) &&
			(e.Kind != "clash" || w.sent(e.Other, e.Unit.Place())) && (e.Kind != "repulse" || e.Strength <= e.Against)
	case "more-repulses":
		return all(e.Parts, func(part event) bool {
			return all(part.Places, func(p place) bool { return w.powerSent(part.Power, p) && w.keptOut(p) && slices.Contains(e.Places, p) })
		})
	case "contest":
		return w.attacked(e) && w.endsIn(e.Unit, e.Place) && w.sent(e.Other, e.Place) && len(e.Backers) > 0
	case "inroad":
		_, guarded := w.before.UnitAt(e.Place.id)
		return w.arrived(e.Unit, e.Place) && w.before.Owners[e.Place.id] == e.Rival.id && (!e.Empty || !guarded)
	case "landing":
		return w.arrived(e.Unit, e.Place) && w.convoyed(e)
	case "standoff", "standoff-again", "standoff-of-many", "standoff-own":
		return len(e.Units) > 1 && all(e.Units, func(u unit) bool { return w.sent(u, e.Place) }) && w.keptOut(e.Place)
	case "more-standoffs":
		return len(e.Parts) == len(e.Places) && all(e.Parts, w.confirms)
	case "convoy-broken", "convoy-missing", "convoy-paradox":
		return w.sent(e.Unit, e.Place) && (e.Kind != "convoy-broken" || w.holder(e.Other.Place()) == e.Rival.id)
	case "support-unused":
		return w.backedInVain(e)
	case "quiet":
		return w.entered(e, func(place) bool { return true })
	case "unordered":
		return all(w.orders, func(o adj.Order) bool {
			return o.Kind == adj.Hold || !slices.Contains(e.Powers, power{w.before.Board, o.Power})
		})
	case "stillness":
		return len(w.before.Units) == len(w.after.Units) && all(w.before.Units, func(u adj.Unit) bool { return slices.Contains(w.after.Units, u) })
	case "more-retreats", "disbands", "more-conquests":
		return all(e.Parts, w.confirms)
	}
	return w.confirmsCentres(e) || w.confirmsAftermath(e)
}

func (w witness) holder(p place) adj.Power {
	there, _ := w.after.UnitAt(p.id)
	return there.Power
}

// entered checks that the power of each part moved into its places.
func (w witness) entered(e event, also func(place) bool) bool {
	return all(e.Parts, func(part event) bool {
		return all(part.Places, func(p place) bool { return w.holder(p) == part.Power.id && w.movesTo(p) > 0 && also(p) })
	})
}

func (w witness) convoyed(e event) bool {
	return len(e.Seas) > 0 && all(e.Seas, func(sea place) bool { return w.orderAt(sea).Kind == adj.Convoy })
}

func (w witness) backedInVain(e event) bool {
	o := w.orderAt(e.Unit.Place())
	return o.Kind == adj.SupportMove && o.Target.Province == e.Other.unit.Province && o.To.Province == e.Place.id && !w.sent(e.Other, e.Place)
}

func (w witness) confirmsCentres(e event) bool {
	board := w.before.Board
	above := func(n number) int {
		return len(slices.DeleteFunc(slices.Clone(board.Powers()), func(p adj.Power) bool { return w.centres(power{board, p}) <= n }))
	}
	switch e.Kind {
	case "conquest", "neutral":
		return w.took(e)
	case "neutrals":
		return all(e.Parts, w.took) && int(e.Total) == len(w.before.CentersOf(adj.NoPower))-len(w.after.CentersOf(adj.NoPower))
	case "no-captures":
		return slices.Equal(w.before.Owners, w.after.Owners)
	case "elimination":
		return w.fell(e.Power) && len(e.Places) == len(w.before.CentersOf(e.Power.id))
	case "eliminations":
		return all(e.Powers, w.fell) && all(e.Parts, w.confirms)
	case "victory":
		return w.centres(e.Power) == e.Count && w.after.Winner(board.Victory()) == e.Power.id
	case "lead", "new-lead", "near-victory":
		return w.centres(e.Power) == e.Count && w.centres(e.Rival) == e.Against && above(e.Against) == 1 && int(e.Count+e.Total) == board.Victory()
	case "shared-lead":
		return above(e.Count) == 0 && above(e.Count-1) == len(e.Powers)
	}
	return false
}

func (w witness) confirmsAftermath(e event) bool {
	built := func(u unit) bool {
		return slices.Contains(w.after.Units, u.unit) && !slices.Contains(w.before.Units, u.unit)
	}
	removed := func(u unit) bool {
		return !slices.Contains(w.after.Units, u.unit) && slices.Contains(w.before.Units, u.unit)
	}
	switch e.Kind {
	case "retreat", "retreat-to-centre":
		return w.arrived(e.Unit, e.Place)
	case "retreat-collision":
		_, occupied := w.after.UnitAt(e.Place.id)
		return !occupied && len(e.Units) > 1 && all(e.Units, func(u unit) bool { return w.sent(u, e.Place) })
	case "disband", "disband-unordered":
		return w.orderAt(e.Unit.Place()).Kind == adj.Disband
	case "builds", "more-builds":
		return all(e.Forces, built)
	case "removals", "removals-unordered", "more-removals":
		return all(e.Forces, removed)
	case "exit":
		return all(e.Forces, removed) && !w.after.Survives(e.Power.id)
	case "exits":
		return all(e.Powers, func(p power) bool { return !w.after.Survives(p.id) })
	case "builds-unused", "builds-no-room":
		return all(e.Powers, func(p power) bool { return w.after.Adjustment(p.id) > 0 })
	}
	return false
}

// slip matches what a template gives when its data is missing or does not fit.
var slip = regexp.MustCompile(`[{}<>]|%!| [,.;:]|[,;:][,.;]|\.\.|\b([Tt]he (the|an?)|[Aa] [AEIO]\w+|[Aa]n [^AEIOUaeiou ]\w+|zeroth)\b|(^|\s)[Oo]ne (centres|units|builds)`)

// A game tells its phases one after another and checks each story.
type game struct {
	tb       testing.TB
	wording  *templates.Set
	fitted   map[templates.Name]int // how often each phrasing gave words
	memory   Memory
	previous []adj.Order
}

// tell takes the position after the phase from the caller, who may know it from elsewhere.
func (g *game) tell(turn Turn, after *adj.Position) (Story, []string) {
	g.tb.Helper()
	w := witness{before: turn.Before, after: after, previous: g.previous}
	for _, r := range turn.Result.Rulings {
		if r.Stands {
			w.orders = append(w.orders, r.Played)
		}
	}
	if turn.Before.Phase.Kind == adj.Movement {
		g.previous = w.orders
	}

	scratch := g.memory.clone()
	p := plotTurn(turn, &scratch)
	var story Story
	story, g.memory = Tell(g.wording, turn, g.memory)
	text := strings.Join(story.Paragraphs, "\n")
	for _, e := range slices.Concat(p.paragraphs...) {
		if !w.confirms(e) {
			g.tb.Errorf("%s: the %s at %v did not happen:\n%s", turn.Before.Phase, e.Kind, e.Place.id, text)
		}
	}
	if story.Headline == "" || text == "" {
		g.tb.Errorf("%s: the story is %+v", turn.Before.Phase, story)
	}
	for _, d := range after.Dislodged {
		if name := after.Board.ProvinceName(d.Province); !strings.Contains(text, name) {
			g.tb.Errorf("%s: nothing is said of %s:\n%s", turn.Before.Phase, name, text)
		}
	}
	return story, g.proofread(p)
}

// proofread tries each event in every phrasing, and returns the kinds.
func (g *game) proofread(p plot) []string {
	g.tb.Helper()
	const enough = 150 // trials of one phrasing
	var kinds []string
	for _, e := range append([]event{p.headline}, slices.Concat(p.paragraphs...)...) {
		kinds = append(kinds, e.Kind)
		phrasings := g.wording.Phrasings(templates.Name("story." + e.Kind))
		if len(phrasings) < 2 {
			g.tb.Errorf("%s has %d phrasings", e.Kind, len(phrasings))
		}
		for _, name := range phrasings {
			if g.fitted[name] >= enough {
				continue
			}
			text := g.wording.Text(name, e)
			g.fitted[name] += count(text != "")
			if slip.MatchString(text) || strings.Contains(text, "  ") {
				g.tb.Errorf("%s gives %q", name, text)
			}
		}
	}
	return kinds
}
