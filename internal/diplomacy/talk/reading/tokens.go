package reading

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/talk/deal"
)

// A token is a word or phrase of a sentence.
type token struct {
	class    class
	province adj.Province
	power    adj.Power // of a name, the writer's and the reader's too
	year     int
	// guessed is set for what "there", "it" or "him" may not mean.
	guessed bool
	// stated is set for a "have" that may tell how things stand: "You have Holland".
	stated bool
	// span is how long the deal named beside this token is to last.
	span span
	// from and to are offsets in the sentence.
	from, to int
}

// A span is a time that a letter names.
type span struct {
	until adj.Phase
	later bool // it does not begin with the coming movement
}

var (
	sentenceEnd = regexp.MustCompile(`[.!?…]+(\s+|$)|\n`)
	saint       = regexp.MustCompile(`(?i)\b(st)\.`)
	bullet      = regexp.MustCompile(`^([-*•]|\d[.)])\s+`)
	wish        = regexp.MustCompile(`(?i)(\bwould|'d) ((be|feel|sleep|help|like|prefer|appreciate)( \pL+)? if|(rather|prefer) (you|we))\b`)
	modal       = regexp.MustCompile(`(?i)\b(can|could|may|will|shall|should|let|to)\b|'ll\b`)
	wordShape   = regexp.MustCompile(`[\pL\pN]+(?:'\pL+)?|->|[,;:()&→–—"-]`)
)

// wrappedAt is the shortest line that a mail program may have broken.
const wrappedAt = 55

// sentences leaves quotations out, and mends wrapped lines.
func sentences(text string) (all []string) {
	var joined strings.Builder
	wraps := false
	text = strings.NewReplacer("’", "'", "‘", "'", "“", `"`, "”", `"`).Replace(saint.ReplaceAllString(text, "$1"))
	if whole := strings.Trim(text, "\" \n."); !strings.Contains(whole, `"`) {
		text = strings.ReplaceAll(text, `"`, "") // an example that was copied with its marks
	}
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); strings.HasPrefix(line, ">") {
			line = ""
		}
		if goesOn := wraps || line != "" && line[0] >= 'a' && line[0] <= 'z'; goesOn && line != "" && !bullet.MatchString(line) {
			joined.WriteString(" ")
		} else {
			joined.WriteString("\n")
		}
		joined.WriteString(bullet.ReplaceAllString(line, ""))
		wraps = len(line) >= wrappedAt
	}
	rest := joined.String() + "\n"
	for rest != "" {
		end := sentenceEnd.FindStringIndex(rest)[1]
		if sentence := strings.TrimSpace(rest[:end]); sentence != "" {
			all = append(all, sentence)
		}
		rest = rest[end:]
	}
	return all
}

// A word is in lower case, with its offsets in the sentence.
type word struct {
	text     string
	from, to int
}

func splitWords(sentence string) (words []word) {
	wishes := wish.FindStringIndex(sentence)
	for _, at := range wordShape.FindAllStringIndex(sentence, -1) {
		text := strings.ToLower(sentence[at[0]:at[1]])
		parts := spelt()[text]
		if parts == nil {
			parts = []string{strings.TrimSuffix(text, "'s")}
		}
		for _, part := range parts {
			if verb := present()[part]; verb != nil && wishes != nil && at[0] >= wishes[1] {
				part = verb[0]
			}
			words = append(words, word{part, at[0], at[1]})
		}
	}
	return words
}

// phrase joins some words, less the hyphens inside it: "non-aggression", "Mid-Atlantic".
func phrase(words []word) string {
	var parts []string
	for i, w := range words {
		if w.text != "-" || i == 0 || i == len(words)-1 {
			parts = append(parts, w.text)
		}
	}
	return strings.Join(parts, " ")
}

func isDash(text string) bool { return slices.Contains([]string{"-", "->", "→", "–", "—"}, text) }

// next reads the longest name or phrase that some words begin with, and counts its words.
func (l *letter) next(sentence string, words []word) (token, int) {
	for n := min(len(words), longestPhrase); n > 0; n-- {
		text, t := phrase(words[:n]), token{from: words[0].from, to: words[n-1].to}
		var known bool
		// "War" is Warsaw only with a capital, and not where any word would have one.
		if t.class, known = vocabulary()[text]; t.class == tag {
			t.class, known = filler, n == len(words) || !wordy(words[n].text)
		}
		if t.class == "is" && strings.EqualFold(sentence[:t.to], text) {
			t.class = ask // "Is Burgundy empty?"
		}
		if known && (text != "war" || sentence[t.from] == 'w' || t.from == 0 && !isNotation(words)) {
			return t, n
		}
		t.power, t.province = l.powerNamed(text), l.provinceNamed(sentence, words[:n])
		// Where powers are named after provinces, as in Chaos, tidy tells which is meant.
		if _, both := l.pos.Board.FindProvince(text); t.power != adj.NoPower && !both {
			t.class, t.province = l.classOf(t.power), adj.NoProvince
			return t, n
		} else if t.province != adj.NoProvince {
			t.class = place
			return t, n
		}
	}
	t := token{class: unknown, from: words[0].from, to: words[0].to}
	switch text := words[0].text; {
	case text == "&":
		t.class = and
	case text == `"`:
		t.class = past
	case isDash(text):
		t.class = "dash"
	case !wordy(text):
		t.class = comma
	case len(text) == 4:
		t.year, _ = strconv.Atoi(text)
	}
	return t, 1
}

