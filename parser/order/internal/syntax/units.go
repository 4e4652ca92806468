package syntax

import (
	"slices"

	"pbem.example/judge/adjudicator"
	"pbem.example/judge/parser/order/internal/scene"
	"pbem.example/judge/parser/order/internal/words"
)

// place matches "Spain", "the Channel", "Spa/nc" and "the north coast of Spain".
func (p *Parser) place(m *Mention) bool {
	start := p.at
	if p.has(0, words.Definite) && (p.sees(1, words.Province) || !p.sees(0, words.Province)) {
		p.at++
	}
	// "EC" is the English Channel, except before a province with two coasts.
	if p.sees(0, words.CoastWord) && (!p.sees(0, words.Province) || p.has(1, words.Belonging) || p.splitAt(p.at+1) && p.hasCoast(p.at+1, p.at)) ||
		p.sees(0, words.Bearing) && !p.sees(0, words.Supports) && p.splitAt(p.at+1) {
		m.coast = p.tokens[p.at].Word.Coast
		p.at++
		p.take(words.Of | words.In)
	}
	if !p.sees(0, words.Province) {
		p.stuck, m.coast = max(p.stuck, p.at), adjudicator.NoCoast
		return p.back(start)
	}
	m.Name = &p.tokens[p.at]
	p.at++
	if p.sees(0, words.Possessive) && (p.at+1 == p.limit || p.sees(1, words.Separator|words.Opening|words.Slash)) { // "St Pete's"
		p.at++
	}
	p.gloss(m)
	if m.coast == adjudicator.NoCoast {
		p.coast(m)
	}
	return true
}

// splitAt reports whether the token at i names a province with split coasts.
func (p *Parser) splitAt(i int) bool {
	return i < p.limit && slices.ContainsFunc(p.tokens[i].Word.Places, func(q adjudicator.Province) bool { return len(p.scene.Board.Coasts(q)) > 0 })
}

// hasCoast reports whether the token at i names a province with the coast at j.
func (p *Parser) hasCoast(i, j int) bool {
	return slices.ContainsFunc(p.tokens[i].Word.Places, func(q adjudicator.Province) bool {
		return slices.Contains(p.scene.Board.Coasts(q), p.tokens[j].Word.Coast)
	})
}

// gloss matches a name spelt out after its abbreviation: "Liv (Livonia)".
func (p *Parser) gloss(m *Mention) {
	if !p.sees(0, words.Opening) || !p.sees(1, words.Province) || !p.sees(2, words.Closing) {
		return
	}
	if full := &p.tokens[p.at+1]; len(full.Word.Places) == 1 && slices.Contains(m.Name.Word.Places, full.Word.Places[0]) {
		m.Name = full
		p.at += 3
	}
}

// coast matches what follows a name in "Spa/nc", "Spa (north)", "Spa-sc",
// "Spain's south coast" and "Spain, on the north coast".
func (p *Parser) coast(m *Mention) {
	if !p.sees(0, words.CoastWord|words.Bearing|words.Slash|words.Opening|words.Dash|words.Possessive|words.Comma|words.Stop|words.In|words.Via) {
		return
	}
	start := p.at
	split, marked := p.splitAt(start-1), p.sees(0, words.Slash|words.Opening)
	bracket := p.take(words.Opening)
	if !p.take(words.Slash|words.Dash|words.Possessive|words.Comma) && p.sees(1, words.CoastWord) {
		p.take(words.Stop)
	}
	if p.take(words.In | words.Via) {
		p.take(words.Article)
	}
	if !p.sees(0, words.CoastWord|words.Bearing) {
		p.at = start
		return
	}
	t := &p.tokens[p.at]
	p.at++
	// A bare "S" supports, and a bare "North" may be a sea.
	sure := t.Is(words.CoastWord) || split && (marked || p.at == start+1 && (!t.Short() || !t.Is(words.Supports) && p.ended()))
	// In "F Mao - north coast of Spain" the coast is the next name's.
	ahead := p.at > start+1 && !marked && (p.sees(0, words.Of) && p.sees(1, words.Province) || p.splitAt(p.at) && !split)
	// "Bre - EC" is a move, and "Bul - EC" a coast.
	elsewhere := !marked && (t.Is(words.Province) && t.Is(words.CoastWord) || p.tokens[start].Is(words.Dash) && !split) && !p.hasCoast(start-1, p.at-1)
	if !sure || ahead || elsewhere || bracket && !p.take(words.Closing) {
		p.at = start
		return
	}
	m.coast = t.Word.Coast
}

