// Package verdict reads the reply to a question of the judge's, in people's own words: yes or
// no, which offers, or what is to become of a held text. It changes nothing.
package verdict

import (
	"regexp"
	"slices"
	"strings"

	"pbem.example/judge/internal/judge/intent"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/phrase"
	"pbem.example/judge/internal/press/addressee"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/parser/command"
)

// A Verdict is the answer to a question. Its value is the command that gives it.
type Verdict string

// The verdicts.
const (
	Yes    Verdict = "CONFIRM"
	No     Verdict = "NO"
	Send   Verdict = "SEND"
	Orders Verdict = "ORDERS"
	// Both sends the message above the orders and files them. OrdersOnly sends nothing.
	Both       Verdict = "BOTH"
	OrdersOnly Verdict = "ORDERS ONLY"
)

// Statement is the command that gives a verdict.
func (v Verdict) Statement() command.Statement {
	return command.Statement{Name: string(v), Line: string(v)}
}

// Asking describes a question. The zero one wants a yes or a no about a mail or a request.
type Asking struct {
	// Which is set if it asks whether a text is press or orders. Readers are who would get
	// that, where they are known. Parted is set if it is a message with more below it, and
	// HasOrders if dropping it may lose some.
	Which, Parted, HasOrders bool
	// Press is set if it is about a text for others, and Letter if that was only missing its PRESS line.
	Press, Letter bool
	Readers       []movemaker.SeatName
	// OfOthers is set if that text names somebody else, for whom "him" or "her" may stand.
	OfOthers bool
	// Offered is set if it offers orders, and Offers are those that are still open.
	Offered bool
	Offers  []movemaker.Offer
}

// isEchoedBy reports whether words say no more than the one offer does: "Gascony it is".
func (q Asking) isEchoedBy(all []string) bool {
	if len(q.Offers) != 1 || q.Offers[0].Line == "" {
		return false
	}
	about := strings.Fields(q.Offers[0].About)
	telling := slice.Filter(all, func(word string) bool { return !phrase.Among(yesWords+" IT IS LETS DO GO TO FOR WITH THEN THE", word) })
	return len(telling) > 0 && !slices.ContainsFunc(telling, func(word string) bool { return !slices.Contains(about, word) })
}

// A Reply is what a reply says to a question.
type Reply struct {
	// Verdict is empty if there is none, or if the reply can be read in two ways.
	Verdict Verdict
	// Tries is set if it has words of a verdict, whether or not they make one.
	Tries bool
	// Readers are set, without a verdict, if the text is to go to others than were named.
	Readers []movemaker.SeatName
	// Outright is set if the reply is just "send it to" one reader.
	Outright bool
	// Rest is the reply without the words that answer. GoesOn is set if it opens with the
	// end of their line, which names something on the board.
	Rest   []command.Statement
	GoesOn bool
}

// A hearing gathers the cues of an answer.
type hearing struct {
	cues cue
	// to and notTo are the parties that are to get the text and not to get it. With too,
	// those to whom it was addressed get it as well. mentioned are those in chat.
	to, notTo, mentioned []movemaker.SeatName
	too                  bool
	// plainYes is set for a word such as "yes", which "OK" before more words is not.
	plainYes bool
	// reserved is set for a "but" after a yes, which makes no "no" of it.
	reserved bool
	// whole is set if all of the text is to go. leadsIn is set if words that decide may only
	// introduce what follows them, as do "Send this to Ann" and "These are my orders".
	whole, leadsIn bool
	// top is set if the top of the text is named as such, and ofReader if chat names a reader.
	top, ofReader bool
}

// afterthoughts open a later line that bears on the verdict above it.
var afterthoughts = regexp.MustCompile(`(?i)^\W*(?:(?:oh|ah|argh|oops|hmm+|sorry|um)\W+)*(?:no+|wait|hang on|hold on|actually|but|except|only|unless|i mean|on second thoughts?|scratch that|don['’]?t|do not send)\b`)

var joining = regexp.MustCompile(`(?i)^(?:(?:and|also|plus)\s+)+`)

