package addressee

import (
	"regexp"
	"slices"
	"strings"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/phrase"
	"pbem.example/judge/internal/slice"
)

// A reply in a group goes to all of it, which its writer may forget.

var (
	forOne = regexp.MustCompile(`(?i)\b(?:between (?:you and me|you and i|us two)|just (?:(?:to |for )?(?:you|u)|us two)|(?:don['’]?t|do not) show the others|(?:you|eyes) only|and nobody else|private one|in your ear|a quiet word|` +
		`not (?:for |to |copying )?(?:the|this) (?:group|others)|(?:can['’]?t|cannot|won['’]?t) see this)\b|` +
		`\(private\)|\b(?:secretly|ps+st|on the quiet|keep (?:this|it) from|other two\b[^.!?]{0,20}(?:know|see)|not for the other|off (?:the|this) (?:group|line|list|thread))\b`)
	// whispered takes in the name that opens a line in brackets.
	whispered  = regexp.MustCompile(`^[(\[](\pL+)(?:[,:]| [-–—]) `)
	heWill     = regexp.MustCompile(`(?i)\bs?he['’](?:ll|d)\b`)
	toSeveral  = regexp.MustCompile(`(?i)\b(?:(?:you|u) (?:both|two|guys|all|lot)|(?:both|all|either) of (?:you|u)|(?:dear|hi|hello|hey) (?:all|both))\b`)
	behindBack = regexp.MustCompile(`(?i)\b(?:you and (?:me|i)|s?he(?:['’]s| has| hasn['’]?t| won['’]?t| doesn['’]?t| will never| mustn['’]?t)(?: got)? (?:no idea|no clue|a clue|know|see|suspect|notice|guess))\b`)
	// secrecy takes in the word before it, and the word after.
	secrecy = regexp.MustCompile(`(?i)(\pL*)[ ,]*(?:\(not|\b(?:between (?:us|ourselves)|privately|separately|in private|in confidence|for your eyes|` +
		`(?:don['’]?t|do not|never) (?:tell|let|mention (?:it|this|that))|not a word|(?:must|should|can)(?:n['’]?t|['’]t| ?not) (?:see|know|hear|read|find out)))\b(?: to| for)? ?(\pL*)`)
	// plot takes in the word that would name its victim.
	plot     = regexp.MustCompile(`(?i)\b(?:stab|attack|hit|against|kill|betray|turn on|finish off|carve up) (?:the )?(\pL+)|(\pL+)(?: is| will be|['’]s) (?:finished|next|dead|toast|done for|lying|a liar)\b|(\pL+) (?:has no (?:idea|clue)|(?:(?:doesn|mustn|won)['’]?t|(?:does|must|will) not) (?:know|suspect|notice)|suspects nothing|(?:will|['’]ll) never see)\b`)
	spokenOf = regexp.MustCompile(`(?i)\b(\pL+) (?:is|isn['’]?t|has|hasn['’]?t|won['’]?t|doesn['’]?t|thinks)\b`)
)

// SpeaksToSeveral reports whether a text has words for more than one reader.
func SpeaksToSeveral(text string) bool {
	text = text[:min(len(text), phrase.LongestLooked)]
	return toSeveral.MatchString(text) || phrase.Says(text, "EVERYONE EVERYBODY ANYONE ANYBODY FOLKS GUYS")
}

const heOrShe = "HE HES HIM HIS SHE SHES HER"

// callsSeveral opens a text for a company: "Guys, …".
var callsSeveral = regexp.MustCompile(`(?i)(?:^\W*|[.!?]\s+)(?:(?:hey|hi|ok|so|right) )?(?:(?:guys|lads)\b|(?:folks|team|everyone|everybody|all|you two)[,:])`)

// gossipsToSeveral reports whether a line for one reader calls to several, and speaks of a "he" or "she" who may be that reader.
func gossipsToSeveral(line string) bool {
	return phrase.Says(line, heOrShe) && callsSeveral.MatchString(line)
}

// jointPlot takes in the word that would name the victim of the writer and their reader.
var jointPlot = regexp.MustCompile(`(?i)\b(?:let['’]?s|let us|shall we|we (?:should|could|can))(?: both| all)? (?:stab|attack|hit|kill|betray|turn on|finish off|carve up) (?:the )?(\pL+)`)

// plotsAgainst reports whether a line asks its only reader to join in an attack on that very reader.
func (r Reader) plotsAgainst(line string, reader movemaker.SeatName) bool {
	found := jointPlot.FindStringSubmatch(line)
	if found == nil {
		return false
	}
	party, _ := r.Named(found[1])
	return party == reader
}