// unit matches "A Par", "A(Par)", "Paris", "the French army in Paris" and "my
// London fleet". With a type it also matches a unit whose province is left out.
func (p *Parser) unit(m *Mention) bool {
	start := p.at
	*m = Mention{}
	for n := 0; n < 4 && p.sees(0, words.Article) && p.isArticle(); n++ {
		p.at++
	}
	if p.at > start && p.at+1 < p.limit && p.tokens[p.at].Foreign() && !p.says(0, ^words.Cue(0)) && p.sees(1, words.Nation) {
		p.at++ // "the glorious French fleet"
	}
	p.nationality(m)
	if p.sees(0, words.TypeWord) && (!p.sees(0, words.Province) || p.sees(1, words.Province|words.In|words.Opening)) {
		m.Label = &p.tokens[p.at]
		p.at++
	}
	if p.location(m) {
		p.labelAfter(m, p.tokens[start].Is(words.Article) && !p.tokens[start].Is(words.TypeWord))
		return true
	}
	return m.Label != nil && !m.Label.Short() || p.back(start)
}

// isArticle tells the "a" of "a fleet" from that of "a par", and the "one" of
// "one army" from that of "one in Paris".
func (p *Parser) isArticle() bool {
	if p.sees(0, words.TypeWord) {
		return p.sees(1, words.TypeWord|words.Article|words.Nation) && !p.sees(1, words.Province)
	}
	return !p.sees(0, words.Province) || p.sees(1, words.TypeWord|words.Province)
}

// nationality matches "French", "(French)", "France's" and "Fra" before a unit.
func (p *Parser) nationality(m *Mention) {
	if !p.sees(0, words.Nation|words.PowerName|words.Opening) {
		return
	}
	start := p.at
	bracket := p.take(words.Opening)
	if bracket && p.sees(1, words.Closing) && p.sees(2, words.TypeWord) && p.tokens[p.at].End == p.tokens[p.at].Start+1 {
		if q, ok := p.scene.Board.FindPower(p.text.Written(&p.tokens[p.at])); ok { // "(G) A Mun"
			m.Power, p.at = q, p.at+2
			return
		}
	}
	if !p.take(words.Nation | words.PowerName) {
		p.at = start
		return
	}
	t := &p.tokens[p.at-1]
	p.take(words.Possessive)
	if bracket && !p.take(words.Closing) || t.Is(words.Province) && !bracket && !p.namesPower(t) {
		p.at = start
		return
	}
	m.Power = t.Word.Power
}

// namesPower settles a word such as "Eng", which is also a province.
func (p *Parser) namesPower(t *words.Token) bool {
	if t.Word.Source == words.Beginning {
		return p.sees(0, words.TypeWord|words.Province|words.In)
	}
	return p.sees(0, words.TypeWord) && p.sees(1, words.Province|words.In|words.Opening) && (t.Is(words.Nation) || !p.scene.Occupied(t))
}

