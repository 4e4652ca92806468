package bot

import (
	"math/rand/v2"
	"slices"

	adj "pbem.example/judge/adjudicator"
)

// Memory is what one power's player keeps between phases. It holds that power's
// past orders, so it is as secret as they are. Its JSON stays under 2 kB.
type Memory struct {
	Turn        adj.Phase   `json:"turn,omitzero"` // the last movement phase seen
	Posture     Posture     `json:"posture"`
	Centers     []int       `json:"centers,omitempty"`     // held in the last few turns, oldest first
	Outnumbered int         `json:"outnumbered,omitempty"` // for how many turns running
	Stalled     int         `json:"stalled,omitempty"`     // turns running with no gain, no loss and no rival near victory
	Mood        Temperament `json:"mood"`
	MoodTurns   int         `json:"mood_turns,omitempty"` // until a shifting mood ends
	Mix         uint32      `json:"mix,omitempty"`        // decides which nudges happen
	Moves       []UsedMove  `json:"moves,omitempty"`      // the latest first
}

// UsedMove counts how often a move was ordered.
type UsedMove struct {
	Move  string `json:"move"` // such as "PAR-BUR"
	Times int    `json:"times"`
	Run   int    `json:"run,omitempty"` // in how many turns running, up to the last
}

const (
	turnsRemembered = 5
	movesRemembered = 40
)

// observe gives the memory after a look at the position. Only a new movement
// phase counts as a turn, so asking twice moves no mood or trend.
func (m Memory) observe(r Request, dice *rand.Rand) Memory {
	p := r.Position
	if m.Mix == 0 {
		m.Mix = dice.Uint32()
	}
	now := takeStock(p, r.Power, r.Victory)
	if p.Phase.Kind == adj.Movement && p.Phase != m.Turn {
		m.Turn = p.Phase
		if m.Stalled++; len(m.Centers) == 0 || m.Centers[len(m.Centers)-1] != now.centers || now.rivalNearVictory() {
			m.Stalled = 0
		}
		m.Centers = append(slices.Clone(m.Centers[max(0, len(m.Centers)-turnsRemembered+1):]), now.centers)
		if m.Outnumbered++; !now.outnumbered() {
			m.Outnumbered = 0
		}
		m.passTurn(r.Style.temperament, dice)
	} else if r.Style.temperament != Shifting {
		m.Mood = r.Style.temperament
	}
	m.Posture = m.nextPosture(now)
	return m
}

func moveName(b *adj.Board, from, to adj.Province) string { return b.Abbr(from) + "-" + b.Abbr(to) }

func (m Memory) use(move string) UsedMove {
	if i := slices.IndexFunc(m.Moves, func(u UsedMove) bool { return u.Move == move }); i >= 0 {
		return m.Moves[i]
	}
	return UsedMove{Move: move}
}

func (m Memory) withMoves(b *adj.Board, orders []adj.Order) []UsedMove {
	var moves []UsedMove
	for _, o := range orders {
		if o.Kind == adj.Move {
			used := m.use(moveName(b, o.Unit.Province, o.To.Province))
			moves = append(moves, UsedMove{used.Move, used.Times + 1, used.Run + 1})
		}
	}
	latest := Memory{Moves: moves}
	for _, old := range m.Moves {
		if latest.use(old.Move).Times == 0 {
			moves = append(moves, UsedMove{Move: old.Move, Times: old.Times})
		}
	}
	return moves[:min(len(moves), movesRemembered)]
}
