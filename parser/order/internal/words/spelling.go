package words

import (
	"cmp"
	_ "embed"
	"math/bits"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// fold appends a word in lower case and without accents.
func fold(dst []byte, s string) []byte {
	for i := range len(s) {
		c := s[i]
		if c >= utf8.RuneSelf {
			return foldAccents(dst, s[i:])
		}
		if c >= 'A' && c <= 'Z' {
			c += 'a' - 'A'
		}
		dst = append(dst, c)
	}
	return dst
}

func foldAccents(dst []byte, s string) []byte {
	for _, r := range norm.NFKD.String(s) {
		switch r = unicode.ToLower(r); {
		case r == 'ß':
			dst = append(dst, "ss"...)
		case r == '’':
			dst = append(dst, '\'')
		case !unicode.In(r, unicode.Mn, unicode.Cf):
			dst = utf8.AppendRune(dst, r)
		}
	}
	return dst
}

// longestTypo is the length of the longest word that is mended.
const longestTypo = 24

// spelling is a word that a typo may be taken for.
type spelling struct {
	Word    *Word
	letters uint32
	initial byte
}

// Mendable are the roles whose words are looked for behind a typo.
const Mendable = Province | PowerName | Nation | TypeWord | Verb | CoastWord

//go:embed english.txt
var englishList string

func englishWords() (list []string) {
	for line := range strings.Lines(englishList) {
		if line[0] != '#' {
			list = append(list, strings.Fields(line)...)
		}
	}
	slices.Sort(list)
	return list
}

func (x *Lexicon) listSpellings() {
	for text, w := range x.root.next {
		name := w.roles&Province != 0 && (w.Source > Beginning || x.opensName(w))
		keyword := w.roles&(TypeWord|Verb|CoastWord) != 0 && len(text) >= 4 || w.roles&(PowerName|Nation) != 0 && len(text) >= 5
		if len(text) >= 3 && len(text) <= longestTypo && (name || keyword) {
			x.spellings = append(x.spellings, spelling{w, lettersOf(text), text[0]})
		}
	}
	slices.SortFunc(x.spellings, func(a, b spelling) int { return cmp.Compare(a.Word.Spelling, b.Word.Spelling) })
}

// opensName reports whether w is the whole first word of a name, as "tyrrhenian" is.
func (x *Lexicon) opensName(w *Word) bool {
	for _, p := range w.Places {
		if wordsOf(x.board.ProvinceName(p))[0] == w.Spelling {
			return true
		}
	}
	return false
}

func lettersOf(s string) (set uint32) {
	for i := range len(s) {
		set |= 1 << (s[i] & 31)
	}
	return set
}

// nearest gives the meanings of the known words closest to an unknown one, and
// how many edits away they are; or nil.
func (x *Lexicon) nearest(typo string) (*Word, int) {
	if len(typo) < 3 || len(typo) > longestTypo {
		return nil, 0
	}
	var found []*Word
	letters, least := lettersOf(typo), allowedEdits(len(typo))
	for _, s := range x.spellings {
		most := least
		if s.initial != typo[0] {
			most = 1 // see misspells
		}
		if bits.OnesCount32(letters&^s.letters) > most || bits.OnesCount32(s.letters&^letters) > most {
			continue
		}
		n, ok := misspells(typo, s.Word.Spelling)
		if !ok || n > least || s.Word.roles&Province == 0 && !misspellsKeyword(typo, s.Word.Spelling, n) {
			continue
		}
		if n < least {
			found, least = found[:0], n
		}
		found = append(found, s.Word)
	}
	mended := blend(found)
	if _, english := slices.BinarySearch(x.english, typo); english && mended != nil && mended.roles != Province {
		return nil, 0
	}
	return mended, least
}

func allowedEdits(length int) int {
	switch {
	case length >= 9:
		return 3
	case length >= 6:
		return 2
	}
	return 1
}

// misspells reports whether typo is near enough to a word. The more edits it
// takes, the more of the word's start must be right.
func misspells(typo, right string) (edits int, ok bool) {
	allowed := allowedEdits(min(len(typo), len(right)+1))
	if max(len(typo)-len(right), len(right)-len(typo)) > allowed {
		return 0, false
	}
	switch edits = distance(typo, right); {
	case edits > allowed:
		return 0, false
	case edits == 3:
		return edits, typo[:2] == right[:2]
	case edits == 2:
		return edits, typo[0] == right[0]
	}
	return edits, true
}

// misspellsKeyword is stricter, since English is full of words that are nearly
// "move" and "hold", and a past tense is no order.
func misspellsKeyword(typo, right string, edits int) bool {
	sameStart := typo[0] == right[0] || typo[0] == right[1] && typo[1] == right[0]
	return sameStart && !strings.HasSuffix(typo, "ed") && (edits == 1 || edits == 2 && len(right) >= 8)
}

// blend makes one word with the meanings of several.
func blend(tokens []*Word) *Word {
	if len(tokens) == 0 {
		return nil
	}
	sum := &Word{Spelling: tokens[0].Spelling, Source: OurAlias, next: map[string]*Word{}}
	for _, w := range tokens {
		if w.roles&Verb != 0 && sum.roles&Verb == 0 {
			sum.Spelling, sum.traits = w.Spelling, w.traits
		}
		sum.roles |= w.roles & Mendable
		sum.Power, sum.Coast = cmp.Or(sum.Power, w.Power), cmp.Or(sum.Coast, w.Coast)
		for _, p := range w.Places {
			sum.include(p)
		}
		if len(w.next) > len(sum.next) {
			sum.next = w.next
		}
	}
	if kinds := sum.roles & Verb &^ Attacks; kinds&(kinds-1) != 0 {
		sum.roles &^= Verb
	}
	return sum
}

// nearestAfter mends a later word of a province's name or of a coast.
func nearestAfter(w *Word, typo string) *Word {
	if len(typo) < 2 || len(typo) > longestTypo {
		return nil
	}
	var best *Word
	least := 0
	for text, next := range w.next {
		if next.roles&(Province|CoastWord) == 0 || len(text) < 2 || len(text) > longestTypo {
			continue
		}
		n, ok := misspells(typo, text)
		if ok && (best == nil || n < least || n == least && next.Spelling > best.Spelling) {
			best, least = next, n
		}
	}
	return best
}

// distance counts the letters to add, drop, change or swap to make one word of
// the other (optimal string alignment). Neither is longer than longestTypo.
func distance(a, b string) int {
	var older, old, row [longestTypo + 1]uint8
	for j := range len(b) + 1 {
		row[j] = uint8(j)
	}
	for i := 1; i <= len(a); i++ {
		older, old = old, row
		row[0] = uint8(i)
		for j := 1; j <= len(b); j++ {
			change := old[j-1]
			if a[i-1] != b[j-1] {
				change++
			}
			row[j] = min(change, old[j]+1, row[j-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], older[j-2]+1)
			}
		}
	}
	return int(row[len(b)])
}

// Likeness compares a word with a name, or with as much of it: from 0 to 1.
func Likeness(word, name string) float64 {
	word = string(fold(nil, word))
	word = word[:min(len(word), longestTypo)]
	name = strings.ToLower(name)
	name = name[:min(len(name), len(word)+1, longestTypo)]
	return 1 - float64(distance(word, name))/float64(max(len(word), len(name), 1))
}
