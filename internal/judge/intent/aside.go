package intent

import (
	"regexp"
	"slices"
	"strings"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/parser/command"
)

// People turn to somebody else in mid-mail without a PRESS line, and tell the judge what to
// do with a text in the text itself. These tests find the line where that begins.

const (
	// opening is what may stand between the start of a sentence and its request.
	opening = `(?i)(?:^|[.!?;(]\s*|,\s+)((?:(?:p\.? ?s\b\.?|and|also|oh|btw|judge|do|please|pls|plz|kindly|just|(?:can|could|would|will) (?:you|u))[ ,:]+)*`
	// thisText names the text in hand.
	thisText = `(?:this|that|it|the (?:same|above|following)|a copy)(?: (?:press|message|letter|note|one))?`
	forwards = `(?:(?:send|pass|forward|copy|relay) (?:` + thisText + ` )?(?:on |along |also |only )?to|(?:the )?same (?:(?:message|press|letter) )?(?:to|for)|copy|cc:?)`
)

var (
	forOne = regexp.MustCompile(`(?i)\b(?:you and (?:me|i)|between us two|just (?:to|for) you|a quiet word|s?he(?:['’]s| has| hasn['’]?t| won['’]?t| doesn['’]?t| will never| mustn['’]?t)(?: got)? (?:no idea|no clue|a clue|know|see|suspect|notice|guess))\b`)
	// secrecy takes in the word before it, and the word after.
	secrecy = regexp.MustCompile(`(?i)(\pL*)[ ,]*(?:\(not|\b(?:between (?:us|ourselves)|privately|separately|in private|in confidence|for your eyes|` +
		`(?:don['’]?t|do not|never) (?:tell|let)|not a word|(?:must|should|can)(?:n['’]?t|['’]t| ?not) (?:see|know|hear|read|find out)))\b(?: to| for)? ?(\pL*)`)
	// plot takes in the word that would name its victim.
	plot       = regexp.MustCompile(`(?i)\b(?:stab|attack|hit|against|kill|betray|turn on|finish off) (?:the )?(\pL+)|(\pL+)(?: is| will be|['’]s) (?:finished|next|dead|toast|done for|lying|a liar)\b`)
	spokenOf   = regexp.MustCompile(`(?i)\b(\pL+) (?:is|isn['’]?t|has|hasn['’]?t|won['’]?t|doesn['’]?t|thinks)\b`)
	onlyFor    = regexp.MustCompile(`(?i)\b(?:this|that)\b[^.!?]{0,20} (?:(?:for|to) (\pL+)(?:['’]s? eyes)? only|(?:only|just) for (\pL+))`)
	notFor     = regexp.MustCompile(`(?i)\b(?:not|isn['’]?t) (?:meant |intended )?for (\pL+)`)
	forwarding = regexp.MustCompile(opening + forwards + ` (?:the )?(\pL+))`)
	dictation  = regexp.MustCompile(opening + `(?:(?:` + forwards + `|(?:tell|ask|warn|inform|remind|message)(?: to)?|(?:say|write)(?: [\pL'’]+){0,3} to) (?:the )?(\pL+)|let (?:the )?(\pL+) know|(?:(?:message|note) )?(?:to|for) (all|everyone|everybody)(?: (?:the )?(?:players|powers))?:))`)
	forJudge   = regexp.MustCompile(`(?i)(?:^\W*|[.!?]\s+)(?:(?:p\.? ?s\b\.?|and|oh|dear|hi|hey)[ ,:]+)*(?:judge|gm|moderator|referee)\s*[,:]|` +
		`\b(?:this|that|ps|note|rest|bit|part|one|following)\b[^.!?]{0,12} (?:for|to) the (?:judge|gm)\b`)
	unsend = regexp.MustCompile(`(?i)\b(?:don['’]?t|do not|never|not to|not) (?:\w+ )?(?:send|deliver|forward|post)(?: ` + thisText + `| the \w+ (?:one|press|message|letter)| the (?:one|press|message|letter)| any of (?:it|that|this)| either)?` +
		`(?:\s*[,.;!)]|\s*$| (?:yet|after all|please|out|judge)\b)`)
	recall     = regexp.MustCompile(`(?i)\b(?:cancel|scrap|scratch|ignore|delete|withdraw|hold|forget|recall|bin|drop|skip|(?:don['’]?t|do not|not) send)\b[^.!?]{0,20}\b(?:press|message|letter|broadcast|note|one to)\b`)
	retraction = regexp.MustCompile(`(?i)^(?:(?:actually|wait|no|hmm|oops|sorry)\W+)*(?:(?:cancel|scrap|scratch|ignore|delete|forget) (?:that|it|the above)|never ?mind)\s*(?:[,.!]|$)`)
)

