package syntax

import (
	"slices"
	"strings"

	"pbem.example/judge/adjudicator"
	"pbem.example/judge/parser/order/internal/scene"
	"pbem.example/judge/parser/order/internal/words"
)

// Parser fits tokens to the shapes of orders. Its methods consume what they
// match; those that report false leave the cursor where it was.
type Parser struct {
	Scene   scene.Scene
	Text    string
	Tokens  []words.Token
	At      int // the cursor
	Limit   int // tokens from here on are out of sight
	Begins  int // where the last clause began, after any lead-in
	Stuck   int // the farthest token at which a province was wanted and not found
	Drafts  []Draft
	peeking bool // this is a copy that looks for the next order, and looks no further
}

// Mention is a unit or a place as it was written.
type Mention struct {
	Name  *words.Token // nil if no province was named, as in "my fleet"
	Label *words.Token // the word for its type, if any
	coast adjudicator.Coast
	Power adjudicator.Power
}

func (m *Mention) UnitType() adjudicator.UnitType {
	switch {
	case m.Label == nil:
	case m.Label.Is(words.ArmyWord):
		return adjudicator.Army
	case m.Label.Is(words.FleetWord):
		return adjudicator.Fleet
	}
	return adjudicator.NoType
}

// LongestList bounds every list and run of filler words, which keeps reading linear.
const LongestList = 40

// Sees reports whether the token n places ahead can play one of the roles.
func (p *Parser) Sees(n int, r words.Role) bool {
	i := p.At + n
	return i < p.Limit && p.Tokens[i].Roles&r != 0
}

func (p *Parser) Take(r words.Role) bool {
	if p.Sees(0, r) {
		p.At++
		return true
	}
	return false
}

// Back puts the cursor back and reports false.
func (p *Parser) Back(at int) bool {
	p.At = at
	return false
}

// Skip passes over filler words, short of any that could also play a role in keep.
func (p *Parser) Skip(r, keep words.Role) {
	for n := 0; n < LongestList && p.Sees(0, r) && !p.Sees(0, keep); n++ {
		p.At++
	}
}

// has reports whether the token n places ahead has one of the traits.
func (p *Parser) has(n int, t words.Trait) bool { return p.At+n < p.Limit && p.Tokens[p.At+n].Has(t) }

// letter reports whether the token n places ahead is a single letter in one of the roles.
func (p *Parser) letter(n int, r words.Role) bool {
	return p.At+n < p.Limit && p.Tokens[p.At+n].Letter(r)
}

func (p *Parser) Spelt(n int, spelling string) bool {
	return p.At+n < p.Limit && p.Tokens[p.At+n].Word.Spelling == spelling
}

// Ended reports whether a clause may end at the cursor.
func (p *Parser) Ended() bool {
	return p.At >= p.Limit || p.Sees(0, words.Separator|words.And|words.Opening|words.Closing|words.Polite|words.Slash|words.Reason)
}

// place matches "Spain", "the Channel", "Spa/nc" and "the north coast of Spain".
func (p *Parser) place(m *Mention) bool {
	start := p.At
	if p.has(0, words.Definite) && (p.Sees(1, words.Province) || !p.Sees(0, words.Province)) {
		p.At++
	}
	if p.Sees(0, words.CoastWord) || p.Sees(0, words.Bearing) && !p.Sees(0, words.Supports) && p.splitAt(p.At+1) {
		m.coast = p.Tokens[p.At].Word.Coast
		p.At++
		p.Take(words.Of | words.In)
	}
	if !p.Sees(0, words.Province) {
		p.Stuck, m.coast = max(p.Stuck, p.At), adjudicator.NoCoast
		return p.Back(start)
	}
	m.Name = &p.Tokens[p.At]
	p.At++
	if p.Sees(0, words.Possessive) && (p.At+1 == p.Limit || p.Sees(1, words.Separator|words.Opening|words.Slash)) { // "St Pete's"
		p.At++
	}
	p.gloss(m)
	if m.coast == adjudicator.NoCoast {
		p.coast(m)
	}
	return true
}

// splitAt reports whether the token at i names a province with split coasts.
func (p *Parser) splitAt(i int) bool {
	return i < p.Limit && slices.ContainsFunc(p.Tokens[i].Word.Places, func(q adjudicator.Province) bool { return len(p.Scene.Board.Coasts(q)) > 0 })
}

// gloss matches a name spelt out after its abbreviation: "Liv (Livonia)".
func (p *Parser) gloss(m *Mention) {
	if !p.Sees(0, words.Opening) || !p.Sees(1, words.Province) || !p.Sees(2, words.Closing) {
		return
	}
	if full := &p.Tokens[p.At+1]; len(full.Word.Places) == 1 && slices.Contains(m.Name.Word.Places, full.Word.Places[0]) {
		m.Name = full
		p.At += 3
	}
}

