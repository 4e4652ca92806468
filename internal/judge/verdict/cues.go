package verdict

import (
	"regexp"
	"slices"
	"strings"

	"pbem.example/judge/internal/judge/intent"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/phrase"
	"pbem.example/judge/internal/slice"
)

// A cue is something that a clause of an answer says about the question. Sending cannot be
// undone, so a clause asks for it only if each of its words is known. The cues that stop it
// are found among any words.
type cue uint16

const (
	yesCue cue = 1 << iota
	noCue
	sendCue
	// topCue is for the message above the orders, and bothCue for that and the orders.
	topCue
	bothCue
	withholdCue
	fileCue
	// keepCue is for leaving the orders on file as they are.
	keepCue
	dropCue
	// unsureCue is a condition, a question or second thoughts, and partCue a wish to change the text.
	unsureCue
	partCue
	// topicCue is chat that touches on the question, and boardCue names something in the game.
	topicCue
	chatCue
	boardCue

	decidingCues = yesCue | noCue | sendCue | topCue | bothCue | withholdCue | fileCue | keepCue | dropCue
)

func (c cue) has(some cue) bool { return c&some != 0 }

const (
	yesWords = "YES Y YA YE YEH YEA YEAH YEP YUP AYE OK OKAY SURE OBVIOUSLY RIGHT EXACTLY INDEED CONFIRM CONFIRMED CORRECT AGREE AGREED ACCEPT APPROVE APPROVED"
	// interjections say nothing about the question.
	interjections = "OMG OOPS WHOOPS ARGH UGH YIKES EEK CHRIST"
	noWords       = "NO N NOPE NAH"
	fillerWords   = phrase.Courtesies + " I IT ITS THAT THATS THIS THEY THEM HIM HER THOSE THESE IS WAS ARE WERE ME MY MINE AS DO GO AHEAD ON YOU DID WHAT MEANT MEAN BOTH ALL THE TO TWO THREE FOUR FIVE OF MESSAGE LETTER A"
	negations     = "NOT NO DONT DOESNT NEVER NOTHING NOBODY MUSTNT SHOULDNT CANT CANNOT WONT ISNT ARENT WASNT WERENT"
	// someone stands for a party's name.
	someone = "@"

	sendVerbs   = "SEND SNED PRESS PASS FORWARD DELIVER GIVE SHOW TELL"
	sendObjects = "IT THAT THIS THEM ALL EVERYTHING THE MY WHOLE SAME THING OF ON ALONG OUT OFF TO FOR AS A PRESS ANYWAY AFTER IS WRITTEN ONLY PLAYER HIM HER TOO ALSO COPY INSTEAD"
	textNouns   = "MESSAGE LETTER NOTE"
	partNouns   = "LINE LINES SENTENCE BIT PART PARAGRAPH PHRASE HALF PS VERSION WORD WORDED TOP BOTTOM WITHOUT REMOVE CUT LIST ENDPRESS"
	doubtWords  = "IF UNLESS WHY WOULD MAYBE PERHAPS GONNA YET UNTIL WHEN ONCE KIDDING JOKING WAIT HANG THOUGH THO ALTHOUGH HOWEVER"
)

