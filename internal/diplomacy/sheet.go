package diplomacy

import (
	"slices"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/explain"
	"pbem.example/judge/internal/diplomacy/listing"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/parser/order"
)

// holdings is what the wordings of templates/diplomacy/sheet.tmpl get.
type holdings struct {
	Phase            string
	Units, Centers   []string
	Dislodged        []retreater
	Unordered        []string
	Builds, Removals int
	Sites, Forced    []string
	Missing          int
	Begun            bool
}

type retreater struct {
	Unit     string
	Retreats []string
}

func (p *position) Review(seat movemaker.SeatName, onFile movemaker.Orders) (movemaker.Sheet, error) {
	power, err := p.rulebook.prepared.power(seat)
	if err != nil {
		return movemaker.Sheet{}, err
	}
	set, _, err := p.fromFile(power, onFile)
	if err != nil {
		return movemaker.Sheet{}, err
	}
	rulings, err := p.check(power, set)
	if err != nil {
		return movemaker.Sheet{}, err
	}
	account := p.voice(power).Ahead(rulings)
	var sheet movemaker.Sheet
	for i, f := range set {
		if read := p.now.AsRead(f.Order); read.Kind != adj.NoOrder {
			sheet.Orders = append(sheet.Orders, p.line(read))
		}
		sheet.Attention = append(sheet.Attention, account.Warnings(i)...)
	}
	sheet.Attention = append(sheet.Attention, account.Clashes()...)
	held := p.holdings(power, rulings)
	sheet.Holdings = p.maker.say("holdings", held)
	sheet.Complete = held.Missing == 0
	if !sheet.Complete {
		sheet.Owed = p.maker.say("owed", held)
		if missing := p.maker.say("missing", held); missing != "" {
			sheet.Attention = append(sheet.Attention, missing)
		}
	}
	if p.owes(power) {
		sheet.Example = p.now.Board.FormatOrder(p.example(power, rulings))
	}
	sheet.Attention = p.maker.shorten(slices.Compact(sheet.Attention))
	return sheet, nil
}

// line gives "A PAR - BUR (Army Paris moves to Burgundy)".
func (p *position) line(o adj.Order) string {
	return p.now.Board.FormatOrder(o) + " (" + order.Words(p.now.Board, o) + ")"
}

func (p *position) holdings(power adj.Power, rulings []adj.Ruling) *holdings {
	b := p.now.Board
	h := &holdings{
		Phase:   p.now.Phase.Kind.String(),
		Units:   explain.Each(b, p.now.UnitsOf(power), listing.Unit),
		Centers: explain.Each(b, p.now.CentersOf(power), (*adj.Board).ProvinceName),
	}
	if !p.owes(power) {
		return h
	}
	for _, d := range p.now.Dislodged {
		if d.Power == power {
			h.Dislodged = append(h.Dislodged, retreater{listing.Unit(b, d.Unit), explain.Each(b, d.Retreats, explain.At)})
		}
	}
	given := 0
	for i := range rulings {
		switch r := &rulings[i]; {
		case !r.Stands:
		case !r.Supplied && !r.Illegal():
			given++
		case r.Supplied:
			h.Forced = append(h.Forced, listing.Unit(b, r.Played.Unit))
			fallthrough
		default:
			h.Unordered = append(h.Unordered, listing.Unit(b, r.Played.Unit))
		}
	}
	h.Missing, h.Begun = len(h.Unordered), given > 0
	if p.now.Phase.Kind == adj.Adjustments {
		h.Builds, h.Removals = max(p.now.Owed(power), 0), max(-p.now.Owed(power), 0)
		h.Sites, h.Missing = explain.Each(b, p.now.BuildSites(power), explain.In), max(h.Builds+h.Removals-given, 0)
	}
	return h
}

// example gives a legal order, for a unit that still needs one if there is any.
func (p *position) example(power adj.Power, rulings []adj.Ruling) adj.Order {
	if p.now.Phase.Kind == adj.Adjustments && p.now.Owed(power) > 0 {
		sites := p.now.BuildSites(power)
		free := slices.IndexFunc(sites, func(site adj.Province) bool {
			return !slices.ContainsFunc(rulings, func(r adj.Ruling) bool { return r.Played.Unit.Province == site })
		})
		return adj.LegalOrders(p.now, p.rulebook.stored.Options, sites[max(free, 0)])[0]
	}
	i := slices.IndexFunc(rulings, func(r adj.Ruling) bool { return r.Stands && (r.Supplied || r.Illegal()) })
	if i < 0 {
		i = slices.IndexFunc(rulings, func(r adj.Ruling) bool { return r.Stands })
	}
	unit := rulings[i].Played.Unit
	if p.now.Phase.Kind == adj.Movement {
		return p.someMove(unit)
	}
	if d, ok := p.now.DislodgedAt(unit.Province); ok && len(d.Retreats) > 0 {
		return unit.Retreat(d.Retreats[0])
	}
	return unit.Disband()
}

func (p *position) someMove(u adj.Unit) adj.Order {
	for _, to := range p.now.Board.Moves(u.Type, u.Place) {
		if _, occupied := p.now.UnitAt(to.Province); !occupied {
			return u.Move(to)
		}
	}
	return u.Hold()
}
