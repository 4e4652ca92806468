package inbound

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"pbem.example/judge/internal/game"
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
	// proven is set once a secret was right, and achieved once it did something.
	proven, achieved bool
	// holdGuess holds a mail whose password was right past the cap on guesses. It
	// runs whether or not the sender is answered, which would tell them so.
	holdGuess func()
	// reported names the games whose status was sent to the address on file.
	reported []string
}

func (in Inbox) handling(tx *txn.Tx, m *incoming) *handling {
	return &handling{games: in.Service.In(tx), table: in.Table, mail: m}
}

func (h *handling) word(name wording.Name, f wording.Facts) string {
	return h.games.Service.Words.Word(name, f)
}

// answerable mail comes from a person (RFC 3834 §2).
func (h *handling) answerable() bool {
	m := h.mail.message
	return !m.Automatic && m.From != "" && len(m.From) <= game.MaxAddressLength && !h.games.Service.IsOwn(m.From)
}

func (h *handling) receive() {
	m, service, tx := h.mail.message, h.games.Service, h.games.Tx
	switch {
	case m.Bounce != nil:
		h.games.TakeBounce(m.Bounce.Reason, m.Bounce.MessageID, m.Bounce.Reference)
	case !h.answerable():
		tx.Info("mail ignored: it is automatic or has no sender", "from", wording.Excerpt(m.From, game.MaxAddressLength))
	case service.Config.AuthservID != "" && m.FailsDMARC(service.Config.AuthservID):
		tx.Warn("mail refused: it fails DMARC", "from", m.From)
		h.refuseWhole(h.word("unreadable.dmarc", wording.Facts{}))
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
	case errors.Is(err, mail.ErrTooDeep):
		return h.word("unreadable.depth", wording.Facts{Limit: mail.MaxDepth})
	case errors.Is(err, mail.ErrTooMuchText):
		return h.word("unreadable.text", wording.Facts{Limit: mail.MaxText >> 10})
	}
	return h.word("unreadable.damaged", wording.Facts{})
}

// obey does what a mail says, within the cap on answers. Mail that achieves
// something under a secret is never capped.
func (h *handling) obey() {
	tx := h.games.Tx
	key, keyed := h.games.Service.Keys.Find(h.mail.message.References...)
	if keyed || slices.ContainsFunc(h.mail.statements, h.table.Lexicon.SignsOn) || !tx.Exhausted(h.answerQuota()) {
		h.identify(key, keyed)
	}
	if answers := h.answerQuota(); !h.achieved {
		if tx.Exhausted(answers) {
			h.games.Discard()
			tx.Warn("mail dropped: too many from this address", "from", h.mail.message.From)
		}
		if tx.Spend(answers) == 1 {
			h.refuse(h.word("capped", wording.Facts{Limit: answers.Limit}))
		}
	}
	if h.holdGuess != nil {
		h.holdGuess()
	}
	tx.Info("mail handled", "from", h.mail.message.From, "commands", h.commands, "proven", h.proven)
}

// answerQuota counts mail with a secret apart, so that forgeries of a player's
// address cannot use up the answers to the player.
func (h *handling) answerQuota() txn.Quota {
	key := fmt.Sprintf("answers %t %s", h.proven, h.mail.sender.Address)
	return txn.Quota{Key: key, Limit: h.games.Service.Config.Limits.AnswersPerHour, Period: time.Hour}
}

// refuseWhole answers a mail of which nothing was read.
func (h *handling) refuseWhole(why string) {
	if h.games.Tx.Spend(h.answerQuota()) == 0 {
		h.refuse(why, h.word("unchanged", wording.Facts{}))
	}
}

// refuse answers the sender, whoever that is, without a key.
func (h *handling) refuse(why ...string) {
	q := h.games.Draft(h.word("topic.refused", wording.Facts{}), why...)
	h.games.Send(h.games.AnswerLane(h.mail.sender.Address), h.mail.sender.Address, q.Answering(h.mail.sender.Thread))
}