// location matches where a unit stands: "Par", "(Par)", "in Paris", "from Paris".
func (p *Parser) location(m *Mention) bool {
	start := p.at
	if m.Label != nil && p.take(words.Opening) {
		if p.place(m) && p.take(words.Closing) {
			p.coast(m)
			return true
		}
		m.Name = nil
		return p.back(start)
	}
	if m.Label != nil && (p.sees(0, words.Colon) || m.Label.Short() && p.sees(0, words.Slash|words.Dash) && p.tokens[p.at].Start == m.Label.End) {
		p.at++
	}
	if m.Label != nil && !m.Label.Short() {
		p.skip(words.That|words.Auxiliary|words.Possessive, words.Province|words.In) // "the army that's in Paris"
	}
	if !p.sees(0, words.Province) || p.sees(1, words.Province) {
		p.take(words.In | words.From)
	}
	if m.Label != nil && p.has(0, words.Pair) && p.sees(1, words.Province) {
		p.at++
	}
	if m.Label != nil && p.has(0, words.Belonging) {
		p.at++
	}
	return p.place(m) || p.back(start)
}

// labelAfter matches the type in "the London fleet", "Paris's army" and "Paris (A)".
func (p *Parser) labelAfter(m *Mention, afterArticle bool) {
	if m.Label != nil && !m.Label.Is(words.Article) || !p.sees(0, words.TypeWord|words.Opening|words.Possessive) {
		return
	}
	start := p.at
	p.take(words.Possessive)
	bracket := p.take(words.Opening)
	if !p.take(words.TypeWord) {
		p.at = start
		return
	}
	label := &p.tokens[p.at-1]
	opensUnit := (p.sees(0, words.Province) || p.sees(0, words.In) && !afterArticle) && !p.sees(0, words.Verb) || p.sees(0, words.Opening) && p.sees(1, words.Province)
	stray := label.Is(words.Article) && p.sees(0, words.TypeWord) || m.Label != nil && label.Short()
	if bracket && !p.take(words.Closing) || !bracket && (opensUnit || stray) {
		p.at = start
		return
	}
	m.Label = label
}

// named matches a unit whose province is given.
func (p *Parser) named(m *Mention) bool {
	start := p.at
	return p.unit(m) && (m.Name != nil || p.back(start))
}

// another matches the next unit of a list that closes its clause: the "and
// Brest" of "Hold Paris and Brest", but not of "Hold Paris and Brest to Picardy".
// It is given the unit before, whose type carries over from "armies in".
func (p *Parser) another(m *Mention) bool {
	start, before := p.at, *m
	if p.take(words.Comma | words.Slash) {
		p.take(words.And)
	} else if !p.take(words.And) && !p.sees(0, words.TypeWord) {
		return false
	}
	if !p.named(m) || !p.ended() || p.addressed() {
		*m = before
		return p.back(start)
	}
	if before.Label != nil && m.UnitType() == adjudicator.NoType && (before.Label.Has(words.Plural) || m.Label != nil && m.Label.Has(words.Plural)) {
		m.Label = before.Label
	}
	return true
}

// addressed reports whether the unit before the cursor has a verb of its own, as
// in "Brest, move to Picardy".
func (p *Parser) addressed() bool {
	return p.sees(0, words.Comma) && p.sees(1, words.Verb&^words.Waives) && !p.sees(2, words.Article|words.TypeWord|words.Province|words.Number|words.Every)
}

// LoneUnit matches a text that is one unit. Its power may be a letter: "G A Mun".
func LoneUnit(s *scene.Scene, text *words.Text) (m Mention, ok bool) {
	p := Parser{scene: s, text: text, tokens: text.Tokens, limit: len(text.Tokens)}
	whole := func() bool {
		ok := p.named(&m)
		p.skip(words.Stop|words.Query, 0)
		return ok && p.at == p.limit
	}
	if whole() {
		return m, true
	}
	if p.limit < 2 {
		return m, false
	}
	power := p.tokens[0].Word.Power
	if power == adjudicator.NoPower {
		power, _ = s.Board.FindPower(text.Written(&p.tokens[0]))
	}
	p.at = 1
	p.take(words.Colon | words.Possessive)
	ok = power != adjudicator.NoPower && whole()
	m.Power = power
	return m, ok
}
