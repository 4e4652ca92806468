package addressee

import (
	"regexp"
	"slices"
	"strings"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/phrase"
	"pbem.example/judge/internal/press"
	"pbem.example/judge/internal/slice"
)

// People turn to somebody else in mid-mail without a PRESS line. These tests find the
// line where that begins.

var (
	openingAnd = regexp.MustCompile(`(?i)^(?:oh )?(?:and|also|but|btw) `)
	toSelf     = regexp.MustCompile(`(?i)^\W*(?:note|memo|reminder) to (?:my)?self\b`)
	// pressWithoutTo is not the "Press Germany hard" of a letter.
	pressWithoutTo = regexp.MustCompile(`(?i)^press (\pL+)\s*(?::|$)`)
	onlyFor        = regexp.MustCompile(`(?i)\b(?:this|that)\b[^.!?]{0,20} (?:(?:for|to) (\pL+)(?:['’]s? eyes)? only|(?:only|just) for (\pL+))`)
	notFor         = regexp.MustCompile(`(?i)\b(?:(?:not|isn['’]?t) (?:meant |intended )?for|(?:don['’]?t|not) (?:pass|send|show|forward) (?:this|it|that) (?:on )?to) (\pL+?)(?:['’]?s eyes|\b)`)
)

// NotForAll reports whether a line of a text for some readers speaks to none of them, to
// one of them alone, or is to be kept from one. Without readers, anyone may be among them.
func (r Reader) NotForAll(line string, place Place, readers []movemaker.SeatName) bool {
	if turnsToOfficial(line) || unsend.MatchString(line) || toSelf.MatchString(line) {
		return true
	}
	if len(readers) == 0 {
		return false
	}
	s, named := r.Salutation(line, place, nil), r.mentionsIn(line)
	if found := pressWithoutTo.FindStringSubmatch(line); found != nil {
		if party, _ := r.Named(found[1]); party != "" && !slices.Contains(readers, party) {
			return true
		}
	}
	turnsAway := func(sentence string) bool {
		sentence = openingAnd.ReplaceAllString(sentence, "")
		call := r.call(sentence)
		return call.Excludes(readers) || len(readers) > 1 && call.Sure && r.keepsFromAReader(sentence, call, nil, readers)
	}
	switch {
	case s.Excludes(readers), turnsToMaster(line, readers), slices.ContainsFunc(phrase.SentenceEnd.Split(line, -1)[1:], turnsAway),
		named.mistakeReader(readers), r.shutsOut(line, readers), r.forwardsPast(line, readers):
		return true
	case len(readers) > 1:
		return r.keepsFromAReader(line, s, named, readers)
	}
	reader := readers[0]
	return gossipsToSeveral(line) || len(named) > 0 && (named[0].party == reader && r.plotsAgainst(line, reader) || r.tellsOnReader(line, reader))
}

// setOffFirst finds a line's first word, if a mark sets it off, and the clause after that.
var setOffFirst = regexp.MustCompile(`^\W*(\pL+)(?:[,:]| [-–—]+) +([^.!?,]*)`)

// tellsOnReader reports whether a line opens by calling somebody else, and goes on to name its only reader.
// A list of names is no call.
func (r Reader) tellsOnReader(line string, reader movemaker.SeatName) bool {
	found := setOffFirst.FindStringSubmatch(line)
	if found == nil {
		return false
	}
	called, _ := r.Named(found[1])
	said := phrase.Words(found[2])
	isReader := func(word string) bool {
		party, _ := r.Named(possessive.ReplaceAllString(word, ""))
		return party == reader
	}
	return called != "" && called != reader && len(said) > 2 && slices.ContainsFunc(said[1:], isReader) && !phrase.Says(strings.Join(said[:3], " "), "AND OR NOT")
}

