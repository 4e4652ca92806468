package judge

import (
	"slices"

	"pbem.example/judge/internal/judge/secret"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/mail"
	"pbem.example/judge/parser/command"
)

// proof is how a sender has shown who they are. A stranger has none.
type proof int

const (
	// byAddress is a From line alone. It is enough to join, and for nothing else.
	byAddress proof = iota + 1
	// byDoubtfulKey is a key that is void or came from another address. What
	// it would do is tried out, and never kept.
	byDoubtfulKey
	byKey
	// byPassword also stands for having just entered the game, and for a
	// confirmed mail.
	byPassword
)

// A hearing is the handling of one readable mail, which may act in several games.
type hearing struct {
	*work
	in       *incoming
	commands int
	// proven is set once a secret was right, and earned once it achieved something.
	proven, earned bool
	// guesses are the wrong passwords, which count even if the mail is dropped.
	guesses []quota
	// lucky holds a mail whose password was right past the cap on guesses. It runs
	// whether or not the sender is answered, which would tell them so.
	lucky func()
	// reported names the games whose status was sent to the address on file.
	reported []string
}

// obey does what a mail says, within the cap on answers. Mail that achieves
// something under a secret is never capped.
func (w *work) obey(in *incoming) {
	h := &hearing{work: w, in: in}
	key, keyed := w.keyIn(in.References...)
	if keyed || slices.ContainsFunc(in.statements, w.table.signsOn) || !w.exhausted(w.answerQuota(in.from, false)) {
		h.hear(key, keyed)
	}
	if answers := w.answerQuota(in.from, h.proven); !h.earned {
		if w.exhausted(answers) {
			w.reset()
			w.log.Warn("mail dropped: too many from this address", "from", in.From)
		}
		if w.spend(answers) == 1 {
			w.reply(in, w.word("topic.refused", facts{}), w.word("capped", facts{Limit: answers.limit}))
		}
	}
	for _, guess := range h.guesses {
		w.spend(guess)
	}
	if h.lucky != nil {
		h.lucky()
	}
	w.log.Info("mail handled", "from", in.From, "commands", h.commands, "proven", h.proven)
}

// hear takes the mail's first statements under its key, or else as from the
// seats at its address. From the first command that enters a game, such as
// SIGNON, it goes on under that.
func (h *hearing) hear(key secret.Key, keyed bool) {
	v := h.newVisit()
	statements := h.in.statements
	var member *record.Member
	if keyed {
		if g := h.game(key.Game); g != nil {
			member = g.Member(key.Member)
		}
	}
	seated := member != nil && !member.Left
	switch {
	case keyed && key.Kind == secret.Press && slices.ContainsFunc(statements, h.table.breaks):
		// What stands before the sign-on was perhaps meant as press.
		first := slices.IndexFunc(statements, h.table.breaks)
		if slices.ContainsFunc(statements[:first], isWritten) {
			v.say("press.not_relayed", facts{})
		}
		statements = statements[first:]
		if seated {
			g := h.game(key.Game)
			if alert := h.voidIfShown(g, member, key); alert != "" {
				g.tell(member, g.word("topic.notice", facts{}), alert)
			}
		}
	case seated:
		if statements = h.hearKeyed(key, statements); len(statements) == 0 {
			return
		}
	case keyed && key.Kind == secret.Press:
		h.reply(h.in, h.word("topic.refused", facts{}), h.word("key.dead", facts{Game: key.Game}))
		return
	default:
		if keyed && !slices.ContainsFunc(statements, isCommand) {
			v.say("key.dead", facts{Game: key.Game})
		}
		var answered bool
		if statements, answered = h.hearKeyless(statements); answered && len(statements) == 0 {
			return
		}
	}
	v.runAll(statements)
}

func isWritten(s command.Statement) bool { return s.Line != "" }

// hearKeyed runs statements as the key's member, and takes it all back to hold
// and ask if what they did is in doubt. It returns those left for a later game.
func (h *hearing) hearKeyed(key secret.Key, statements []command.Statement) (rest []command.Statement) {
	v := h.keyedVisit(key)
	if key.Kind == secret.Press {
		v.replyToPress()
		return nil
	}
	if key.Kind == secret.Invitation && !v.member.Playing {
		if v.proof != byKey {
			h.reply(h.in, h.word("topic.refused", facts{}), v.word("invitation.elsewhere", facts{}))
			return nil
		}
		statements = v.answerInvitation(statements)
	}
	if key.Kind == secret.Question {
		statements = v.withVerdict(statements)
	}
	rest = v.run(statements)
	if v.idle() && len(rest) > 0 {
		return rest
	}
	v.understood = v.understood || len(rest) > 0
	v.askAgain()
	if !v.understood && len(v.said) > 0 { // any reply gives an abandoned seat back
		v.understood, v.showOrders = true, true
	}
	if doubt := v.doubt(); doubt != "" {
		preview := v.preview
		h.reset()
		v = h.keyedVisit(key)
		v.hold(doubt, heldMail{Statements: statements[:len(statements)-len(rest)]}, preview)
	} else {
		v.finish()
	}
	return rest
}

