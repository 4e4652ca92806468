package diplomacy

import (
	"pbem.example/judge/internal/diplomacy/story"
	"pbem.example/judge/internal/movemaker"
)

// News tells a seat what a played turn did to it. It reads only the turn's record.
func (m *Movemaker) News(turn movemaker.Turn, seat movemaker.SeatName) ([]string, error) {
	p, result, err := m.reopen(turn)
	if err != nil {
		return nil, err
	}
	power, err := p.rulebook.prepared.power(seat)
	if err != nil {
		return nil, err
	}
	played := story.Turn{Before: p.now, Result: result, Victory: p.rulebook.victory()}
	return story.ForReader(m.words, played, power, p.voice(power).Played(result).Why), nil
}
