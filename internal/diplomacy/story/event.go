package story

import (
	"slices"

	adj "pbem.example/judge/adjudicator"
)

// An event is one thing to be said, and the data of its template. The comment
// above each template says which fields its kind fills in.
type event struct {
	Kind   string
	Season string
	Year   int

	Power, Rival power
	Unit, Other  unit
	Place        place
	Places       list[place]
	Powers       list[power]
	Units        list[unit]
	Forces       forces

	// Backers supported Unit, and Defenders Other, to some effect.
	Backers, Defenders list[unit]
	Strength, Against  number
	Count, Total       number
	Seas               list[place] // the route of a convoy

	Home  bool // Place is a home centre of Rival's
	Own   bool // Place is a home centre of Power's
	Empty bool // no unit ended in Place
	Also  bool // something of the sort has just been told

	Why string // whole sentences on what became of an order

	Parts []event // the clauses of a sentence that lists events
	Sep   string  // of a part: what goes before it
	First bool    // of a part: none goes before it
}

// Namesake reports that Power or Rival bears the name of Place or of one of
// Places, as on a board where every centre is a power.
func (e event) Namesake() bool {
	return slices.ContainsFunc(append([]place{e.Place}, e.Places...), func(p place) bool {
		return p.id != adj.NoProvince && slices.ContainsFunc([]power{e.Power, e.Rival}, func(w power) bool {
			return w.id != adj.NoPower && w.String() == p.Bare()
		})
	})
}

func (e event) as(kind string) event {
	e.Kind = kind
	return e
}

// listingAll is for attacks and conquests, none of which may go without its doer.
func (e event) listingAll(parts []event) event { return e.listing(parts, len(parts)) }

// listing gives the event the first few of the parts. Count is how many are left out.
func (e event) listing(parts []event, most int) event {
	e.Count = number(max(0, len(parts)-most))
	e.Parts = slices.Clone(parts[:min(len(parts), most)])
	nested := slices.ContainsFunc(e.Parts, func(p event) bool { return len(p.Places) > 1 || len(p.Powers) > 1 || len(p.Forces) > 1 })
	for i := range e.Parts {
		e.Parts[i].First = i == 0
		e.Parts[i].Sep = separator(i, len(e.Parts), nested, "and")
	}
	return e
}

func (s *turnPlotter) event(kind string) event {
	return event{Kind: kind, Season: s.Before.Phase.Season.String(), Year: s.Before.Phase.Year}
}

// about starts an event of the unit that played ruling i, and of where it went.
func (s *turnPlotter) about(kind string, i int) event {
	e, order := s.event(kind), s.rulings[i].Played
	e.Unit, e.Power, e.Place = s.unit(i), s.power(order.Power), s.place(order.To.Province)
	e.Own = s.board.Home(order.To.Province) == order.Power
	return e
}

// against names the rival in an event.
func (s *turnPlotter) against(e event, rival adj.Power) event {
	e.Rival, e.Home = s.power(rival), rival != adj.NoPower && s.board.Home(e.Place.id) == rival
	return e
}

func (s *turnPlotter) power(p adj.Power) power    { return power{s.board, p} }
func (s *turnPlotter) place(p adj.Province) place { return place{board: s.board, id: p} }
func (s *turnPlotter) unit(ruling int) unit {
	return unit{board: s.board, unit: s.rulings[ruling].Played.Unit}
}

// played lists the standing rulings whose order is of one of the kinds.
func (s *turnPlotter) played(kinds ...adj.OrderKind) []int {
	var found []int
	for i := range s.rulings {
		if r := &s.rulings[i]; r.Stands && slices.Contains(kinds, r.Played.Kind) {
			found = append(found, i)
		}
	}
	return found
}

// heaviestFirst sorts by falling weight, and otherwise keeps the order.
func heaviestFirst[T any](items []T, weight func(T) int) {
	slices.SortStableFunc(items, func(a, b T) int { return weight(b) - weight(a) })
}

// gather joins the events that have the same Power and Rival, listing their Places.
func gather(events []event) []event {
	var groups []event
	for _, e := range events {
		i := slices.IndexFunc(groups, func(g event) bool { return g.Power == e.Power && g.Rival == e.Rival })
		if i < 0 {
			e.Places = nil
			i, groups = len(groups), append(groups, e)
		}
		g := &groups[i]
		if g.Home, g.Own = g.Home && e.Home, g.Own && e.Own; !slices.Contains(g.Places, e.Place) {
			g.Places = append(g.Places, e.Place)
		}
	}
	return groups
}

// placesOf lists the Place of each event, once.
func placesOf(events []event) (places list[place]) {
	for _, e := range events {
		if !slices.Contains(places, e.Place) {
			places = append(places, e.Place)
		}
	}
	return places
}

// gatherByPower is gather with no regard to the rivals.
func gatherByPower(events []event) []event {
	events = slices.Clone(events)
	for i := range events {
		events[i].Rival = power{events[i].Power.board, adj.NoPower}
	}
	return gather(events)
}

func count(b bool) int {
	if b {
		return 1
	}
	return 0
}
