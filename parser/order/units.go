package order

import (
	"slices"
	"strings"

	"pbem.example/judge/adjudicator"
)

// grammar fits tokens to the shapes of orders. Its methods consume what they
// match; those that report false leave the cursor where it was.
type grammar struct {
	scene
	text    string
	tokens  []token
	at      int // the cursor
	limit   int // tokens from here on are out of sight
	begins  int // where the last clause began, after any lead-in
	stuck   int // the farthest token at which a province was wanted and not found
	drafts  []draft
	peeking bool // this is a copy that looks for the next order, and looks no further
}

// mention is a unit or a place as it was written.
type mention struct {
	name  *token // nil if no province was named, as in "my fleet"
	label *token // the word for its type, if any
	coast adjudicator.Coast
	power adjudicator.Power
}

func (m *mention) unitType() adjudicator.UnitType {
	switch {
	case m.label == nil:
	case m.label.is(armyWord):
		return adjudicator.Army
	case m.label.is(fleetWord):
		return adjudicator.Fleet
	}
	return adjudicator.NoType
}

// longestList bounds every list and run of filler words, which keeps reading linear.
const longestList = 40

// sees reports whether the token n places ahead can play one of the roles.
func (g *grammar) sees(n int, r role) bool {
	i := g.at + n
	return i < g.limit && g.tokens[i].roles&r != 0
}

func (g *grammar) take(r role) bool {
	if g.sees(0, r) {
		g.at++
		return true
	}
	return false
}

// back puts the cursor back and reports false.
func (g *grammar) back(at int) bool {
	g.at = at
	return false
}

// skip passes over filler words, short of any that could also play a role in keep.
func (g *grammar) skip(r, keep role) {
	for n := 0; n < longestList && g.sees(0, r) && !g.sees(0, keep); n++ {
		g.at++
	}
}

// has reports whether the token n places ahead has one of the traits.
func (g *grammar) has(n int, t trait) bool { return g.at+n < g.limit && g.tokens[g.at+n].has(t) }

// letter reports whether the token n places ahead is a single letter in one of the roles.
func (g *grammar) letter(n int, r role) bool { return g.at+n < g.limit && g.tokens[g.at+n].letter(r) }

func (g *grammar) spelt(n int, spelling string) bool {
	return g.at+n < g.limit && g.tokens[g.at+n].spelling == spelling
}

// ended reports whether a clause may end at the cursor.
func (g *grammar) ended() bool {
	return g.at >= g.limit || g.sees(0, separator|and|opening|closing|polite|slash|reason)
}

// place matches "Spain", "the Channel", "Spa/nc" and "the north coast of Spain".
func (g *grammar) place(m *mention) bool {
	start := g.at
	if g.has(0, definite) && (g.sees(1, province) || !g.sees(0, province)) {
		g.at++
	}
	if g.sees(0, coastWord) || g.sees(0, bearing) && !g.sees(0, supports) && g.splitAt(g.at+1) {
		m.coast = g.tokens[g.at].coast
		g.at++
		g.take(of | in)
	}
	if !g.sees(0, province) {
		g.stuck, m.coast = max(g.stuck, g.at), adjudicator.NoCoast
		return g.back(start)
	}
	m.name = &g.tokens[g.at]
	g.at++
	if g.sees(0, possessive) && (g.at+1 == g.limit || g.sees(1, separator|opening|slash)) { // "St Pete's"
		g.at++
	}
	g.gloss(m)
	if m.coast == adjudicator.NoCoast {
		g.coast(m)
	}
	return true
}

// splitAt reports whether the token at i names a province with split coasts.
func (g *grammar) splitAt(i int) bool {
	return i < g.limit && slices.ContainsFunc(g.tokens[i].places, func(p adjudicator.Province) bool { return len(g.board.Coasts(p)) > 0 })
}

// gloss matches a name spelt out after its abbreviation: "Liv (Livonia)".
func (g *grammar) gloss(m *mention) {
	if !g.sees(0, opening) || !g.sees(1, province) || !g.sees(2, closing) {
		return
	}
	if full := &g.tokens[g.at+1]; len(full.places) == 1 && slices.Contains(m.name.places, full.places[0]) {
		m.name = full
		g.at += 3
	}
}

