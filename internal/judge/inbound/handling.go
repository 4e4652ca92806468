package inbound

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/game/bounce"
	"pbem.example/judge/internal/person"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/secret"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/internal/wording"
	"pbem.example/judge/mail"
)

// A handling is the work on one mail, which may act in several games.
type handling struct {
	games *game.Games
	table *Table
	mail  *incoming

	commands int
	// holds counts the mails held, and answered the bytes of the answers so far.
	holds, answered int
	// cutShort is set if the mail cost too much to be read to its end.
	cutShort bool
	// unclear is set if nothing in the mail was understood, and repeats if such a mail, or
	// a reply to press, says what those before it did.
	unclear, repeats bool
	// turn is that of the game last written to. "Any advice?" is a new question in each.
	turn int
	// proven names whose secret in the mail was right, if anyone's.
	proven string
	// entered is the member as whom the sender was last proven, and how.
	entered struct {
		member string
		how    proof
	}
	// achieved is set once the mail has changed something under a secret.
	achieved bool
	// holdGuess holds a mail whose password was right, but in doubt or past the cap on guesses. It
	// runs whether or not the sender is answered, which would tell them so.
	holdGuess func()
	// reported names the games whose status was sent to the address on file.
	reported []string
}

func (in Inbox) handling(tx *txn.Tx, m *incoming) *handling {
	h := &handling{games: in.Service.In(tx), table: in.Table, mail: m}
	h.games.OnTrust = true
	return h
}

func (h *handling) word(name wording.Name, f wording.Facts) string {
	return h.games.Service.Words.Word(name, f)
}

// answerable mail comes from a person (RFC 3834 §2).
func (h *handling) answerable() bool {
	m := h.mail.message
	return !m.Automatic && m.From != "" && len(m.From) <= game.MaxAddressLength && !h.games.Service.IsOwn(m.From) && !h.mail.sender.Address.IsAlias()
}

func (h *handling) receive() {
	m, tx := h.mail.message, h.games.Tx
	switch {
	case m.Bounce != nil && m.Bounce.MessageID == "" && m.Bounce.Reference == "":
		bounce.TakeUnmatched(h.games, record.Address(m.Bounce.Recipient))
	case m.Bounce != nil:
		bounce.Take(h.games, m.Bounce.Reason, m.Bounce.MessageID, m.Bounce.Reference)
	case !h.answerable():
		tx.Info("mail ignored: it is automatic or has no sender", "from", wording.Excerpt(m.From, game.MaxAddressLength))
	case h.unwelcome() != "":
		h.turnAway(h.unwelcome())
	case h.mail.unreadable != nil:
		tx.Info("mail refused", "from", m.From, "error", h.mail.unreadable)
		h.refuseWhole(h.whyUnreadable(h.mail.unreadable))
	default:
		h.obey()
	}
}

func (h *handling) whyUnreadable(err error) string {
	switch {
	case errors.Is(err, ErrFatal):
		return h.word("fault", wording.Facts{})
	case errors.Is(err, mail.ErrTooLarge):
		return h.word("unreadable.size", wording.Facts{Limit: mail.MaxSize >> 20})
	case errors.Is(err, mail.ErrTooManyParts):
		return h.word("unreadable.parts", wording.Facts{Limit: mail.MaxParts})
	case errors.Is(err, errTooManyLines):
		return h.games.Service.Words.Text(wording.Of("unreadable.lines", struct{ Limit int }{maxLines}))
	case errors.Is(err, mail.ErrTooDeep):
		return h.word("unreadable.depth", wording.Facts{Limit: mail.MaxDepth})
	case errors.Is(err, mail.ErrTooMuchText):
		return h.word("unreadable.text", wording.Facts{Limit: mail.MaxText >> 10})
	}
	return h.word("unreadable.damaged", wording.Facts{})
}

// answerQuota counts mail with a secret apart, and by whose it is, so that forgeries
// of a player's address cannot use up the answers to the player.
func (h *handling) answerQuota() txn.Quota {
	key := fmt.Sprint("answers ", h.proven, " ", h.mail.sender.Address)
	return txn.Quota{Key: key, Limit: h.games.Service.Config.Limits.AnswersPerHour, Period: time.Hour}
}

// prove notes that the mail holds an actor's secret.
func (h *handling) prove(a *game.Actor) {
	h.proven = memberName(a)
	a.Trust()
}

func memberName(a *game.Actor) string { return fmt.Sprint(a.Game.Record.Name, " ", a.Member.ID) }

