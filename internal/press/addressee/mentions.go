package addressee

import (
	"regexp"
	"slices"
	"strings"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/phrase"
	"pbem.example/judge/internal/press"
)

// A text shows whom it is for by how it uses names: its readers are spoken to, and others are
// spoken of. On a phone no comma marks the difference, so the words around a name must.

// Names holds the parties that single words stand for in a text, by the folded word.
type Names map[string]naming

type naming struct {
	party movemaker.SeatName
	// personal is set for a person's first name.
	personal bool
}

// NewNames lists the names and titles of the seats, and the first names of some people.
func NewNames(parties Parties, people []press.Person) Names {
	names := Names{}
	for _, p := range slices.Backward(people) {
		if first := phrase.FirstWord(p.Name); IsCallName(first) {
			names[movemaker.Fold(first)] = naming{p.Party, true}
		}
	}
	for _, seat := range slices.Backward(parties.Seats()) {
		for _, word := range slices.Concat([]string{string(seat.Name)}, seat.Aliases, seat.Titles) {
			if folded := movemaker.Fold(word); len(folded) > 2 || slices.Contains(seat.Titles, word) {
				names[folded] = naming{party: seat.Name}
			}
		}
	}
	delete(names, "")
	return names
}

// IsCallName reports whether a first name can show whom a text is for. People choose their
// names, and one who is called "Hi" or "Orders" must not draw every mail that opens so.
func IsCallName(first string) bool {
	return len(first) > 1 && !phrase.Among(phrase.Greetings+" "+phrase.Courtesies+" "+phrase.Pronouns+" ARMY FLEET BUILD ORDER ORDERS MOVES BUILDS RETREATS SPRING FALL AUTUMN WINTER YES NO OK ALL", first)
}

// Named returns the party that a word names, other than the writer, and whether it is by
// a person's first name.
func (r Reader) Named(word string) (party movemaker.SeatName, personal bool) {
	found := r.Context.Names()[movemaker.Fold(word)]
	if found.party == "" || found.party == r.Context.Seat() {
		return "", false
	}
	return found.party, found.personal
}

// A mention is one use of a party's name.
type mention struct {
	party movemaker.SeatName
	// Neither is set where the words around it do not tell.
	spokenTo, spokenOf bool
	// setOff is set for a name that ends its sentence after a comma: "Perfect, Ann."
	setOff bool
	// alone is set if the text is said to be for that party only.
	alone bool
}

const (
	// openers may stand before the name of one who is spoken to.
	openers = phrase.Greetings + " AND BTW ANYWAY SEPARATELY OH OK SO BUT NOW ALSO PS CHER CHERE CHÈRE SALUT PSST LOL HAHA OMG WOW"
	// responses do so if the name ends its clause: "Thanks Ann, …".
	responses = "THANKS THX TA CHEERS SORRY YES YEAH NO AGREED DEAL"
	// predicates follow the name of one who is spoken of, besides most words in -s and -ed.
	predicates = "IS HAS HAD WAS WILL CAN COULD WOULD MIGHT MAY SHOULD MUST DID DIDNT DOESNT ISNT HASNT WASNT WONT CANT SAID TOLD SENT WROTE TOOK GOT MADE WENT " +
		"THOUGHT RANG GAVE PUT LET HIT LOST WON BROKE SWORE LEFT CAME KNEW SAW JUST NEVER ALWAYS STILL ALREADY REALLY APPARENTLY PROBABLY"
	notPredicates = "ITS THIS THATS WHATS HERES LETS YES HEADS THANKS PLS CHEERS AS AGREED"
	// companions follow a name that is only one of several, or the topic of its sentence.
	companions = "AND OR IN ON AT WITH WHO THEN FIRST NEXT TOO THOUGH OBVIOUSLY MAINLY MOSTLY NOT BEING GOING TAKING MOVING VS"
	// governors stand before the name of one who is spoken of.
	governors = "TRUST TELL TELLING TOLD SHOW HAD"
	// personalGovernors do so only for a person, since a letter may use them of its reader's country.
	personalGovernors = "HIT STAB ATTACK AFTER AGAINST WITH WANT KEEP ABOUT ASK ASKED THAN LIKE FROM OF AT ON IF THAT THINK"
	// beforeSubjects open a question or a clause.
	beforeSubjects = "CAN COULD WILL WOULD SHOULD DOES DID IS HAS WAS WHAT WHY HOW WHEN WHERE WHETHER BECAUSE COS SINCE UNLESS UNTIL"
	// tags stand before the name of one who is spoken to, at the end of a sentence: "thoughts Ann?"
	tags = "THOUGHTS VIEWS IDEAS EH AGREED DEAL YEAH OK OKAY RECKON PLS PLEASE CHEERS THX"
	// partLabels mark a part of a text as somebody's: "a note for Ann".
	partLabels = "SECRET SEPARATELY SEPARATE WHISPER PRIVATE PRIVATELY ASIDE BIT BITS NOTE SENTENCE PARAGRAPH"
)