// Read reads the reply to a question. People answer in their own words, so it takes the
// opening lines clause by clause, and gives a verdict only if no clause speaks against it.
func Read(r intent.Reader, statements []command.Statement, q Asking) Reply {
	const opening, mostLines, longest = 3, 12, 300
	var h hearing
	var a Reply
	read, signed := 0, false
	a.Rest = slices.Clone(statements)
	for i, s := range statements {
		if !intent.IsWritten(s) {
			continue
		}
		if read++; read > mostLines || len(s.Line) > longest || endsReply(r, s) {
			break
		}
		clauses, decided := readClauses(r, s.Line, q), h.cues.has(decidingCues)
		bears := afterthoughts.MatchString(s.Line) || slices.ContainsFunc(clauses, func(c clause) bool { return c.cues.has(decidingCues | unsureCue) })
		if decided && !bears && (signed && r.MayBeOnCard(s.Line) || r.Signs(statements[i-1].Line, s.Line)) {
			signed = true
			continue
		}
		pure := !slices.ContainsFunc(clauses, func(c clause) bool { return c.cues.has(chatCue | boardCue) })
		if greets := r.Addressees().Salutation(s.Line, addressee.OpensParagraph, nil); greets.Sure && greets.ToPlayers() && !greets.Only &&
			(!pure || hasText(s.Line) || slices.ContainsFunc(statements[i+1:], intent.IsWritten)) {
			if h.cues.has(sendCue | topCue | bothCue) { // "SEND. To Austria, that is"
				h.cues |= unsureCue
			}
			break
		}
		switch {
		case decided && intent.IsFooter(s.Line):
			read = mostLines
			continue
		// What cannot be undone is weighed against all that follows.
		case decided && !pure && !h.cues.has(sendCue|topCue|bothCue) && !clauses[0].cues.has(yesCue|noCue) && !afterthoughts.MatchString(s.Line):
			continue
		case !decided && (read > opening || h.cues.has(boardCue)):
			return Reply{Rest: statements}
		}
		if left, goesOn := h.hear(clauses, q); left != s.Line {
			a.Rest[i] = command.Statement{Line: left, Body: s.Body}
			if goesOn && !decided && h.cues.has(decidingCues) {
				a.GoesOn = true
				clear(a.Rest[:i])
			}
		}
	}
	if !h.cues.has(decidingCues) {
		return Reply{Rest: statements}
	}
	if a.Tries = true; a.GoesOn {
		a.Rest = a.Rest[slices.IndexFunc(a.Rest, intent.IsWritten):]
	}
	var below []string
	for _, s := range a.Rest[:min(len(a.Rest), mostLines)] {
		below = append(append(below, s.Line), s.Body[:min(len(s.Body), mostLines)]...)
	}
	switch {
	case h.leadsIn && (h.cues.has(fileCue) && r.Context.HasOrders(below) || !h.cues.has(fileCue) && slices.ContainsFunc(below, isSentence)):
	case q.Which:
		a.Verdict, a.Readers = h.which(q, a.GoesOn && r.Context.IsOrder(a.Rest[0].Line))
	case q.Press && h.to != nil && h.readers(q) != nil && h.cues.has(sendCue) && !h.cues.has(dropCue|partCue|unsureCue):
		a.Readers = h.readers(q)
	default:
		a.Verdict = h.yesOrNo(q)
	}
	a.Outright = len(a.Readers) == 1 && sendsTo.MatchString(statements[slices.IndexFunc(statements, intent.IsWritten)].Line) && h.cues&^chatCue == sendCue
	return a
}

// hasText reports whether a line goes on after a colon with words of its own.
func hasText(line string) bool {
	_, text, _ := strings.Cut(line, ":")
	return len(phrase.Words(text)) > 1
}

// isSentence reports whether a line is more than a signature.
func isSentence(line string) bool {
	return len(phrase.Words(line)) > 2 && !narration.MatchString(strings.ToLower(line)) || phrase.IsGreeting(line)
}

// endsReply reports whether a statement is a command other than a verdict.
func endsReply(r intent.Reader, s command.Statement) bool {
	return r.OpensPress(s.Line) || r.Command(s) != nil && r.Lexicon.SurelyCommand(s) && !phrase.Among("CONFIRM CONFIRMED YES NO CANCEL SEND ORDERS BOTH PRESS", phrase.FirstWord(s.Name))
}

// hear takes the clauses of one line, and returns what is left of it for others to read. That
// is all from the first clause that names something on the board, where "no" belongs to an order.
func (h *hearing) hear(clauses []clause, q Asking) (left string, goesOn bool) {
	var chat string
	for _, c := range clauses {
		late := h.cues.has(chatCue | boardCue)
		switch goesOn = goesOn || c.cues.has(boardCue); {
		case goesOn:
			left += c.text
			if c.cues.has(decidingCues) && !h.cues.has(decidingCues) {
				continue
			}
			c.cues &^= yesCue | noCue | sendCue | topCue | bothCue | fileCue
		case c.cues.has(noCue) && late && !h.cues.has(noCue):
			c.cues, chat = unsureCue, chat+c.text
		case c.cues.has(yesCue) && late:
			c.cues, chat = 0, chat+c.text
		case c.cues.has(chatCue):
			// "Send it and I am dead", "Yes, I don't think so".
			if chat += c.text; !narration.MatchString(strings.ToLower(c.text)) && (h.cues.has(decidingCues) && strings.HasPrefix(strings.ToLower(c.text), "and ") || c.negated && h.cues.has(yesCue)) {
				c.cues |= unsureCue
			}
		}
		h.note(c, q)
	}
	if goesOn {
		return joining.ReplaceAllString(strings.TrimSpace(chat+left), ""), true
	}
	return strings.TrimSpace(chat), false
}

