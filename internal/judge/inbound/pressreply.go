package inbound

import (
	"fmt"
	"strings"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/press"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/secret"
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

// replyToPress passes a reply to the author. One that looks like orders or
// commands is held, since relaying it would give them away.
func (r *Request) replyToPress(text string, statements []command.Statement) {
	key := r.key
	reply := record.PressReply{To: record.MemberID(key.Ref), Thread: key.Thread, Own: key.Reader, Peer: key.Peer, Text: strings.TrimSpace(text)}
	r.understood, r.effects = true, Changes
	doubt, held, lines := r.doubt(), record.HeldMail{Press: &reply}, strings.Split(reply.Text, "\n")
	// A full set of orders counts however long the footer below it.
	if misdirected, orders := r.Reader().Misdirected(lines); misdirected || len(orders) > 0 && r.Completes(movemaker.Orders{}, orders) {
		if doubt != "" {
			r.Answer.Alert(r.Word(doubt, wording.Facts{Text: string(r.From)}))
		}
		doubt, held.Statements = "doubt.press", statements
		reply.Text = strings.Join(r.Reader().WithoutPasswords(lines), "\n")
	}
	if doubt != "" {
		r.hold(doubt, held, []string{reply.Text})
		return
	}
	if err := r.relay(reply); err != nil {
		r.Answer.refused = true
		r.Answer.Add(r.Why(err))
	} else {
		r.handling.achieved = true
	}
	r.finish()
}

func (r *Request) relay(reply record.PressReply) error {
	if peer := r.Game().Record.Member(reply.To); peer != nil {
		// The receipt lands in the thread of the press, so a reply to it is press too.
		r.Answer.replyKey = secret.Key{Kind: secret.Press, Ref: int(reply.To), Thread: reply.Thread, Reader: reply.Own, Peer: reply.Peer}
		r.Answer.footer = r.Word("footer.press", wording.Facts{Who: press.Byline(r.Game(), peer, reply.Peer)})
	}
	if err := r.Report(r.Writer().Reply(reply)); err != nil {
		return r.Refuse("press.refused_reply", wording.Facts{Text: r.Why(err)})
	}
	r.Answer.Topic = "topic.press_sent"
	return nil
}
