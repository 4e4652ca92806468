package guide

import (
	"slices"
	"strings"
	"unicode"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/parser/order"
)

// mostWords of a text are looked at.
const mostWords = 40

// mentions are the parts of a board that a text names, in the order written.
type mentions struct {
	words     []string // in small letters, without apostrophes
	provinces []adj.Province
	places    []adj.Province // for each word, the province that it names or helps to name
	coast     adj.Coast
	powers    []adj.Power
	// kind is the type of unit that is named, if only one is.
	kind adj.UnitType
}

func (m *mentions) says(anyOf string) bool {
	return slices.ContainsFunc(strings.Fields(anyOf), func(word string) bool { return slices.Contains(m.words, word) })
}

func isAny(word, anyOf string) bool { return slices.Contains(strings.Fields(anyOf), word) }

// isRoute reports whether a word names where a move starts or ends.
func (m *mentions) isRoute(i int) bool {
	start := slices.Index(m.places, m.places[i])
	return m.places[i] != adj.NoProvince && start > 0 && isAny(m.words[start-1], "from to into")
}

func kindOf(word string) adj.UnitType {
	switch {
	case isAny(word, "army armies troops soldiers"):
		return adj.Army
	case isAny(word, "fleet fleets boat boats ship ships navy"):
		return adj.Fleet
	}
	return adj.NoType
}

func wordsOf(text string) []string {
	text = strings.NewReplacer("'", "", "’", "").Replace(strings.ToLower(text))
	return strings.FieldsFunc(text, func(c rune) bool { return !unicode.IsLetter(c) })
}

func (g Guide) mentions(text string) (m mentions) {
	reader, now := g.Reader, g.Now
	m.words = wordsOf(text)
	m.words = m.words[:min(len(m.words), mostWords)]
	m.places = make([]adj.Province, len(m.words))
	for i := 0; i < len(m.words); i++ {
		p, taken := m.provinceAt(reader, now, i)
		if power := powerNamed(now.Board, m.words[i]); power != adj.NoPower && taken < 2 {
			m.powers = append(m.powers, power)
			continue
		}
		if taken > 0 && !slices.Contains(m.provinces, p) {
			m.provinces = append(m.provinces, p)
		}
		copy(m.places[i:], slices.Repeat([]adj.Province{p}, taken))
		i += max(taken-1, 0)
	}
	for coast := adj.NorthCoast; coast <= adj.WestCoast; coast++ {
		side, _, _ := strings.Cut(coast.Name(), " ")
		i := slices.IndexFunc(m.words, func(word string) bool { return word == side || word == side+"ern" || word == side[:1]+"c" })
		if i >= 0 && (m.places[i] == adj.NoProvince || len(now.Board.Coasts(m.places[i])) > 0) {
			m.coast = coast
		}
	}
	names := func(kind adj.UnitType) bool {
		return slices.ContainsFunc(m.words, func(word string) bool { return kindOf(word) == kind })
	}
	switch army, fleet := names(adj.Army), names(adj.Fleet); {
	case army && !fleet:
		m.kind = adj.Army
	case fleet && !army:
		m.kind = adj.Fleet
	}
	return m
}

// Places lists the provinces that a text names.
func (g Guide) Places(text string) []adj.Province { return g.mentions(text).provinces }

// provinceAt finds the longest name that starts at a word. In prose, three letters are
// an abbreviation only after "to" or "in".
func (m *mentions) provinceAt(reader *order.Reader, now *adj.Position, i int) (_ adj.Province, taken int) {
	for n := min(3, len(m.words)-i); n > 0; n-- {
		name := strings.Join(m.words[i:i+n], " ")
		if len(name) <= 3 && (i == 0 || m.words[i-1] != "to" && m.words[i-1] != "in") {
			break
		}
		if p, err := reader.Province(now, name); err == nil {
			return p, n
		}
	}
	return adj.NoProvince, 0
}

// powerNamed knows "Germany", "German" and "Germans", and "Turks" for the Turkish.
func powerNamed(b *adj.Board, word string) adj.Power {
	for _, p := range b.Powers() {
		name, adjective := strings.ToLower(b.PowerName(p)), strings.ToLower(b.Adjective(p))
		if slices.Contains([]string{name, name + "s", adjective, strings.TrimSuffix(adjective, "ish") + "s"}, word) {
			return p
		}
	}
	return adj.NoPower
}

// GivenUp lists the writer's centres and units that the first lines of a text turn away from: "instead of Brest".
func (g Guide) GivenUp(lines []string) (provinces []adj.Province) {
	const reach = 7 // words
	for _, line := range lines[:min(len(lines), mostWords)] {
		for _, sentence := range strings.FieldsFunc(line, func(c rune) bool { return strings.ContainsRune(".!?;,", c) }) {
			all := wordsOf(sentence)
			for i, word := range all[:min(len(all), mostWords)] {
				if isAny(word, "instead rather place replace replaces replacing swap not no drop cancel scrap forget from") {
					// After "in", three letters are read as an abbreviation.
					after := all[i+1 : min(i+1+reach, len(all))]
					named := slices.Concat(g.mentions(strings.Join(after, " ")).provinces, g.mentions("in "+strings.Join(after, " in ")).provinces)
					named = slices.DeleteFunc(named, func(p adj.Province) bool {
						u, _ := g.Now.UnitAt(p)
						return g.Now.Owners[p] != g.Power && u.Power != g.Power
					})
					provinces = append(provinces, named[:min(len(named), 1)]...)
				}
			}
		}
	}
	return provinces
}
