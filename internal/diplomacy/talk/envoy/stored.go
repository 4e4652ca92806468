package envoy

import (
	"encoding/json"
	"errors"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/notation"
	"pbem.example/judge/internal/diplomacy/talk/deal"
)

// These documents are part of the stored format, and hold names in place of numbers.

type storedMind struct {
	With       map[string]storedRelation `json:"with,omitempty"`
	Approached adj.Phase                 `json:"approached,omitzero"`
	Quiet      int                       `json:"quiet,omitempty"`
}

type storedRelation struct {
	Holder    int          `json:"holder,omitempty"`
	Trust     float64      `json:"trust"`
	Terms     []storedTerm `json:"terms,omitempty"`
	Offer     []storedTerm `json:"offer,omitempty"`
	Offered   adj.Phase    `json:"offered,omitzero"`
	Rebuffs   int          `json:"rebuffs,omitempty"`
	Favours   int          `json:"favours,omitempty"`
	Betrayals int          `json:"betrayals,omitempty"`
	Wrong     storedBreach `json:"wrong,omitzero"`
	Told      bool         `json:"told,omitempty"`
	Guilt     storedBreach `json:"guilt,omitzero"`
	Letters   int          `json:"letters,omitempty"`
	Refused   []storedTerm `json:"refused,omitempty"`
}

type storedBreach struct {
	Term storedTerm `json:"term"`
	At   string     `json:"at,omitempty"`
	In   adj.Phase  `json:"in,omitzero"`
}

type storedTerm struct {
	Kind     deal.Kind `json:"kind"`
	By       string    `json:"by,omitempty"`
	Against  string    `json:"against,omitempty"`
	Province string    `json:"province,omitempty"`
	Order    string    `json:"order,omitempty"`
	For      string    `json:"for,omitempty"` // whose unit the order helps
	Until    adj.Phase `json:"until,omitzero"`
}

// storedPoint is what one computer needs of another's point.
type storedPoint struct {
	Intent deal.Intent  `json:"intent"`
	Terms  []storedTerm `json:"terms,omitempty"`
}

// A codec turns names into a board's numbers and back, and gathers what it cannot.
type codec struct {
	board *adj.Board
	err   error
}

func (c *codec) power(name string) adj.Power {
	if name == "" {
		return adj.NoPower
	}
	p, err := notation.FindPower(c.board, name)
	c.err = errors.Join(c.err, err)
	return p
}

func (c *codec) province(abbr string) adj.Province {
	if abbr == "" {
		return adj.NoProvince
	}
	at, err := c.board.ParsePlace(abbr)
	c.err = errors.Join(c.err, err)
	return at.Province
}

func (c *codec) storeTerm(t deal.Term) storedTerm {
	b, bare := c.board, t.Order
	bare.Unit.Power, bare.Target.Power = adj.NoPower, adj.NoPower
	return storedTerm{t.Kind, b.PowerName(t.By), b.PowerName(t.Against), b.Abbr(t.Province), notation.FormatOrder(b, bare), b.PowerName(t.Order.Target.Power), t.Until}
}

func (c *codec) term(s storedTerm) deal.Term {
	t := deal.Term{Kind: s.Kind, By: c.power(s.By), Against: c.power(s.Against), Province: c.province(s.Province), Until: s.Until}
	if s.Kind == deal.Order {
		var err error
		t.Order, err = notation.ParseOrder(c.board, t.By, s.Order)
		t.Order.Unit.Power, t.Order.Target.Power, c.err = t.By, c.power(s.For), errors.Join(c.err, err)
	}
	return t
}

func (c *codec) storeBreach(b deal.Breach) storedBreach {
	return storedBreach{c.storeTerm(b.Term), c.board.Abbr(b.At), b.In}
}

func (c *codec) breach(s storedBreach) deal.Breach {
	return deal.Breach{Term: c.term(s.Term), At: c.province(s.At), In: s.In}
}

func each[A, B any](all []A, convert func(A) B) (converted []B) {
	for _, a := range all {
		converted = append(converted, convert(a))
	}
	return converted
}

// Marshal gives the mind as it is stored.
func (m *Mind) Marshal(b *adj.Board) (json.RawMessage, error) {
	c, stored := codec{board: b}, storedMind{map[string]storedRelation{}, m.Approached, m.Quiet}
	for p, r := range m.With {
		stored.With[b.PowerName(p)] = storedRelation{
			r.Holder, r.Trust, each(r.Terms, c.storeTerm), each(r.Offer, c.storeTerm), r.Offered, r.Rebuffs, r.Favours,
			r.Betrayals, c.storeBreach(r.Wrong), r.Told, c.storeBreach(r.Guilt), r.Letters, each(r.Refused, c.storeTerm),
		}
	}
	return json.Marshal(stored)
}

// UnmarshalMind reads a stored mind. No document is a mind that knows nothing.
func UnmarshalMind(b *adj.Board, doc json.RawMessage) (*Mind, error) {
	c, stored := codec{board: b}, storedMind{}
	if len(doc) > 0 {
		c.err = json.Unmarshal(doc, &stored)
	}
	m := &Mind{map[adj.Power]*Relation{}, stored.Approached, stored.Quiet}
	for name, r := range stored.With {
		m.With[c.power(name)] = &Relation{
			r.Holder, r.Trust, each(r.Terms, c.term), each(r.Offer, c.term), r.Offered, each(r.Refused, c.term), r.Rebuffs, r.Favours,
			r.Betrayals, c.breach(r.Wrong), r.Told, c.breach(r.Guilt), r.Letters,
		}
	}
	return m, c.err
}

// MarshalPoints gives a letter's meaning to another computer, which so does not depend
// on how an operator words it.
func MarshalPoints(b *adj.Board, points []deal.Point) (json.RawMessage, error) {
	c := codec{board: b}
	return json.Marshal(each(points, func(p deal.Point) storedPoint { return storedPoint{p.Intent, each(p.Terms(), c.storeTerm)} }))
}

// UnmarshalPoints reads [MarshalPoints].
func UnmarshalPoints(b *adj.Board, doc json.RawMessage) ([]deal.Point, error) {
	var stored []storedPoint
	c := codec{b, json.Unmarshal(doc, &stored)}
	points := each(stored, func(p storedPoint) deal.Point { return deal.About(p.Intent, each(p.Terms, c.term)) })
	return points, c.err
}
