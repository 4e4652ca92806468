package bot

import "math/rand/v2"

// Temperament is a player's taste for risk. The first three are also the moods
// that a shifting player goes through.
type Temperament uint8

// The temperaments.
const (
	Neutral   Temperament = iota
	Audacious             // nudges the risk parameters up
	Cautious              // nudges them down
	Shifting              // goes between the two by way of neutral
)

const (
	shortestMood = 2 // in movement phases
	longestMood  = 5
	moodTilt     = 20 // how far a shifting player's mood moves its aggressiveness
)

func temperamentNames() []string { return []string{"neutral", "audacious", "cautious", "shifting"} }

// String gives the temperament's word, such as "audacious".
func (t Temperament) String() string { return temperamentNames()[t] }

// MarshalText writes [Temperament.String].
func (t Temperament) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

// UnmarshalText reads [Temperament.String].
func (t *Temperament) UnmarshalText(text []byte) error {
	i, err := findWord(PartTemperament, string(text), temperamentNames())
	*t = Temperament(i)
	return err
}

// passTurn moves the mood on by one movement phase.
func (m *Memory) passTurn(t Temperament, dice *rand.Rand) {
	if t != Shifting {
		m.Mood, m.MoodTurns = t, 0
		return
	}
	if m.MoodTurns--; m.MoodTurns > 0 {
		return
	}
	if m.Mood == Neutral {
		m.Mood = pick(dice, []Temperament{Audacious, Cautious})
	} else {
		m.Mood = Neutral
	}
	m.MoodTurns = shortestMood + dice.IntN(longestMood-shortestMood+1)
	m.Mix = dice.Uint32()
}

// nudge moves each risk parameter by its step, with a chance equal to the
// aggressiveness. The rolls come from the memory, so a mix lasts for a whole
// game, or a whole mood.
func (s Style) nudge(w *weights, m Memory) {
	var sign int
	switch m.Mood {
	case Audacious:
		sign = 1
	case Cautious:
		sign = -1
	default:
		return
	}
	chance := s.Aggressiveness()
	if s.temperament == Shifting {
		chance += sign * moodTilt
	}
	rolls := rand.New(rand.NewPCG(uint64(m.Mix), 0))
	for i, row := range Weights() {
		if rolls.IntN(maxAggressiveness) < chance {
			w[i] = min(max(w[i]+float64(sign)*row.Step, 0), MaxWeight)
		}
	}
}
