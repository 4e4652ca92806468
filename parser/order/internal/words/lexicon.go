// Package words turns text into tokens. It holds the vocabulary of orders, the
// names of one board, and the mending of typos. No other package compares spellings.
package words

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"pbem.example/judge/adjudicator"
)

// Word is what a word or phrase can mean. Words form a tree: "north" leads on to
// "north sea" and "north coast".
type Word struct {
	Spelling string
	roles    Role
	traits   Trait
	cues     Cue
	next     map[string]*Word

	Places []adjudicator.Province
	Source Source               // of the surest of places
	Owner  adjudicator.Province // the province whose abbreviation this is
	Power  adjudicator.Power
	Coast  adjudicator.Coast
	Count  int
}

// Source says where a province's name comes from. A surer one displaces the rest.
type Source uint8

// The sources, from the least sure.
const (
	Beginning Source = iota + 1 // "Liv", "Gulf"
	OurAlias
	BoardAlias
	BoardName
)

// Lexicon holds every word that means something on one board.
type Lexicon struct {
	board     *adjudicator.Board
	root      Word
	unknown   Word // stands for every other word, and for marks
	spellings []spelling
	english   []string // sorted: real words that are a slip away from a keyword

	// Notation is made of words of up to three letters, and a table finds them
	// without hashing. It holds indexes into shortWords.
	shortIndex [1 << 15]uint16
	shortWords []*Word
}

// NewLexicon indexes the vocabulary and the names of a board.
func NewLexicon(b *adjudicator.Board) *Lexicon {
	x := &Lexicon{board: b, english: englishWords()}
	for r, list := range wordsByRole() {
		for phrase := range strings.SplitSeq(list, ",") {
			w := x.add(partsOf(phrase))
			if w.roles |= r; r == Reason && strings.HasPrefix(w.Spelling, "to ") {
				w.traits |= Purpose
			}
		}
	}
	for t, list := range wordsByTrait() {
		for phrase := range strings.SplitSeq(list, ",") {
			x.add(partsOf(phrase)).traits |= t
		}
	}
	for c, list := range wordsByCue() {
		for phrase := range strings.SplitSeq(list, ",") {
			w := x.add(partsOf(phrase))
			w.roles, w.cues = cmp.Or(w.roles, Plain), w.cues|c
		}
	}
	for n, name := range numberWords() {
		for _, w := range []*Word{x.add([]string{name}), x.add([]string{strconv.Itoa(n)})} {
			w.roles, w.Count = w.roles|Number, n
		}
	}
	x.addCoasts()
	x.addPowers()
	x.addProvinces()
	x.listSpellings()
	x.shortWords = []*Word{nil}
	for text, w := range x.root.next {
		if code, ok := shortCode([]byte(text)); ok {
			x.shortIndex[code] = uint16(len(x.shortWords))
			x.shortWords = append(x.shortWords, w)
		}
	}
	return x
}

// find looks up a folded word, and gives nil for an unknown one.
func (x *Lexicon) find(key []byte) *Word {
	if code, ok := shortCode(key); ok {
		return x.shortWords[x.shortIndex[code]]
	}
	return x.root.next[string(key)]
}

// shortCode packs a word of up to three letters, five bits to each.
func shortCode(key []byte) (code uint16, ok bool) {
	for _, c := range key {
		if len(key) > 3 || c < 'a' || c > 'z' {
			return 0, false
		}
		code = code<<5 | uint16(c&31)
	}
	return code, true
}

// add finds a phrase, or makes it.
func (x *Lexicon) add(phrase []string) *Word {
	w := &x.root
	for i, part := range phrase {
		if w.next[part] == nil {
			if w.next == nil {
				w.next = map[string]*Word{}
			}
			w.next[part] = &Word{Spelling: strings.Join(phrase[:i+1], " ")}
		}
		w = w.next[part]
	}
	return w
}

// partsOf splits a phrase of the vocabulary, which is folded already, as the tokenizer would.
func partsOf(phrase string) []string { return strings.Fields(strings.ReplaceAll(phrase, "'s", " 's")) }

func (x *Lexicon) addCoasts() {
	for i, names := range bearings() {
		mark := func(r Role, phrase ...string) {
			w := x.add(phrase)
			w.roles, w.Coast = w.roles|r, adjudicator.NorthCoast+adjudicator.Coast(i)
		}
		mark(CoastWord, names[0]+"c")
		for _, name := range names {
			mark(Bearing, name)
			mark(CoastWord, name+"coast")
			mark(CoastWord, name, "coast")
			mark(CoastWord, name, "shore")
		}
		mark(CoastWord, names[0]+"th", "coast")
	}
}

func (x *Lexicon) addPowers() {
	mark := func(name string, r Role, p adjudicator.Power) {
		if w := x.add(wordsOf(name)); w != &x.root && (w.Power == adjudicator.NoPower || w.Power == p) {
			w.roles, w.Power = w.roles|r, p
		}
	}
	byName, byStart := map[string]adjudicator.Power{}, map[string][]adjudicator.Power{}
	for _, p := range x.board.Powers() {
		name := x.board.PowerName(p)
		mark(name, PowerName, p)
		mark(x.board.Adjective(p), Nation, p)
		key := strings.Join(wordsOf(name), " ")
		byName[key] = p
		for _, full := range []string{key, strings.ToLower(x.board.Adjective(p))} {
			for n := 2; n < min(len(full), 5); n++ {
				byStart[full[:n]] = append(byStart[full[:n]], p)
			}
		}
	}
	for start, powers := range byStart {
		if len(slices.Compact(powers)) == 1 && x.add(wordsOf(start)).roles == 0 {
			mark(start, PowerName, powers[0])
		}
	}
	eachRow(powerAliases, byName, func(p adjudicator.Power, row string) {
		names, adjectives, _ := strings.Cut(row, ";")
		for name := range strings.SplitSeq(names, ",") {
			mark(name, PowerName, p)
		}
		for name := range strings.SplitSeq(adjectives, ",") {
			mark(name, Nation, p)
		}
	})
}