// coast matches what follows a name in "Spa/nc", "Spa (north)", "Spa-sc",
// "Spain's south coast" and "Spain, on the north coast".
func (g *grammar) coast(m *mention) {
	if !g.sees(0, coastWord|bearing|slash|opening|dash|possessive|comma|stop|in|via) {
		return
	}
	start := g.at
	split, marked := g.splitAt(start-1), g.sees(0, slash|opening)
	bracket := g.take(opening)
	if !g.take(slash|dash|possessive|comma) && g.sees(1, coastWord) {
		g.take(stop)
	}
	if g.take(in | via) {
		g.take(article)
	}
	if !g.sees(0, coastWord|bearing) {
		g.at = start
		return
	}
	t := &g.tokens[g.at]
	g.at++
	// A bare "S" supports, and a bare "North" may be a sea.
	sure := t.is(coastWord) || split && (marked || g.at == start+1 && (!t.short() || !t.is(supports) && g.ended()))
	// In "F Mao - north coast of Spain" the coast is the next name's.
	ahead := g.at > start+1 && !marked && (g.sees(0, of) && g.sees(1, province) || g.splitAt(g.at) && !split)
	if !sure || ahead || bracket && !g.take(closing) {
		g.at = start
		return
	}
	m.coast = t.coast
}

// unit matches "A Par", "A(Par)", "Paris", "the French army in Paris" and "my
// London fleet". With a type it also matches a unit whose province is left out.
func (g *grammar) unit(m *mention) bool {
	start := g.at
	*m = mention{}
	for n := 0; n < 4 && g.sees(0, article) && g.isArticle(); n++ {
		g.at++
	}
	g.nationality(m)
	if g.sees(0, typeWord) && (!g.sees(0, province) || g.sees(1, province|in|opening)) {
		m.label = &g.tokens[g.at]
		g.at++
	}
	if g.whereabouts(m) {
		g.labelAfter(m, g.tokens[start].is(article) && !g.tokens[start].is(typeWord))
		return true
	}
	return m.label != nil && !m.label.short() || g.back(start)
}

// isArticle tells the "a" of "a fleet" from that of "a par", and the "one" of
// "one army" from that of "one in Paris".
func (g *grammar) isArticle() bool {
	if g.sees(0, typeWord) {
		return g.sees(1, typeWord|article|nation) && !g.sees(1, province)
	}
	return !g.sees(0, province) || g.sees(1, typeWord|province)
}

// nationality matches "French", "(French)", "France's" and "Fra" before a unit.
func (g *grammar) nationality(m *mention) {
	if !g.sees(0, nation|powerName|opening) {
		return
	}
	start := g.at
	bracket := g.take(opening)
	if bracket && g.sees(1, closing) && g.sees(2, typeWord) && g.tokens[g.at].end == g.tokens[g.at].start+1 {
		if p, ok := g.board.FindPower(g.written(&g.tokens[g.at])); ok { // "(G) A Mun"
			m.power, g.at = p, g.at+2
			return
		}
	}
	if !g.take(nation | powerName) {
		g.at = start
		return
	}
	t := &g.tokens[g.at-1]
	g.take(possessive)
	if bracket && !g.take(closing) || t.is(province) && !bracket && !g.namesPower(t) {
		g.at = start
		return
	}
	m.power = t.power
}

// namesPower settles a word such as "Eng", which is also a province.
func (g *grammar) namesPower(t *token) bool {
	if t.source == beginning {
		return g.sees(0, typeWord|province|in)
	}
	return g.sees(0, typeWord) && g.sees(1, province|in|opening) && (t.is(nation) || !g.occupied(t))
}

// whereabouts matches where a unit stands: "Par", "(Par)", "in Paris", "from Paris".
func (g *grammar) whereabouts(m *mention) bool {
	start := g.at
	if m.label != nil && g.take(opening) {
		if g.place(m) && g.take(closing) {
			g.coast(m)
			return true
		}
		m.name = nil
		return g.back(start)
	}
	if m.label != nil && (g.sees(0, colon) || m.label.short() && g.sees(0, slash|dash) && g.tokens[g.at].start == m.label.end) {
		g.at++
	}
	if m.label != nil && !m.label.short() {
		g.skip(that|auxiliary|possessive, province|in) // "the army that's in Paris"
	}
	if !g.sees(0, province) || g.sees(1, province) {
		g.take(in | from)
	}
	if m.label != nil && g.has(0, pair) && g.sees(1, province) {
		g.at++
	}
	if m.label != nil && g.has(0, belonging) {
		g.at++
	}
	return g.place(m) || g.back(start)
}

