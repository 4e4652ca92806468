package intent

import (
	"regexp"
	"slices"
	"strings"

	"pbem.example/judge/internal/phrase"
	"pbem.example/judge/internal/press/addressee"
	"pbem.example/judge/internal/slice"
)

// People reply to whichever mail is on top. These tests find a request to the judge in a
// text for other players. A promise or a report ("I'll change my order") is for the reader.

const changes = "CHANGE UPDATE AMEND CANCEL REPLACE SCRAP SCRATCH"

var (
	// resumes opens a line that goes back to the writer's orders, below a message.
	resumes = regexp.MustCompile(`(?i)^\W*(?:(?:oh|oops|and|hmm+|ok|sorry)\W+)*(?:wait|no|edit|update|correction|actually|on (?:second thoughts?|reflection)|hang on|scratch that|` +
		`make|while i['’]?m here|(?:as )?for my|the rest of mine|also|p\.? ?s)\b`)
	amendsOrders  = regexp.MustCompile(`(?i)^\W*(?:(?:please|pls|kindly|and|so|also) )*(?:change|update|amend|correct|cancel|replace|fix) my (?:\w+ )?orders?\b|\bwhat (?:are|r|were) my (?:orders|moves)\b`)
	changeRequest = regexp.MustCompile(`(?i)\b(?:can|could|would|will) (?:you|u) (?:please |pls |just )?(?:change|update|amend|cancel|replace|switch|swap) (\pL+)`)
	// movesOwn needs no order to be read, which in another phase it may not be.
	movesOwn      = regexp.MustCompile(`(?i)(?:^\W*|\b(?:please|pls|plz) )(?:move|send|retreat|disband) my (?:\pL+ )?(?:army|armies|fleets?|boats?|ships?|units?)\b`)
	newUnit       = regexp.MustCompile(`(?i)\b(?:an? |another |new )(?:army|fleet) (?:in|at)\b|\bbuild (?:(?:an?|my|another) )?(?:army|fleet|[af] \pL{3})\b`)
	tellsPassword = regexp.MustCompile(`(?i)\bset password \S|\bpassword(?: is|:| was|['’]s) \S`)
	// runOfCodes has the provinces of several orders, with nothing between them.
	runOfCodes = regexp.MustCompile(`(?i)^(?:\pL{3} )(?:(?:\pL{3}|[shc]) ){2,}(?:\pL{3}|h)$`)
	// takesTurn announces that the writer's play follows.
	takesTurn = regexp.MustCompile(`(?i)(?:^\W*|\b(?:ok|okay|right|so|now|and|anyway|for|forgot|here['’]?s|this is)\W+)my (?:go|turn|moves?|orders)\b|\bwhat i['’]?m (?:really|actually) doing\b`)
	// headsMoves is a heading that does no more than that.
	headsMoves = regexp.MustCompile(`(?i)^\W*(?:(?:and|now|ok|so)\W+)*my (?:go|turn|moves|builds|retreats)\W*$`)
	// filing are words of the judge's office, which a letter has no use for.
	filing = regexp.MustCompile(`(?i)\b(?:on file|my (?:moves|orders|builds) are|here are my (?:moves|orders|builds)|resending|(?:build|an|my) orders?(?: sheet| is now| for| not)|(?:new|revised|amended|updated|retreat) orders?|` +
		`(?:alter|edit|amend|record|register) (?:my|for)|cross (?:that|it) out|read me back|your (?:confirmation|reminder)|(?:replace|change) the order|process the|(?:doing|address for) (?:the )?orders)\b`)
)

func namesOrders(text string) bool { return phrase.Says(text, "ORDER ORDERS JUDGE") }

// hasRequest reports whether a line, or a clause of it, is for the judge.
func (r Reader) hasRequest(line string) bool {
	clauses := phrase.ClauseEnd.Split(line, -1)
	return slices.ContainsFunc(clauses, r.toTheJudge) || len(clauses) > 1 && r.toTheJudge(line) || r.playsTurn(line)
}

// playsTurn reports whether a line says that the writer's turn follows, gives orders, and has no word for a reader.
func (r Reader) playsTurn(line string) bool {
	at := takesTurn.FindStringIndex(line)
	return at != nil && !phrase.Says(line[at[1]:], "YOU U YOUR WE OUR IF PROMISE AGREED") && r.Context.HasOrders([]string{line[at[0]:]})
}

// toTheJudge reports whether a sentence is a request about the writer's orders. The weaker
// its words, the more it must say about those.
func (r Reader) toTheJudge(line string) bool {
	ofOffice := filing.MatchString(line) && !phrase.Says(line, "IF") && !strings.Contains(strings.ToLower(line), "your order")
	amends := (phrase.Says(line, addressee.Officials+" ORDERS AMENDMENT CORRECTION SWAP") || strings.Contains(line, "in place of")) && !phrase.Says(line, "ILL WILL WOULD IF YOUR")
	// Nobody begs a reader for their own unit's move.
	begs := phrase.Says(line, "PLEASE PLS PLZ") && !phrase.Says(line, "YOU U YOUR LET SUPPORT CONVOY HELP DONT NOT OUT IF WE") && !strings.Contains(line, "?")
	wishesBuild := phrase.Says(line, "PLEASE PLS PLZ") && phrase.Says(line, "BUILD BUILDS") && newUnit.MatchString(line) && phrase.Says(line, "I ID MY") && !phrase.Says(line, "YOU U YOUR WE DONT NOT")
	return amendsOrders.MatchString(line) || tellsPassword.MatchString(line) ||
		(ofOffice || wishesBuild) && r.Context.NamesBoard(line) ||
		r.asksChange(line) ||
		instructs(line) && r.Context.HasOrders([]string{line}) ||
		amends && r.Context.Changes(line) ||
		begs && (r.Context.IsOrder(line) || r.Context.Offers(line) || movesOwn.MatchString(line))
}

