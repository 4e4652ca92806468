package inbound

import (
	"slices"
	"strings"
	"time"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/judge/intent"
	"pbem.example/judge/internal/judge/verdict"
	"pbem.example/judge/internal/phrase"
	"pbem.example/judge/internal/press"
	"pbem.example/judge/internal/press/addressee"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/secret"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/internal/wording"
	"pbem.example/judge/parser/command"
)

// A plain question is answered only where its line has no order in it. What would reach
// other people is only offered, in a mail with nothing else to answer, and holds up no phase.

const (
	// maxWishes is the most plain questions that one request has answered.
	maxWishes = 3
	// wishCost is that of trying a line as each of them.
	wishCost = txn.Millisecond / 10
	// gistCost is that of guessing what a whole mail is about.
	gistCost = 2 * txn.Millisecond
)

func (r *Request) wishIn(line string) intent.Wish {
	if line == "" || r.wishesTried >= strayGuessed*3 {
		return intent.Wish{}
	}
	r.wishesTried++
	r.Games.Tx.Charge(wishCost)
	return r.Reader().Wish(line)
}

// grant runs the commands of a plain question, below a wording that names them.
func (r *Request) grant(w intent.Wish, heading wording.Name) {
	if len(r.granted) >= maxWishes || slices.Contains(r.granted, w.Commands) {
		return
	}
	r.granted = append(r.granted, w.Commands)
	if w.Commands == "SUGGEST" && r.MayOrder() && !r.Game().Record.Settings.Suggest {
		r.understood, r.Answer.ShowOrders = true, true
		r.Tell(game.Report{wording.Of("plain.no_advice", struct{}{})})
		return
	}
	r.Tell(game.Report{wording.Of(heading, struct{ Commands []string }{strings.Split(w.Commands, "\n")})})
	deferred, instructed := r.Answer.deferred, r.instructed
	for _, s := range slice.Filter(r.Table().Lexicon.Split(w.Commands), intent.IsCommand) {
		r.perform(s)
	}
	r.instructed = instructed || w.Handling == intent.Reverse
	if r.Answer.deferred > deferred {
		r.Answer.Defer()
	}
}

// answerFirst answers a line that is a plain question and nothing else, and reports
// whether it is one.
func (r *Request) answerFirst(line string) bool {
	w := r.wishIn(line)
	switch {
	case w.Handling == intent.AnswerFirst && !r.IsOrder(line) && (!r.MayOrder() || len(r.Game().Consider(r.Seat(), []string{line})) == 0):
	case w.Handling == intent.Reverse && !r.understood && !slices.ContainsFunc(r.Pending, intent.IsCommand) && !r.hasOrders(slices.Concat(r.lines, linesOf(r.Pending))):
		if r.MayOrder() && r.Seat().Desk.Changed && r.Seat().Desk.ActedSince {
			r.understood, r.Answer.ShowOrders = true, true
			r.Tell(game.Report{wording.Of("undo.unclear", struct{}{})})
			return true
		}
	default:
		return false
	}
	r.grant(w, "plain.read_as")
	return true
}

// answerStray answers the plain questions among the lines that were neither orders nor
// commands. Beside those, it takes a question mark.
func (r *Request) answerStray() {
	busy := r.understood
	for _, line := range r.unanswered() {
		if w := r.wishIn(line); (w.Handling == intent.Answer || w.Handling == intent.AnswerFirst) && (!busy || strings.Contains(line, "?")) {
			r.answered = append(r.answered, line)
			r.grant(w, "plain.read_as")
		}
	}
}

// unanswered lists the stray lines that have had no answer.
func (r *Request) unanswered() []string {
	return slice.Filter(r.Answer.stray, func(line string) bool { return !slices.Contains(r.answered, line) })
}

