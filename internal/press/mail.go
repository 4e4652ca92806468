package press

import (
	"fmt"
	"regexp"
	"slices"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/secret"
	"pbem.example/judge/internal/wording"
	"pbem.example/judge/store"
)

// A view is a message as one reader is shown it.
type view struct {
	author  *record.Member
	signing record.Signing
	to      []movemaker.SeatName
}

func (v view) facts(g *game.Game, d message, name naming) wording.Facts {
	f := wording.Facts{Who: name(g, v.author, v.signing), Names: nameParties(g, v.to, name), Yes: broadcast(g, v.to)}
	switch {
	case d.peer != nil && d.peerSigning == record.Anonymous: // the reader is that peer, or a master who sees all
		f.Names = []string{name(g, d.peer, record.Signed)}
	case d.peer != nil:
		f.Names = []string{name(g, d.peer, d.peerSigning)}
	case d.audience.Letters != "":
		// An unnamed writer's own seat stays in the list, where its lack would name them.
		f.Names = nameAudience(g, d.audience, partyOf(g, v.author, v.signing), name)
	}
	return f
}

// names is the data of the wordings that list an audience.
type names struct{ Names []string }

// mail sends a message to one reader, below a warning that may be empty.
func (w Writer) mail(d message, r reader, audience record.Audience, warning string) {
	g := w.Actor.Game
	v := view{to: d.shown}
	v.author, v.signing = w.apparentAuthor(d)
	var truth string
	// Press to a master who does not play is never anonymous or faked.
	if r.member.Impartial() {
		if v.signing == record.Anonymous || d.faked() {
			f := v.facts(g, d, Byline)
			truth = g.Word("press.truth", wording.Facts{Who: f.Who, Names: f.Names})
			g.ShowSecretsTo(r.member)
		}
		if v = (view{w.Actor.For, d.signing, d.to}); v.signing == record.Anonymous {
			v.signing = record.Signed
		}
	}
	audience.Group = audience.Group && !r.copied
	if !audience.Group && len(others(g, audience, r.member, r.signing)) == 1 && !broadcast(g, partiesOf(g, audience)) {
		audience = record.Audience{} // the writer is all of it
	}
	reply := record.PressReply{To: v.author.ID, Thread: d.thread, Own: r.signing, Peer: v.signing, Audience: audience}
	q := g.Draft(r.member, g.Word("topic.press", v.facts(g, d, namedByline)), GroupLine(g, r.member, reply), truth, warning)
	q.Subject = g.Subject(g.Word("topic.press", v.facts(g, d, Byline)))
	if audience.Group { // one subject keeps a thread together in Gmail
		q.Subject = g.Subject(g.Words().Text(wording.Of("group.topic", names{nameAudience(g, audience, "", Byline)})))
	}
	q.FromName = g.Words().Text(wording.Of("press.sender", struct{ Writer, Game string }{Byline(g, v.author, v.signing), g.Record.Name}))
	q.Thread = g.Games.Service.MessageID(game.ThreadID, fmt.Sprintf("%s.%x", g.Record.Name, d.thread))
	if w.isComputer() {
		q.FromName = g.Words().Text(wording.Of("computer.sender", struct{ Seat, Game string }{string(v.author.Seat), g.Record.Name}))
		q.Thread = g.Games.Service.MessageID(game.ComputerThreadID, fmt.Sprintf("%s.%x", g.Record.Name, d.thread))
	}
	q.Footer, q.ReplyName = Footer(g, r.member, reply), ReplyName(g, reply)
	g.Mail(store.Answers, r.member, Key(reply), g.Games.Share(q, d.text, ""))
}

var (
	posesAsOfficial = regexp.MustCompile(`(?i)\b(?:from|is) the (?:judge|master|gm)\b|\b(?:judge|master|gm|system)(?:'s)? (?:notice|here|message)\b`)
	asksForSecrets  = regexp.MustCompile(`(?i)\b(?:orders|password)\b`)
)

// imposture warns of press that asks for secrets in the name of the judge or the master. It is
// empty for any other.
func imposture(g *game.Game, d message) string {
	top := d.text[:min(len(d.text), 2000)]
	if d.signing == record.AsMaster || !posesAsOfficial.MatchString(top) || !asksForSecrets.MatchString(top) {
		return ""
	}
	return g.Words().Text(wording.Of("press.imposture", struct{}{}))
}

// Key is the key of a mail to which a reply is press.
func Key(reply record.PressReply) secret.Key {
	return secret.Key{Kind: secret.Press, Ref: int(reply.To), Thread: reply.Thread, Reader: reply.Own, Peer: reply.Peer, Audience: reply.Audience}
}

// ReceiptKey is the key of the receipt for new press. It names the readers, to whom an
// afterthought may be offered, unless that could undo a disguise.
func ReceiptKey(g *game.Game, asked Options) secret.Key {
	key := secret.Key{Kind: secret.PressSent}
	if asked.Colour == Grey || asked.FakeTo != nil || asked.FakeFrom != "" || asked.To.AllBut || asked.Group {
		return key
	}
	key.Audience.Letters = lettersOf(g, asked.To.Names)
	return key
}

// ReceiptReaders lists the readers that a [ReceiptKey] names.
func ReceiptReaders(g *game.Game, key secret.Key) []movemaker.SeatName {
	if key.Kind != secret.PressSent {
		return nil
	}
	return partiesOf(g, key.Audience)
}

// ReplyTo is the reply, still without a text, to the mail of a [Key].
func ReplyTo(key secret.Key) record.PressReply {
	return record.PressReply{To: record.MemberID(key.Ref), Thread: key.Thread, Own: key.Reader, Peer: key.Peer, Audience: key.Audience}
}

// GroupLine opens each mail of a group, and is empty for other press.
func GroupLine(g *game.Game, m *record.Member, reply record.PressReply) string {
	if !reply.Audience.Group {
		return ""
	}
	return g.Words().Text(wording.Of("group.top", names{ReplyReaders(g, m, reply)}))
}

// ReplyName is what stands in the To line while a reply in a group is being written. Without
// it, that line would name the last writer alone.
func ReplyName(g *game.Game, reply record.PressReply) string {
	if !reply.Audience.Group || unmasks(g, reply) {
		return ""
	}
	return g.Words().Text(wording.Of("group.reply_name", names{nameAudience(g, reply.Audience, "", Byline)}))
}

// Footer tells a member where their reply would go.
func Footer(g *game.Game, m *record.Member, reply record.PressReply) string {
	reply.All = false
	readers := ReplyReaders(g, m, reply)
	footer := g.Word("footer.press", wording.Facts{Who: g.Words().Text(wording.Of("names", names{readers}))})
	if g.Record.Masked() && m.Master && m.Playing && reply.Own != record.Anonymous {
		var signer struct{ Seat movemaker.SeatName }
		if reply.Own != record.AsMaster {
			signer.Seat = m.Seat
		}
		footer = g.Words().Text(wording.Of("footer.signed_by", signer)) + " " + footer
	}
	if reply.All = true; slices.Equal(readers, ReplyReaders(g, m, reply)) {
		return footer
	}
	if broadcast(g, partiesOf(g, reply.Audience)) {
		footer = g.Words().Text(wording.Of("footer.public", struct{}{})) + " " + footer
	}
	return g.Words().Text(wording.Of("footer.reply_all", names{ReplyReaders(g, m, reply)})) + " " + footer
}
