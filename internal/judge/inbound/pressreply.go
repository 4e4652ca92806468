package inbound

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"pbem.example/judge/internal/judge/intent"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/phrase"
	"pbem.example/judge/internal/press"
	"pbem.example/judge/internal/press/addressee"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/internal/wording"
	"pbem.example/judge/parser/command"
)

// Writer is the request as a writer of press.
func (r *Request) Writer() press.Writer {
	w := press.Writer{Actor: r.Actor, Address: r.From, Occasion: fmt.Sprint(r.handling.mail.digest, r.handling.commands)}
	w.Completing = r.MayOrder() && r.Game().Record.Settings.Press.MustOrder && r.ordersFollow()
	return w
}

// ordersFollow reports whether the rest of the mail completes the seat's orders.
func (r *Request) ordersFollow() bool {
	var lines []string
	for _, s := range r.Pending {
		if c := r.Table().Lexicon.Command(s); c == nil {
			lines = append(lines, s.Line)
		} else if c.EndsPlan || c.Enters(s) && !c.English {
			break
		}
	}
	return r.Completes(r.Seat().Desk.Orders, lines)
}

// relay sends a reply to press. With inThread, a reply to its receipt can be press too.
func (r *Request) relay(reply record.PressReply, inThread bool) error {
	reply.Text = intent.WithoutComments(strings.Split(reply.Text, "\n"))
	g := r.Game()
	r.Actor.NoteAct()
	report, err := r.Writer().Reply(reply)
	// Past the cap it is not, or a machine that answers refusals would be back the next day.
	if inThread && len(press.ReplyReaders(g, r.Member(), reply)) > 0 && !errors.Is(err, press.BusyThread) {
		r.Answer.replyKey, r.Answer.footer, r.Answer.replyName = press.Key(reply), press.Footer(g, r.Member(), reply), press.ReplyName(g, reply)
		r.Answer.replyKey.Receipt = true
		r.Answer.Alert(press.GroupLine(g, r.Member(), reply))
	}
	if r.Report(report, err) != nil {
		return r.refuseReply(err)
	}
	r.Answer.Topic = "topic.press_sent"
	return nil
}

func (r *Request) refuseReply(why error) error {
	return r.Refuse("press.refused_reply", wording.Facts{Text: r.Why(why)})
}

// leavesThread reports whether a reply to press is none: it begins by saying whom it
// is for, or is an observer's STOP.
func (r *Request) leavesThread(statements []command.Statement) bool {
	written := slice.Filter(statements, func(s command.Statement) bool { return intent.IsWritten(s) && !phrase.IsGreeting(s.Line) })
	if _, all := intent.CutReplyAll(linesOf(written)); all || !slices.ContainsFunc(statements, intent.IsWritten) {
		return false
	}
	first := statements[slices.IndexFunc(statements, intent.IsWritten)]
	readers, s := press.ReplySeats(r.Game(), press.ReplyTo(r.key)), r.Addressees().Salutation(first.Line, addressee.OpensParagraph, nil)
	return len(readers) > 0 && s.ToPlayers() && s.Excludes(readers) ||
		len(written) > 0 && (r.Reader().OpensPress(written[0].Line) || r.Reader().HeadsText(written[0].Line) || r.Member().Observer() && r.Table().Lexicon.Is(intent.Stop, written[0]))
}

var forwardMark = regexp.MustCompile(`(?i)^\s*fwd?:`)

func (r *Request) isForwarded() bool { return forwardMark.MatchString(r.handling.mail.message.Subject) }

// subjectNamesOthers reports whether a reply has a subject of its writer's own, which names somebody who would not get it.
func (r *Request) subjectNamesOthers(seats []movemaker.SeatName) bool {
	subject := r.handling.mail.message.Subject
	return seats != nil && !strings.Contains(subject, r.Game().Record.Name) && phrase.Says(subject, "TO FOR") && r.Addressees().NamesOthers(subject, seats)
}

// doubtAboutReply says why the circumstances keep a reply from going to some seats at once, if they do.
func (r *Request) doubtAboutReply(text string, seats []movemaker.SeatName) wording.Name {
	switch g, doubt := r.Game(), r.doubt(); {
	case doubt != "":
		return doubt
	case r.isForwarded():
		return "doubt.forwarded"
	case r.subjectNamesOthers(seats):
		return "doubt.subject"
	case g.MayBeDisplaced(seats):
		return "doubt.restored"
	case r.MayOrder() && g.MayBeForLaterPhase(r.Seat(), func() []string { return nil }):
		return reread
	case r.Addressees().SpeaksOfSomeone(text) && r.hasStrayLetter(), r.mayBeVerdict(text):
		return "doubt.after_held"
	}
	return ""
}