func (l *letter) classOf(p adj.Power) class {
	return cmp.Or(map[adj.Power]class{l.from: me, l.to: you}[p], power)
}

func isNotation(words []word) bool {
	return len(words) > 1 && (isDash(words[1].text) || len(words[1].text) == 1)
}

func (l *letter) powerNamed(text string) adj.Power {
	if p, ok := l.pos.Board.FindPower(text); ok && len(text) > 1 {
		return p
	}
	return l.Titles[text]
}

// provinceNamed leaves the spelling of names to the order reader. That would also take
// "my fleet in Brest" as a name, so no word of the vocabulary may stand in one.
func (l *letter) provinceNamed(sentence string, words []word) adj.Province {
	const longestName = 4
	if len(words) > longestName {
		return adj.NoProvince
	}
	for i, w := range words {
		_, known := vocabulary()[w.text]
		inside := i > 0 && i < len(words)-1 && (w.text == "of" || w.text == "-")
		if !inside && (known && w.text != "war" || !wordy(w.text)) {
			return adj.NoProvince
		}
	}
	p, err := l.Orders.Province(nil, phrase(words))
	if err != nil || len(words) == 1 && !l.passesFor(p, sentence, words[0]) {
		return adj.NoProvince
	}
	// "French Brest" is a power and a province, and "English Channel" is one name.
	if len(words) > 1 && l.powerNamed(words[0].text) != adj.NoPower && !strings.HasPrefix(strings.ToLower(l.pos.Board.ProvinceName(p)), words[0].text) {
		return adj.NoProvince
	}
	return p
}

// passesFor reports whether a word that the order reader takes for a province is no
// ordinary word. That reader expects a name, and so finds the Channel in "chance".
func (l *letter) passesFor(p adj.Province, sentence string, w word) bool {
	if slices.Contains([]string{"north", "south", "east", "west"}, w.text) {
		return false
	}
	if _, exact := l.pos.Board.FindProvince(w.text); exact || w.from > 0 && !strings.HasPrefix(sentence[w.from:], w.text) {
		return true
	}
	const shortest, shortestSlip = 3, 6
	return slices.ContainsFunc(wordShape.FindAllString(strings.ToLower(l.pos.Board.ProvinceName(p)), -1), func(name string) bool {
		slip := len(w.text) >= shortestSlip && strings.HasPrefix(name, w.text[:2]) && strings.HasSuffix(name, w.text[len(w.text)-1:])
		return slip || len(w.text) >= shortest && strings.HasPrefix(name, w.text)
	})
}

func wordy(text string) bool { return !isDash(text) && !strings.ContainsAny(text, `,;:()&"`) }

// tokens reads a sentence, less its fillers and times.
func (l *letter) tokens(sentence string) (all []token) {
	for words := splitWords(sentence); len(words) > 0; {
		t, n := l.next(sentence, words)
		t.stated = t.class == "have" && !modal.MatchString(sentence[:t.from])
		if words = words[n:]; t.class != filler {
			all = append(all, t)
		}
	}
	return l.tidy(l.takeTimes(all))
}

// takeTimes moves each time onto a token of its clause.
func (l *letter) takeTimes(all []token) (rest []token) {
	coming := deal.Coming(l.pos.Phase)
	var waiting span
	for i, t := range all {
		var s span
		switch {
		case t.class == thisTurn, t.class == nextTurn && coming != l.pos.Phase, t.class == spring && coming.Season == adj.Spring, t.class == fall && coming.Season == adj.Fall:
			s.until = coming
		case t.class == thisYear, t.class == yearAfter && coming.Year > l.pos.Phase.Year:
			s.until = deal.EndOf(coming.Year)
		case t.class == nextYear:
			s.until = deal.EndOf(coming.Year + 1)
		case t.class == threeYears:
			s.until = deal.EndOf(coming.Year + 2)
		case t.class == forGood:
			s.until = deal.EndOf(coming.Year + 100)
		case t.year >= coming.Year:
			before := at(rest, len(rest)-1).class
			s = span{deal.EndOf(t.year), before != until && before != to && t.year > coming.Year}
			if first := (adj.Phase{Year: t.year, Season: adj.Spring}); at(all, i-1).class == spring && first.Compare(coming) >= 0 {
				s.until = first
			}
			if before == until || before == to || before == "in" || before == "for" {
				rest = rest[:len(rest)-1]
			}
		case t.is(spring, fall, later, nextTurn, yearAfter):
			s.later = true
		default:
			if !t.parts() {
				t.span, waiting = waiting, span{}
			}
			rest = append(rest, t)
			continue
		}
		if len(rest) == 0 || rest[len(rest)-1].parts() {
			waiting = s
		} else {
			rest[len(rest)-1].span = s
		}
	}
	if waiting != (span{}) && len(rest) > 1 { // "Support me into Belgium, next turn"
		rest[len(rest)-2].span = waiting
	}
	return rest
}

