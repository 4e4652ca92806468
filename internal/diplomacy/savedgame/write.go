package savedgame

import (
	"slices"
	"strings"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/notation"
	"pbem.example/judge/internal/slice"
)

// New begins the file of a game on a board.
func New(id string, b *adj.Board) *Game {
	g := &Game{ID: id, Map: MapName(b), Rules: []string{}}
	if b.BuildAnywhere() {
		g.Rules = append(g.Rules, buildAny)
	}
	return g
}

// AddPlayed adds a phase that has been played.
func (g *Game) AddPlayed(p *adj.Position, rules adj.Rules, result *adj.Result) {
	phase := g.phase(p.Phase.String(), p)
	for _, o := range orders(p, rules, result) {
		key := notation.PowerKey(p.Board, o.Power)
		phase.Orders[key] = append(phase.Orders[key], p.Board.FormatOrder(o))
	}
	for i := range result.Rulings {
		if r := &result.Rulings[i]; r.Stands && r.Played.Kind != adj.Waive {
			phase.Results[p.Board.FormatUnit(r.Played.Unit)] = results(r)
		}
	}
	g.Phases = append(g.Phases, phase)
}

// AddOpen ends the file with the phase that is still to be played.
func (g *Game) AddOpen(p *adj.Position) { g.Phases = append(g.Phases, g.phase(p.Phase.String(), p)) }

// AddEnd ends the file of a game that is over.
func (g *Game) AddEnd(p *adj.Position, winners []adj.Power) {
	phase := g.phase(Completed, p)
	var names []string
	for _, power := range winners {
		names = append(names, shortName(p.Board, power))
	}
	if names != nil {
		phase.State.Note = victoryNote + strings.Join(names, ", ")
	}
	g.Phases = append(g.Phases, phase)
}

// phase lists every power, as the Python package does, even one with nothing.
func (g *Game) phase(name string, p *adj.Position) Phase {
	b, named := p.Board, notation.FromPosition(p)
	s := State{
		Name: name, Units: named.Units, Retreats: named.Retreats, Centers: named.Centers,
		Homes: map[string][]string{}, Influence: map[string][]string{}, CivilDisorder: map[string]int{}, Builds: map[string]Builds{},
		GameID: g.ID, Map: g.Map, Rules: g.Rules,
	}
	phase := Phase{Name: name, State: s, Orders: map[string][]string{}, Results: map[string][]string{}}
	for _, power := range b.Powers() {
		key := notation.PowerKey(b, power)
		phase.Orders[key], s.CivilDisorder[key] = []string{}, 0
		s.Units[key], s.Centers[key] = append([]string{}, s.Units[key]...), append([]string{}, s.Centers[key]...)
		s.Homes[key], s.Influence[key] = abbreviations(b, b.Homes(power)), abbreviations(b, influence(p, power))
		if s.Retreats[key] == nil {
			s.Retreats[key] = map[string][]string{}
		}
		s.Builds[key] = Builds{Homes: []string{}}
		if owed := p.Owed(power); name != Completed && p.Phase.Kind == adj.Adjustments && owed > 0 {
			s.Builds[key] = Builds{owed, abbreviations(b, p.BuildSites(power))}
		} else if name != Completed && p.Phase.Kind == adj.Adjustments {
			s.Builds[key] = Builds{owed, []string{}}
		}
	}
	for _, d := range p.Dislodged {
		key := notation.PowerKey(b, d.Power)
		s.Units[key] = append(s.Units[key], "*"+b.FormatUnit(d.Unit))
	}
	return phase
}

func abbreviations(b *adj.Board, provinces []adj.Province) []string {
	names := slice.Map(provinces, b.Abbr)
	slices.Sort(names)
	return names
}

// influence lists the provinces that a map should paint in a power's colour.
func influence(p *adj.Position, power adj.Power) []adj.Province {
	provinces := p.CentersOf(power)
	for _, u := range p.UnitsOf(power) {
		if !p.Board.IsCenter(u.Province) {
			provinces = append(provinces, u.Province)
		}
	}
	return provinces
}

// orders gives the orders as the players gave them. The format's notation
// cannot show a wrong label, a missing coast or nonsense, nor its readers rule
// on two orders for one unit; where that matters it gives the orders as played.
func orders(p *adj.Position, rules adj.Rules, result *adj.Result) []adj.Order {
	var read, played []adj.Order
	doubled := false
	for i := range result.Rulings {
		r := &result.Rulings[i]
		if r.Stands {
			played = append(played, r.Played)
		}
		if o := asGiven(p, r.Written); !r.Supplied && o.Kind != adj.NoOrder {
			doubled = doubled || o.Kind != adj.Waive && slices.ContainsFunc(read, func(e adj.Order) bool { return e.Unit == o.Unit })
			read = append(read, o)
		}
	}
	again, err := adj.Adjudicate(p, rules, read)
	if doubled || err != nil || len(Differences(result.Next, again.Next)) > 0 {
		return played
	}
	return read
}

// asGiven is the order as read, as far as notation shows it. A support names only
// the coasts that it was given.
func asGiven(p *adj.Position, written adj.Order) adj.Order {
	o := p.AsRead(written)
	if o.Kind != adj.Move {
		o.Via, o.Route = false, nil
	}
	if o.Kind == adj.SupportMove && written.To.Coast == adj.NoCoast {
		o.To.Coast = adj.NoCoast
	}
	if written.Target.Coast == adj.NoCoast {
		o.Target.Coast = adj.NoCoast
	}
	return o
}

func results(r *adj.Ruling) []string {
	tags := []string{}
	switch {
	case r.Illegal() || r.Outcome == adj.Void:
		tags = append(tags, "void")
	case r.Outcome == adj.Bounced:
		tags = append(tags, "bounce")
	case r.Outcome == adj.Cut:
		tags = append(tags, "cut")
	case r.Outcome == adj.NoConvoy:
		tags = append(tags, "no convoy")
	}
	if r.Dislodged() {
		tags = append(tags, "dislodged")
	}
	if r.Played.Kind == adj.Disband || r.Played.Kind == adj.Retreat && r.Outcome == adj.Bounced {
		tags = append(tags, "disband")
	}
	return tags
}
