package mancala

import (
	"math/rand/v2"

	"pbem.example/judge/internal/movemaker"
)

const (
	easy   movemaker.Style = "easy"
	normal movemaker.Style = "normal"
	hard   movemaker.Style = "hard"

	maxDepth = 60
	// decided outweighs any lead in seeds.
	decided  = 1000
	infinite = 2 * decided
)

// effort is how many sowings a style may try. It is not counted in seconds, so
// that a seed gives the same move on any machine.
func effort(style movemaker.Style) int {
	switch style {
	case easy:
		return 0
	case hard:
		return 1_000_000
	default:
		return 2_000
	}
}

func (p position) Style(current movemaker.Style, words string) (movemaker.Style, error) {
	return p.game.Style(current, words, easy, normal, hard)
}

// Decide searches ever deeper until its effort is spent or it sees every end.
func (p position) Decide(seat movemaker.SeatName, style movemaker.Style, seed uint64) (movemaker.Advice, error) {
	choice, err := p.choice(seat)
	if err != nil || len(choice.Legal) == 0 {
		return movemaker.Advice{}, err
	}
	pits := p.rules.playable(&p.board)
	rand.New(rand.NewPCG(seed, uint64(p.number))).Shuffle(len(pits), func(i, j int) { pits[i], pits[j] = pits[j], pits[i] })
	s := search{rules: p.rules, left: len(pits) + effort(style)}
	var found struct {
		Pit, Depth, Lead int
		Exact            bool
	}
	for depth := 1; depth <= maxDepth && !found.Exact; depth++ {
		s.guessed = false
		best, value := s.best(p.board, pits, depth)
		if s.left < 0 {
			break
		}
		pits[0], pits[best] = pits[best], pits[0]
		found.Pit, found.Depth, found.Lead, found.Exact = pits[0]+1, depth, value%decided, !s.guessed
	}
	return movemaker.Advice{Orders: moveOf(pits[0]).Orders(), Reasoning: p.game.Say("reasoning", found)}, nil
}

// A search is negamax with alpha-beta pruning, valued by the lead in the stores.
type search struct {
	rules   rules
	left    int  // sowings that may still be tried
	guessed bool // some line was cut short
}

func (s *search) best(b board, pits []int, depth int) (index, value int) {
	value = -infinite
	for i, pit := range pits {
		if v := s.try(b, pit, depth, value, infinite); v > value {
			index, value = i, v
		}
	}
	return index, value
}

// try values a move for the side that makes it.
func (s *search) try(b board, pit, depth, alpha, beta int) int {
	mover := b.mover
	s.left--
	s.rules.sow(&b, pit)
	lead := s.rules.lead(&b, mover)
	switch {
	case s.rules.finished(&b):
		return lead + decided*max(-1, min(lead, 1))
	case depth == 1 || s.left < 0:
		s.guessed = true
		return lead
	case b.mover == mover:
		return s.value(b, depth-1, alpha, beta)
	default:
		return -s.value(b, depth-1, -beta, -alpha)
	}
}

func (s *search) value(b board, depth, alpha, beta int) int {
	// The pits nearest the store are most often best, and so prune most.
	for pit := s.rules.pits - 1; pit >= 0 && alpha < beta; pit-- {
		if b.rows[b.mover][pit] > 0 {
			alpha = max(alpha, s.try(b, pit, depth, alpha, beta))
		}
	}
	return alpha
}