// coast matches what follows a name in "Spa/nc", "Spa (north)", "Spa-sc",
// "Spain's south coast" and "Spain, on the north coast".
func (p *Parser) coast(m *Mention) {
	if !p.Sees(0, words.CoastWord|words.Bearing|words.Slash|words.Opening|words.Dash|words.Possessive|words.Comma|words.Stop|words.In|words.Via) {
		return
	}
	start := p.At
	split, marked := p.splitAt(start-1), p.Sees(0, words.Slash|words.Opening)
	bracket := p.Take(words.Opening)
	if !p.Take(words.Slash|words.Dash|words.Possessive|words.Comma) && p.Sees(1, words.CoastWord) {
		p.Take(words.Stop)
	}
	if p.Take(words.In | words.Via) {
		p.Take(words.Article)
	}
	if !p.Sees(0, words.CoastWord|words.Bearing) {
		p.At = start
		return
	}
	t := &p.Tokens[p.At]
	p.At++
	// A bare "S" supports, and a bare "North" may be a sea.
	sure := t.Is(words.CoastWord) || split && (marked || p.At == start+1 && (!t.Short() || !t.Is(words.Supports) && p.Ended()))
	// In "F Mao - north coast of Spain" the coast is the next name's.
	ahead := p.At > start+1 && !marked && (p.Sees(0, words.Of) && p.Sees(1, words.Province) || p.splitAt(p.At) && !split)
	if !sure || ahead || bracket && !p.Take(words.Closing) {
		p.At = start
		return
	}
	m.coast = t.Word.Coast
}

// Unit matches "A Par", "A(Par)", "Paris", "the French army in Paris" and "my
// London fleet". With a type it also matches a unit whose province is left out.
func (p *Parser) Unit(m *Mention) bool {
	start := p.At
	*m = Mention{}
	for n := 0; n < 4 && p.Sees(0, words.Article) && p.isArticle(); n++ {
		p.At++
	}
	p.nationality(m)
	if p.Sees(0, words.TypeWord) && (!p.Sees(0, words.Province) || p.Sees(1, words.Province|words.In|words.Opening)) {
		m.Label = &p.Tokens[p.At]
		p.At++
	}
	if p.location(m) {
		p.labelAfter(m, p.Tokens[start].Is(words.Article) && !p.Tokens[start].Is(words.TypeWord))
		return true
	}
	return m.Label != nil && !m.Label.Short() || p.Back(start)
}

// isArticle tells the "a" of "a fleet" from that of "a par", and the "one" of
// "one army" from that of "one in Paris".
func (p *Parser) isArticle() bool {
	if p.Sees(0, words.TypeWord) {
		return p.Sees(1, words.TypeWord|words.Article|words.Nation) && !p.Sees(1, words.Province)
	}
	return !p.Sees(0, words.Province) || p.Sees(1, words.TypeWord|words.Province)
}

// nationality matches "French", "(French)", "France's" and "Fra" before a unit.
func (p *Parser) nationality(m *Mention) {
	if !p.Sees(0, words.Nation|words.PowerName|words.Opening) {
		return
	}
	start := p.At
	bracket := p.Take(words.Opening)
	if bracket && p.Sees(1, words.Closing) && p.Sees(2, words.TypeWord) && p.Tokens[p.At].End == p.Tokens[p.At].Start+1 {
		if q, ok := p.Scene.Board.FindPower(p.Written(&p.Tokens[p.At])); ok { // "(G) A Mun"
			m.Power, p.At = q, p.At+2
			return
		}
	}
	if !p.Take(words.Nation | words.PowerName) {
		p.At = start
		return
	}
	t := &p.Tokens[p.At-1]
	p.Take(words.Possessive)
	if bracket && !p.Take(words.Closing) || t.Is(words.Province) && !bracket && !p.namesPower(t) {
		p.At = start
		return
	}
	m.Power = t.Word.Power
}

// namesPower settles a word such as "Eng", which is also a province.
func (p *Parser) namesPower(t *words.Token) bool {
	if t.Word.Source == words.Beginning {
		return p.Sees(0, words.TypeWord|words.Province|words.In)
	}
	return p.Sees(0, words.TypeWord) && p.Sees(1, words.Province|words.In|words.Opening) && (t.Is(words.Nation) || !p.Scene.Occupied(t))
}

// location matches where a unit stands: "Par", "(Par)", "in Paris", "from Paris".
func (p *Parser) location(m *Mention) bool {
	start := p.At
	if m.Label != nil && p.Take(words.Opening) {
		if p.place(m) && p.Take(words.Closing) {
			p.coast(m)
			return true
		}
		m.Name = nil
		return p.Back(start)
	}
	if m.Label != nil && (p.Sees(0, words.Colon) || m.Label.Short() && p.Sees(0, words.Slash|words.Dash) && p.Tokens[p.At].Start == m.Label.End) {
		p.At++
	}
	if m.Label != nil && !m.Label.Short() {
		p.Skip(words.That|words.Auxiliary|words.Possessive, words.Province|words.In) // "the army that's in Paris"
	}
	if !p.Sees(0, words.Province) || p.Sees(1, words.Province) {
		p.Take(words.In | words.From)
	}
	if m.Label != nil && p.has(0, words.Pair) && p.Sees(1, words.Province) {
		p.At++
	}
	if m.Label != nil && p.has(0, words.Belonging) {
		p.At++
	}
	return p.place(m) || p.Back(start)
}

