package judge

import (
	"slices"
	"strings"

	"pbem.example/judge/internal/judge/secret"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/parser/command"
)

// A pressReply is a reply to press, and part of the stored format while it is held.
type pressReply struct {
	To     record.MemberID `json:"to"`
	Thread uint32          `json:"thread"`
	Own    secret.Guise    `json:"own,omitempty"`
	Peer   secret.Guise    `json:"peer,omitempty"`
	Text   string          `json:"text"`
}

// replyToPress passes a reply to the author. One that looks like orders or
// commands is held, since relaying it would give them away.
func (v *visit) replyToPress() {
	reply := pressReply{record.MemberID(v.key.Ref), v.key.Thread, v.key.Reader, v.key.Peer, strings.TrimSpace(v.in.Text)}
	v.understood, v.effects = true, changes
	doubt, held := v.doubt(), heldMail{Press: &reply}
	if lines := strings.Split(reply.Text, "\n"); v.misdirected(lines) {
		if doubt != "" {
			v.alerts = append(v.alerts, v.word(doubt, facts{Text: v.in.From}))
		}
		doubt, held.Statements = "doubt.press", v.in.statements
		reply.Text = strings.Join(v.withoutPasswords(lines), "\n")
	}
	if doubt != "" {
		v.hold(doubt, held, []string{reply.Text})
		return
	}
	if err := v.relay(reply); err != nil {
		v.refused = true
		v.said = append(v.said, err.Error())
	}
	v.earned = v.earned || !v.refused
	v.finish()
}

// misdirected reports whether a reply to press was likely meant for the judge: it
// gives a password, opens other press, or is mostly orders and commands. A full
// set of orders counts however long the footer below it.
func (v *visit) misdirected(lines []string) bool {
	if slices.ContainsFunc(lines, v.givesPassword) || slices.ContainsFunc(lines, v.opensPress) {
		return true
	}
	var orders []string
	formal, prose := 0, 0
	for _, line := range lines[:min(len(lines), mostLinesWeighed)] {
		var s command.Statement
		if split := v.table.grammar.Split(line); len(split) > 0 {
			s = split[0]
		}
		switch s, r := v.classify(s); {
		case s.Line == "" || endsPress(line):
		case r != nil && (shouted(s) || s.Args == "" || strings.HasPrefix(s.Name, "SET ")):
			formal++
		case v.readsAsOrder(line):
			formal, orders = formal+1, append(orders, line)
		case len(strings.Fields(line)) > 3: // a greeting or a name is shorter
			prose++
		}
	}
	return formal > 0 && formal >= prose || len(orders) > 0 && v.completes(movemaker.Orders{}, orders)
}

func (v *visit) relay(reply pressReply) error {
	d := dispatch{text: reply.Text, guise: reply.Own, peer: v.g.Member(reply.To), peerGuise: reply.Peer, thread: reply.Thread}
	switch rules := v.g.Settings.Press; {
	case d.peer == nil: // the database was restored from a backup
		return v.refuse("press.refused_reply", facts{Text: v.word("press.peer_unknown", facts{})})
	case d.guise == secret.Masked:
	case impartial(v.member):
		d.guise = secret.AsMaster
	case d.guise == secret.AsMaster && !v.member.Master:
		d.guise = secret.Signed
	case d.guise == secret.Signed && !v.exempt(d) && (rules.Colours == record.Grey || rules.Colours == record.GreyWhite):
		if !isObserver(v.member) || rules.Observers != record.ObserversWhite {
			d.guise = secret.Masked
		}
	}
	// The receipt lands in the thread of the press, so a reply to it is press too.
	v.replyKey = secret.Key{Kind: secret.Press, Ref: int(reply.To), Thread: reply.Thread, Reader: reply.Own, Peer: reply.Peer}
	v.footer = v.word("footer.press", facts{Who: v.g.byline(d.peer, d.peerGuise)})
	if d.text == "" {
		return v.refuse("press.refused_reply", facts{Text: v.word("press.empty_reply", facts{})})
	}
	if err := v.dispatch(d); err != nil {
		return v.refuse("press.refused_reply", facts{Text: err.Error()})
	}
	v.say("press.echo", facts{Text: v.unsigned(d)})
	return nil
}
