package picture

import (
	"pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/picture/ink"
)

// coastRadius is that of the disc by which a coast is tapped.
const coastRadius = 22

// addTargets lists what a reader can tap: each province, and over them each separate coast.
func (s *baseMap) addTargets(board *adjudicator.Board) {
	s.targets.Size = s.size
	var coasts []ink.Target
	for _, p := range board.Provinces() {
		site := &s.sites[p]
		s.targets.List = append(s.targets.List, ink.Target{Area: ink.Polygon(site.rings...), Code: board.Abbr(p), Name: board.ProvinceName(p), Spot: site.unit})
		for _, coast := range board.Coasts(p) {
			spot := s.spot(adjudicator.Place{Province: p, Coast: coast})
			coasts = append(coasts, ink.Target{
				Area: ink.Polygon(ink.Circle(spot, coastRadius)), Spot: spot,
				Code: board.Abbr(p) + "/" + coast.String(), Name: board.ProvinceName(p) + " (" + coast.Name() + ")",
			})
		}
	}
	s.targets.List = append(s.targets.List, coasts...)
}
