package savedgame

import (
	"maps"
	"slices"
	"strings"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/notation"
)

// An Aside is what a file says of a phase that the adjudicator has no place
// for. webDiplomacy keeps a unit with nowhere to go until the retreat phase,
// orders it to disband, and holds that phase even if nobody has a choice. An
// imported game keeps its asides, so that it is exported as it came.
type Aside struct {
	Phase   adj.Phase `json:"phase"`
	Trapped []Trapped `json:"trapped,omitempty"`
}

// Trapped is a dislodged unit with nowhere to go.
type Trapped struct {
	Power   string `json:"power"`
	Unit    string `json:"unit"`
	Ordered bool   `json:"ordered,omitempty"` // to disband
}

// TakeAside gives a phase's trapped units, and its orders without theirs.
func (p *Phase) TakeAside(b *adj.Board, phase adj.Phase) (Aside, map[string][]string, error) {
	aside, orders := Aside{Phase: phase}, maps.Clone(p.Orders)
	err := notation.EachPower(b, p.State.Retreats, func(power adj.Power, units map[string][]string) error {
		key := notation.PowerKey(b, power)
		for _, text := range slices.Sorted(maps.Keys(units)) {
			if len(units[text]) > 0 {
				continue
			}
			u, err := b.ParseUnit(power, text)
			if err != nil {
				return err
			}
			i := slices.Index(orders[key], text+" D")
			if i >= 0 {
				orders[key] = slices.Concat(orders[key][:i], orders[key][i+1:])
			}
			aside.Trapped = append(aside.Trapped, Trapped{key, b.FormatUnit(u), i >= 0})
		}
		return nil
	})
	return aside, orders, err
}

// Restore puts the asides of a position back, once its phase has been added.
func (g *Game) Restore(p *adj.Position, asides []Aside) {
	for _, aside := range asides {
		at := len(g.Phases) - 1
		if aside.Phase != p.Phase {
			idle := p.Clone()
			idle.Phase = aside.Phase
			g.Phases = slices.Insert(g.Phases, at, g.phase(aside.Phase.String(), idle))
			// Centres change hands only after the retreats.
			if aside.Phase.Kind == adj.Retreats && at > 0 {
				g.Phases[at].State.Centers = g.Phases[at-1].State.Centers
			}
		}
		for _, t := range aside.Trapped {
			phase := &g.Phases[at]
			phase.State.Units[t.Power] = append(phase.State.Units[t.Power], "*"+t.Unit)
			phase.State.Retreats[t.Power][t.Unit] = []string{}
			if t.Ordered {
				phase.Orders[t.Power] = append(phase.Orders[t.Power], t.Unit+" D")
			}
		}
	}
}

// TrustingRetreatsOf gives the phase with the retreat options of a replay's position,
// since programs differ over options that nobody used. A unit that retreats to a
// place which only the file offers keeps the file's, so that the difference shows.
func (p *Phase) TrustingRetreatsOf(replay *adj.Position) *Phase {
	trusting, ours := *p, notation.FromPosition(replay).Retreats
	trusting.State.Retreats = map[string]map[string][]string{}
	for power, units := range p.State.Retreats {
		trusting.State.Retreats[power] = maps.Clone(units)
		for unit, offered := range units {
			allowed := ours[strings.ToUpper(power)][unit]
			if !slices.ContainsFunc(offered, func(to string) bool {
				return !slices.Contains(allowed, to) && (slices.Contains(p.Orders[power], unit+" R "+to) || slices.Contains(p.Orders[power], unit+" - "+to))
			}) {
				trusting.State.Retreats[power][unit] = allowed
			}
		}
	}
	return &trusting
}