var (
	clauseStop = regexp.MustCompile(`[.!?;:()\[\]<>\n]+|\s[-–—]+\s`)
	possessive = regexp.MustCompile(`['’]s$`)
)

func isPredicate(word string) bool {
	folded := movemaker.Fold(word)
	return phrase.Among(predicates, word) || (strings.HasSuffix(folded, "S") || strings.HasSuffix(folded, "ED")) && !phrase.Among(notPredicates, word)
}

// mentions are those of one line or text, in order.
type mentions []mention

func (r Reader) mentionsIn(line string) (all mentions) {
	for _, sentence := range clauseStop.Split(line, -1) {
		said := phrase.Words(sentence)
		for i, word := range said {
			party, personal := r.Named(possessive.ReplaceAllString(word, ""))
			if party == "" && (i == 1 && len(said) == 2 && phrase.IsGreeting(sentence) || line == word+",") {
				party, personal = r.nicknamed(word), true
			}
			if party != "" && party != r.Context.Seat() {
				u := usage{line: line, sentence: sentence, word: word, before: said[:i], after: said[i+1:]}
				next, _ := r.Named(u.following(1))
				u.listed = next != ""
				all = append(all, u.mention(naming{party, personal}))
			}
		}
	}
	return all
}

// A usage is a name as it is written, with the other words of its sentence.
type usage struct {
	line, sentence, word string
	before, after        []string
	// listed is set if another party's name comes next.
	listed bool
}

// last is the word before the name, unless a comma parts them.
func (u usage) last() string {
	if len(u.before) == 0 || strings.Contains(u.sentence, ", "+u.word) {
		return ""
	}
	return u.before[len(u.before)-1]
}

// following is the next n words.
func (u usage) following(n int) string { return strings.Join(u.after[:min(len(u.after), n)], " ") }

// acts reports whether the name is the subject of the next word: "Ann can help", but not "Ann can you help".
func (u usage) acts() bool {
	asks := phrase.Among("CAN COULD WILL WOULD DID SHOULD", u.following(1)) && phrase.Says(u.following(2), "YOU U UR YOUR I WE")
	return isPredicate(u.following(1)) && !strings.Contains(u.sentence, u.word+",") && !asks
}

// isSlighted reports whether the name is said to lie or to be deceived, as nobody says to its face.
func (u usage) isSlighted() bool {
	said := u.following(3)
	return u.acts() && phrase.Says(said, "LYING LIAR BLUFFING IDEA CLUE") && !strings.EqualFold(said, "is no liar")
}

// actsOnReader reports whether the name is the subject of a clause that has a "you": "France will stab you".
func (u usage) actsOnReader() bool {
	_, after, _ := strings.Cut(u.sentence, u.word)
	clause, _, _ := strings.Cut(after, ",")
	said := phrase.Words(clause)
	i := slices.IndexFunc(said, func(word string) bool {
		return phrase.Among("YOU U IF AND BUT SO AS WHEN WHILE UNLESS BECAUSE PROVIDED ONCE", word)
	})
	return u.acts() && i >= 0 && phrase.Among("YOU U", said[i])
}

// singlesOut reports whether a text is marked as for that name alone: "a word for Ann", "just Ann:", "ITALY ONLY".
func (u usage) singlesOut() bool {
	i, last, next := len(u.before), u.last(), u.following(1)
	lead := strings.Join(u.before[max(i-5, 0):], " ")
	labelled := phrase.Among("FOR TO", last) && !phrase.Says(lead, "SENT WROTE GOT NOT DONT") &&
		(phrase.Among("ONLY ALONE EYES PRIVATELY", next) || phrase.Says(lead, partLabels) || phrase.Among("FOR", last) && i > 1 && phrase.Among("WORD JUST ONE", u.before[i-2]))
	justThem := i == 1 && len(u.after) == 0 && phrase.Among("JUST ONLY", last) && len(u.sentence) < len(u.line)
	themOnly := i <= 2 && phrase.Among("ONLY", next) && (len(u.after) == 1 || strings.Contains(u.sentence, next+","))
	return labelled || justThem || themOnly
}

