package inbound

import (
	"errors"
	"slices"
	"strings"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/judge/intent"
	"pbem.example/judge/internal/press/addressee"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/internal/wording"
	"pbem.example/judge/parser/command"
)

const (
	maxCommands = 60 // in one mail
	// lineCost is that of trying a line as every command and slip.
	lineCost = txn.Millisecond / 25
	// maxArguments is the bytes after a command's name, unless they are text for other
	// people, and argumentCost that of reading one.
	maxArguments = 6000
	argumentCost = txn.Millisecond / 200
)

// runAll runs statements to their end, as a new request from each command that
// enters a game.
func (r *Request) runAll(statements []command.Statement) {
	for {
		statements = r.run(statements)
		r.considerUnread()
		if r.finish(); len(statements) == 0 {
			return
		}
		r = r.handling.request()
	}
}

// run takes statements in order, and returns the rest from the first one that
// would make a member enter anew.
func (r *Request) run(statements []command.Statement) (rest []command.Statement) {
	r.written = statements
	statements, card := r.Reader().WithoutSignature(statements, r.names()...)
	r.unread = append(r.unread, card...)
	for r.Pending = statements; len(r.Pending) > 0; {
		if r.place != addressee.OpensText && r.spent() {
			r.cutShort()
			break
		}
		if r.holdOvertaken() {
			break
		}
		s := r.Pending[0]
		c := r.Reader().Command(s)
		if r.Actor != nil && c.Enters(s) {
			break
		}
		if r.Pending = r.Pending[1:]; c != nil {
			r.perform(s)
		} else {
			r.Unwrap(s)
			r.readLine(r.dropLetter(s.Line))
		}
		if intent.IsWritten(s) && c == nil {
			r.place = addressee.InParagraph
		} else if intent.IsWritten(s) || r.place == addressee.InParagraph {
			r.place = addressee.OpensParagraph
		}
	}
	r.fileOrders()
	r.answerStray()
	return r.Pending
}

// spent reports whether the mail has had its share of time or of answer.
func (r *Request) spent() bool {
	r.Games.Tx.Charge(lineCost)
	return r.Games.Tx.Spent() || r.Room() <= 0
}

// cutShort leaves the rest unread. Orders in it are offered, so no limit loses one.
func (r *Request) cutShort() {
	if slices.ContainsFunc(r.Pending, intent.IsWritten) {
		r.handling.cutShort, r.understood, r.Answer.refused = true, true, true
		r.Tell(game.Report{wording.Of("too_costly", struct{}{})})
	}
	r.skipAll()
}

// End takes the writer's word that the mail ends here.
func (r *Request) End() { r.Pending, r.cut = nil, nil }

// skipAll reads no further.
func (r *Request) skipAll() {
	r.PassOver(r.Pending...)
	r.Pending = nil
}

// Unwrap puts the body of what turned out to be no command back among the lines to read.
func (r *Request) Unwrap(s command.Statement) {
	if len(s.Body) > 0 && !r.Games.Tx.Spent() {
		r.Games.Tx.Charge(txn.Cost(len(s.Body)+len(r.Pending)) * lineCost)
		r.Pending = append(r.Table().Lexicon.Split(strings.Join(s.Body, "\n")), r.Pending...)
	}
}

func (r *Request) perform(s command.Statement) {
	h, row, quoted := r.handling, r.Table().Row(s.Name), r.Table().Lexicon.Quote(s)
	forOthers := row.Reads.Kind == intent.Press || row.Reads.Kind == intent.Text
	r.understood, r.toJudge = true, r.toJudge || !forOthers
	r.Games.Tx.Charge(txn.Cost(len(s.Body)) * lineCost)
	if h.commands++; h.commands > maxCommands {
		r.Say("too_many_commands", wording.Facts{Limit: maxCommands})
		r.skipAll()
		return
	}
	if row.AfterOrders {
		r.fileOrders()
	}
	err := r.dispatch(s)
	if errors.Is(err, game.NeedsSecond) {
		r.awaitSecond()
	} else if err != nil {
		r.PassOver(s)
		if r.sayRefused(quoted, err); row.Stops {
			r.skipRest()
		}
		return
	}
	r.instructed = r.instructed || !forOthers
	h.achieved = h.achieved || h.proven != "" && r.proof >= byKey && r.effects != 0
	shown := s.Body
	if row.Reads.TakesPassword() { // a held one has its hash there
		shown = nil
	}
	r.preview = append(r.preview, strings.Join(append([]string{quoted}, shown...), "\n"))
	if row.Effect&mastering != 0 {
		r.Games.Tx.Info("a master's command", "game", r.Game().Record.Name, "command", s.Name)
	}
}