// Misaddressed reports whether a text greets none of its readers, or says that it is not for them.
func (r Reader) Misaddressed(lines []string, readers []movemaker.SeatName) bool {
	written := slice.Filter(lines[:min(len(lines), phrase.LinesTried)], func(line string) bool { return strings.TrimSpace(line) != "" && len(line) <= phrase.LongestBare })
	if len(readers) == 0 || len(written) == 0 {
		return false
	}
	return r.Salutation(strings.TrimSpace(written[0]), OpensParagraph, nil).Excludes(readers) ||
		slices.ContainsFunc(written, func(line string) bool { return r.shutsOut(line, readers) })
}

// Greeted returns the name by which a line opens with somebody, and all whom it greets.
func (r Reader) Greeted(line string) (name string, _ Salutation) {
	line = line[:min(len(line), phrase.LongestBare)]
	s := r.Salutation(line, OpensParagraph, nil)
	if named := r.mentionsIn(line); !s.Sure && named.openToOne() {
		s = Salutation{Seats: []movemaker.SeatName{named[0].party}, Sure: true}
	}
	for _, word := range phrase.Words(line) {
		if party, _ := r.Named(word); s.Sure && slices.Contains(s.Seats, party) {
			return word, s
		}
	}
	return "", Salutation{}
}

var readersGoOn = regexp.MustCompile(`(?i)^[\s(]*(?:but|except|and|not|minus|without|excluding|bar|apart from|other than)(?: not| for)?(?: to)? ([^:.!?)]{1,60}?)(?:[ .)]*$| ?[:)]| [-–—] )`)

// ListGoesOn reports whether a text opens with a change to its list of readers: "BUT Germany".
// Without readers, anyone may be among them.
func (r Reader) ListGoesOn(lines []string, readers []movemaker.SeatName) bool {
	if len(lines) == 0 {
		return false
	}
	found := readersGoOn.FindStringSubmatch(lines[0])
	if found == nil || len(found[0]) == len(lines[0]) && !slices.ContainsFunc(lines[1:], phrase.IsMessage) { // "Not Austria." may be all the message
		return false
	}
	var named []movemaker.SeatName
	for _, word := range phrase.Words(found[1]) {
		switch party, _ := r.Named(word); {
		case party != "":
			named = append(named, party)
		case len(word) == 1 && r.Context.Parties().Letters(word) != nil:
			named = append(named, r.Context.Parties().Letters(word)...)
		case !phrase.Among("AND THE", word):
			return false
		}
	}
	adds := phrase.Among("AND", phrase.FirstWord(found[0])) && !phrase.Says(found[0], "NOT")
	return slices.ContainsFunc(named, func(party movemaker.SeatName) bool { return readers == nil || slices.Contains(readers, party) != adds })
}

// shutsOut reports whether a line says that its text is not for one of some readers.
func (r Reader) shutsOut(line string, readers []movemaker.SeatName) bool {
	if found := notFor.FindStringSubmatch(line); found != nil {
		if party, _ := r.Named(found[1]); slices.Contains(readers, party) {
			return true
		}
	}
	found := onlyFor.FindStringSubmatch(line)
	if found == nil {
		return false
	}
	party, _ := r.Named(found[1] + found[2])
	return party != "" && (len(readers) > 1 || party != readers[0])
}

// SpeaksToAPlayer reports whether a line has a "you" for another player whom it names.
func (r Reader) SpeaksToAPlayer(line string) bool {
	return r.saysYouTo(line, func(party movemaker.SeatName, personal bool) bool { return personal && party != press.Master })
}

// SpeaksToOneOf reports whether a line has a "you", and names one of some seats.
func (r Reader) SpeaksToOneOf(line string, seats []movemaker.SeatName) bool {
	return r.saysYouTo(line, func(party movemaker.SeatName, _ bool) bool { return slices.Contains(seats, party) })
}

func (r Reader) saysYouTo(line string, fits func(party movemaker.SeatName, personal bool) bool) bool {
	return len(line) <= phrase.LongestBare && phrase.Says(line, "YOU U") && slices.ContainsFunc(phrase.Words(line), func(word string) bool { return fits(r.Named(word)) })
}
