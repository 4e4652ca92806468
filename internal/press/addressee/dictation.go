package addressee

import (
	"regexp"
	"slices"
	"strings"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/phrase"
)

// People tell the judge in their own words to pass a text on, or not to.

const (
	// opening is what may stand between the start of a sentence and its request.
	opening = `(?i)(?:^|[.!?;(]\s*|,\s+)((?:(?:p\.? ?s\b\.?|and|also|oh|btw|judge|do|please|pls|plz|kindly|just|(?:can|could|would|will) (?:you|u))[ ,:]+)*`
	// thisText names the text in hand.
	thisText = `(?:this|that|it|the (?:same|above|following)|a copy)(?: (?:next |last )?(?:press|message|letter|note|one|bit|part))?`
	forwards = `(?:(?:send|pass|forward|copy|relay) (?:` + thisText + ` )?(?:on |along |also |only )?to|(?:the )?same (?:(?:message|press|letter) )?(?:to|for)|copy|cc:?)`
	// dictating spares most lines the search for a dictation.
	dictating = "SEND PASS FORWARD COPY RELAY SAME CC TELL ASK WARN INFORM REMIND MESSAGE SAY WRITE KNOW ALL EVERYONE EVERYBODY"
)

var (
	forwarding = regexp.MustCompile(opening + forwards + ` (?:the )?(\pL+))`)
	dictation  = regexp.MustCompile(opening + `(?:(?:` + forwards + `|(?:tell|ask|warn|inform|remind|message)(?: to)?|(?:say|write)(?: [\pL'’]+){0,3} to) (?:the )?(\pL+)|let (?:the )?(\pL+) know|(?:(?:(?:message|note) )?(?:to|for) )?(all|everyone|everybody)(?: (?:the )?(?:players|powers))?:))`)
	unsend     = regexp.MustCompile(`(?i)\b(?:don['’]?t|do not|never|not to|not) (?:\w+ )?(?:send|deliver|forward|post)(?: ` + thisText + `| the \w+ (?:one|press|message|letter)| the (?:one|press|message|letter)| any of (?:it|that|this)| either)?` +
		`(?:\s*[,.;!)]|\s*$| (?:yet|after all|please|out|judge)\b)`)
	recall     = regexp.MustCompile(`(?i)\b(?:cancel|scrap|scratch|ignore|delete|withdraw|hold|forget|recall|bin|drop|skip|(?:don['’]?t|do not|not) send)\b[^.!?]{0,20}\b(?:press|message|letter|broadcast|note|one to)\b`)
	retraction = regexp.MustCompile(`(?i)^(?:(?:actually|wait|no|hmm|oops|sorry)\W+)*(?:(?:cancel|scrap|scratch|ignore|delete|forget) (?:that|it|the above)|never ?mind)\s*(?:[,.!]|$)`)
)

// A Dictation is a message that the judge is asked to pass on: "Tell Italy that I agree".
type Dictation struct {
	// Before is what stands before it on its line, and Text is the rest of the line.
	Before, Text string
	// Rest is what follows the reader's name.
	Rest string
	// To is empty if it is for everyone.
	To []movemaker.SeatName
	// Next is a later sentence of the line that is for somebody else, and all after it. Text and Rest lack it.
	Next string
}

// Dictation finds the first one in a line.
func (r Reader) Dictation(line string) (Dictation, bool) {
	d, found := r.firstDictation(line)
	if next, more := r.firstDictation(d.Rest); found && more && !slices.Equal(next.To, d.To) && next.Before != "" {
		d.Text, d.Rest, d.Next = strings.TrimSpace(strings.TrimSuffix(d.Text, next.Text)), next.Before, next.Text
	}
	return d, found
}

func (r Reader) firstDictation(line string) (d Dictation, found bool) {
	if len(line) > phrase.LongestBare || !phrase.Says(line, dictating) {
		return d, false
	}
	for _, at := range dictation.FindAllStringSubmatchIndex(line, -1) {
		name := line[max(at[4], at[6], at[8]):max(at[5], at[7], at[9])]
		if first, _ := r.Named(name); first != "" || at[8] >= 0 || phrase.Among("EVERYONE EVERYBODY OTHERS", name) {
			if bare := at[8] == at[2]; bare && (phrase.Among("ALL", name) || r.Context.IsOrder(line[at[2]:])) { // "All: hold"
				continue
			}
			if phrase.Says(line[at[2]:at[1]], "NOTHING NOT NO") { // "Say nothing to Ann"
				continue
			}
			end := at[1]
			if first != "" {
				more, length := r.furtherReaders(line[end:])
				d.To, end = append([]movemaker.SeatName{first}, more...), end+length
			}
			d.Before, d.Text, d.Rest = strings.TrimRight(line[:at[2]], " ,("), line[at[2]:], strings.TrimLeft(line[end:], " ,:")
			// "Send it to Ann only" has no text of its own.
			return d, strings.ContainsAny(line[at[1]-1:], `:"“`) || d.Rest != "" && !forwarding.MatchString(d.Text)
		}
	}
	return d, false
}

var andReaders = regexp.MustCompile(`^(?:, \pL+)*,? (?:and|&) \pL+`)

// furtherReaders reads the ", Bob and Cat" that follows a first reader, and returns its length.
func (r Reader) furtherReaders(text string) (readers []movemaker.SeatName, length int) {
	list := andReaders.FindString(text)
	for _, word := range phrase.Words(list) {
		if party, _ := r.Named(word); party != "" {
			readers = append(readers, party)
		} else if !phrase.Among("AND", word) {
			return nil, 0
		}
	}
	// In "Tell Ann, Bob and Cat are allied" they are spoken of.
	if strings.HasPrefix(list, ",") && phrase.Among("ARE HAVE WILL WERE", phrase.FirstWord(text[len(list):])) {
		return nil, 0
	}
	return readers, len(list)
}

// forwardsPast reports whether a line asks for its text to go to others than just its readers.
func (r Reader) forwardsPast(line string, readers []movemaker.SeatName) bool {
	if !phrase.Says(line, dictating) {
		return false
	}
	found := forwarding.FindStringSubmatch(line)
	if found == nil {
		return false
	}
	party, _ := r.Named(found[2])
	return party != "" && !slices.Equal(readers, []movemaker.SeatName{party})
}

// TakesBack reports whether a line below a text says not to send it. The first such line needs fewer words.
func TakesBack(line string, first bool) bool {
	return len(line) <= phrase.LongestBare && (unsend.MatchString(line) || recall.MatchString(line) || first && retraction.MatchString(line))
}
