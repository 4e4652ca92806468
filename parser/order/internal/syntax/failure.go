package syntax

import (
	"slices"

	"pbem.example/judge/adjudicator"
	"pbem.example/judge/parser/order/internal/words"
)

// Fault is why a try at an order failed.
type Fault uint8

// The faults.
const (
	Incomplete   Fault = iota // it stops short
	UnknownPlace              // a province was wanted
	UnknownWords              // words stand where none fit
	LeftOver                  // words follow a whole order
	NoUnit
	Choice // a whole order, then an alternative
)

// Failure is what can be told of a try at an order.
type Failure struct {
	Fault      Fault
	Unit       Mention // the unit that it is for, if that is known
	First      int     // its first token after any lead-in
	Start, End int     // the tokens at fault, if any are
}

// attempt tells whether tokens[start:end], which give no order, try to.
func (p *Parser) attempt(start, end int) (Kind, *Failure) {
	tokens := p.tokens[start:end]
	if !words.AnyIs(tokens, words.Province|words.TypeWord) {
		return Talk, nil
	}
	p.at, p.limit = start, end
	p.skip(words.Lead|words.Number, words.TypeWord|words.Province|words.Verb)
	first := p.at
	var unit Mention
	hasUnit := p.unit(&unit)
	commented := p.sees(0, words.Opening) && int(p.tokens[p.at].After) >= end && !p.sees(1, words.Verb|words.Dash|words.To)
	if hasUnit && (p.at == end || commented) {
		return Listing, &Failure{Unit: unit}
	}
	if (!hasUnit || !p.unitTries(&unit, first)) && !inNotation(tokens) && !p.verbTries(first) {
		return Talk, nil
	}
	f := &Failure{First: first}
	if p.at, p.stuck = first, 0; !p.clause() {
		p.noOrder(f)
	} else if p.leftOver(f); f.Fault == LeftOver && end-p.at > 3 && f.Unit.Label == nil {
		return Talk, nil
	}
	return Failed, f
}

// unitTries reports whether the unit before the cursor opens a try at an order,
// unlike those of "London office", "A London-based company" and "Paris - France".
func (p *Parser) unitTries(m *Mention, first int) bool {
	rest := p.tokens[p.at:p.limit]
	acts := p.sees(0, words.Verb|words.Dash|words.To) && rest[0].Edits == 0 || p.sees(0, words.Colon|words.Auxiliary) && p.sees(1, words.Verb|words.To)
	placed := slices.ContainsFunc(rest, words.IsPlace)
	if m.Name == nil {
		return placed && len(rest) <= 4 && (acts || p.sees(1, words.Dash|words.To|words.Verb))
	}
	labelled := m.UnitType() != adjudicator.NoType
	switch {
	case labelled && m.Label.Is(words.Article) && !m.Name.Short():
		hyphenated := p.sees(0, words.Dash) && rest[0].Start == m.Name.End && len(rest) > 2
		return acts && !hyphenated || placed && len(rest) <= 3
	case labelled:
		return acts || &p.tokens[first] == m.Label && m.Name.Edits == 0 && !p.sees(0, words.Auxiliary|words.Plain)
	case !acts || m.Name.Edits > 0 || !p.scene.Commands(m.Name):
		return false
	case m.Name.Short():
		return true
	case p.sees(0, words.Dash):
		return len(rest) == 1 || len(rest) == 2 && p.likeNeighbour(&rest[1], m) || len(rest) <= 4 && words.IsPlace(rest[1]) && !p.sees(2, words.Dash)
	}
	// "Moscow supports" is a try, and "Moscow Support Team" a signature.
	thirdPerson := rest[0].ThirdPerson() && (len(rest) == 1 || !p.sees(0, words.Holds))
	return len(rest) <= 5 && (placed || p.sees(0, words.To) || p.sees(1, words.To) || thirdPerson)
}