var (
	courtesyPhrase = regexp.MustCompile(`(?i)\b(?:thank (?:you|u)|with (?:many )?thanks|(?:so|very) much|for (?:heaven|god|goodness|pete|christ)['’]?s?['’]? sake|ffs|s['’]il vous pla[iî]t|good (?:morning|afternoon|evening|heavens|lord|grief))\b`)
	yesPhrase      = regexp.MustCompile(`(?i)\b(?:go ahead|go for it|go on then|fine by me|that['’]?s the one|(?:already )?said yes|quite so|of course|no problem|why not)\b`)
	// request is what may stand before a verb.
	request = regexp.MustCompile(`^(?:(?:and|but|so|also|only|do|then|now|actually|better|lets|(?:can|could|would|will) (?:you|u)|(?:you|u) (?:can|may)|be so kind as to|i choose|(?:the )?option|my answer is) )*`)

	meantToSend = regexp.MustCompile(`^(?:(?:its|it is|it was|thats|that is|that was|this is|this was) )?(?:(?:only|meant|intended|as) )*(?:(?:a )?(?:letter|press|message) ?)?(?:(?:for|to) (?:the )?@(?: player)?)?(?: only)?$|` +
		`^(?:@|he|she|they) (?:can|may|should) (?:have|get|receive) (?:it|that|this)(?: after all)?$|^i (?:do )?want (?:@|him|her|them) to (?:have|get|read|see|hear) (?:it|that|this|them)$|^@ only$|^a copy (?:also )?(?:to|for) @(?: too)?$`)
	letThemSee = regexp.MustCompile(`^let (?:@|him|her|them) (?:know|(?:have|see|read) (?:it|that|this))$`)
	topPart    = regexp.MustCompile(`\b(?:first|top) (?:bit|part|half)\b`)
	asOrders   = regexp.MustCompile(`^(?:(?:yes|take|read|file|use|good|my|the|as) )*(?:orders?|oders|odrers|ordres|moves|builds?|retreat)(?: yes| only| obviously| obvs?)?$|` +
		`\b(?:as|are|r|is|its|were|was|theyre|thats|mean|meant) (?:(?:my|the|real|actual|new|two|three|an?) )*(?:orders?|moves|movements|builds?|retreat)\b|` +
		`^(?:file|enter|submit|register)\b|^(?:put|update|change|use|take)\b.*\b(?:orders|moves)\b|^(?:put|take|use) (?:them|those|these)(?: in)?$|\b(?:meant|intended|is|was|were|are) for (?:you|u)\b`)
	asOnFile = regexp.MustCompile(`^(?:keep|leave|stick with|stay with)\b.*\b(?:what i had|on file|(?:as|how) (?:it|they) (?:is|was|are|were)|old|original|earlier|orders|moves)\b|^(?:change nothing|its fine as it is)$`)
	dropText = regexp.MustCompile(`^(?:drop|bin|scrap|delete|cancel|discard|disregard|destroy|kill|forget|ignore|erase|chuck|leave|get rid of)(?: (?:about|it|that|this|them|those|all|the|my|whole|thing|one|message|letter|mail|to|@))*$|^(?:(?:never ?mind|nvm|dont bother) ?)+$`)
	// narration tells of its writer, and asks nothing of the judge.
	narration = regexp.MustCompile(`^(?:and |but |so )?(?:ill|i will|i forgot|i (?:hit|pressed)|sent (?:from|with)|(?:i )?(?:didnt|did not) (?:know|realise|realize|notice)|i thought|i cant believe|cant believe)\b`)
)

// A clause is a part of a line of an answer.
type clause struct {
	text string // as written, with the marks that end it
	cues cue
	// parties are those that it names, and negated is set if it denies anything.
	parties []movemaker.SeatName
	negated bool
}

var (
	clauseBreak = regexp.MustCompile(`(?i)(?:[,;:!?()…\p{So}]|\.(?:\s|$|\.))+[\s.]*|\s[-–—]+\s|\s(and|but|so|except|dont)\s`)
	// openingWord may lack the comma after it.
	openingWord = regexp.MustCompile(`(?i)^\W*(?:(?:oh|ugh|hmm+|yikes|omg|oops|whoops|argh)\s+)?(?:(?:yes+|ya|ye|yeh|yeah|yep|yup|ok|okay|no+|nah|nope)\s+)+`)
)

// splitClauses parts a line so that the parts make it up again.
func splitClauses(line string) (parts []string) {
	start := 0
	for _, at := range clauseBreak.FindAllStringSubmatchIndex(line, -1) {
		end := at[1]
		if at[2] >= 0 {
			end = at[2]
		}
		parts, start = append(parts, line[start:end]), end
	}
	return append(parts, line[start:])
}

var sendsTo = regexp.MustCompile(`(?i)^(\s*(?:no\W+)?)(?:please )?send (?:it |this |that )?to (\pL+)(?: only)?(?:,? please)?[\s.!]*$`)

