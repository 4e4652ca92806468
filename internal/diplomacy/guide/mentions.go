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
	powers    []adj.Power
	// kind is the type of unit that is named, if only one is.
	kind adj.UnitType
}

func (m *mentions) says(anyOf string) bool {
	return slices.ContainsFunc(strings.Fields(anyOf), func(word string) bool { return slices.Contains(m.words, word) })
}

func findMentions(reader *order.Reader, now *adj.Position, text string) (m mentions) {
	text = strings.NewReplacer("'", "", "’", "").Replace(strings.ToLower(text))
	m.words = strings.FieldsFunc(text, func(c rune) bool { return !unicode.IsLetter(c) })
	m.words = m.words[:min(len(m.words), mostWords)]
	for i := 0; i < len(m.words); i++ {
		p, taken := m.provinceAt(reader, now, i)
		if power := powerNamed(now.Board, m.words[i]); power != adj.NoPower && taken < 2 {
			m.powers = append(m.powers, power)
		} else if i += max(taken-1, 0); taken > 0 && !slices.Contains(m.provinces, p) {
			m.provinces = append(m.provinces, p)
		}
	}
	switch army, fleet := m.says("army armies troops soldiers"), m.says("fleet fleets boat boats ship ships navy"); {
	case army && !fleet:
		m.kind = adj.Army
	case fleet && !army:
		m.kind = adj.Fleet
	}
	return m
}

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
