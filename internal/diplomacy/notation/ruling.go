package notation

import (
	"errors"
	"fmt"

	adj "pbem.example/judge/adjudicator"
)

// A Ruling is an [adj.Ruling] by name. It refers to other rulings by their
// place in the list, counting from 1.
type Ruling struct {
	Power       string    `json:"power"`
	Text        string    `json:"text,omitempty"` // the player's own words
	Order       string    `json:"order"`
	Supplied    bool      `json:"supplied,omitempty"`
	Fault       string    `json:"fault,omitempty"`
	Rewrites    []Rewrite `json:"rewrites,omitempty"`
	Played      *string   `json:"played,omitempty"` // left out if it is Order
	BySea       bool      `json:"by_sea,omitempty"`
	Outcome     string    `json:"outcome"`
	Cause       string    `json:"cause,omitempty"`
	By          int       `json:"by,omitempty"`
	Strength    int       `json:"strength,omitempty"`
	Against     int       `json:"against,omitempty"`
	Supports    []int     `json:"supports,omitempty"`
	Serves      int       `json:"serves,omitempty"`
	Route       []string  `json:"route,omitempty"`
	DislodgedBy int       `json:"dislodged_by,omitempty"`
}

// A Rewrite is an [adj.Rewrite] by name.
type Rewrite struct {
	Step   int    `json:"step"`
	Reason string `json:"reason"`
	Option string `json:"option,omitempty"`
	By     int    `json:"by,omitempty"`
	Before string `json:"before,omitempty"`
	After  string `json:"after,omitempty"`
}

// FromRuling names a ruling that has been resolved.
func FromRuling(b *adj.Board, r *adj.Ruling) Ruling {
	n := Ruling{
		Power: PowerKey(b, r.Written.Power), Order: FormatOrder(b, r.Written), Supplied: r.Supplied,
		Fault: nameUnlessZero(r.Fault), BySea: r.BySea, Outcome: r.Outcome.String(), Cause: nameUnlessZero(r.Cause),
		By: r.By + 1, Strength: r.Strength, Against: r.Against, Serves: r.Serves + 1, DislodgedBy: r.DislodgedBy + 1,
	}
	if played := formatTrue(b, r.Played); played != n.Order {
		n.Played = &played
	}
	for _, w := range r.Rewrites {
		n.Rewrites = append(n.Rewrites, Rewrite{
			w.Step, w.Reason.String(), w.Option.String(), w.By + 1, formatTrue(b, w.Before), formatTrue(b, w.After),
		})
	}
	for _, i := range r.Supports {
		n.Supports = append(n.Supports, i+1)
	}
	for _, sea := range r.Route {
		n.Route = append(n.Route, b.Abbr(sea))
	}
	return n
}

// formatTrue leaves out the nationalities, which the position gives.
func formatTrue(b *adj.Board, o adj.Order) string {
	o.Unit.Power, o.Target.Power = adj.NoPower, adj.NoPower
	return FormatOrder(b, o)
}

type enum interface {
	~uint8
	String() string
}

func nameUnlessZero[E enum](e E) string {
	if e == 0 {
		return ""
	}
	return e.String()
}

// Rulings reads back the rulings on a position.
func Rulings(p *adj.Position, named []Ruling) ([]adj.Ruling, error) {
	d := decoder{pos: p, count: len(named)}
	rulings := make([]adj.Ruling, len(named))
	for i := range named {
		if rulings[i] = d.ruling(&named[i]); d.err != nil {
			return nil, fmt.Errorf("ruling %d: %w", i+1, d.err)
		}
	}
	return rulings, nil
}

type decoder struct {
	pos   *adj.Position
	count int
	err   error
}

func (d *decoder) note(err error) { d.err = errors.Join(d.err, err) }

func (d *decoder) ruling(n *Ruling) adj.Ruling {
	power, err := FindPower(d.pos.Board, n.Power)
	d.note(err)
	played := n.Order
	if n.Played != nil {
		played = *n.Played
	}
	r := adj.Ruling{
		Written: d.order(power, n.Order), Played: d.trueOrder(power, played), Supplied: n.Supplied, BySea: n.BySea,
		Fault: find[adj.Reason](d, n.Fault), Outcome: find[adj.Outcome](d, n.Outcome), Cause: find[adj.Cause](d, n.Cause),
		By: d.index(n.By), Strength: n.Strength, Against: n.Against, Serves: d.index(n.Serves), DislodgedBy: d.index(n.DislodgedBy),
	}
	r.Stands = r.Outcome != adj.Ignored
	for _, w := range n.Rewrites {
		r.Rewrites = append(r.Rewrites, adj.Rewrite{
			Before: d.trueOrder(power, w.Before), After: d.trueOrder(power, w.After), Step: w.Step,
			Option: find[adj.Option](d, w.Option), Reason: find[adj.Reason](d, w.Reason), By: d.index(w.By),
		})
	}
	for _, i := range n.Supports {
		r.Supports = append(r.Supports, d.index(i))
	}
	for _, sea := range n.Route {
		at, err := d.pos.Board.ParsePlace(sea)
		d.note(err)
		r.Route = append(r.Route, at.Province)
	}
	return r
}

func (d *decoder) order(power adj.Power, text string) adj.Order {
	o, err := ParseOrder(d.pos.Board, power, text)
	d.note(err)
	return o
}

func (d *decoder) trueOrder(power adj.Power, text string) adj.Order {
	o := d.order(power, text)
	if o.Unit.Province != adj.NoProvince {
		o.Unit.Power = power
	}
	if target, ok := d.pos.UnitAt(o.Target.Province); ok {
		o.Target.Power = target.Power
	}
	return o
}

func (d *decoder) index(place int) int {
	if place < 0 || place > d.count {
		d.note(fmt.Errorf("there is no ruling %d", place))
	}
	return place - 1
}

func find[E enum](d *decoder, name string) E {
	for i := 0; name != "" && i < 256; i++ {
		if E(i).String() == name {
			return E(i)
		}
	}
	if name != "" {
		d.note(fmt.Errorf("unknown name %q", name))
	}
	return 0
}
