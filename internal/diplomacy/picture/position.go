package picture

import (
	"pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/picture/ink"
)

// painter composes one picture.
type painter struct {
	Drawing ink.Drawing
	symbols *symbolSet
	base    *baseMap
	scene   Scene
	board   *adjudicator.Board
	now     *adjudicator.Position // the position shown: after the result, if there is one
	styles  []powerStyle

	taken   []ink.Box  // the room of the units and lines so far
	courses []ink.Line // by ruling
	asides  map[adjudicator.Unit]ink.Point
	crosses []ink.Point // where orders failed; drawn last, so that nothing hides them
	joints  []joint
	shown   legendSet // what the legend must explain
}

// mostWithHinterland is the most powers for which empty provinces are coloured.
// Among more, one power's pale tint would pass for another's.
const mostWithHinterland = 12

// territory colours the provinces. One with a centre has its owner's tint. Any
// other has a paler one: of the unit in it, or else of the centre that it follows.
func (p *painter) territory() {
	p.Drawing.Overlay(&p.base.below)
	for _, province := range p.board.Provinces() {
		site := &p.base.sites[province]
		if site.area == nil {
			continue
		}
		tint := p.styles[p.now.Owners[province]].tint
		if !p.board.IsCenter(province) {
			var holder adjudicator.Power
			if p.board.NumPowers() <= mostWithHinterland {
				holder = p.now.Owners[site.follows]
			}
			if unit, ok := p.now.UnitAt(province); ok {
				holder = unit.Power
			}
			tint = p.styles[holder].tint.Mix(paper, 0.45)
		}
		p.Drawing.Paint(site.area, tint)
	}
	p.Drawing.Overlay(&p.base.above)
}

func (p *painter) centres() {
	for _, province := range p.board.Centers() {
		at, owner := p.base.sites[province].centre, p.now.Owners[province]
		if owner != p.scene.Position.Owners[province] {
			p.captured(at)
		}
		p.centre(at, owner)
	}
}

func (p *painter) captured(at ink.Point) {
	p.shown |= capturedSign
	p.symbols.star.stamp(&p.Drawing, at, gold, black)
}

func (p *painter) centre(at ink.Point, owner adjudicator.Power) {
	p.Drawing.Stamp(p.symbols.disc.body, white, at)
	p.Drawing.Stamp(p.symbols.disc.edge, black, at)
	if l := &p.styles[owner]; owner != adjudicator.NoPower {
		p.Drawing.Stamp(l.onCentre, l.pen(), at)
	} else {
		p.Drawing.Stamp(p.symbols.dot, black, at)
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
		at := p.base.spot(unit.Place)
		p.unit(at, unit)
		if unit.Coast != adjudicator.NoCoast && p.base.schematic { // a card has no shore to stand by
			text := p.symbols.bold.Centred(unit.Coast.String(), 15, at.Add(ink.Pt(-35, 2)))
			p.Drawing.Paint(text.Stroke(4), white)
			p.Drawing.Paint(text.Fill(), black)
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

func (p *painter) token(t adjudicator.UnitType, l *powerStyle) (symbol, *ink.Shape) {
	if t == adjudicator.Fleet {
		return p.symbols.fleet, l.onFleet
	}
	return p.symbols.army, l.onArmy
}

func (p *painter) unit(at ink.Point, unit adjudicator.Unit) {
	l := &p.styles[unit.Power]
	token, letter := p.token(unit.Type, l)
	p.Drawing.Stamp(token.halo, black.Faded(0.3), at.Add(ink.Pt(1, 2)))
	token.stamp(&p.Drawing, at, l.colour, l.colour.Mix(black, 0.6))
	if letter != nil {
		p.Drawing.Stamp(letter, l.lettering(), at)
	}
}

func (p *painter) dislodged(at ink.Point) {
	p.shown |= dislodgedSign
	p.symbols.burst.stamp(&p.Drawing, at, 0xff7a2eff, alarm)
}

// disbanded draws a unit hollow and struck through.
func (p *painter) disbanded(at ink.Point, unit adjudicator.Unit) {
	p.shown |= disbandedSign
	l := &p.styles[unit.Power]
	token, _ := p.token(unit.Type, l)
	token.stamp(&p.Drawing, at, l.tint, l.pen())
	p.Drawing.Stamp(p.symbols.wideCross.line, black, at)
}

func (p *painter) built(at ink.Point) {
	p.shown |= builtSign
	corner := at.Add(ink.Pt(19, -17))
	p.Drawing.Stamp(p.symbols.ring.line, growth, at)
	p.Drawing.Stamp(p.symbols.badge, growth, corner)
	p.Drawing.Stamp(p.symbols.plus.line, white, corner)
}

// verdicts draws what goes on top of the units.
func (p *painter) verdicts() {
	for _, r := range p.rulings() {
		if r.Stands && r.Played.Kind == adjudicator.Build && !failed(&r) {
			p.built(p.base.spot(r.Played.Unit.Place))
		}
	}
	for _, at := range p.crosses {
		p.cross(at)
	}
}

func (p *painter) cross(at ink.Point) {
	p.shown |= failedSign
	p.symbols.cross.stamp(&p.Drawing, at, alarm)
}
