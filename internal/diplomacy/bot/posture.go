package bot

import adj "pbem.example/judge/adjudicator"

// Posture is a state of the player, and with it a set of weights.
type Posture uint8

// The postures.
const (
	Expanding     Posture = iota // neutral centres remain in reach
	Consolidating                // it holds about its share
	Defensive                    // the balance on its borders is close
	Aggressive                   // it is winning
	Desperate                    // it has long been outnumbered, or a rival is about to win
	numPostures   = iota
)

func postureNames() []string {
	return []string{"expanding", "consolidating", "defensive", "aggressive", "desperate"}
}

// String gives the posture's word, such as "defensive".
func (p Posture) String() string { return postureNames()[p] }

// MarshalText writes [Posture.String].
func (p Posture) MarshalText() ([]byte, error) { return []byte(p.String()), nil }

// UnmarshalText reads [Posture.String].
func (p *Posture) UnmarshalText(text []byte) error {
	i, err := findWord(PartPosture, string(text), postureNames())
	*p = Posture(i)
	return err
}

// standing is how a power is doing at one moment.
type standing struct {
	centers, units int
	share          float64 // its centres, over an equal part for each survivor
	bestRival      int     // the most centres that another power has
	victory        int
	neutrals       int // within two steps of its units
	pressing       int // the rivals' units next to its centres, or in them
}

func takeStock(p *adj.Position, power adj.Power, victory int) standing {
	b := p.Board
	s := standing{victory: victory}
	var occupied []adj.Province
	toCenters := b.Steps(p.CentersOf(power)...)
	for _, u := range p.Units {
		if u.Power == power {
			occupied = append(occupied, u.Province)
		} else if within(toCenters[u.Province], 1) {
			s.pressing++
		}
	}
	toUnits := b.Steps(occupied...)
	for _, c := range p.CentersOf(adj.NoPower) {
		if within(toUnits[c], 2) {
			s.neutrals++
		}
	}
	survivors := 0
	for rival, n := range countCenters(p) {
		if rival == int(adj.NoPower) || n == 0 {
			continue
		}
		survivors++
		if rival == int(power) {
			s.centers = n
		} else {
			s.bestRival = max(s.bestRival, n)
		}
	}
	s.units = len(occupied)
	s.share = float64(s.centers*survivors) / float64(max(1, len(b.Centers())))
	return s
}

// countCenters gives the number of centres, by Power.
func countCenters(p *adj.Position) []int {
	counts := make([]int, p.Board.NumPowers()+1)
	for _, c := range p.Board.Centers() {
		counts[p.Owners[c]]++
	}
	return counts
}

// within reads a distance of [adj.Board.Steps], where -1 is no way at all.
func within(steps, limit int) bool { return steps >= 0 && steps <= limit }

func (s standing) outnumbered() bool { return s.pressing > s.units && s.share < 0.75 }

func (s standing) rivalNearVictory() bool { return 4*s.bestRival >= 3*s.victory }

// nextPosture is the state machine. A power stays aggressive on less than it took
// to become so, lest one centre swing it to and fro.
func (m Memory) nextPosture(s standing) Posture {
	trend := 0
	if len(m.Centers) > 0 {
		trend = s.centers - m.Centers[0]
	}
	leads := s.centers > s.bestRival
	winning := leads && s.share >= 1.1 || s.share >= 1.4 && trend > 0 ||
		m.Posture == Aggressive && s.share >= 1.1 && trend >= 0
	switch {
	case m.Outnumbered >= 3 && trend <= 0, s.rivalNearVictory() && 2*s.centers <= s.bestRival:
		return Desperate
	case winning:
		return Aggressive
	case s.neutrals > 0 && trend >= 0:
		return Expanding
	case trend < 0, trend == 0 && 5*s.pressing >= 4*s.units:
		return Defensive
	}
	return Consolidating
}