// replyToPress passes a reply to the author, or to all. One with a block of orders, a password
// or other press in it is held, since relaying it would give those away.
func (r *Request) replyToPress(text string, statements []command.Statement) {
	key, reader, lines := r.key, r.Reader(), strings.Split(strings.TrimSpace(text), "\n")
	reply := press.ReplyTo(key)
	if lines, reply.All = intent.CutReplyAll(lines); reply.All {
		statements = r.Table().Lexicon.Split(strings.Join(lines, "\n"))
	}
	// What stands below an ENDPRESS is not for the reader. It is asked about if it is for the judge.
	end := slices.IndexFunc(lines, intent.EndsPress)
	if end > 0 && !r.hasOrders(lines[end:]) && !slices.ContainsFunc(r.Table().Lexicon.Split(strings.Join(lines[end+1:], "\n")), r.Table().Lexicon.SurelyCommand) {
		lines, end = lines[:end], -1
	}
	reply.Text = strings.Join(lines, "\n")
	held := record.HeldMail{Press: &reply, Readers: r.List(press.ReplyReaders(r.Game(), r.Member(), reply))}
	r.understood, r.effects, r.cut = true, Changes, reader.Terse(r.cut)
	other, seats := slices.IndexFunc(lines, reader.OpensPress), press.ReplySeats(r.Game(), reply)
	var doubts []wording.Name
	if doubt := r.doubtAboutReply(reply.Text, seats); doubt != "" {
		doubts = append(doubts, doubt)
	}
	if reply.All && reader.Addressees().ListGoesOn(lines, seats) {
		r.refuseException(doubts)
		return
	}
	if r.isForwarded() {
		held.Statements = statements
	}
	if end > 0 && (other < 0 || end < other) {
		other = end
	}
	block, password := reader.Block(lines, seats), slices.ContainsFunc(lines, reader.GivesPassword)
	switch {
	case other >= 0 || password || block >= 0:
		if other < 0 && !password {
			held.Parts = r.partsOf(lines, block)
		}
		doubts, held.Statements, lines = append(doubts, "doubt.press"), statements, reader.WithoutPasswords(lines)
		if reply.Text = strings.Join(lines, "\n"); other >= 0 {
			// Whatever the verdict, the first writer gets nothing from there on.
			reply.Text, held.AsPress = strings.Join(lines[:other], "\n"), r.Table().Lexicon.Split(strings.Join(lines[other:], "\n"))
			r.Answer.Alert(r.words().Text(wording.Of("doubt.onward", ambiguity{held.Readers, wording.Excerpt(lines[other], 60)})))
		}
		if r.hasOrders(lines) {
			r.effects |= Offers
		}
	case r.ordersElsewhere(lines, seats):
		doubts = append(doubts, "doubt.orders_elsewhere")
	case key.Receipt && !reply.All && !reader.Addressees().ContinuesLetter(lines, seats, r.hasOrders(lines)):
		if doubts = append(doubts, "doubt.receipt"); r.hasOrders(lines) {
			held.Statements, r.effects = statements, r.effects|Offers
		}
	}
	if doubts != nil {
		r.preview = []string{strings.Join(lines, "\n")}
		r.hold(held, r, doubts...)
		return
	}
	if r.handling.repeats = r.handling.isRepeat(fmt.Sprint(key.Game, key.Member, key.Thread)); r.handling.repeats {
		return
	}
	if err := r.relay(reply, true); err != nil {
		r.Answer.refused = true
		r.Answer.Add(r.Why(err))
	} else {
		r.handling.achieved = true
		r.MentionLeftOut(false)
		r.mentionOthers(reply)
		r.MentionMoves(lines)
	}
	r.considerUnread()
	r.Answer.ShowOrders = false
	r.finish()
}

// refuseException answers a REPLY ALL that goes on to change its readers. Under a doubtful key the
// address on file is asked, as of any mail, but nothing is kept to be sent.
func (r *Request) refuseException(doubts []wording.Name) {
	if r.proof != byKey {
		r.hold(record.HeldMail{}, r, doubts...)
		return
	}
	r.Answer.refused = true
	r.Answer.Add(r.Why(r.refuseReply(wording.Refuse("reply_all.except", struct{}{}))))
	r.finish()
}

// isRepeat counts the mail's text, less its figures, among those of one conversation.
// The fourth alike in an hour is a machine's, which must not be kept talking. A person
// may say "Yes" more often than that.
func (h *handling) isRepeat(conversation string) bool {
	text := strings.Map(func(c rune) rune {
		if unicode.IsDigit(c) {
			return -1
		}
		return c
	}, h.mail.message.Text)
	alike := txn.Quota{Key: fmt.Sprint("repeats ", h.games.Service.Keys.Digest(conversation, text)), Limit: 3, Period: time.Hour}
	if len(strings.Fields(text)) <= 3 {
		alike.Limit = 6
	}
	h.games.Tx.SpendAnyway(alike)
	return h.games.Tx.Exhausted(alike)
}