// at is the token at an index, or a comma beyond either end.
func at(tokens []token, i int) token {
	if i < 0 || i >= len(tokens) {
		return token{class: comma}
	}
	return tokens[i]
}

func (t token) is(classes ...class) bool { return slices.Contains(classes, t.class) }

// parts reports whether the token may stand between two clauses.
func (t token) parts() bool { return t.is(comma, and, but, provided, exchange) }

// departs tells "leave Ruhr" from "leave Ruhr and Burgundy empty" by what follows the verb.
func departs(rest []token) bool {
	end := slices.IndexFunc(rest, func(t token) bool { return !t.is(place, and, comma) })
	return at(rest, 0).class == place && !at(rest, end).is(to, "for", "empty", "alone")
}

// tidy settles the words whose class depends on their neighbours.
func (l *letter) tidy(all []token) (tidied []token) {
	var meant token // by "there": the last province of an earlier clause
	for i, t := range all {
		before, after := at(tidied, len(tidied)-1), at(all, i+1)
		// "If you stay out of Burgundy I will help you"
		if t.is(me, you, we) && after.is(not, want, "out", "support", "convoy", "move", "attack", "take", "have", "give", "keep", leave, "hold") &&
			(before.is(place, "empty", "alone", "peace") || before.is(me, you) && at(tidied, len(tidied)-2).is("attack", "support")) {
			before = token{class: comma}
			tidied = append(tidied, before)
		}
		if before.parts() && len(l.named) > 0 {
			meant = token{class: place, province: l.named[len(l.named)-1], guessed: len(l.named) > 1}
		}
		meant.from, meant.to, meant.span = t.from, t.to, t.span
		switch {
		case t.class == "dash" && before.class == place && after.class == place:
			t.class = to
		case t.class == "dash" && before.class == against:
			continue
		case t.class == "dash":
			t.class = comma
		case t.class == leave && departs(all[i+1:]):
			t.class = "out"
		case t.class == leave:
			t.class = "keep"
		case t.class == going && before.class == place && after.is(me, you): // "with Belgium going to me"
			t.class = to
		case t.class == going && !after.is(place, there):
			continue
		case t.class == going:
			t.class = "move"
		case t.class == place && t.power != adj.NoPower && before.is(against, "stop"):
			t.class = l.classOf(t.power)
		case t.class == power:
			l.third = t.power
		case t.class == they && l.third != adj.NoPower && before.is("attack", "stop", against):
			t.class, t.power, t.guessed = power, l.third, true
		case t.class == "nobody":
			tidied = append(tidied, token{class: we, from: t.from, to: t.to})
			t.class = not
		case t.class == doubt && before.class == place && after.class == place && has(tidied, not):
			t.class = and // "Do not move to Picardy or Burgundy"
		case t.class == it && meant.class == place && after.class == "is" && at(all, i+2).is(me, you): // "It is yours"
			t = meant
		case t.is(there, it) && meant.class == place && !before.parts() && (t.class == there || before.is("keep", "out", to, "take", "have", "empty", want)):
			t = meant
		case t.class == place && !slices.Contains(l.named, t.province) && !before.is("from", "with") && !after.is(to, "support", "convoy", "move"):
			l.named = append(l.named, t.province)
		}
		// These carry no meaning here: "to" before a verb, "I am moving", "my fleet in Brest".
		idle := t.is(there, it, "unit") || t.class == to && !after.is(place, there, it, me, you, power) || t.class == "is" && !after.is(me, you)
		if idle && t.span == (span{}) {
			continue
		} else if idle && len(tidied) > 0 {
			tidied[len(tidied)-1].span = t.span
			continue
		}
		tidied = append(tidied, t)
		// "Will you support me?" is about the province that was named last.
		namesHelper := after.is("with", "from") && at(all, i+2).class == place && at(all, i+3).parts()
		if open := t.is("support") || t.is(me, you) && before.is("support"); open && meant.class == place && (after.parts() || after.is(it) || namesHelper) {
			tidied = append(tidied, meant)
		}
	}
	return tidied
}
