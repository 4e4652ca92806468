package duel

import "pbem.example/judge/internal/smallgame"

// The actions. A stunned fighter's is the empty one.
const (
	highSlash smallgame.Move = "high slash"
	lowSlash  smallgame.Move = "low slash"
	bigSwipe  smallgame.Move = "big swipe"
	parry     smallgame.Move = "parry"
	sidestep  smallgame.Move = "sidestep"
	dashBack  smallgame.Move = "dash back"
	moveIn    smallgame.Move = "move in"
	reeling   smallgame.Move = ""
)

func isSlash(a smallgame.Move) bool { return a == highSlash || a == lowSlash }

// A stance is how the fighters stand to each other. The zero value is melee
// range, face to face.
type stance struct {
	BackedOff bool `json:"backed_off,omitempty"`
	SideOn    bool `json:"side_on,omitempty"`
}

func actionsIn(s stance) []smallgame.Move {
	all := []smallgame.Move{highSlash, lowSlash, bigSwipe, parry, sidestep, dashBack, moveIn}
	if s.BackedOff || s.SideOn {
		return all[2:]
	}
	return all
}

// stanceAfter applies both fighters' footwork. A dash back and a move in cancel out,
// and a sidestep turns even an opponent who is moving in.
func stanceAfter(s stance, actions [2]smallgame.Move) stance {
	either := func(a smallgame.Move) bool { return actions[0] == a || actions[1] == a }
	if either(dashBack) != either(moveIn) {
		s.BackedOff = either(dashBack)
	}
	if either(sidestep) || either(moveIn) {
		s.SideOn = either(sidestep)
	}
	return s
}

// An effect is what became of one fighter's action.
type effect string

const (
	noAttack effect = ""
	hit      effect = "hit"
	stunning effect = "stunning" // parried, but the parrier loses a round
	parried  effect = "parried"
	avoided  effect = "avoided"
	tooSlow  effect = "too-slow"
	clashed  effect = "clashed"
)

// strike says what an action does to an opponent who chose answer.
func strike(action, answer smallgame.Move, bladesClash bool) effect {
	switch {
	case action != bigSwipe && !isSlash(action):
		return noAttack
	case answer == dashBack, isSlash(action) && answer == sidestep:
		return avoided
	case action == bigSwipe && answer == parry:
		return stunning
	case answer == parry:
		return parried
	case action == bigSwipe && isSlash(answer):
		return tooSlow
	case bladesClash && isSlash(action) && answer == action:
		return clashed
	default:
		return hit
	}
}