// labelAfter matches the type in "the London fleet", "Paris's army" and "Paris (A)".
func (g *grammar) labelAfter(m *mention, afterArticle bool) {
	if m.label != nil && !m.label.is(article) || !g.sees(0, typeWord|opening|possessive) {
		return
	}
	start := g.at
	g.take(possessive)
	bracket := g.take(opening)
	if !g.take(typeWord) {
		g.at = start
		return
	}
	label := &g.tokens[g.at-1]
	opensUnit := (g.sees(0, province) || g.sees(0, in) && !afterArticle) && !g.sees(0, verb) || g.sees(0, opening) && g.sees(1, province)
	stray := label.is(article) && g.sees(0, typeWord) || m.label != nil && label.short()
	if bracket && !g.take(closing) || !bracket && (opensUnit || stray) {
		g.at = start
		return
	}
	m.label = label
}

// named matches a unit whose province is given.
func (g *grammar) named(m *mention) bool {
	start := g.at
	return g.unit(m) && (m.name != nil || g.back(start))
}

// another matches the next unit of a list that closes its clause: the "and
// Brest" of "Hold Paris and Brest", but not of "Hold Paris and Brest to Picardy".
// It is given the unit before, whose type carries over from "armies in".
func (g *grammar) another(m *mention) bool {
	start, before := g.at, *m
	if g.take(comma | slash) {
		g.take(and)
	} else if !g.take(and) && !g.sees(0, typeWord) {
		return false
	}
	if !g.named(m) || !g.ended() || g.addressed() {
		*m = before
		return g.back(start)
	}
	if before.label != nil && m.unitType() == adjudicator.NoType && (before.label.is(plural) || m.label != nil && m.label.is(plural)) {
		m.label = before.label
	}
	return true
}

// addressed reports whether the unit before the cursor has a verb of its own, as
// in "Brest, move to Picardy".
func (g *grammar) addressed() bool {
	return g.sees(0, comma) && g.sees(1, verb&^waives) && !g.sees(2, article|typeWord|province|number|every)
}

func (g *grammar) span(start, end int) string {
	if start >= end {
		return ""
	}
	return unwrap(g.text[g.tokens[start].start:g.tokens[end-1].end])
}

// written gives the unit with the first province that its name could mean.
func (m *mention) written() adjudicator.Unit {
	u := adjudicator.Unit{Power: m.power, Type: m.unitType(), Place: adjudicator.Place{Coast: m.coast}}
	if m.name != nil {
		u.Province = m.name.places[0]
	}
	return u
}

func (g *grammar) written(t *token) string { return unwrap(g.text[t.start:t.end]) }

func (m *mention) vague() bool { return m.name != nil && len(m.name.places) > 1 }

// unwrap puts a wrapped text on one line.
func unwrap(s string) string {
	if strings.IndexByte(s, '\n') < 0 && strings.IndexByte(s, '\r') < 0 {
		return s
	}
	return strings.Join(strings.Fields(s), " ")
}

// doubtful reports whether a name is so short or so far off that it counts only
// where it fits the position.
func (m *mention) doubtful() bool {
	if m.name == nil {
		return false
	}
	length := m.name.end - m.name.start
	return m.name.edits > 1 || m.name.edits == 1 && length <= 4 || length <= 2 && m.name.source < boardAlias
}

// strays reports whether the name is the abbreviation of a province other than p.
func (m *mention) strays(p adjudicator.Province) bool {
	return m.name != nil && m.name.owner != adjudicator.NoProvince && m.name.owner != p
}

func (m *mention) meanings(settled adjudicator.Province) []adjudicator.Province {
	if m.name == nil {
		return []adjudicator.Province{settled}
	}
	return m.name.places
}

// loneUnit matches a text that is one unit. Its power may be a letter: "G A Mun".
func (g *grammar) loneUnit() (m mention, ok bool) {
	whole := func() bool {
		ok := g.named(&m)
		g.skip(stop|query, 0)
		return ok && g.at == g.limit
	}
	if whole() {
		return m, true
	}
	if g.limit < 2 {
		return m, false
	}
	power := g.tokens[0].power
	if power == adjudicator.NoPower {
		power, _ = g.board.FindPower(g.written(&g.tokens[0]))
	}
	g.at = 1
	g.take(colon | possessive)
	ok = power != adjudicator.NoPower && whole()
	m.power = power
	return m, ok
}
