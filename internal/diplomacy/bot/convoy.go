package bot

import (
	"slices"

	adj "pbem.example/judge/adjudicator"
)

// convoy is a crossing that a force can make with its own fleets.
type convoy struct {
	army  int
	to    adj.Province
	route []adj.Province
}

// findConvoys lists every army's shortest route to each shore it cannot walk to
// in one step. A shortest route has no spare fleet, and the rule sets differ only
// on convoys between neighbours, so with its route written out such a move means
// the same under all of them.
func (f *force) findConvoys() {
	for i, u := range f.units {
		if u.Type != adj.Army || f.outlook.board.Terrain(u.Province) != adj.Coastal {
			continue
		}
		sailed, landed := map[adj.Province]bool{}, map[adj.Province]bool{u.Province: true}
		for routes := f.extend(nil, u.Province, sailed); len(routes) > 0; routes = routes[1:] {
			route := routes[0]
			fleet := f.units[f.unitIn[route[len(route)-1]]]
			for _, shore := range f.outlook.board.Moves(adj.Fleet, fleet.Place) {
				to := shore.Province
				if f.outlook.board.Terrain(to) == adj.Coastal && !landed[to] && !f.outlook.board.Reaches(adj.Army, u.Place, to) && !slices.Contains(route, to) {
					landed[to] = true
					f.convoys = append(f.convoys, convoy{i, to, route})
				}
			}
			routes = append(routes, f.extend(route, fleet.Province, sailed)...)
		}
	}
}

// extend gives the route with one more fleet, for each unused fleet off its end.
func (f *force) extend(route []adj.Province, end adj.Province, sailed map[adj.Province]bool) (longer [][]adj.Province) {
	for _, j := range f.beside[end] {
		if u := f.units[j]; u.Type == adj.Fleet && f.outlook.board.Convoys(u.Province) && !sailed[u.Province] {
			sailed[u.Province] = true
			longer = append(longer, append(slices.Clone(route), u.Province))
		}
	}
	return longer
}

func (f *force) embark(p plan, c convoy) {
	army := f.units[c.army]
	p[c.army] = army.Move(adj.Place{Province: c.to})
	p[c.army].Via, p[c.army].Route = true, c.route
	for _, sea := range c.route {
		j := f.unitIn[sea]
		p[j] = f.units[j].Convoy(army, c.to)
	}
}

// mendConvoys stands down every convoy that lacks its army or one of its fleets.
func (f *force) mendConvoys(p plan) {
	if len(f.convoys) == 0 {
		return
	}
	for i := range p {
		for _, sea := range p[i].Route {
			if f.unitIn[sea] != noUnit && !carries(p[f.unitIn[sea]], p[i]) {
				p[i] = f.units[i].Hold()
				break
			}
		}
	}
	for i := range p {
		if p[i].Kind == adj.Convoy && f.unitIn[p[i].Target.Province] != noUnit && !carries(p[i], p[f.unitIn[p[i].Target.Province]]) {
			p[i] = f.units[i].Hold()
		}
	}
}

func carries(fleet, army adj.Order) bool {
	return fleet.Kind == adj.Convoy && fleet.Target == army.Unit && fleet.To == army.To &&
		slices.Contains(army.Route, fleet.Unit.Province)
}