// labelAfter matches the type in "the London fleet", "Paris's army" and "Paris (A)".
func (p *Parser) labelAfter(m *Mention, afterArticle bool) {
	if m.Label != nil && !m.Label.Is(words.Article) || !p.Sees(0, words.TypeWord|words.Opening|words.Possessive) {
		return
	}
	start := p.At
	p.Take(words.Possessive)
	bracket := p.Take(words.Opening)
	if !p.Take(words.TypeWord) {
		p.At = start
		return
	}
	label := &p.Tokens[p.At-1]
	opensUnit := (p.Sees(0, words.Province) || p.Sees(0, words.In) && !afterArticle) && !p.Sees(0, words.Verb) || p.Sees(0, words.Opening) && p.Sees(1, words.Province)
	stray := label.Is(words.Article) && p.Sees(0, words.TypeWord) || m.Label != nil && label.Short()
	if bracket && !p.Take(words.Closing) || !bracket && (opensUnit || stray) {
		p.At = start
		return
	}
	m.Label = label
}

// Named matches a unit whose province is given.
func (p *Parser) Named(m *Mention) bool {
	start := p.At
	return p.Unit(m) && (m.Name != nil || p.Back(start))
}

// another matches the next unit of a list that closes its clause: the "and
// Brest" of "Hold Paris and Brest", but not of "Hold Paris and Brest to Picardy".
// It is given the unit before, whose type carries over from "armies in".
func (p *Parser) another(m *Mention) bool {
	start, before := p.At, *m
	if p.Take(words.Comma | words.Slash) {
		p.Take(words.And)
	} else if !p.Take(words.And) && !p.Sees(0, words.TypeWord) {
		return false
	}
	if !p.Named(m) || !p.Ended() || p.addressed() {
		*m = before
		return p.Back(start)
	}
	if before.Label != nil && m.UnitType() == adjudicator.NoType && (before.Label.Is(words.Plural) || m.Label != nil && m.Label.Is(words.Plural)) {
		m.Label = before.Label
	}
	return true
}

// addressed reports whether the unit before the cursor has a verb of its own, as
// in "Brest, move to Picardy".
func (p *Parser) addressed() bool {
	return p.Sees(0, words.Comma) && p.Sees(1, words.Verb&^words.Waives) && !p.Sees(2, words.Article|words.TypeWord|words.Province|words.Number|words.Every)
}

func (p *Parser) Span(start, end int) string {
	if start >= end {
		return ""
	}
	return Unwrap(p.Text[p.Tokens[start].Start:p.Tokens[end-1].End])
}

// Written gives the unit with the first province that its name could mean.
func (m *Mention) Written() adjudicator.Unit {
	u := adjudicator.Unit{Power: m.Power, Type: m.UnitType(), Place: adjudicator.Place{Coast: m.coast}}
	if m.Name != nil {
		u.Province = m.Name.Word.Places[0]
	}
	return u
}

func (p *Parser) Written(t *words.Token) string { return Unwrap(p.Text[t.Start:t.End]) }

func (m *Mention) Vague() bool { return m.Name != nil && len(m.Name.Word.Places) > 1 }

// Unwrap puts a wrapped text on one line.
func Unwrap(s string) string {
	if strings.IndexByte(s, '\n') < 0 && strings.IndexByte(s, '\r') < 0 {
		return s
	}
	return strings.Join(strings.Fields(s), " ")
}

// Doubtful reports whether a name is so short or so far off that it counts only
// where it fits the position.
func (m *Mention) Doubtful() bool {
	if m.Name == nil {
		return false
	}
	length := m.Name.End - m.Name.Start
	return m.Name.Edits > 1 || m.Name.Edits == 1 && length <= 4 || length <= 2 && m.Name.Word.Source < words.BoardAlias
}

// Strays reports whether the name is the abbreviation of a province other than p.
func (m *Mention) Strays(q adjudicator.Province) bool {
	return m.Name != nil && m.Name.Word.Owner != adjudicator.NoProvince && m.Name.Word.Owner != q
}

func (m *Mention) Meanings(settled adjudicator.Province) []adjudicator.Province {
	if m.Name == nil {
		return []adjudicator.Province{settled}
	}
	return m.Name.Word.Places
}

// LoneUnit matches a text that is one unit. Its power may be a letter: "G A Mun".
func (p *Parser) LoneUnit() (m Mention, ok bool) {
	whole := func() bool {
		ok := p.Named(&m)
		p.Skip(words.Stop|words.Query, 0)
		return ok && p.At == p.Limit
	}
	if whole() {
		return m, true
	}
	if p.Limit < 2 {
		return m, false
	}
	power := p.Tokens[0].Word.Power
	if power == adjudicator.NoPower {
		power, _ = p.Scene.Board.FindPower(p.Written(&p.Tokens[0]))
	}
	p.At = 1
	p.Take(words.Colon | words.Possessive)
	ok = power != adjudicator.NoPower && whole()
	m.Power = power
	return m, ok
}
