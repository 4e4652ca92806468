// Package habit says how likely a person is to give each order, without a search.
// The likelihoods come from tables that were learnt from people's games.
package habit

import (
	_ "embed"
	"encoding/json"
	"math"
	"slices"
	"sync"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/bot/field"
)

const (
	kinds   = field.NumKinds
	seasons = 2
	types   = 2
	lands   = 5         // an own centre, a rival's, a neutral one, other land, sea
	places  = 3 * lands // each vacant, with an own unit or with a rival's

	// The sizes of the standard board, for the tables that hold on it alone.
	europeSpots    = 120
	europeMoves    = 512
	standardPowers = 8
)

// Tables holds what each feature of an order adds to the logarithm of its odds.
// The actor is the unit that moves or stays: the one ordered, or the one it helps.
// A count beyond the end of a table counts as its last.
type Tables struct {
	Kind     [kinds][types]float32
	Goal     [kinds][places]float32               // where the actor is to end
	Season   [kinds][seasons][places][3]float32   // and the rivals' units beside it
	Odds     [kinds][places][3][4]float32         // by the own and the rivals' units beside it
	Origin   [kinds][seasons][lands][3]float32    // where the unit ordered stands, and the rivals beside it
	Passage  [kinds][lands][2][places]float32     // from where the actor stands, by whether that is threatened
	Left     [kinds][seasons][lands][3][2]float32 // the same, by the rivals there and whether a friend can follow
	Approach [kinds][types][5][3]float32          // by the actor's distance from a centre to take, and its change
	Prospect [kinds][seasons][4][3]float32        // by the centres to take, and the threatened own, beside its goal
	Contact  [kinds][4][4]float32                 // by the rivals' units that it touches before and after
	Room     [kinds][types][9]float32             // by the places that it can then move to
	Victim   [kinds][5]float32                    // by the size of the power attacked
	Choice   [kinds][4][3]float32                 // by the centres that the unit ordered could take, and the actor
	Route    [kinds][4]float32                    // by the fleets that a convoy needs

	// For the map of Europe, and for the standard powers on it.
	Stay      [europeSpots]float32
	Move      [europeMoves]float32
	FirstMove [seasons][europeMoves]float32 // in the first year
	PowerGoal [standardPowers][europeSpots]float32
}

//go:embed tables.json
var learnt []byte

// Learnt gives the tables that the player uses. They must not be changed.
var Learnt = sync.OnceValue(func() *Tables {
	t := new(Tables)
	if err := json.Unmarshal(learnt, t); err != nil {
		panic("habit: the built-in tables: " + err.Error())
	}
	return t
})

// Choice is an order that a unit could give.
type Choice struct {
	Order  field.Order
	Chance float32
}

// Reader reads a scene as a person would.
type Reader struct {
	tables    *Tables
	scene     *field.Scene
	firstYear bool
	holdings  field.Holdings
}

// NewReader gets ready to read a scene.
func NewReader(t *Tables, s *field.Scene, firstYear bool) *Reader {
	return &Reader{t, s, firstYear, s.State.Holdings()}
}

// Menu gives a unit's orders with their chances, which sum to 1. It leaves out
// help for other powers, and supports where no rival can interfere.
func (r *Reader) Menu(i field.UnitID) []Choice {
	orders := r.Orders(i)
	menu := make([]Choice, len(orders))
	var entries []*float32
	var total float32
	for k, o := range orders {
		var odds float32
		entries = r.Features(entries[:0], i, o)
		for _, entry := range entries {
			odds += *entry
		}
		menu[k] = Choice{o, float32(math.Exp(float64(odds)))}
		total += menu[k].Chance
	}
	for k := range menu {
		menu[k].Chance /= total
	}
	return menu
}

// Orders lists the orders of a unit's menu.
func (r *Reader) Orders(i field.UnitID) []field.Order {
	s, power := r.scene, r.scene.Units[i].Power
	orders := append(make([]field.Order, 0, 24), s.Hold(i))
	for _, to := range s.Spot(i).Next {
		orders = append(orders, s.Move(to))
	}
	contested := func(p field.Province) bool {
		_, rivals := s.Count(power, p)
		return rivals > 0 || s.PowerIn(p) != power && s.PowerIn(p) != adj.NoPower
	}
	for _, p := range s.Spot(i).Reach {
		if !contested(p) {
			continue
		}
		if s.PowerIn(p) == power {
			orders = append(orders, field.Order{Kind: field.SupportHold, To: p, Aim: s.UnitIn[p]})
		}
		for _, j := range s.Beside[p] {
			if j != i && s.Units[j].Power == power {
				orders = append(orders, field.Order{Kind: field.SupportMove, To: p, Aim: j})
			}
		}
	}
	for j, crossings := range s.Crossings {
		army := field.UnitID(j)
		for _, c := range crossings {
			switch to := c.Sail.To; {
			case s.Units[army].Power != power:
			case army == i:
				orders = append(orders, c.Sail)
			case slices.Contains(c.Fleets, i):
				orders = append(orders, field.Order{Kind: field.Convoy, To: to, Aim: army})
			case slices.Contains(s.Beside[to], i) && contested(to):
				orders = append(orders, field.Order{Kind: field.SupportMove, To: to, Aim: army})
			}
		}
	}
	return orders
}

