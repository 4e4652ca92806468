package bot

// MaxWeight is the highest value of a weight. The lowest is 0, and 1 is ordinary.
const MaxWeight = 3

// Weight is one parameter of the player.
type Weight struct {
	Name    string
	Meaning string
	Step    float64              // a temperament's nudge; 0 unless it is a risk parameter
	Values  [numPostures]float64 // by Posture
}

// The weights, in the order of the table.
const (
	wAttack = iota
	wDislodge
	wAdvance
	wInitiative
	wDaring
	wNeutrals
	wHomes
	wLeader
	wGarrison
	wCohesion
	wWariness
	wFleets
	numWeights
)

type weights [numWeights]float64

// Weights gives the table of parameters, with each posture's values.
func Weights() [numWeights]Weight {
	type by = [numPostures]float64 // expanding, consolidating, defensive, aggressive, desperate
	return [numWeights]Weight{
		wAttack:     {"attack", "taking a rival's centre", 0.2, by{1, 1, 1, 1.2, 1.1}},
		wDislodge:   {"dislodge", "dislodging a rival's unit", 0.5, by{0.7, 1, 1, 1.5, 1}},
		wAdvance:    {"advance", "marching towards the targets", 0.25, by{1.2, 1, 0.9, 1.3, 0.9}},
		wInitiative: {"initiative", "attacking for its own sake; below 1, waiting", 0.7, by{1, 1, 0.9, 1.1, 1.1}},
		wDaring:     {"daring", "long shots; below 1, sure things", 0.5, by{1, 1, 0.9, 1, 1.5}},
		wNeutrals:   {"neutrals", "taking a neutral centre", 0, by{1.2, 1, 1, 1.1, 1}},
		wHomes:      {"homes", "taking a rival's home centre", 0, by{0.7, 1, 0.8, 1.5, 0.8}},
		wLeader:     {"leader", "taking centres from a power that is winning", 0, by{0.9, 1, 1, 1, 2}},
		wGarrison:   {"garrison", "keeping its own centres", 0, by{1, 1.1, 1.15, 1, 1}},
		wCohesion:   {"cohesion", "keeping units where they can support each other", 0, by{0.7, 1.4, 1.4, 1, 1}},
		wWariness:   {"wariness", "expecting the rivals' best plans rather than their obvious ones", 0, by{0.7, 1, 1.2, 0.8, 0.6}},
		wFleets:     {"fleets", "building and keeping fleets rather than armies", 0, by{1, 1, 1, 1, 1}},
	}
}

func postureWeights(p Posture) (w weights) {
	for i, row := range Weights() {
		w[i] = row.Values[p]
	}
	return w
}

func evenWeights() (w weights) {
	for i := range w {
		w[i] = 1
	}
	return w
}
