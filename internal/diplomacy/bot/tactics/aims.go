package tactics

import (
	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/bot/field"
	"pbem.example/judge/internal/diplomacy/bot/value"
)

// What things are worth beside the learnt value, in centres.
const (
	victoryWorth = 20   // of winning, and of a rival not winning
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
	Daring   float32                    // of the spread of a plan's scores
	// Taste gives the worth of an order whatever comes of it. It may be nil.
	Taste func(field.UnitID, field.Order) float32

	floor int // the centres that it must not fall short of
}

// alarmed reports whether stopping the leader matters more than the power's own centres.
func (a *Aims) alarmed() bool { return a.Alarm > 0.5 }

// NewAims gives the aims of a power that only wants to do well. Vigilance scales
// its alarm at a leader, and is 1 as a rule.
func NewAims(s *field.State, power adj.Power, victory int, vigilance float32) *Aims {
	a := &Aims{Power: power, Victory: victory}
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
	a.Leader, a.Alarm = leader, min(urgency*urgency*vigilance, 1)
	for _, c := range s.Map.Centers {
		if owner := s.Owners[c]; owner != power && owner != leader && owner != adj.NoPower && held[power] < held[leader] {
			a.Prize[c] = -quarrelCost * a.Alarm
		}
	}
	return a
}

// Score values the state at the end of a season, or after builds.
func (a *Aims) Score(e *value.Estimator, s *field.State, friends field.Powers) float32 {
	score := e.Worth(s, a.Power, friends)
	if a.Leader != adj.NoPower {
		score -= leaderCost * a.Alarm * e.Worth(s, a.Leader, 0)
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