// spellOutReaders names the seats of "SEND TO GI" and "send it to everyone".
func spellOutReaders(r intent.Reader, line string) string {
	match := sendsTo.FindStringSubmatch(line)
	if match == nil {
		return line
	}
	var seats []movemaker.SeatName
	switch word := match[2]; {
	case phrase.Among("EVERYONE EVERYBODY", word):
		seats = slice.Map(r.Context.Parties().Seats(), func(seat movemaker.Seat) movemaker.SeatName { return seat.Name })
	case len(word) == 1, len(word) == 2 && word == strings.ToUpper(word):
		if party, _ := r.Addressees().Named(word); party == "" {
			seats = r.Context.Parties().Seats().Letters(word)
		}
	}
	if seats = slice.Filter(seats, func(seat movemaker.SeatName) bool { return seat != r.Context.Writer().Seat }); len(seats) == 0 {
		return line
	}
	return match[1] + "send to " + strings.Join(slice.Strings(seats), " ")
}

func readClauses(r intent.Reader, line string, q Asking) (all []clause) {
	if q.Press {
		line = spellOutReaders(r, line)
	}
	for _, text := range splitClauses(line) {
		c := readClause(r, text, q)
		if opening := openingWord.FindString(text); opening != "" && !c.cues.has(yesCue|noCue) && !mockery.MatchString(text) {
			// "No problem" and "no orders" are no "no".
			head, tail := readClause(r, opening, q), readClause(r, text[len(opening):], q)
			if head.cues.has(yesCue) && tail.cues.has(decidingCues) || head.cues.has(noCue) && (!phrase.Says(opening, "NO") || phrase.Among("THAT THIS", phrase.FirstWord(tail.text)) && !tail.cues.has(yesCue) && !phrase.Says(tail.text, "FINE GOOD") ||
				phrase.Among("SORRY THANKS PLEASE PLS ITS IT I IM THATS THOSE JUST DONT DROP LEAVE KEEP", phrase.FirstWord(tail.text))) {
				all, c = append(all, head), tail
			}
		}
		// "Not to Italy and Austria" is one denial.
		if n := len(all); n > 0 && all[n-1].negated && c.cues == 0 && c.parties != nil {
			c.negated, c.cues = true, all[n-1].cues
		}
		all = append(all, c)
	}
	return all
}

// unstretched spells "yesss" and "nooo" as usual.
func unstretched(word string) string {
	for _, usual := range []string{"yes", "no"} {
		if strings.HasPrefix(word, usual) && strings.Trim(word[len(usual):], usual[len(usual)-1:]) == "" {
			return usual
		}
	}
	return word
}

func readClause(r intent.Reader, text string, q Asking) clause {
	c := clause{text: text}
	var all, named []string
	for _, word := range phrase.Words(strings.ToLower(yesPhrase.ReplaceAllString(courtesyPhrase.ReplaceAllString(text, ""), "yes"))) {
		word = unstretched(strings.NewReplacer("'", "", "’", "").Replace(word))
		// Beside an offer, Prussia is a province.
		if party, personal := r.Addressees().Named(word); party != "" && (personal || !q.Offered) {
			all, c.parties = append(all, someone), append(c.parties, party)
		} else if word != "" && !phrase.Among(phrase.Courtesies+" "+interjections, word) {
			all, named = append(all, word), append(named, word)
		}
	}
	plain := strings.Join(all, " ")
	c.negated = phrase.Says(plain, negations)
	asks := strings.Contains(text, "?") && !phrase.Says(request.FindString(plain+" "), "CAN COULD WOULD WILL")
	switch c.cues = knownCues(all, c.parties != nil && phrase.Says(text, "JUST"), q); {
	case len(all) == 0 || c.parties == nil && phrase.IsGreeting(plain) && !c.cues.has(decidingCues) && len(all) == 1:
		c.cues = 0
	case c.cues == chatCue && q.isEchoedBy(all) && !r.Context.IsOrder(text):
		c.cues = yesCue
	case c.cues == chatCue && r.Context.NamesBoard(strings.Join(named, " ")):
		c.cues = boardCue
		// In a whole order, "instead" speaks of that order's own unit.
		if phrase.Says(plain, conditions+" "+doubtWords) || phrase.Says(plain, "INSTEAD RATHER") && (!q.Offered || !r.Context.IsOrder(text)) || asks {
			c.cues |= unsureCue
		}
	case c.cues == chatCue:
		if c.cues = looseCues(plain, c.negated); c.cues.has(fileCue) && phrase.Says(text, "ONLY JUST") {
			c.cues |= withholdCue
		}
	}
	if asks && !c.cues.has(boardCue) && len(all) > 0 || mockery.MatchString(text) {
		c.cues = unsureCue | topicCue | chatCue
	}
	return c
}

