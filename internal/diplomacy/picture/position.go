package picture

import (
	"pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/picture/ink"
)

// painter composes one picture.
type painter struct {
	ink.Drawing
	kit      *kit
	sheet    *sheet
	scene    Scene
	board    *adjudicator.Board
	now      *adjudicator.Position // the position shown: after the result, if there is one
	liveries []livery

	taken   []ink.Box  // the room of the units and lines so far
	courses []ink.Line // by ruling
	asides  map[adjudicator.Unit]ink.Point
	crosses []ink.Point // where orders failed; drawn last, so that nothing hides them
	joints  []joint
	shown   signs // what the legend must explain
}

// mostWithHinterland is the most powers for which empty provinces are coloured.
// Among more, one power's pale tint would pass for another's.
const mostWithHinterland = 12

// territory colours the provinces. One with a centre has its owner's tint. Any
// other has a paler one: of the unit in it, or else of the centre that it follows.
func (p *painter) territory() {
	p.Overlay(&p.sheet.below)
	for _, province := range p.board.Provinces() {
		site := &p.sheet.sites[province]
		if site.area == nil {
			continue
		}
		tint := p.liveries[p.now.Owners[province]].tint
		if !p.board.IsCenter(province) {
			var holder adjudicator.Power
			if p.board.NumPowers() <= mostWithHinterland {
				holder = p.now.Owners[site.follows]
			}
			if unit, ok := p.now.UnitAt(province); ok {
				holder = unit.Power
			}
			tint = p.liveries[holder].tint.Mix(paper, 0.45)
		}
		p.Paint(site.area, tint)
	}
	p.Overlay(&p.sheet.above)
}

func (p *painter) centres() {
	for _, province := range p.board.Centers() {
		at, owner := p.sheet.sites[province].centre, p.now.Owners[province]
		if owner != p.scene.Position.Owners[province] {
			p.captured(at)
		}
		p.centre(at, owner)
	}
}

func (p *painter) captured(at ink.Point) {
	p.shown |= capturedSign
	p.kit.star.stamp(&p.Drawing, at, gold, black)
}

func (p *painter) centre(at ink.Point, owner adjudicator.Power) {
	p.Stamp(p.kit.disc.body, white, at)
	p.Stamp(p.kit.disc.edge, black, at)
	if l := &p.liveries[owner]; owner != adjudicator.NoPower {
		p.Stamp(l.onCentre, l.pen(), at)
	} else {
		p.Stamp(p.kit.dot, black, at)
	}
}

// units draws those that have left the board or their province, then those that stand.
func (p *painter) units() {
	for _, unit := range p.now.Dislodged {
		at := p.origin(unit.Unit)
		p.dislodged(at)
		p.unit(at, unit.Unit)
	}
	for _, unit := range p.lost() {
		at := p.origin(unit)
		if p.scene.Position.Phase.Kind == adjudicator.Movement {
			p.dislodged(at)
		}
		p.disbanded(at, unit)
	}
	for _, unit := range p.now.Units {
		at := p.sheet.spot(unit.Place)
		p.unit(at, unit)
		if unit.Coast != adjudicator.NoCoast && p.sheet.schematic { // a card has no shore to stand by
			text := p.kit.bold.Centred(unit.Coast.String(), 15, at.Add(ink.Pt(-35, 2)))
			p.Paint(text.Stroke(4), white)
			p.Paint(text.Fill(), black)
		}
	}
}

// lost lists the units that the result took off the board.
func (p *painter) lost() []adjudicator.Unit {
	var lost []adjudicator.Unit
	for _, r := range p.rulings() {
		if kind := r.Played.Kind; r.Stands && (kind == adjudicator.Disband || kind == adjudicator.Retreat && failed(&r)) {
			lost = append(lost, r.Played.Unit)
		}
	}
	for _, d := range p.dislodgements() {
		if d.Fate.Destroyed() {
			lost = append(lost, d.Unit)
		}
	}
	return lost
}

func (p *painter) token(t adjudicator.UnitType, l *livery) (symbol, *ink.Shape) {
	if t == adjudicator.Fleet {
		return p.kit.fleet, l.onFleet
	}
	return p.kit.army, l.onArmy
}

func (p *painter) unit(at ink.Point, unit adjudicator.Unit) {
	l := &p.liveries[unit.Power]
	token, letter := p.token(unit.Type, l)
	p.Stamp(token.halo, black.Faded(0.3), at.Add(ink.Pt(1, 2)))
	token.stamp(&p.Drawing, at, l.colour, l.colour.Mix(black, 0.6))
	if letter != nil {
		p.Stamp(letter, l.lettering(), at)
	}
}

func (p *painter) dislodged(at ink.Point) {
	p.shown |= dislodgedSign
	p.kit.burst.stamp(&p.Drawing, at, 0xff7a2eff, alarm)
}

// disbanded draws a unit hollow and struck through.
func (p *painter) disbanded(at ink.Point, unit adjudicator.Unit) {
	p.shown |= disbandedSign
	l := &p.liveries[unit.Power]
	token, _ := p.token(unit.Type, l)
	token.stamp(&p.Drawing, at, l.tint, l.pen())
	p.Stamp(p.kit.wideCross.line, black, at)
}

func (p *painter) built(at ink.Point) {
	p.shown |= builtSign
	corner := at.Add(ink.Pt(19, -17))
	p.Stamp(p.kit.ring.line, growth, at)
	p.Stamp(p.kit.badge, growth, corner)
	p.Stamp(p.kit.plus.line, white, corner)
}

// verdicts draws what goes on top of the units.
func (p *painter) verdicts() {
	for _, r := range p.rulings() {
		if r.Stands && r.Played.Kind == adjudicator.Build && !failed(&r) {
			p.built(p.sheet.spot(r.Played.Unit.Place))
		}
	}
	for _, at := range p.crosses {
		p.cross(at)
	}
}

func (p *painter) cross(at ink.Point) {
	p.shown |= failedSign
	p.kit.cross.stamp(&p.Drawing, at, alarm)
}