// refuseWhole answers a mail of which nothing was read.
func (h *handling) refuseWhole(why string) {
	if h.games.Tx.Spend(h.answerQuota()) == 0 {
		h.refuse(why, h.word("unchanged", wording.Facts{}))
	}
}

// refuse answers the sender, whoever that is, without a key.
func (h *handling) refuse(why ...string) {
	q := h.games.Draft(h.word("topic.refused", wording.Facts{}), why...)
	h.games.Reply(h.mail.sender.Address, q.Answering(h.mail.sender.Thread))
}

func (h *handling) key() (secret.Key, bool) {
	return h.games.Service.Keys.Find(h.mail.message.References...)
}

// unwelcome names the budget that turns the mail away unread, if one does. A spam
// filter is often wrong about players, and so is not believed about them.
func (h *handling) unwelcome() game.Budget {
	m, from, trusted := h.mail.message, h.mail.sender.Address, h.games.Service.Config.AuthservID
	key, keyed := h.key()
	switch {
	case trusted != "" && m.FailsDMARC(trusted):
		return game.ForgedMail
	case m.Spam && !keyed && len(h.games.Of(from)) == 0 && !slices.ContainsFunc(h.mail.statements, h.table.Lexicon.SignsOn):
		return game.SpamMail
	case key.Kind != secret.Request && person.Silenced(h.games, from):
		return game.StoppedMail
	}
	return ""
}

// turnAway gives no answer, but to a player whose own key shows that their mail is
// being lost, and now and then to an address that may want its mail again.
func (h *handling) turnAway(budget game.Budget) {
	from := h.mail.sender.Address
	h.games.TurnAway(budget)
	h.games.Tx.Info("mail turned away", "from", from, "budget", budget)
	switch key, _ := h.key(); {
	case budget == game.StoppedMail:
		person.OfferMail(h.games, from, h.mail.sender.Thread)
	case budget == game.ForgedMail && key.To == h.games.Service.Keys.Digest(string(from)) && len(h.games.Of(from)) > 0:
		h.refuseWhole(h.word("unreadable.dmarc", wording.Facts{}))
	}
}

// obey does what a mail says, within the caps on answers. Mail that changes
// something under a secret is never capped.
func (h *handling) obey() {
	tx := h.games.Tx
	key, keyed := h.key()
	if keyed || slices.ContainsFunc(h.mail.statements, h.table.Lexicon.SignsOn) || !tx.Exhausted(h.answerQuota()) || len(h.games.Of(h.mail.sender.Address)) > 0 {
		h.identify(key, keyed)
	}
	if h.unclear && !h.achieved && !h.repeats && !tx.Exhausted(h.answerQuota()) {
		h.repeats = h.isRepeat(fmt.Sprint(h.answerQuota().Key, " ", h.turn))
	}
	switch {
	case h.repeats:
		h.games.Discard()
		h.games.TurnAway(game.RepeatedMail)
		if tx.Spend(txn.Quota{Key: "repeats told " + h.answerQuota().Key, Limit: 1, Period: time.Hour}) == 0 {
			h.refuse(h.games.Service.Words.Text(wording.Of("repeated", struct{}{})))
		}
	case h.mail.message.Spam && !keyed && h.proven == "" && len(h.games.Of(h.mail.sender.Address)) == 0:
		h.games.Discard()
		h.games.TurnAway(game.SpamMail)
	case !h.achieved:
		h.countIdle()
	}
	if h.cutShort {
		h.games.TurnAway(game.CostlyMail)
	}
	if h.holdGuess != nil {
		h.holdGuess()
	}
	tx.Info("mail handled", "from", h.mail.message.From, "commands", h.commands, "proven", h.proven != "")
}

// countIdle drops a mail that has achieved nothing, if there have been too many.
func (h *handling) countIdle() {
	tx, answers := h.games.Tx, h.answerQuota()
	if tx.Exhausted(answers) {
		h.games.Discard()
		h.games.TurnAway(game.IdleMail)
		tx.Warn("mail dropped: too many from this address", "from", h.mail.message.From)
	}
	if tx.Spend(answers) == 1 {
		h.refuse(h.word("capped", wording.Facts{Limit: answers.Limit}))
	}
}

// holdDigest names one thing that is held of this very mail, in this turn. A change of
// who is in the game is named without the turn, so that its confirmation still counts when a
// restored judge reads both again in an earlier one.
func (h *handling) holdDigest(g *game.Game, effects Effect) uint32 {
	turn := g.Record.Serial
	if h.holds++; effects&(Seats|ChangesIdentity) != 0 && effects&Masters == 0 {
		turn = 0
	}
	return h.games.Service.Keys.Digest(fmt.Sprint(h.mail.digest, turn, h.holds))
}
