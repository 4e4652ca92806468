package bot

import (
	"slices"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/bot/field"
	"pbem.example/judge/internal/diplomacy/bot/tactics"
	"pbem.example/judge/internal/diplomacy/bot/value"
)

// What each point of a weight above 1 adds to the learnt values, in centres.
const (
	centerWorth   = 0.5  // for each centre that the weight is about
	homeWorth     = 0.1  // for a rival's home centre
	dislodgeWorth = 0.08 // for dislodging a rival's unit
	stepWorth     = 0.04 // for each move nearer to a centre to take
	cohesionWorth = 0.02 // for a place beside another of its units
	daringWorth   = 0.3  // for the spread of a plan's scores
)

const (
	keepWorth    = 0.7   // of keeping an own centre, beyond its learnt value
	takeWorth    = 0.2   // of taking another, likewise
	againstWorth = 0.35  // of a centre of the power that the terms lean against
	driftWorth   = 0.005 // of each move nearer to a centre to take, whatever the weights
	trusted      = 0.5   // the trust from which a partner counts as a friend outside a search
)

// The values were learnt on the map of Europe, and foresee the later years badly on
// another. There the player goes mostly by this year's centres, and marches on them.
const (
	strangeHaste = 0.75
	strangeDrift = 0.1
)

// outlook is a position as one power sees it.
type outlook struct {
	request   Request
	terms     Terms
	memory    Memory
	weights   weights
	board     *adj.Board
	position  *adj.Position
	power     adj.Power
	state     *field.State
	estimator *value.Estimator
}

func newOutlook(r Request, t Terms, m Memory) *outlook {
	board := r.Map
	if board == nil || board.Board != r.Position.Board {
		board = field.NewMap(r.Position.Board)
	}
	return &outlook{
		request: r, terms: t, memory: m, weights: r.Style.weigh(m, r.Without.Postures),
		board: r.Position.Board, position: r.Position, power: r.Power, state: board.NewState(r.Position),
		estimator: value.NewEstimator(value.Learnt(), board),
	}
}

func (v *outlook) owns(p adj.Province) bool { return v.position.Owners[p] == v.power }

func (v *outlook) isTarget(p adj.Province) bool { return v.board.IsCenter(p) && !v.owns(p) }

func (v *outlook) isRival(p adj.Power) bool { return p != adj.NoPower && p != v.power }

// threatened reports whether a rival's unit stands in a province or can enter it.
func (v *outlook) threatened(p adj.Province) bool {
	return slices.ContainsFunc(v.position.Units, func(u adj.Unit) bool {
		return u.Power != v.power && (u.Province == p || v.board.Reaches(u.Type, u.Place, p))
	})
}

// excess is how far a weight lies above the ordinary.
func (v *outlook) excess(weight int) float32 { return float32(v.weights[weight] - 1) }

// aims turns the weights into what the power wants, leaning against a rival or NoPower.
func (v *outlook) aims(against adj.Power) *tactics.Aims {
	watch := tactics.OrdinaryWatch()
	watch.Vigilance = float32(v.weights[wLeader])
	a := tactics.NewAims(v.state, v.estimator.Worths(v.state, v.power, 0), v.power, v.request.Victory, watch)
	a.Dislodge, a.Daring = dislodgeWorth*v.excess(wDislodge), daringWorth*v.excess(wDaring)
	m := v.state.Map
	for _, c := range m.Centers {
		switch owner := v.state.Owners[c]; owner {
		case v.power:
			a.Prize[c] += keepWorth + centerWorth*v.excess(wGarrison)
		case adj.NoPower:
			a.Prize[c] += takeWorth + centerWorth*v.excess(wNeutrals)
		default:
			a.Prize[c] += takeWorth + centerWorth*v.excess(wAttack)
			if m.Home[c] == owner {
				a.Prize[c] += homeWorth * v.excess(wHomes)
			}
			if owner == against {
				a.Prize[c] += againstWorth
			}
		}
	}
	drift := float32(driftWorth)
	if !m.Europe {
		drift, a.Haste = strangeDrift, strangeHaste
	}
	a.Lure = make([]float32, len(m.Spots))
	for i := range m.Spots {
		const far = 20
		a.Lure[i] = -(drift + stepWorth*v.excess(wAdvance)) * float32(v.state.Distance(v.power, field.SpotID(i), far))
		if at := slices.IndexFunc(m.Spots[i].Trips, func(t field.Trip) bool { return v.state.Owners[t.Center] == against }); at >= 0 && against != adj.NoPower {
			a.Lure[i] -= stepWorth * float32(m.Spots[i].Trips[at].Moves)
		}
		if slices.ContainsFunc(v.state.Units, func(u field.Unit) bool { return u.Power == v.power && slices.Contains(m.Spots[i].Reach, u.At) }) {
			a.Lure[i] += cohesionWorth * v.excess(wCohesion)
		}
	}
	return a
}