// likeNeighbour reports whether an unknown word begins like a neighbour of the unit.
func (p *Parser) likeNeighbour(t *words.Token, m *Mention) bool {
	b := p.scene.Board
	return slices.ContainsFunc(b.Neighbors(m.Name.Word.Places[0]), func(q adjudicator.Province) bool {
		return words.Likeness(p.text.Written(t), b.ProvinceName(q)) > 0.55
	})
}

// verbTries reports whether a verb opens a try at an order: "move Paris" and
// "build a fleet", but not "stay in Paris" or "help London charities".
func (p *Parser) verbTries(first int) bool {
	if p.at = first; !p.sees(0, words.Verb) || !words.IsVerb(p.tokens[first]) {
		return false
	}
	verb := &p.tokens[first]
	p.at++
	var m Mention
	switch {
	case p.sees(0, words.In|words.From) && !verb.Has(words.OneBuild), !p.unit(&m):
		return false
	case m.UnitType() != adjudicator.NoType:
		return m.Name != nil || verb.Is(words.Builds|words.Disbands|words.Retreats)
	}
	return m.Name != nil && words.IsPlace(*m.Name) && (p.at == p.limit || !p.tokens[p.at].Foreign()) &&
		(verb.Has(words.OneBuild) || p.scene.Occupied(m.Name))
}

// inNotation reports whether tokens hold an order in notation whose unit is
// unknown: "A Qwzx - Bur", "Gas - Bur x".
func inNotation(tokens []words.Token) bool {
	sign := func(t words.Token) bool { return t.Is(words.Dash|words.Verb) && t.Short() }
	if len(tokens) < 3 || !tokens[0].Short() {
		return false
	}
	if words.IsPlace(tokens[0]) && sign(tokens[1]) {
		return words.IsPlace(tokens[2]) || tokens[2].Is(words.TypeWord)
	}
	return len(tokens) <= 8 && tokens[0].Is(words.TypeWord) && slices.ContainsFunc(tokens[1:3], sign) && words.IsPlace(tokens[len(tokens)-1])
}

// leftOver describes an order, now in p.drafts, that has words after it.
func (p *Parser) leftOver(f *Failure) {
	f.Unit, f.Start, f.End = p.drafts[0].Unit, p.at, p.limit
	switch arrow := p.sees(0, words.Dash|words.To); {
	case p.sees(0, words.Or) || p.sees(0, words.Slash) && p.sees(1, words.Province):
		f.Fault = Choice
	case arrow && p.at+1 == p.limit:
		f.Fault, f.End = Incomplete, f.Start
	case arrow && !p.sees(1, words.Province):
		f.Fault, f.Start = UnknownPlace, p.at+1
	default:
		f.Fault = LeftOver
	}
}

// noOrder describes words in which the grammar found no order at all.
func (p *Parser) noOrder(f *Failure) {
	stuck, end, first := p.stuck, p.limit, &p.tokens[f.First]
	if p.at = f.First; !p.unit(&f.Unit) {
		p.take(words.Verb)
		if ok := p.unit(&f.Unit); !ok || first.Is(words.Supports|words.Convoys|words.Attacks|words.Builds) {
			f.Unit = Mention{}
		}
	}
	unnamed := f.Unit.Name == nil
	switch {
	case stuck >= end || p.at == end, p.sees(0, words.Convoys) && p.tokens[end-1].Is(words.Province) && end-p.at <= 4:
		f.Fault = Incomplete
	case stuck > f.First && (stuck > p.at || unnamed && first.Is(words.TypeWord)) && !p.tokens[stuck].Is(words.Verb|words.Province|words.To|words.Dash):
		f.Fault, f.Start, f.End = UnknownPlace, stuck, stuck+1
		for f.End < end && !p.tokens[f.End].Is(words.Verb|words.Dash|words.To|words.Opening) {
			f.End++
		}
	case unnamed && first.Is(words.Supports|words.Convoys|words.Attacks|words.Moves):
		f.Fault = NoUnit
	default:
		f.Fault, f.Start, f.End = UnknownWords, p.at, end
	}
}
