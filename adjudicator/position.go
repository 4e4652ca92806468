package adjudicator

import (
	"errors"
	"fmt"
	"slices"
)

// Position is the public state of a game at the start of a phase. Adjudication
// never changes one. Its methods, other than Validate, expect a valid position.
type Position struct {
	Board     *Board
	Phase     Phase
	Units     []Unit          // without the dislodged
	Dislodged []DislodgedUnit // in a retreat phase only
	Owners    []Power         // indexed by Province: the owner of each centre
}

// DislodgedUnit is a unit that must retreat or disband.
type DislodgedUnit struct {
	Unit
	Retreats []Place // where it may go
}

// NewPosition returns a position with no units, in which each power owns its
// home centres. To start without those, clear(p.Owners).
func NewPosition(b *Board, phase Phase) *Position {
	p := &Position{Board: b, Phase: phase, Owners: make([]Power, len(b.provinces))}
	for _, c := range b.centers {
		p.Owners[c] = b.Home(c)
	}
	return p
}

// Clone returns a copy that shares only the Board.
func (p *Position) Clone() *Position {
	q := &Position{p.Board, p.Phase, slices.Clone(p.Units), slices.Clone(p.Dislodged), slices.Clone(p.Owners)}
	for i := range q.Dislodged {
		q.Dislodged[i].Retreats = slices.Clone(q.Dislodged[i].Retreats)
	}
	return q
}

// UnitAt finds the unit that stands in a province.
func (p *Position) UnitAt(in Province) (Unit, bool) {
	for _, u := range p.Units {
		if u.Province == in {
			return u, true
		}
	}
	return Unit{}, false
}

// DislodgedAt finds the unit that was dislodged from a province.
func (p *Position) DislodgedAt(in Province) (DislodgedUnit, bool) {
	for _, d := range p.Dislodged {
		if d.Province == in {
			return d, true
		}
	}
	return DislodgedUnit{}, false
}

// UnitsOf lists a power's units, without the dislodged.
func (p *Position) UnitsOf(power Power) []Unit {
	return slices.DeleteFunc(slices.Clone(p.Units), func(u Unit) bool { return u.Power != power })
}

// CentersOf lists the centres that a power owns; for NoPower, the neutral ones.
func (p *Position) CentersOf(power Power) []Province {
	return slices.DeleteFunc(slices.Clone(p.Board.centers), func(c Province) bool { return p.Owners[c] != power })
}

// Adjustment is a power's centres less its units: in Winter, the builds it has
// earned if positive, and the removals it owes if negative.
func (p *Position) Adjustment(power Power) int {
	n := 0
	for _, c := range p.Board.centers {
		if p.Owners[c] == power {
			n++
		}
	}
	for _, u := range p.Units {
		if u.Power == power {
			n--
		}
	}
	return n
}

// Owed is [Position.Adjustment] without the builds for which there is no room.
func (p *Position) Owed(power Power) int {
	n := p.Adjustment(power)
	if n <= 0 {
		return n
	}
	sites := 0
	for _, c := range p.Board.centers {
		if p.siteFault(power, c) == NoReason {
			sites++
		}
	}
	return min(n, sites)
}

// BuildSites lists the vacant centres in which a power may build, if it has builds.
func (p *Position) BuildSites(power Power) []Province {
	return slices.DeleteFunc(slices.Clone(p.Board.centers), func(c Province) bool {
		return p.siteFault(power, c) != NoReason
	})
}

func (p *Position) siteFault(power Power, site Province) Reason {
	switch b := p.Board; {
	case !b.IsCenter(site):
		return NotACenter
	case b.Home(site) != power && !p.buildsAbroad(power):
		return NotAHomeCenter
	case p.Owners[site] != power:
		return CenterNotOwned
	}
	if _, taken := p.UnitAt(site); taken {
		return CenterOccupied
	}
	return NoReason
}

// buildsAbroad reports whether a power may build outside its home centres.
func (p *Position) buildsAbroad(power Power) bool {
	owned := func(home Province) bool { return p.Owners[home] == power }
	return p.Board.BuildAnywhere() && (!p.Board.BuildsNeedHome() || slices.ContainsFunc(p.Board.Homes(power), owned))
}