// knownCues reads a clause of which every word is known. Any other is chat so far.
func knownCues(all []string, justThem bool, q Asking) cue {
	only := func(all []string, needed, allowed string) bool {
		return slices.ContainsFunc(all, func(word string) bool { return phrase.Among(needed, word) }) &&
			!slices.ContainsFunc(all, func(word string) bool { return !phrase.Among(needed+" "+allowed, word) })
	}
	whole := strings.Join(all, " ")
	plain := strings.TrimSpace(request.ReplaceAllString(whole+" ", ""))
	verb, objects, _ := strings.Cut(topPart.ReplaceAllString(plain, "message"), " ")
	unnamed := slice.Filter(strings.Fields(objects), func(word string) bool { return word != someone })
	// Beside orders, "the message" and "it was for Italy" may be about the part above them.
	vaguely := sendCue
	if q.Parted {
		vaguely = topCue
	}
	switch {
	case whole == "fine", whole == "do", whole == "do it", whole == "change it", whole == "switch it", whole == "make the change":
		return yesCue
	case plain == "":
		return 0
	case plain == "both" || plain == "both then" || plain == "both of them" || plain == "send orders" || plain == "send both":
		return bothCue
	case only(all, yesWords, fillerWords+" USE FILE FINE CHANGE LETS SO BY"):
		return yesCue
	case only(all, noWords, fillerWords+" NOT WASNT DONT KEEP GOOD"):
		return noCue
	case dropText.MatchString(plain):
		return dropCue
	// Above orders, "send it" may mean the message alone.
	case q.Parted && q.HasOrders && phrase.Among(sendVerbs, verb) && phrase.Says(objects, "IT THAT THIS") && only(unnamed, "IT THAT THIS", "TO ON OFF ALONG HIM HER"):
		return topCue
	case phrase.Among(sendVerbs, verb) && only(append(unnamed, verb), sendVerbs, sendObjects+" YES"), letThemSee.MatchString(plain):
		return sendCue
	case phrase.Among(sendVerbs, verb) && only(append(unnamed, verb), sendVerbs, sendObjects+" "+textNouns) && (q.Parted || !topPart.MatchString(plain)):
		return vaguely
	case strings.Trim(plain, someone+" ") == "" && !justThem && !phrase.Says(whole, "ONLY"):
		return 0
	case strings.Trim(plain, someone+" ") == "", meantToSend.MatchString(plain) && (strings.Contains(plain, someone) || phrase.Says(plain, "LETTER PRESS MESSAGE")):
		return vaguely
	case only(all, fillerWords, ""):
		return 0
	}
	return chatCue
}

// looseCues reads a clause that has unknown words, none of which is on the board.
func looseCues(whole string, negated bool) cue {
	plain := strings.TrimSpace(request.ReplaceAllString(whole+" ", ""))
	ofText := strings.Contains(plain, someone) || phrase.Says(plain, sendVerbs+" SENT SAY SEE READ GET RECEIVE MAIL GO GOES")
	ofOrders, ofOthers := phrase.Says(plain, "ORDER ORDERS MOVES FILE CHANGE TOUCH"), phrase.Says(plain, "REST OTHER OTHERS ELSE")
	found := chatCue
	switch {
	case narration.MatchString(whole):
		return chatCue
	case phrase.Says(plain, doubtWords), negated && phrase.Says(plain, "DROP DELETE CANCEL"):
		found |= unsureCue
	case negated && ofText:
		if found = withholdCue; ofOrders {
			found |= topicCue
		}
	case negated && ofOrders && !ofOthers, !negated && !ofOthers && asOnFile.MatchString(plain):
		return keepCue
	case !negated && asOrders.MatchString(plain):
		found = fileCue
	case phrase.Says(whole, conditions+" INSTEAD RATHER"), negated && len(strings.Fields(plain)) <= 3:
		found |= unsureCue
	}
	if phrase.Says(plain, partNouns) {
		found |= partCue
	}
	if found.has(chatCue) && (ofText || ofOrders && !ofOthers || phrase.Says(plain, textNouns)) {
		found |= topicCue
	}
	return found
}
