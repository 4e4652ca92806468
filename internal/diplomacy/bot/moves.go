package bot

import (
	"math/rand/v2"
	"slices"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/bot/field"
	"pbem.example/judge/internal/diplomacy/bot/habit"
	"pbem.example/judge/internal/diplomacy/bot/tactics"
)

// What a move is worth whatever comes of it, in centres.
const (
	initiativeWorth = 0.06  // an attack, for each point of the weight above 1
	repeatCost      = 0.004 // each earlier use: enough to part equal plans only
	repeatsCounted  = 5
	openingWhim     = 0.5  // at most, at random, in the first phase, so that games differ
	bounceCost      = 0.07 // one that failed in the last turns, times the square of their number
)

// On a board of more units than crowd, those further off than horizon are left out.
const (
	crowd   = 40
	horizon = 4
)

// turn is a power's search in one movement phase.
type turn struct {
	outlook *outlook
	dice    *rand.Rand
	scene   *field.Scene
	search  *tactics.Search
	plan    tactics.Plan
}

// searchMoves finds the moves of a power that has units. It leaves so many
// adjudications of the effort for trials of them.
func (v *outlook) searchMoves(dice *rand.Rand, trials int) *turn {
	t := &turn{outlook: v, dice: dice, scene: field.NewScene(v.nearby())}
	t.search = tactics.NewSearch(tactics.Setting{
		Scene: t.scene, Estimator: v.estimator, Habits: habit.Learnt(), Dice: dice, Victory: v.request.Victory, Watch: tactics.OrdinaryWatch(),
		FirstYear: v.position.Phase.Year == v.board.Start().Phase.Year, NoRetreats: v.request.Rules.Value(adj.OptDislodged).Name == "disband",
	})
	player := tactics.Player{
		Aims: v.aims(v.terms.Against), Bounds: t.bounds(v.power, v.terms), Pacts: t.pacts(),
		Wariness: float32(v.weights[wWariness]), Solo: v.request.Without.Groups, Trials: trials,
	}
	player.Aims.Taste = t.taste()
	if v.position.Phase == v.board.Start().Phase && len(v.memory.Moves) == 0 && trials == 0 {
		player.Whim = openingWhim
	}
	t.plan = t.search.Play(player, v.request.Effort-trials)
	return t
}

func (v *outlook) nearby() *field.State {
	if len(v.state.Units) <= crowd {
		return v.state
	}
	var own []adj.Province
	for _, u := range v.position.UnitsOf(v.power) {
		own = append(own, u.Province)
	}
	steps := v.board.Steps(own...)
	return v.state.Without(func(u field.Unit) bool { return !within(steps[u.At], horizon) })
}

// taste gives what the power thinks of each of its orders, whatever comes of it.
func (t *turn) taste() func(field.UnitID, field.Order) float32 {
	v, s := t.outlook, t.scene
	stale := make([]map[field.Province]float32, len(s.Units))
	for i, u := range s.Units {
		if u.Power != v.power {
			continue
		}
		goals := slices.Clone(s.Map.Spots[u.Spot].Reach)
		for _, c := range s.Crossings[i] {
			goals = append(goals, c.Sail.To)
		}
		stale[i] = map[field.Province]float32{}
		for _, to := range goals {
			used := v.memory.use(moveName(v.board, adj.Province(u.At), adj.Province(to)))
			stale[i][to] = repeatCost*float32(min(used.Times, repeatsCounted)) + bounceCost*float32(used.Run*used.Run)
		}
	}
	zeal := initiativeWorth*v.excess(wInitiative) + t.restlessness()
	return func(i field.UnitID, o field.Order) (worth float32) {
		if !o.Moves() {
			return 0
		}
		if v.isRival(s.PowerIn(o.To)) || v.isRival(s.State.Owners[o.To]) {
			worth = zeal
		}
		return worth - stale[i][o.To]
	}
}

// orders gives the plan as the adjudicator takes it, and each promise to the letter.
func (t *turn) orders() (orders []adj.Order) {
	promised := t.outlook.promises(t.outlook.power, t.outlook.terms)
	for i, u := range t.scene.Units {
		if u.Power != t.outlook.power {
			continue
		}
		o := t.scene.Unpack(field.UnitID(i), t.plan)
		for _, promise := range promised {
			if promise.Unit == o.Unit {
				o = promise
			}
		}
		orders = append(orders, o)
	}
	return orders
}
