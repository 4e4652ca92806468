package tactics

import (
	"math"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/bot/field"
	"pbem.example/judge/internal/diplomacy/bot/value"
)

// What things are worth beside the learnt value, in centres.
const (
	victoryWorth = 60   // of winning, and of a rival not winning
	alarmFrom    = 0.55 // the part of a victory at which a rival starts to alarm the others
	alarmFull    = 0.95
	leaderCost   = 2   // of each centre that the leader can expect, at full alarm
	quarrelCost  = 0.9 // of taking a centre from another power than the leader, likewise
	springClaim  = 0.4 // what standing in a centre in Spring counts for, beside owning it
)

// Aims is what one power wants.
type Aims struct {
	Power   adj.Power
	Victory int
	// Leader is the rival that must be stopped, if any, and Alarm how urgently, from 0 to 1.
	Leader adj.Power
	Alarm  float32

	Prize    field.PerProvince[float32] // of having a centre, on top of the learnt value
	Lure     []float32                  // by spot: of having a unit there, likewise; may be nil
	Dislodge float32                    // of dislodging a rival's unit
	Haste    float32                    // how far it cares for the next Fall alone, from 0 to 1
	Daring   float32                    // of the spread of a plan's scores
	// Taste gives the worth of an order whatever comes of it. It may be nil.
	Taste func(field.UnitID, field.Order) float32

	rivalry []float32 // by Power: the cost of each centre that it can expect
	floor   int       // the centres that it must not fall short of
}

// alarmed reports whether stopping the leader matters more than the power's own centres.
func (a *Aims) alarmed() bool { return a.Alarm > 0.5 }

// Watch is how a power minds the others' success.
type Watch struct {
	Vigilance float32 // scales its alarm at a leader near victory; 1 is ordinary
	Rivalry   float32 // the cost of one more centre for every rival, in all
	Focus     float64 // the rivals bear that cost in proportion to their worths, raised to this exponent
}

// OrdinaryWatch has a power lean against the rival with the best prospects from the
// first year on, which keeps the best placed from running away with the game.
func OrdinaryWatch() Watch { return Watch{Vigilance: 1, Rivalry: 0.6, Focus: 5} }

// NewAims gives the aims of a power that only wants to do well, in a state with those worths.
func NewAims(s *field.State, worths []float32, power adj.Power, victory int, w Watch) *Aims {
	a := &Aims{Power: power, Victory: victory, rivalry: w.rivalry(worths, power)}
	held := s.Holdings()
	leader := adj.NoPower
	for _, rival := range s.Map.Board.Powers() {
		if rival != power && (leader == adj.NoPower || held[rival] > held[leader]) {
			leader = rival
		}
	}
	urgency := min((float32(held[leader])/float32(victory)-alarmFrom)/(alarmFull-alarmFrom), 1)
	if leader == adj.NoPower || urgency <= 0 || held[leader] < held[power] && int(held[leader]) < victory-2 {
		return a
	}
	a.Leader, a.Alarm = leader, min(urgency*urgency*w.Vigilance, 1)
	a.rivalry[leader] += leaderCost * a.Alarm
	for _, c := range s.Map.Centers {
		if owner := s.Owners[c]; owner != power && owner != leader && owner != adj.NoPower && held[power] < held[leader] {
			a.Prize[c] = -quarrelCost * a.Alarm
		}
	}
	return a
}

// rivalry shares the cost out among a power's rivals.
func (w Watch) rivalry(worths []float32, power adj.Power) []float32 {
	costs := make([]float32, len(worths))
	for p := 1; p < len(worths); p++ {
		if p != int(power) {
			costs[p] = float32(math.Pow(float64(worths[p]), w.Focus))
		}
	}
	normalize(costs, costs)
	for p := range costs {
		costs[p] *= w.Rivalry
	}
	return costs
}

// Score values the state at the end of a season, or after builds.
func (a *Aims) Score(e *value.Estimator, s *field.State, friends field.Powers) float32 {
	worths := e.Worths(s, a.Power, friends)
	score := (1-a.Haste)*worths[a.Power] + a.Haste*e.Expected(a.Power)
	for p, cost := range a.rivalry {
		score -= (1 - a.Haste) * cost * worths[p]
	}
	for _, u := range s.Units {
		own := u.Power == a.Power
		if own && a.Lure != nil {
			score += a.Lure[u.Spot]
		}
		switch owned := s.Owners[u.At] == a.Power; {
		case own && !owned:
			score += springClaim * a.Prize[u.At]
		case owned && !own:
			score -= springClaim * a.Prize[u.At]
		}
	}
	short := a.floor
	for _, c := range s.Map.Centers {
		if s.Owners[c] == a.Power {
			score += a.Prize[c]
			short--
		}
	}
	return score - shortCost*float32(max(short, 0)) + victoryWorth*float32(a.verdict(s))
}

// verdict is 1 if the power has won, -1 if a rival has, and otherwise 0.
func (a *Aims) verdict(s *field.State) int {
	if s.Fall {
		return 0
	}
	held := s.Holdings()
	own, rival := int(held[a.Power]), 0
	held[a.Power] = 0
	for _, n := range held[1 : s.Map.Board.NumPowers()+1] {
		rival = max(rival, int(n))
	}
	switch {
	case max(own, rival) < a.Victory || own == rival:
		return 0
	case own > rival:
		return 1
	default:
		return -1
	}
}