// asksChange reports whether a sentence asks for one of the writer's own units to do otherwise.
func (r Reader) asksChange(line string) bool {
	found := changeRequest.FindStringSubmatch(line)
	// "Could you switch to Burgundy?" is about the reader's unit.
	return found != nil && !phrase.Among("TO", found[1]) && !phrase.Says(line, "YOUR SUPPORT CONVOY") && r.Context.HasOrders([]string{line})
}

// instructs reports whether a sentence speaks to the judge, asks for a change to be made, or
// is a postscript that speaks to nobody.
func instructs(line string) bool {
	all := phrase.Words(phrase.Postscript.ReplaceAllString(line, ""))
	opening := func(n int) string { return strings.Join(all[:min(len(all), n)], " ") }
	requested := phrase.Says(line, "ORDER ORDERS MOVES") && phrase.Says(line, changes+" UNCHANGED SUBMIT FILE ENTER ACTUALLY REALLY") ||
		phrase.Says(line, "ORDER ORDERS MOVE MOVES") && phrase.Says(line, "ACTUAL REAL SECRET") ||
		phrase.Says(opening(2), changes) ||
		(phrase.Says(line, "INSTEAD") && phrase.Says(line, "PLEASE") || strings.Contains(strings.ToLower(line), "make that ")) && !phrase.Says(line, "SUPPORT CONVOY HELP LET WE")
	return phrase.Says(opening(5), "JUDGE MASTER GM MODERATOR REFEREE") || addressee.CallsOfficial(all) ||
		requested && !phrase.Says(line, "ILL IVE WILL HAVE ID WOULD IF YOU YOUR") ||
		phrase.Postscript.MatchString(line) && !phrase.Says(line, phrase.Pronouns) && !strings.Contains(line, "?")
}

// bargains reports whether a text speaks to its reader, or promises anything.
func bargains(text string) bool { return phrase.Says(text, "YOU U YOUR WE ILL WILL WOULD PROMISE IF") }

// corrects reports whether a line has words of correction, and none that strike a deal.
func corrects(line string) bool {
	return (phrase.Says(line, "NOT INSTEAD RATHER OOPS SORRY SWITCH") || strings.Contains(line, "after all")) && !phrase.Says(line, "AGREED DEAL OK OKAY FINE SOUNDS THEN ABOUT")
}

// isAfterthought reports whether a line changes an order, and tells its reader
// nothing. That takes words of resuming, a signature above it, or that it is the only line and corrects an order on file.
func (r Reader) isAfterthought(above []string, line string, lines int) bool {
	written := slice.Filter(above, phrase.IsMessage)
	if bargains(line) {
		return false
	}
	if len(written) == 0 { // the message may have been a mail of its own
		if strings.Contains(line, "?") {
			return false
		}
		// Its writer may go on to give their reason.
		if head, _, _ := strings.Cut(line, ", I "); phrase.Says(line, phrase.Pronouns) {
			return resumes.MatchString(head) && !phrase.Says(head, phrase.Pronouns) && r.Context.Replaces(head)
		}
		return resumes.MatchString(line) && r.Context.Changes(line) || lines == 1 && corrects(line) && r.Context.Replaces(line)
	}
	last := phrase.Words(written[len(written)-1])
	signed := len(written) > 1 && len(last) <= 2 && !strings.HasSuffix(strings.TrimSpace(written[len(written)-1]), ":")
	return (signed || resumes.MatchString(line)) && r.Context.Changes(line)
}

// isUntold reports whether a line of a short text gives orders and tells them to nobody: a
// full set that runs on, or all the text in a few words, as the name of a province is in a retreat.
func (r Reader) isUntold(line string, lines int) bool {
	const shortText, curt = 6, 3
	if lines > shortText {
		return false
	}
	// What leads up to a colon, and the sentences that speak of anybody, are for the reader.
	if _, rest, led := strings.Cut(line, ": "); led && !phrase.Says(rest, phrase.Pronouns) && !strings.Contains(rest, "?") && r.Context.Completes([]string{rest}) {
		return true
	}
	sentences := phrase.SentenceEnd.Split(line, -1)
	for len(sentences) > 1 && phrase.Says(sentences[0], phrase.Pronouns) {
		sentences, lines = sentences[1:], lines+1
		line = strings.Join(sentences, ". ")
	}
	if phrase.Says(line, phrase.Pronouns) || strings.Contains(line, "?") {
		return false
	}
	n := len(strings.Fields(line))
	return lines == 1 && n <= curt && r.Context.Offers(line) || runOfCodes.MatchString(line) && r.Context.HasOrders([]string{line}) || n >= curt && !phrase.Says(line, "IT") && r.Context.Completes([]string{line})
}