func (u usage) mention(name naming) mention {
	last, next, acts := u.last(), u.following(1), u.acts()
	opens := !slices.ContainsFunc(u.before, func(word string) bool { return !phrase.Among(openers, word) })
	m := mention{party: name.party, setOff: len(u.before) > 0 && last == "" && len(u.after) == 0}
	switch {
	case u.singlesOut():
		m.spokenTo, m.alone = true, true
	case !name.personal:
		m.spokenOf = phrase.Among(governors, last) || acts && phrase.Among("SAYS SAID WROTE THINKS SUSPECTS ASKED JUST", next) ||
			u.isSlighted() || u.actsOnReader() || opens && (acts || possessive.MatchString(u.word)) && phrase.Says(u.sentence, heOrShe)
	case next == "" && phrase.Says(u.sentence, "YOU U") && strings.Contains(u.line, u.word+"?") && (m.setOff || phrase.Among("THAT THIS THINK", last)):
		m.spokenTo = true // "What do you think, Ann?"
	case possessive.MatchString(u.word), acts && opens, phrase.Among(governors+" "+personalGovernors, last), acts && phrase.Among("IS HAS SAYS SAID THINKS WANTS", next):
		m.spokenOf = true
	case acts, phrase.Among(companions, next):
	case len(u.before) == 1 && phrase.Among(responses, u.before[0]) && (next == "" || strings.Contains(u.sentence, u.word+",") && !u.listed):
		m.spokenTo = true
	case next == "" && (phrase.Among(tags, last) || phrase.Among("YOU U", last) && strings.Contains(u.line, u.word+"?")):
		m.spokenTo = true
	case !opens && strings.Contains(u.sentence, u.word+",") && phrase.Among("CAN COULD WILL WOULD", next) && phrase.Says(u.following(2), "YOU U YOUR") && !phrase.Among("TO FOR WITH", last):
		m.spokenTo = true
	case opens:
		m.spokenTo = len(u.after) > 0 || len(u.before) > 0 || strings.Contains(u.line, u.word+"!") || strings.Contains(u.line, u.word+" (priv") || u.line == u.word+","
	default:
		m.spokenTo = phrase.Says(u.following(5), "YOU U") && phrase.Among("THIS FOR IF", next) && !phrase.Among("TO FOR", last)
	}
	// "Can Ann take Paris?", "look what Ann sent me": only a subject stands there.
	m.spokenOf = m.spokenOf || name.personal && next != "" && !strings.Contains(u.sentence, u.word+",") && phrase.Among(beforeSubjects, last)
	return m
}

func (all mentions) nameOthers(readers []movemaker.SeatName) bool {
	return slices.ContainsFunc(all, func(m mention) bool { return !slices.Contains(readers, m.party) })
}

// openToOne reports whether the first party that is named is spoken to.
func (all mentions) openToOne() bool { return len(all) > 0 && all[0].spokenTo }

func (all mentions) singleOut() bool {
	return slices.ContainsFunc(all, func(m mention) bool { return m.alone })
}

// mistakeReader reports whether they speak to somebody who is no reader, or speak of the
// one reader as of somebody else.
func (all mentions) mistakeReader(readers []movemaker.SeatName) bool {
	return slices.ContainsFunc(all, func(m mention) bool {
		reads := slices.Contains(readers, m.party)
		return m.spokenTo && !reads || m.spokenOf && reads && len(readers) == 1
	})
}

// NamesOthers reports whether a text names a party that is none of its readers. Of a long one, it is assumed.
func (r Reader) NamesOthers(text string, readers []movemaker.SeatName) bool {
	return len(text) > phrase.LongestLooked || r.mentionsIn(text).nameOthers(readers)
}

// WithoutPeople takes the players' first names out of a text, where they could pass for
// slips of a province's.
func (r Reader) WithoutPeople(text string) string {
	return nameWord.ReplaceAllStringFunc(text, func(word string) string {
		if _, personal := r.Named(word); personal {
			return ""
		}
		return word
	})
}

// WithSeats puts their seats in the place of the players' first names in a text.
func (r Reader) WithSeats(text string) string {
	return nameWord.ReplaceAllStringFunc(text, func(word string) string {
		name := strings.TrimRight(word, ".")
		if party, personal := r.Named(name); personal {
			return string(party) + word[len(name):]
		}
		return word
	})
}

// nicknamed returns the party of the one person whose name begins as a word does: "David" for Dave.
func (r Reader) nicknamed(word string) (party movemaker.SeatName) {
	const shared = 3 // letters
	start := []rune(movemaker.Fold(word))
	if len(start) < shared || word == strings.ToLower(word) {
		return ""
	}
	for name, known := range r.Context.Names() {
		if known.personal && strings.HasPrefix(name, string(start[:shared])) {
			if party != "" {
				return ""
			}
			party = known.party
		}
	}
	return party
}

// shortenedTo returns the party of a person whose name, but for its last letter or two, is a word: "Nige".
func (r Reader) shortenedTo(word string) movemaker.SeatName {
	const shortest, dropped = 4, 2 // letters
	folded := movemaker.Fold(word)
	for name, known := range r.Context.Names() {
		if known.personal && len(folded) >= shortest && len(name)-len(folded) <= dropped && strings.HasPrefix(name, folded) {
			return r.nicknamed(word)
		}
	}
	return ""
}