// CanAct reports whether a power has any order to give in this phase.
func (p *Position) CanAct(power Power) bool {
	switch p.Phase.Kind {
	case Retreats:
		return slices.ContainsFunc(p.Dislodged, func(d DislodgedUnit) bool { return d.Power == power })
	case Adjustments:
		return p.Owed(power) != 0
	}
	return slices.ContainsFunc(p.Units, func(u Unit) bool { return u.Power == power })
}

// Survives reports whether a power still has a centre or a unit.
func (p *Position) Survives(power Power) bool {
	return slices.Contains(p.Owners, power) ||
		slices.ContainsFunc(p.Units, func(u Unit) bool { return u.Power == power }) ||
		slices.ContainsFunc(p.Dislodged, func(d DislodgedUnit) bool { return d.Power == power })
}

// Winner gives the power that owns at least the given number of centres (usually
// [Board.Victory]) and more than any other, or that alone survives. Failing
// that it gives NoPower.
func (p *Position) Winner(centers int) Power {
	var leader, survivor Power
	most, survivors := 0, 0
	for _, power := range p.Board.everyone {
		if n := len(p.CentersOf(power)); n > most {
			leader, most = power, n
		} else if n == most {
			leader = NoPower
		}
		if p.Survives(power) {
			survivor, survivors = power, survivors+1
		}
	}
	switch {
	case survivors == 1:
		return survivor
	case most >= centers:
		return leader
	}
	return NoPower
}

// Validate names the first thing that makes the position impossible. A position
// need not be reachable in play: units may outnumber centres in any phase.
func (p *Position) Validate() error {
	switch {
	case p == nil || p.Board == nil:
		return errors.New("the position has no board")
	case !p.Phase.valid():
		return fmt.Errorf("there is no phase %s", p.Phase)
	case len(p.Dislodged) > 0 && p.Phase.Kind != Retreats:
		return fmt.Errorf("%s is dislodged, but %s is no retreat phase", p.Board.FormatUnit(p.Dislodged[0].Unit), p.Phase)
	}
	var occupied, left provinceSet
	for _, u := range p.Units {
		if err := p.Board.validateUnit(u, &occupied, "stand in"); err != nil {
			return err
		}
	}
	for _, d := range p.Dislodged {
		if err := p.Board.validateUnit(d.Unit, &left, "are dislodged from"); err != nil {
			return err
		}
		if err := p.Board.validateRetreats(d, &occupied); err != nil {
			return err
		}
	}
	return p.validateOwners()
}

func (b *Board) validateUnit(u Unit, taken *provinceSet, verb string) error {
	if why := b.misfit(u.Type, u.Place); why != "" {
		return fmt.Errorf("%s is impossible: %s", b.FormatUnit(u), why)
	}
	if !b.hasPower(u.Power) {
		return fmt.Errorf("%s belongs to no power of this board", b.FormatUnit(u))
	}
	if taken.has(u.Province) {
		return fmt.Errorf("two units %s %s (%s)", verb, b.ProvinceName(u.Province), b.Abbr(u.Province))
	}
	taken.add(u.Province)
	return nil
}

func (b *Board) validateRetreats(d DislodgedUnit, occupied *provinceSet) error {
	for _, to := range d.Retreats {
		if !slices.Contains(b.Moves(d.Type, d.Place), to) {
			return fmt.Errorf("%s cannot retreat to %s, which is out of its reach", b.FormatUnit(d.Unit), b.FormatPlace(to))
		}
		if occupied.has(to.Province) {
			return fmt.Errorf("%s cannot retreat to %s, which is occupied", b.FormatUnit(d.Unit), b.FormatPlace(to))
		}
	}
	return nil
}

func (p *Position) validateOwners() error {
	b := p.Board
	if len(p.Owners) != len(b.provinces) {
		return fmt.Errorf("the position lists %d owners, and the board needs %d", len(p.Owners), len(b.provinces))
	}
	for i, owner := range p.Owners {
		switch c := Province(i); {
		case owner == NoPower:
		case !b.IsCenter(c):
			return fmt.Errorf("%s is owned, but is no supply centre", b.FormatPlace(Place{Province: c}))
		case !b.hasPower(owner):
			return fmt.Errorf("%s is owned by no power of this board", b.Abbr(c))
		}
	}
	return nil
}
