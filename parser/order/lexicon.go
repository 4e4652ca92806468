package order

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"pbem.example/judge/adjudicator"
)

// word is what a word or phrase can mean. Words form a tree: "north" leads on to
// "north sea" and "north coast".
type word struct {
	spelling string
	roles    role
	traits   trait
	next     map[string]*word

	places []adjudicator.Province
	source source               // of the surest of places
	owner  adjudicator.Province // the province whose abbreviation this is
	power  adjudicator.Power
	coast  adjudicator.Coast
	count  int
}

// source says where a province's name comes from. A surer one displaces the rest.
type source uint8

const (
	beginning source = iota + 1 // "Liv", "Gulf"
	ourAlias
	boardAlias
	boardName
)

// lexicon holds every word that means something on one board.
type lexicon struct {
	board     *adjudicator.Board
	root      word
	unknown   word // stands for every other word, and for marks
	spellings []spelling

	// Notation is made of words of up to three letters, and a table finds them
	// without hashing. It holds indexes into shortWords.
	shortIndex [1 << 15]uint16
	shortWords []*word
}

func newLexicon(b *adjudicator.Board) *lexicon {
	x := &lexicon{board: b}
	for r, list := range wordsByRole() {
		for phrase := range strings.SplitSeq(list, ",") {
			w := x.add(strings.Fields(phrase))
			if w.roles |= r; r == reason && strings.HasPrefix(w.spelling, "to ") {
				w.traits |= purpose
			}
		}
	}
	for t, list := range wordsByTrait() {
		for phrase := range strings.SplitSeq(list, ",") {
			x.add(strings.Fields(phrase)).traits |= t
		}
	}
	for n, name := range numberWords() {
		for _, w := range []*word{x.add([]string{name}), x.add([]string{strconv.Itoa(n)})} {
			w.roles, w.count = w.roles|number, n
		}
	}
	x.addCoasts()
	x.addPowers()
	x.addProvinces()
	x.listSpellings()
	x.shortWords = []*word{nil}
	for text, w := range x.root.next {
		if code, ok := shortCode([]byte(text)); ok {
			x.shortIndex[code] = uint16(len(x.shortWords))
			x.shortWords = append(x.shortWords, w)
		}
	}
	return x
}

// find looks up a folded word, and gives nil for an unknown one.
func (x *lexicon) find(key []byte) *word {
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
func (x *lexicon) add(phrase []string) *word {
	w := &x.root
	for i, part := range phrase {
		if w.next[part] == nil {
			if w.next == nil {
				w.next = map[string]*word{}
			}
			w.next[part] = &word{spelling: strings.Join(phrase[:i+1], " ")}
		}
		w = w.next[part]
	}
	return w
}

func (x *lexicon) addCoasts() {
	for i, names := range bearings() {
		mark := func(r role, phrase ...string) {
			w := x.add(phrase)
			w.roles, w.coast = w.roles|r, adjudicator.NorthCoast+adjudicator.Coast(i)
		}
		mark(coastWord, names[0]+"c")
		for _, name := range names {
			mark(bearing, name)
			mark(coastWord, name+"coast")
			mark(coastWord, name, "coast")
			mark(coastWord, name, "shore")
		}
		mark(coastWord, names[0]+"th", "coast")
	}
}

func (x *lexicon) addPowers() {
	mark := func(name string, r role, p adjudicator.Power) {
		if w := x.add(wordsOf(name)); w != &x.root && (w.power == adjudicator.NoPower || w.power == p) {
			w.roles, w.power = w.roles|r, p
		}
	}
	byName, byStart := map[string]adjudicator.Power{}, map[string][]adjudicator.Power{}
	for _, p := range x.board.Powers() {
		name := x.board.PowerName(p)
		mark(name, powerName, p)
		mark(x.board.Adjective(p), nation, p)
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
			mark(start, powerName, powers[0])
		}
	}
	eachRow(powerAliases, byName, func(p adjudicator.Power, row string) {
		names, adjectives, _ := strings.Cut(row, ";")
		for name := range strings.SplitSeq(names, ",") {
			mark(name, powerName, p)
		}
		for name := range strings.SplitSeq(adjectives, ",") {
			mark(name, nation, p)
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

func (x *lexicon) addProvinces() {
	b := x.board
	byName := map[string]adjudicator.Province{}
	for _, p := range b.Provinces() {
		name := wordsOf(b.ProvinceName(p))
		byName[strings.Join(name, " ")] = p
		x.addName(name, p, boardName)
		x.addName(wordsOf(b.Abbr(p)), p, boardName)
		x.add(wordsOf(b.Abbr(p))).owner = p
		for _, alias := range b.Aliases(p) {
			x.addName(wordsOf(alias), p, boardAlias)
		}
	}
	eachRow(provinceAliases, byName, func(p adjudicator.Province, row string) {
		for alias := range strings.SplitSeq(row, ",") {
			x.addName(wordsOf(alias), p, ourAlias)
		}
	})
	for _, p := range b.Provinces() {
		x.addBeginnings(nil, wordsOf(b.ProvinceName(p)), p)
	}
}

func (x *lexicon) addName(name []string, p adjudicator.Province, s source) {
	if len(name) == 0 {
		return
	}
	x.add(name).name(p, s)
	if len(name) > 1 {
		x.add([]string{strings.Join(name, "")}).name(p, s)
	} else if x.board.Terrain(p) == adjudicator.Sea {
		x.add([]string{name[0], "sea"}).name(p, min(s, ourAlias))
	}
}

func (w *word) name(p adjudicator.Province, s source) {
	if s > w.source {
		w.places, w.source = nil, s
	}
	if s == w.source {
		w.include(p)
	}
}

func (w *word) include(p adjudicator.Province) {
	w.roles |= province
	if i, found := slices.BinarySearch(w.places, p); !found {
		w.places = slices.Insert(w.places, i, p)
	}
}

// maxShortened bounds the words of a name that may be cut short, since the
// combinations multiply.
const maxShortened = 3

// addBeginnings adds each way to cut a name short: "Liv", "Gulf", "N Atl", "Tyrr Sea".
func (x *lexicon) addBeginnings(head, rest []string, p adjudicator.Province) {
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

func (x *lexicon) addBeginning(w *word, p adjudicator.Province) {
	switch {
	case w.owner != adjudicator.NoProvince:
		// An abbreviation must read back as itself, so it is shared only where no
		// unit could confuse the two: Tyrolia and the Tyrrhenian Sea.
		one, other := x.board.Terrain(w.owner), x.board.Terrain(p)
		if one != other && one != adjudicator.Coastal && other != adjudicator.Coastal {
			w.include(p)
		}
	case w.source == boardName:
	case w.source > beginning:
		w.include(p)
	case w.roles&^(province|bearing|nation|powerName) == 0:
		w.name(p, beginning)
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