// answerGist does what it can for a mail in which nothing was understood: it answers what
// the mail seems to ask, or asks whether to make a proposal or to pass it on to the master.
func (r *Request) answerGist() {
	lines, lexicon := r.Answer.stray, r.Table().Lexicon
	if !r.mayGuess(lines) || r.answerErrands(lines) {
		return
	}
	r.Games.Tx.Charge(gistCost)
	w := r.Reader().Gist(lines)
	if r.Actor == nil && w.Handling == 0 && r.answerAsPlayer(lines) {
		return
	}
	answers := (w.Handling == intent.Answer || w.Handling == intent.Begin) && !slices.ContainsFunc(lines, lexicon.MayShowPassword)
	switch g := r.Game(); {
	case w.Handling == intent.Confirm && r.mayBeOffered() && g.Record.Stage == record.Running && !r.Member().Observer():
		r.offerCommands(wording.Of("plain.confirm", struct{ Command string }{w.Commands}), lexicon.Split(w.Commands))
	case (!answers || speaksToSomeone(lines) || isStatement(lines)) && r.followsPress():
		send, readers := r.pressTo(press.ReceiptReaders(g, r.key), lines)
		r.offerCommands(wording.Of("plain.follow_up", ambiguity{readers, strings.Join(lines, "\n")}), []command.Statement{send})
	case r.seemsForAll():
		send, readers := r.pressTo(nil, lines)
		r.offerCommands(wording.Of("plain.to_all", ambiguity{readers, strings.Join(lines, "\n")}), []command.Statement{send})
	case r.seemsForMaster() && (!answers || !intent.IsBrief(lines)):
		send := lexicon.Split("PRESS TO " + string(press.Master))[0]
		send.Body, send.End = lines, intent.PressEnds()[0]
		r.Answer.Add(r.mention(w))
		r.offerCommands(wording.Of("plain.to_master", struct {
			Text  string
			Rival bool
		}{strings.Join(lines, "\n"), g.HasRivalMaster(r.Member())}), []command.Statement{send})
	case answers && (g != nil || r.mayAnswerUnclear()):
		r.grantGist(w)
	case w.Handling == 0 && r.key.Kind == secret.Suggestion && r.suggestionStands():
		r.understood, r.Answer.ShowOrders, r.Answer.replyKey, r.Answer.stray = true, true, r.key, nil
		r.Tell(game.Report{wording.Of("plain.suggestion_stands", struct{}{})})
	default:
		if r.Answer.mention = r.mention(w); r.Answer.mention != "" {
			r.answered = append(r.answered, lines...)
		}
	}
}

// mayGuess reports whether lines are all that there is to answer.
func (r *Request) mayGuess(lines []string) bool {
	return !r.understood && len(lines) > 0 && len(lines) <= strayGuessed && r.Answer.replyKey.Kind == secret.Plain &&
		(r.key.Kind != secret.Offer || !verdict.SaysYes(strings.Join(lines, " "))) && !slices.ContainsFunc(lines, r.seemsCommand)
}

// seemsCommand reports whether a line is a command gone wrong, which has a remark of its own.
func (r *Request) seemsCommand(line string) bool {
	guess, likely := r.Table().Lexicon.Likely(line)
	return likely && (guess.Typed == strings.ToUpper(guess.Typed) || guess.Typed == line) || strings.EqualFold(phrase.FirstWord(line), "SET")
}

// grantGist answers a guess. The mail may have been meant as orders, so a player is shown
// that none were filed.
func (r *Request) grantGist(w intent.Wish) {
	a, deferred, forAPerson := &r.Answer, r.Answer.deferred, r.seemsForMaster()
	r.understood, a.stray = true, nil
	if w.Note != "" {
		g := r.Game()
		r.Tell(game.Report{wording.Of(w.Note, struct{ Practice bool }{g != nil && g.Record.Settings.Practice && !g.Record.Settings.Course})})
	} else {
		r.grant(w, "plain.guessed")
		a.refused = false // the writer gave no command
	}
	if a.deferred > deferred {
		return
	}
	a.ShowOrders = r.MayOrder()
	if forAPerson {
		r.Tell(game.Report{wording.Of("plain.for_a_person", struct{}{})})
	}
}

// mayAnswerUnclear counts an answer to a stranger's mail that had no command, and reports
// whether there is room for it.
func (r *Request) mayAnswerUnclear() bool {
	unclear := txn.Quota{Key: "unclear", Limit: r.Games.Service.Config.Limits.UnclearPerHour, Period: time.Hour}
	return len(r.Games.Of(r.From)) > 0 || r.Games.Tx.Spend(unclear) == 0
}

// mayBeOffered reports whether the writer can be asked about commands that they did not give.
func (r *Request) mayBeOffered() bool {
	return r.Actor != nil && r.proof >= byKey && r.Actor.For == r.Member() && !r.Game().Record.Settings.Course
}

// seemsForMaster reports whether the stray lines read as a message to a person, and there
// is a master to get it.
func (r *Request) seemsForMaster() bool {
	lines := r.Answer.stray
	if !r.mayBeOffered() || r.isAsked() || r.hinted() || !intent.IsForAPerson(lines) || slices.ContainsFunc(lines, r.Table().Lexicon.MayShowPassword) {
		return false
	}
	masters := slice.Filter(r.Game().Record.Masters(), func(m *record.Member) bool { return m != r.Member() })
	// A master who plays must not get what may be moves.
	return len(masters) > 0 && (!slices.ContainsFunc(masters, func(m *record.Member) bool { return m.Playing }) || !r.Reader().Context.NamesBoard(strings.Join(top(lines), " ")))
}

