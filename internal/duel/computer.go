package duel

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/smallgame"
)

const (
	cautious  movemaker.Style = "cautious"
	normal    movemaker.Style = "normal"
	audacious movemaker.Style = "audacious"
)

// What raises an action's rank.
const (
	killWorth   = 6 // against a habit that is certain; a death costs as much
	stunWorth   = 5 // nearly a kill, since the next attack cannot miss
	temperWorth = 2
	whims       = 4 // a number below this is added by lot, or one win would repeat for ever
)

func (p position) Style(current movemaker.Style, words string) (movemaker.Style, error) {
	return p.game.Style(current, words, cautious, normal, audacious)
}

// Decide ranks the open actions, and among equals takes the one used least.
func (p position) Decide(seat movemaker.SeatName, style movemaker.Style, seed uint64) (movemaker.Advice, error) {
	i, err := smallgame.SeatIndex(seats(), seat)
	open := p.legal(i)
	if err != nil || len(open) == 0 {
		return movemaker.Advice{}, err
	}
	own, rival := p.fight.Fighters[i], p.fight.Fighters[1-i]
	lots := rand.New(rand.NewPCG(seed, uint64(2*p.fight.Round+i)))
	lots.Shuffle(len(open), func(a, b int) { open[a], open[b] = open[b], open[a] })
	rank := map[smallgame.Move]int{}
	for _, action := range open {
		rank[action] = p.against(action, rival) + temper(action, style) + lots.IntN(whims)
	}
	action := slices.MaxFunc(open, func(a, b smallgame.Move) int {
		return cmp.Or(cmp.Compare(rank[a], rank[b]), cmp.Compare(own.Habits[b], own.Habits[a]))
	})
	f := p.facts(i, action)
	if habit := slices.MaxFunc(open, func(a, b smallgame.Move) int { return rival.Habits[a] - rival.Habits[b] }); rival.Habits[habit] > 1 {
		f.Answer = habit
	}
	return movemaker.Advice{Orders: action.Orders(), Reasoning: p.game.Say("reasoning", f)}, nil
}

// against weighs an action by what the rival can do now, and has done so far.
func (p position) against(action smallgame.Move, rival fighter) int {
	if rival.Stunned {
		return 2 * p.worth(action, reeling) // more than temper and whim together
	}
	sum, weights := 0, 0
	for _, answer := range actionsIn(p.fight.stance) {
		weight := 1 + 4*rival.Habits[answer]
		sum += weight * (p.worth(action, answer) - p.worth(answer, action))
		weights += weight
	}
	return sum / weights
}

func (p position) worth(action, answer smallgame.Move) int {
	switch strike(action, answer, p.settings["clash"] == "on") {
	case hit:
		return killWorth
	case stunning:
		return stunWorth
	default:
		return 0
	}
}

func temper(action smallgame.Move, style movemaker.Style) int {
	attack := isSlash(action) || action == bigSwipe
	if style == audacious && attack || style == cautious && !attack && action != moveIn {
		return temperWorth
	}
	return 0
}