// eachRow visits the rows of an alias table that apply on this board.
func eachRow[T any](table string, byName map[string]T, visit func(T, string)) {
	for row := range strings.Lines(table) {
		names, aliases, _ := strings.Cut(row, ":")
		for name := range strings.SplitSeq(names, ", ") {
			if v, ok := byName[name]; ok {
				visit(v, aliases)
				break
			}
		}
	}
}

func (x *Lexicon) addProvinces() {
	b := x.board
	byName := map[string]adjudicator.Province{}
	for _, p := range b.Provinces() {
		name := wordsOf(b.ProvinceName(p))
		byName[strings.Join(name, " ")] = p
		x.addName(name, p, BoardName)
		x.addName(wordsOf(b.Abbr(p)), p, BoardName)
		x.add(wordsOf(b.Abbr(p))).Owner = p
		for _, alias := range b.Aliases(p) {
			x.addName(wordsOf(alias), p, BoardAlias)
		}
	}
	eachRow(provinceAliases, byName, func(p adjudicator.Province, row string) {
		for alias := range strings.SplitSeq(row, ",") {
			x.addName(wordsOf(alias), p, OurAlias)
		}
	})
	for _, p := range b.Provinces() {
		x.addBeginnings(nil, wordsOf(b.ProvinceName(p)), p)
	}
}

func (x *Lexicon) addName(name []string, p adjudicator.Province, s Source) {
	if len(name) == 0 {
		return
	}
	x.add(name).name(p, s)
	if len(name) > 1 {
		x.add([]string{strings.Join(name, "")}).name(p, s)
	} else if x.board.Terrain(p) == adjudicator.Sea {
		x.add([]string{name[0], "sea"}).name(p, min(s, OurAlias))
	}
}

func (w *Word) name(p adjudicator.Province, s Source) {
	if s > w.Source {
		w.Places, w.Source = nil, s
	}
	if s == w.Source {
		w.include(p)
	}
}

func (w *Word) include(p adjudicator.Province) {
	w.roles |= Province
	if i, found := slices.BinarySearch(w.Places, p); !found {
		w.Places = slices.Insert(w.Places, i, p)
	}
}

// maxShortened bounds the words of a name that may be cut short, since the
// combinations multiply.
const maxShortened = 3

// addBeginnings adds each way to cut a name short: "Liv", "Gulf", "N Atl", "Tyrr Sea".
func (x *Lexicon) addBeginnings(head, rest []string, p adjudicator.Province) {
	if len(rest) == 0 || len(head) == maxShortened {
		return
	}
	part := rest[0]
	if part == "of" {
		x.addBeginnings(append(slices.Clip(head), part), rest[1:], p)
		x.addBeginnings(head, rest[1:], p)
		return
	}
	for _, short := range beginningsOf(part, len(head) == 0, len(rest) > 1) {
		phrase := append(slices.Clip(head), short)
		if len(head) > 0 || len(short) > 1 && strings.HasPrefix(part, short) {
			x.addBeginning(x.add(phrase), p)
		}
		if len(short) != 2 || short == part {
			x.addBeginnings(phrase, rest[1:], p)
		}
	}
}

// beginningsOf lists the short forms of one word of a name. "S" is never short
// for "south" or "sea", because it supports.
func beginningsOf(part string, first, followed bool) []string {
	shorts := []string{part}
	if !first && (part == "sea" || part == "ocean") {
		return shorts
	}
	const longest = 14
	for n := range part {
		if n >= 3 && n <= longest || n == 2 && first {
			shorts = append(shorts, part[:n])
		}
	}
	for _, names := range bearings() {
		if first && followed && names[0] != "s" && slices.Contains(names, part) {
			shorts = append(shorts, names[0], names[0]+"th")
		}
	}
	return shorts
}

func (x *Lexicon) addBeginning(w *Word, p adjudicator.Province) {
	switch {
	case w.Owner != adjudicator.NoProvince:
		// An abbreviation must read back as itself, so it is shared only where no
		// unit could confuse the two: Tyrolia and the Tyrrhenian Sea.
		one, other := x.board.Terrain(w.Owner), x.board.Terrain(p)
		if one != other && one != adjudicator.Coastal && other != adjudicator.Coastal {
			w.include(p)
		}
	case w.Source == BoardName:
	case w.Source > Beginning:
		w.include(p)
	case w.roles&^(Province|Bearing|Nation|PowerName) == 0:
		w.name(p, Beginning)
	}
}

// wordsOf splits a name into words as the tokenizer would.
func wordsOf(name string) []string {
	var parts []string
	between := func(r rune) bool { return !isLetter(r) && !isApostrophe(r) }
	for _, part := range strings.FieldsFunc(strings.ReplaceAll(name, "&", " and "), between) {
		stem, owned := strings.CutSuffix(string(fold(nil, part)), "'s")
		if stem = strings.Trim(stem, "'"); stem != "" {
			parts = append(parts, stem)
		}
		if owned {
			parts = append(parts, "'s")
		}
	}
	return parts
}

func isLetter(r rune) bool {
	if r < 0x80 {
		return r|0x20 >= 'a' && r|0x20 <= 'z' || r >= '0' && r <= '9'
	}
	return r != 'ʼ' && (unicode.IsLetter(r) || unicode.IsDigit(r) || r >= 0x300 && r <= 0x36F)
}