// seemsForAll reports whether the stray lines are a letter that opens by greeting everybody.
func (r *Request) seemsForAll() bool {
	lines := r.Answer.stray
	opening := phrase.ClauseEnd.Split(lines[0], 2)[0]
	return r.mayBeOffered() && !r.isAsked() && !r.hinted() && r.Game().Record.Settings.Press.Colours != record.NoPress && !r.Game().Record.Settings.Practice &&
		phrase.IsGreeting(opening) && addressee.SpeaksToSeveral(opening) && !intent.IsBrief(lines) && !slices.ContainsFunc(lines, r.Table().Lexicon.MayShowPassword)
}

// followsPress reports whether the stray lines reply to the receipt for the writer's own
// press, and may be more for its readers.
func (r *Request) followsPress() bool {
	lines := r.Answer.stray
	return r.mayBeOffered() && len(press.ReceiptReaders(r.Game(), r.key)) > 0 && (!r.hinted() || speaksToSomeone(lines)) &&
		(!verdict.Acknowledges(lines) || len(strings.Fields(strings.Join(lines, " "))) > 3) && !slices.ContainsFunc(lines, r.Table().Lexicon.MayShowPassword)
}

func speaksToSomeone(lines []string) bool { return phrase.Says(strings.Join(lines, " "), "YOU U YOUR") }

// unrelayedLine tells the writer of a reply to the receipt for their press that its talk went to nobody.
func (r *Request) unrelayedLine() string {
	readers := press.ReceiptReaders(r.Game(), r.key)
	if len(readers) == 0 || r.handling.commands > 0 || len(r.Answer.questions) > 0 || len(r.unfiled)+len(r.Answer.stray) == 0 {
		return ""
	}
	return r.words().Text(wording.Of("press.unrelayed", ambiguity{Readers: r.List(slice.Strings(readers))}))
}

// isAsked reports whether the mail replies to a question that it leaves open.
func (r *Request) isAsked() bool {
	return r.awaitsVerdict() != nil || r.Actor.OpenOffers(r.key) != nil && r.Seat().Desk.Asked
}

// offerCommands holds commands that the writer did not give, in the place of any earlier such.
func (r *Request) offerCommands(question wording.Message, statements []command.Statement) {
	g, m := r.Game(), r.Member()
	for _, held := range slice.Filter(g.Record.Held, func(h record.Held) bool { return h.Guessed && h.Member == m.ID }) {
		g.Release(held)
	}
	held := record.Held{Member: m.ID, Mail: r.handling.holdDigest(g, 0), Turn: g.Record.Serial, Guessed: true}
	r.Answer.questions = append(r.Answer.questions, heldQuestion{r.words().Text(question), g.Hold(held, record.HeldMail{Statements: statements}, false)})
	r.understood, r.Answer.ShowOrders, r.Answer.stray = true, r.MayOrder(), nil
	if r.carriesPress(record.HeldMail{Statements: statements}) {
		r.MentionLeftOut(false)
	}
}

// mention shows how the command is written that a gist asks for, if any.
func (r *Request) mention(w intent.Wish) string {
	row := r.Table().Row(w.Commands)
	if w.Handling == intent.Confirm {
		row = r.Table().Row(phrase.FirstWord(w.Commands))
	}
	if row == nil {
		return ""
	}
	usage, help := r.Table().Help(row)
	return r.Word("perhaps", wording.Facts{Command: usage, Text: help})
}

// withGuessVerdict reads the reply to an offer of [Request.answerGist], which its
// writer is free to pass over.
func (r *Request) withGuessVerdict(statements []command.Statement) []command.Statement {
	a := r.assent(statements, true)
	if a.Verdict == "" {
		return statements
	}
	return slices.Insert(slices.Clone(a.Rest), 0, a.Verdict.Statement())
}

// isStatement reports whether lines are a sentence that asks nothing.
func isStatement(lines []string) bool {
	const shortest = 5 // words
	said := phrase.Words(strings.Join(lines, " "))
	return len(said) >= shortest && !strings.Contains(strings.Join(lines, ""), "?") &&
		!phrase.Says(strings.Join(said[:shortest], " "), "HOW WHAT WHATS WHY WHEN WHERE WHO WHICH HELP EXPLAIN SHOW")
}