// gossipsOfReader reports whether a line for one reader has no "you", but a "he" or "she" beside one of that reader's homes.
func (r Reader) gossipsOfReader(line string, reader movemaker.SeatName) bool {
	if !phrase.Says(line, heOrShe) || phrase.Says(line, "YOU U YOUR UR YOURE YOULL") {
		return false
	}
	return slices.ContainsFunc(r.Context.Parties(), func(seat movemaker.Seat) bool {
		return seat.Name == reader && phrase.Says(line, strings.Join(slice.Map(seat.Homes, movemaker.Fold), " "))
	})
}

// Whoever writes to the whole table knows that their victim is listening.
const largestGroup = 4

// SpeaksOfUnnamed returns the first line of a text for a few readers that speaks of a "he" or
// "she", alone or beside "you" or the name of one of them, where the text names nobody else who could be meant.
// For one reader it must stand beside a home of theirs. Otherwise it returns -1.
func (r Reader) SpeaksOfUnnamed(lines []string, readers []movemaker.SeatName) int {
	others := slice.Filter(readers, func(seat movemaker.SeatName) bool { return seat != r.Context.Seat() })
	text := strings.Join(lines, "\n")
	if len(others) == 0 || len(readers) > largestGroup || len(text) > 2*phrase.LongestLooked {
		return -1
	}
	if len(others) == 1 {
		if i := slices.IndexFunc(lines, func(line string) bool { return r.gossipsOfReader(line, others[0]) }); i >= 0 && len(r.mentionsIn(text)) == 0 {
			return i
		}
		return -1
	}
	all := r.mentionsIn(text)
	if all.nameOthers(readers) {
		return -1
	}
	// Whether that reader is spoken to or spoken of, the "he" is one of the others or them.
	toOne := len(all) == 1 && (all[0].spokenOf || all[0].spokenTo || all[0].setOff)
	return slices.IndexFunc(lines, func(line string) bool {
		return (phrase.Says(line, heOrShe) || heWill.MatchString(line)) && (toOne || len(all) == 0 || phrase.Says(line, "YOU U YOUR YOULL")) && !toSeveral.MatchString(line)
	})
}

// keepsFromAReader reports whether a line for several readers, with its salutation and mentions, is for
// one of them alone or speaks of another behind their back.
func (r Reader) keepsFromAReader(line string, s Salutation, named mentions, readers []movemaker.SeatName) bool {
	isReader := func(word string) bool {
		party, _ := r.Named(word)
		return slices.Contains(readers, party)
	}
	toOne := s.Sure && len(s.Seats) == 1
	namesReader := slices.ContainsFunc(named, func(m mention) bool { return slices.Contains(readers, m.party) }) && !toSeveral.MatchString(line)
	secret := func(match []string) bool {
		after, _ := r.Named(match[2])
		return isReader(match[1]) || isReader(match[2]) || (toOne || namesReader) && after == ""
	}
	plots := func(match []string) bool { return isReader(match[1] + match[2] + match[3]) }
	whisper := whispered.FindStringSubmatch(line)
	if s.Only || whisper != nil && isReader(whisper[1]) || phrase.Postscript.MatchString(line) && named.openToOne() || named.singleOut() || forOne.MatchString(line) || slices.ContainsFunc(secrecy.FindAllStringSubmatch(line, -1), secret) {
		return true
	}
	return len(readers) <= largestGroup &&
		(behindBack.MatchString(line) || r.speaksOfAThird(line, s, readers) || slices.ContainsFunc(plot.FindAllStringSubmatch(line, -1), plots))
}

// speaksOfAThird reports whether a line speaks to one reader, and of another: "Raj, let's cut
// him out", "Eli is wide open, you take Budapest".
func (r Reader) speaksOfAThird(line string, s Salutation, readers []movemaker.SeatName) bool {
	if subject := spokenOf.FindStringSubmatch(line); subject != nil && phrase.Says(line, "YOU U") {
		if party, personal := r.Named(subject[1]); personal && slices.Contains(readers, party) {
			return true
		}
	}
	first, rest, _ := strings.Cut(line, " ")
	_, toOne := r.Named(first)
	if s.Sure && len(s.Seats) == 1 {
		toOne, rest = true, s.Rest
	}
	return toOne && (phrase.Says(rest, "HE HES HIM SHE SHES HER") || r.speaksOf(rest, readers))
}

// speaksOf reports whether a text names one of some seats, other than to turn to them or to list them.
func (r Reader) speaksOf(text string, seats []movemaker.SeatName) bool {
	for _, clause := range phrase.ClauseEnd.Split(text, -1) {
		all := phrase.Words(clause)
		for i, word := range all {
			if party, _ := r.Named(word); len(all) > 1 && slices.Contains(seats, party) && !phrase.Says(strings.Join(all[max(i-1, 0):min(i+2, len(all))], " "), "AND WITH") {
				return true
			}
		}
	}
	return false
}
