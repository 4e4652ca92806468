package judge

import (
	"strings"

	"pbem.example/judge/internal/judge/secret"
	"pbem.example/judge/internal/record"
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
	if v.mostlyCommands() {
		doubt, held.Statements = "doubt.press", v.in.statements
		for _, s := range held.Statements {
			if r := v.table.row(s); r != nil && (r.secret || r.passwords && s.Args != "") {
				reply.Text = strings.ReplaceAll(reply.Text, s.Line, s.Name)
			}
		}
	}
	if doubt != "" {
		v.hold(doubt, held, []string{reply.Text})
		return
	}
	if err := v.relay(reply); err != nil {
		v.refused = true
		v.said = append(v.said, err.Error())
	}
	v.earned = !v.refused
	v.finish()
}

// mostlyCommands reports whether half the lines of the mail are orders or
// commands, or any sets a password. A greeting and a name do not count.
func (v *visit) mostlyCommands() bool {
	const mostRead = 200
	written := keepIf(v.in.statements, isWritten)
	formal, prose := 0, 0
	for _, s := range written[:min(len(written), mostRead)] {
		switch s, r := v.classify(s); {
		case r != nil && r.secret:
			return true
		case r != nil && (shouted(s) || s.Args == "" || strings.HasPrefix(s.Name, "SET ")), v.readsAsOrder(s.Line):
			formal++
		case len(strings.Fields(s.Line)) > 3:
			prose++
		}
	}
	return formal > 0 && formal >= prose
}

func (v *visit) relay(reply pressReply) error {
	d := dispatch{text: reply.Text, guise: reply.Own, peer: v.g.Member(reply.To), peerGuise: reply.Peer, thread: reply.Thread}
	switch rules := v.g.Settings.Press; {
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
	if err := v.dispatch(d); err != nil {
		return v.refuse("press.refused_reply", facts{Text: err.Error()})
	}
	v.say("press.echo", facts{Text: d.text})
	return nil
}