// Features appends the entries of the tables that an order of the menu adds up.
func (r *Reader) Features(entries []*float32, i field.UnitID, o field.Order) []*float32 {
	s, t, k := r.scene, r.tables, o.Kind
	power, season := s.Units[i].Power, count(s.State.Fall)
	actor := i
	if o.Supports() || k == field.Convoy {
		actor = o.Aim
	}
	from, to := s.Units[actor].Spot, r.destination(actor, o)
	start, end := &s.Map.Spots[from], &s.Map.Spots[to]
	kind, goal := count(start.Type == adj.Fleet), r.place(power, o.To)
	own, rivals := s.Count(power, o.To)
	_, pressing := s.Count(power, s.Units[i].At)
	followers, menacing := s.Count(power, start.Province)
	distance := s.State.Distance(power, from, 9)
	change := min(max(s.State.Distance(power, to, 9)-distance, -1), 1)
	prizes, wards := r.stakes(power, end)
	ownPrizes, _ := r.stakes(power, s.Spot(i))
	actorPrizes, _ := r.stakes(power, start)
	entries = append(entries,
		&t.Kind[k][count(s.Spot(i).Type == adj.Fleet)],
		&t.Goal[k][goal],
		&t.Season[k][season][goal][min(rivals, 2)],
		&t.Odds[k][goal][min(max(own-1, 0), 2)][min(rivals, 3)],
		&t.Origin[k][season][r.land(power, s.Units[i].At)][min(pressing, 2)],
		&t.Passage[k][r.land(power, start.Province)][min(menacing, 1)][goal],
		&t.Left[k][season][r.land(power, start.Province)][min(menacing, 2)][min(followers, 1)],
		&t.Approach[k][kind][min(distance, 4)][change+1],
		&t.Prospect[k][season][min(prizes, 3)][min(wards, 2)],
		&t.Contact[k][r.contact(power, start)][r.contact(power, end)],
		&t.Room[k][kind][min(len(end.Reach), 8)],
		&t.Choice[k][min(ownPrizes, 3)][min(actorPrizes, 2)],
	)
	if victim := max(s.PowerIn(o.To), s.State.Owners[o.To]); victim != power && victim != adj.NoPower {
		entries = append(entries, &t.Victim[k][min(r.holdings[victim]/3, 4)])
	}
	edge := slices.Index(start.Next, to)
	if from != to && edge < 0 {
		entries = append(entries, &t.Route[k][min(len(s.Fleets(actor, o.To)), 3)])
	}
	switch {
	case !s.Map.Europe:
	case from == to:
		entries = append(entries, &t.Stay[to])
	case edge >= 0:
		entries = append(entries, &t.Move[start.Edge+edge])
		if r.firstYear && s.Map.Standard {
			entries = append(entries, &t.FirstMove[season][start.Edge+edge])
		}
	}
	if s.Map.Standard {
		entries = append(entries, &t.PowerGoal[power][to])
	}
	return entries
}

func count(b bool) int {
	if b {
		return 1
	}
	return 0
}

// destination gives the spot in which an order wants its actor to end.
func (r *Reader) destination(actor field.UnitID, o field.Order) field.SpotID {
	s := r.scene
	switch {
	case o.Moves():
		return o.Spot
	case o.To == s.Units[actor].At:
		return s.Units[actor].Spot
	case s.Spot(actor).Type == adj.Army:
		return s.Map.Spot(adj.Army, adj.Place{Province: adj.Province(o.To)})
	default:
		return s.Enter(actor, o.To).Spot
	}
}

func (r *Reader) land(power adj.Power, p field.Province) int {
	switch owner := r.scene.State.Owners[p]; {
	case !r.scene.Map.IsCenter[p]:
		return 3 + count(r.scene.Map.IsSea[p])
	case owner == power:
		return 0
	default:
		return 1 + count(owner == adj.NoPower)
	}
}

func (r *Reader) place(power adj.Power, p field.Province) int {
	occupant := r.scene.PowerIn(p)
	return r.land(power, p) + lands*(count(occupant != adj.NoPower)+count(occupant != adj.NoPower && occupant != power))
}

// stakes counts the centres beside a spot that the power could take, and its own under threat.
func (r *Reader) stakes(power adj.Power, spot *field.Spot) (prizes, wards int) {
	for _, c := range spot.Centers {
		if r.scene.State.Owners[c] != power {
			prizes++
		} else if _, rivals := r.scene.Count(power, c); rivals > 0 {
			wards++
		}
	}
	return prizes, wards
}

func (r *Reader) contact(power adj.Power, spot *field.Spot) (rivals int) {
	for _, p := range spot.Reach {
		occupant := r.scene.PowerIn(p)
		rivals += count(occupant != adj.NoPower && occupant != power)
	}
	return min(rivals, 3)
}