// notForAll reports whether a line of a text for some readers speaks to none of them, to
// one of them alone, or is to be kept from one. Without readers, anyone may be among them.
func (r Reader) notForAll(line string, place Place, readers []movemaker.SeatName) bool {
	if forJudge.MatchString(line) || unsend.MatchString(line) {
		return true
	}
	if len(readers) == 0 {
		return false
	}
	isReader := func(word string) bool {
		party, _ := r.named(word)
		return slices.Contains(readers, party)
	}
	s := r.Salutation(line, place, nil)
	if forwarded := forwarding.FindStringSubmatch(line); forwarded != nil {
		if party, _ := r.named(forwarded[2]); party != "" && (len(readers) > 1 || party != readers[0]) {
			return true
		}
	}
	if s.Excludes(readers) || r.shutsOut(line, readers) {
		return true
	}
	keptFromAReader := func(match []string) bool {
		after, _ := r.named(match[2])
		return isReader(match[1]) || isReader(match[2]) || s.Sure && len(s.Seats) == 1 && after == ""
	}
	// "Raj, let's cut him out": one reader is spoken to, and another may be spoken of.
	_, rest, _ := strings.Cut(line, " ")
	_, byName := r.named(FirstWord(line))
	if s.Sure && len(s.Seats) == 1 {
		byName, rest = true, s.Rest
	}
	aside := byName && (says(rest, "HE HES HIM SHE SHES HER") || r.speaksOf(rest, readers))
	// "Eli is wide open, you take Budapest"
	if subject := spokenOf.FindStringSubmatch(line); subject != nil && says(line, "YOU U") {
		party, personal := r.named(subject[1])
		aside = aside || personal && slices.Contains(readers, party)
	}
	plots := slices.ContainsFunc(plot.FindAllStringSubmatch(line, -1), func(match []string) bool { return isReader(match[1] + match[2]) })
	return len(readers) > 1 && (s.Only || aside || plots || forOne.MatchString(line) || slices.ContainsFunc(secrecy.FindAllStringSubmatch(line, -1), keptFromAReader))
}

// speaksOf reports whether a text names one of some seats, other than to turn to them or to list them.
func (r Reader) speaksOf(text string, seats []movemaker.SeatName) bool {
	for _, clause := range sentenceEnd.Split(text, -1) {
		all := words(clause)
		for i, word := range all {
			if party, _ := r.named(word); len(all) > 1 && slices.Contains(seats, party) && !says(strings.Join(all[max(i-1, 0):min(i+2, len(all))], " "), "AND WITH") {
				return true
			}
		}
	}
	return false
}

// Misaddressed reports whether a text greets none of its readers, or says that it is not for them.
func (r Reader) Misaddressed(lines []string, readers []movemaker.SeatName) bool {
	written := slice.Filter(lines[:min(len(lines), linesTried)], func(line string) bool { return strings.TrimSpace(line) != "" && len(line) <= longestBare })
	if len(readers) == 0 || len(written) == 0 {
		return false
	}
	return r.Salutation(strings.TrimSpace(written[0]), OpensParagraph, nil).Excludes(readers) ||
		slices.ContainsFunc(written, func(line string) bool { return r.shutsOut(line, readers) })
}

// shutsOut reports whether a line says that its text is not for one of some readers.
func (r Reader) shutsOut(line string, readers []movemaker.SeatName) bool {
	if found := notFor.FindStringSubmatch(line); found != nil {
		if party, _ := r.named(found[1]); slices.Contains(readers, party) {
			return true
		}
	}
	found := onlyFor.FindStringSubmatch(line)
	if found == nil {
		return false
	}
	party, _ := r.named(found[1] + found[2])
	return party != "" && (len(readers) > 1 || party != readers[0])
}

// A Dictation is a message that the judge is asked to pass on: "Tell Italy that I agree".
type Dictation struct {
	// Before is what stands before it on its line, and Text is the rest of the line.
	Before, Text string
	// Rest is what follows the reader's name.
	Rest string
	// To is empty if it is for everyone.
	To movemaker.SeatName
}

// Dictation finds the first one in a line.
func (r Reader) Dictation(line string) (d Dictation, found bool) {
	if len(line) > longestBare || !strings.Contains(line, " ") {
		return d, false
	}
	for _, at := range dictation.FindAllStringSubmatchIndex(line, -1) {
		name := line[max(at[4], at[6], at[8]):max(at[5], at[7], at[9])]
		if d.To, _ = r.named(name); d.To != "" || at[8] >= 0 || among("EVERYONE EVERYBODY OTHERS", name) {
			d.Before, d.Text, d.Rest = strings.TrimRight(line[:at[2]], " ,("), line[at[2]:], strings.TrimLeft(line[at[1]:], " ,:")
			// "Send it to Ann only" has no text of its own.
			return d, strings.ContainsAny(line[at[1]-1:], `:"“`) || d.Rest != "" && !forwarding.MatchString(d.Text)
		}
	}
	return d, false
}

// Recalls reports whether the statements below a closed text say not to send it.
func Recalls(below []command.Statement) bool {
	first := true
	for _, s := range below[:min(len(below), linesTried)] {
		if IsWritten(s) && !IsCommand(s) && len(s.Line) <= longestBare && (unsend.MatchString(s.Line) || recall.MatchString(s.Line) || first && retraction.MatchString(s.Line)) {
			return true
		}
		first = first && !IsWritten(s)
	}
	return false
}

// TellsOfSelf reports whether a line says what its writer is doing, as a letter would.
func TellsOfSelf(line string) bool { return says(line, "I ILL IM IVE WE WELL") && !namesOrders(line) }