// keyedVisit begins a visit under a key.
func (h *hearing) keyedVisit(key secret.Key) *visit {
	g := h.game(key.Game)
	member := g.Member(key.Member)
	v := h.newVisit()
	how := byKey
	if key.Epoch != member.Epoch || !member.Has(h.in.from) {
		how = byDoubtfulKey
	}
	v.enter(g, member, how)
	v.key = key
	if alert := h.voidIfShown(g, member, key); alert != "" {
		v.alerts = append(v.alerts, alert)
	}
	return v
}

// othersCopied lists who else got the mail, besides the judge and the member.
func (h *hearing) othersCopied(member *record.Member) []string {
	return keepIf(h.in.Recipients, func(to string) bool {
		return !h.isOwn(to) && to != h.in.From && !member.Has(record.Address(to))
	})
}

// voidIfShown voids all a member's keys if the mail shows one to other people, and
// returns the alert.
func (h *hearing) voidIfShown(g *game, member *record.Member, key secret.Key) string {
	if key.Epoch != member.Epoch || len(h.othersCopied(member)) == 0 {
		return ""
	}
	member.Epoch++
	h.earned = true // no cap may bring the key back
	return g.word("key.leaked", facts{})
}

// doubt says why what a keyed mail did must wait for a confirmation, if it must.
func (v *visit) doubt() wording {
	stale := v.key.Turn < v.firstTurn
	switch {
	case v.proof == byDoubtfulKey && !v.member.Has(v.in.from):
		return "doubt.address"
	case v.effects == 0 || v.proof == byPassword:
		return ""
	case v.proof == byDoubtfulKey:
		return "doubt.void"
	case v.key.Turn > v.firstTurn:
		return "doubt.ahead" // the database was restored from a backup
	case v.key.Turn < v.lastMove:
		return "doubt.old"
	case stale && v.effects&(replacesOrders|votes|masters) != 0:
		return "doubt.stale"
	case v.effects&changesIdentity != 0:
		return "doubt.identity"
	}
	return ""
}

// hearKeyless holds orders that come with no secret, and asks about them each
// seat at the sender's address that they fit. Lines just above a sign-on are
// moved below it instead.
func (h *hearing) hearKeyless(statements []command.Statement) (rest []command.Statement, answered bool) {
	if first := slices.IndexFunc(statements, h.table.surelyCommand); first >= 0 && h.table.signsOn(statements[first]) {
		return slices.Concat(statements[first:first+1], statements[:first], statements[first+1:]), false
	}
	type fit struct {
		game    string
		held    []command.Statement
		preview []string
	}
	var fits []fit
	rest = statements
	for _, name := range h.ownGames() {
		g := h.game(name)
		if member := g.memberAt(h.in.from); g.Stage == record.Running && member.Playing {
			v := h.newVisit()
			v.enter(g, member, byDoubtfulKey)
			if left := v.run(statements); v.effects&(filesOrders|plans) != 0 {
				fits, rest = append(fits, fit{name, statements[:len(statements)-len(left)], v.preview}), left
			}
		}
		h.reset()
		h.commands = 0
	}
	for _, f := range fits {
		g, v := h.game(f.game), h.newVisit()
		v.enter(g, g.memberAt(h.in.from), byDoubtfulKey)
		v.hold("doubt.keyless", heldMail{Statements: f.held}, f.preview)
	}
	return rest, len(fits) > 0
}

// ownGames names the unfinished games in which the sender's address is on file.
func (h *hearing) ownGames() []string { return h.gamesOf(h.in.from) }

func (w *work) gamesOf(address record.Address) []string {
	var names []string
	for name := range w.tx.Tagged(address.Tag()) {
		if names = append(names, name); len(names) == maxOwnGames {
			break
		}
	}
	return names
}

// hearingFor acts for a member without a mail of theirs.
func (w *work) hearingFor(m *record.Member) *hearing {
	from := m.Addresses[0]
	return &hearing{work: w, in: &incoming{Message: &mail.Message{From: string(from)}, from: from}}
}