func (r *Request) dispatch(s command.Statement) error {
	row := r.Table().Row(s.Name)
	if err := r.May(row.Right, row.Joining, s); err != nil {
		if row.Denied != nil {
			row.Denied(r)
		}
		return err
	}
	if r.unchecked && row.Effect&ChangesIdentity != 0 {
		return r.Refuse(game.NotAMember, wording.Facts{Command: s.Name, Text: row.Right.Role()})
	}
	if size := len(s.Args); row.Reads.Ends == nil {
		if size > maxArguments {
			return wording.Refuse("line_too_long", struct{ Limit int }{maxArguments})
		}
		r.Games.Tx.Charge(txn.Cost(size) * argumentCost)
	}
	if row.Effect != 0 && r.Proven() {
		r.Actor.NoteAct()
	}
	r.statement = s
	err := r.Table().handlers[s.Name](r, s)
	if err == nil || errors.Is(err, game.NeedsSecond) {
		r.effects |= row.Effect
	}
	return err
}

// PerformAs carries a statement out as another command.
func (r *Request) PerformAs(name string, s command.Statement) error {
	s.Name, s.Line = name, strings.TrimSpace(name+" "+s.Args)
	return r.dispatch(s)
}

// Pin spells out the arguments of the command in hand, so that it means the same
// if it waits for a second's word.
func (r *Request) Pin(args string) {
	r.statement.Args, r.statement.Line = args, r.statement.Name+" "+args
}

// May refuses a statement for which the sender lacks a right. With joining, an
// address alone is proof enough.
func (r *Request) May(right game.Right, joining bool, s command.Statement) error {
	var reason wording.Reason
	switch {
	case right == game.Anyone:
	case r.Actor == nil || r.proof == byAddress && !joining:
		reason = game.NotAMember
	default:
		reason = r.Actor.Lacks(right)
	}
	if reason == "" {
		return nil
	}
	return r.Refuse(reason, wording.Facts{Command: s.Name, Text: right.Role()})
}

// skipRest leaves the rest of the mail unread, and says so if there is any.
func (r *Request) skipRest() {
	if slices.ContainsFunc(r.Pending, intent.IsWritten) {
		r.Say("rest_skipped", wording.Facts{})
	}
	if r.skipAll(); r.Actor == nil {
		r.lines = nil
	}
}

// readLine keeps a line that is no command for the movemaker. A slip in PRESS or
// SIGNON must not turn what follows into orders, so those are caught first.
func (r *Request) readLine(line string) {
	guess, meant := r.Reader().Slip(line)
	if meant == nil || r.IsOrder(line) {
		if !r.holdLetter(line) && !r.offerAfterthought(line) && !r.offerPledge(line) && !r.answerFirst(line) {
			r.lines = append(r.lines, line)
		}
		return
	}
	r.understood, r.Answer.refused = true, true
	if guess.Exact {
		r.Say("own_line", wording.Facts{Command: guess.Name, Text: r.Table().usage(guess.Name)})
	} else {
		r.Say("mistyped", wording.Facts{Text: guess.Typed, Command: guess.Name})
	}
	if meant.Ends == nil {
		r.skipRest()
		return
	}
	r.Say("press.unread", wording.Facts{})
	for len(r.Pending) > 0 && !r.Table().Lexicon.Breaks(r.Pending[0]) {
		s := r.Pending[0]
		r.Pending = r.Pending[1:]
		if r.PassOver(s); intent.EndsPress(s.Line) {
			break
		}
	}
}

// idle reports whether the request found nothing to act on.
func (r *Request) idle() bool {
	return !r.understood && len(r.offers) == 0 && len(r.Answer.notes)+len(r.Answer.alerts)+len(r.Answer.said) == 0
}

// ReportTo sends a member what a command that changes nothing tells them, in a mail
// of its own to their address on file. One mail has this done once for a game.
func (r *Request) ReportTo(a *game.Actor, s command.Statement) {
	if h, name := r.handling, a.Game.Record.Name; !slices.Contains(h.reported, name) {
		h.reported = append(h.reported, name)
		theirs := h.requestFor(a, byDoubtfulKey)
		theirs.sender.Thread.ID, theirs.understood = r.sender.Thread.ID, true
		txn.Check(theirs.dispatch(s))
		theirs.finish()
	}
}