func (h *hearing) note(c clause, q Asking) {
	isReader := func(party movemaker.SeatName) bool { return q.Readers == nil || slices.Contains(q.Readers, party) }
	switch {
	case c.cues.has(withholdCue) && c.parties != nil:
		if h.notTo = append(h.notTo, c.parties...); !slices.ContainsFunc(c.parties, isReader) {
			c.cues &^= withholdCue
		}
	case c.cues.has(sendCue|topCue) || c.cues == 0:
		h.to = append(h.to, c.parties...)
		h.too = h.too || phrase.Says(c.text, "TOO ALSO COPY")
		h.whole = h.whole || phrase.Says(c.text, "ALL EVERYTHING WHOLE")
	default:
		h.ofReader = h.ofReader || c.cues.has(topicCue) && !c.negated && slices.ContainsFunc(c.parties, isReader)
		h.mentioned = append(h.mentioned, slice.Filter(c.parties, func(party movemaker.SeatName) bool { return !isReader(party) || len(q.Readers) > 1 })...)
	}
	if c.cues.has(sendCue|topCue) && (q.OfOthers || len(q.Readers) > 1) && phrase.Says(c.text, "HIM HER HE SHE") {
		c.cues |= unsureCue
	}
	h.top = h.top || c.cues.has(topCue) && topPart.MatchString(strings.ToLower(c.text))
	h.leadsIn = h.leadsIn || c.cues.has(sendCue|topCue) && (phrase.Says(c.text, "THIS INSTEAD PRESS") || strings.Contains(c.text, ":")) ||
		c.cues.has(fileCue) && (len(phrase.Words(c.text)) > 3 || phrase.Says(c.text, "CHANGE UPDATE AMEND REPLACE NEW"))
	h.reserved = h.reserved || h.cues.has(yesCue) && c.cues.has(withholdCue) && phrase.Among("BUT", phrase.FirstWord(c.text))
	h.plainYes = h.plainYes || c.cues.has(yesCue) && phrase.Says(c.text, plainYes)
	h.cues |= c.cues
}

func (h *hearing) yesOrNo(q Asking) Verdict {
	c, offered := h.cues, q.Offered
	switch refuses := noCue | dropCue | withholdCue | keepCue; {
	case c.has(refuses) && !c.has(sendCue|fileCue) && (!c.has(yesCue) || c.has(dropCue) && !offered):
		return No
	case c.has(refuses|unsureCue|partCue) || h.to != nil && !c.has(sendCue):
	case c.has(chatCue | boardCue):
		// An offer's answer shows what was filed, and the next mail can change it.
		if h.plainYes && offered && !c.has(topicCue) {
			return Yes
		}
	case h.readers(q) != nil:
	case c.has(yesCue) && (!c.has(fileCue) || q.HasOrders && !q.Press), c.has(sendCue) && q.Press && !c.has(fileCue):
		return Yes
	}
	return ""
}

// which settles whether a text is press or orders. With amended, an order follows the verdict.
func (h *hearing) which(q Asking, amended bool) (Verdict, []movemaker.SeatName) {
	c := h.cues
	sends := c.has(sendCue | topCue | bothCue)
	exempts := c.has(yesCue) && h.notTo != nil && !c.has(fileCue|keepCue) // "Yes, but not Italy"
	if readers := h.readers(q); readers != nil && (sends || exempts) && !c.has(dropCue|partCue|unsureCue) {
		return "", readers
	}
	switch {
	case (exempts || h.reserved) && !c.has(dropCue|fileCue):
	case sends && (c.has(noCue|withholdCue|dropCue|partCue) || c.has(unsureCue) && !amended || h.mentioned != nil):
	case sends && c.has(fileCue|bothCue):
		if q.Parted && !h.whole && !c.has(keepCue) {
			return Both, nil
		}
	case sends:
		if !c.has(topCue) {
			return Send, nil
		} else if !q.HasOrders && h.top {
			return Both, nil
		}
	case c == yesCue && q.Letter:
		return Send, nil
	case c.has(fileCue):
		switch {
		case c.has(keepCue | dropCue), c.has(unsureCue) && c.has(boardCue) && !amended, c.has(topicCue) && (c.has(partCue) || h.ofReader):
		case c.has(withholdCue | noCue):
			return OrdersOnly, nil
		default:
			return Orders, nil
		}
	case c.has(partCue), c.has(unsureCue) && c.has(topicCue|boardCue):
	case c.has(dropCue):
		return No, nil
	case c.has(topicCue), c.has(withholdCue) && q.HasOrders && !c.has(keepCue): // they may still be wanted as orders
	case c.has(noCue) && !c.has(yesCue) && h.to == nil, c.has(withholdCue) && !c.has(unsureCue):
		return No, nil
	}
	return "", nil
}

// readers lists whom a reply wants the text to go to, if that is not as the question said.
func (h *hearing) readers(q Asking) []movemaker.SeatName {
	readers := h.to
	if h.too || readers == nil {
		readers = slices.Concat(q.Readers, readers)
	}
	readers = slices.Compact(slices.Sorted(slices.Values(slice.Filter(readers, func(party movemaker.SeatName) bool { return !slices.Contains(h.notTo, party) }))))
	if slices.Equal(readers, slices.Sorted(slices.Values(q.Readers))) {
		return nil
	}
	return readers
}
