package field

import "slices"

// Battle plays a scene's movement phase again and again, without allocating. It
// agrees with the adjudicator's default rules but for convoy paradoxes.
type Battle struct {
	// NoRetreats destroys every dislodged unit, as some rules do.
	NoRetreats bool
	// Dislodged lists the units that the last orders drove out.
	Dislodged []UnitID

	scene   *Scene
	orders  []Order
	fights  [256]fight          // by UnitID
	first   PerProvince[UnitID] // heads the list of the moves into the province
	entrant PerProvince[UnitID]
	movers  []UnitID
	after   State
}

// fight is what is known of one unit.
type fight struct {
	next     UnitID // the next move into the same province
	strength uint8
	shy      uint8 // its supports from the power that it attacks, which dislodge nothing
	moving   bool  // it is to move, and has a way
	decided  bool
	leaves   bool
	counted  bool // its support or convoy was counted
	void     bool // it was dislodged, so that its help does not count
}

// NewBattle gets ready to play a scene.
func NewBattle(s *Scene) *Battle { return &Battle{scene: s, after: State{Map: s.Map}} }

// Resolve plays an order for each unit.
func (b *Battle) Resolve(orders []Order) {
	b.orders = orders
	clear(b.fights[:len(orders)])
	for b.fight() {
		for i := range orders {
			b.fights[i] = fight{void: b.fights[i].void}
		}
	}
}

// Entrant gives the unit that moved into a province, or NoUnit.
func (b *Battle) Entrant(p Province) UnitID { return b.entrant[p] }

// fight settles every move, and reports whether it must be done again because it
// counted on the help of a unit that was dislodged.
func (b *Battle) fight() (again bool) {
	s := b.scene
	b.first, b.movers, b.Dislodged = nobody, b.movers[:0], b.Dislodged[:0]
	b.entrant = nobody
	for i, o := range b.orders {
		if o.Kind == Move || o.Kind == Sail && b.afloat(UnitID(i), s.Units[i].At) {
			f := &b.fights[UnitID(i)]
			f.moving, f.next, b.first[o.To] = true, b.first[o.To], UnitID(i)
			b.movers = append(b.movers, UnitID(i))
		}
	}
	for i, o := range b.orders {
		if o.Supports() && !b.fights[UnitID(i)].void && o.Matches(b.orders[o.Aim]) && !b.cut(UnitID(i)) {
			b.fights[UnitID(i)].counted = true
			b.fights[o.Aim].strength++
			if s.PowerIn(o.To) == s.Units[i].Power {
				b.fights[o.Aim].shy++
			}
		}
	}
	for _, i := range b.movers {
		if !b.leaves(i) {
			continue
		}
		to := b.orders[i].To
		b.entrant[to] = i
		if loser := s.UnitIn[to]; loser != NoUnit && !b.leaves(loser) {
			b.Dislodged = append(b.Dislodged, loser)
			if f := &b.fights[loser]; f.counted {
				f.void, again = true, true
			}
		}
	}
	return again
}

var nobody = PerProvince[UnitID](slices.Repeat([]UnitID{NoUnit}, len(PerProvince[UnitID]{})))

// afloat reports whether the fleets ordered to convoy an army lead from a
// province to its destination.
func (b *Battle) afloat(army UnitID, from Province) (lands bool) {
	for _, sea := range b.scene.Map.Seas[from] {
		i := b.scene.UnitIn[sea]
		if i == NoUnit {
			continue
		}
		o, f := b.orders[i], &b.fights[i]
		if o.Kind == Convoy && o.Aim == army && o.Matches(b.orders[army]) && !f.counted && !f.void {
			f.counted = true
			lands = slices.Contains(b.scene.Beside[o.To], i) || b.afloat(army, sea) || lands
		}
	}
	return lands
}

func (b *Battle) cut(supporter UnitID) bool {
	u := b.scene.Units[supporter]
	for i := b.first[u.At]; i != NoUnit; i = b.fights[i].next {
		if attacker := b.scene.Units[i]; attacker.Power != u.Power && attacker.At != b.orders[supporter].To {
			return true
		}
	}
	return false
}

// leaves takes a move to succeed while it is being decided: only in a ring of
// moves does the question come back (DATC 5.B.9).
func (b *Battle) leaves(i UnitID) bool {
	f := &b.fights[i]
	if f.moving && !f.decided {
		f.decided, f.leaves = true, true
		f.leaves = b.wins(i)
	}
	return f.leaves
}

// wins is the move decision (DATC 5.B.1). Strengths leave out the unit itself.
func (b *Battle) wins(i UnitID) bool {
	to, f := b.orders[i].To, &b.fights[i]
	defender := b.scene.UnitIn[to]
	prevent := -1
	for rival := b.first[to]; rival != NoUnit; rival = b.fights[rival].next {
		if rival != i && (!b.headToHead(rival, defender) || !b.leaves(defender)) {
			prevent = max(prevent, int(b.fights[rival].strength))
		}
	}
	if int(f.strength) <= prevent {
		return false
	}
	if defender == NoUnit {
		return true
	}
	resistance := int(b.fights[defender].strength)
	if !b.headToHead(i, defender) && b.orders[defender].Moves() {
		if b.leaves(defender) {
			return true
		}
		resistance = 0
	}
	return b.scene.Units[defender].Power != b.scene.Units[i].Power && int(f.strength-f.shy) > max(prevent, resistance)
}

func (b *Battle) headToHead(i, defender UnitID) bool {
	return defender != NoUnit && b.orders[i].Kind == Move &&
		b.orders[defender].Kind == Move && b.orders[defender].To == b.scene.Units[i].At
}

// After gives the state that follows, good until the next call, and a hash of it.
// Each dislodged unit takes its likeliest retreat.
func (b *Battle) After() (*State, uint64) {
	a := &b.after
	a.Units, a.Owners = append(a.Units[:0], b.scene.Units...), b.scene.State.Owners
	for _, i := range b.movers {
		if b.fights[i].leaves {
			a.Units[i].At, a.Units[i].Spot = b.orders[i].To, b.orders[i].Spot
		}
	}
	lost := false
	for _, i := range b.Dislodged {
		a.Units[i] = b.retreat(i)
		lost = lost || a.Units[i] == Unit{}
	}
	var hash uint64
	for _, u := range a.Units {
		hash = (hash<<5 | hash>>59 + uint64(u.Spot)<<8 + uint64(u.Power)) * 0x9e3779b97f4a7c15
	}
	if lost {
		a.Units = slices.DeleteFunc(a.Units, func(u Unit) bool { return u == Unit{} })
	}
	a.EndSeason(b.scene.State.Fall)
	return a, hash
}

// retreat gives a dislodged unit in the place that hurts most, or the zero Unit.
func (b *Battle) retreat(i UnitID) (best Unit) {
	if b.NoRetreats {
		return best
	}
	s, most := b.scene, -1
	u := s.Units[i]
	attacker := s.Units[b.entrant[u.At]]
	for _, to := range s.Spot(i).Next {
		spot := &s.Map.Spots[to]
		p := spot.Province
		contested := b.first[p] != NoUnit
		if contested || p == attacker.At || slices.ContainsFunc(b.after.Units, func(v Unit) bool { return v.At == p }) {
			continue
		}
		appeal := len(spot.Centers)
		switch {
		case !s.Map.IsCenter[p]:
		case s.State.Owners[p] == attacker.Power:
			appeal += 30
		case s.State.Owners[p] != u.Power:
			appeal += 20
		default:
			appeal += 10
		}
		if appeal > most {
			best, most = Unit{u.Power, p, to}, appeal
		}
	}
	return best
}
