package judge

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	netmail "net/mail"
	"regexp"
	"slices"
	"strings"
	"time"

	"pbem.example/judge/internal/record"
	"pbem.example/judge/mail"
	"pbem.example/judge/parser/command"
	"pbem.example/judge/store"
)

// A Letter is a mail as it came from the mailbox.
type Letter struct {
	Raw     []byte
	Arrived time.Time // at the mailbox: the INTERNALDATE
	// Oversize is set if Raw is only the header of a mail too large to fetch.
	Oversize bool
}

// Handle takes mails in the order they arrived. Each takes effect exactly once,
// however often it is given. An error is the store's: give them again later.
func (j *Judge) Handle(now time.Time, letters []Letter) error {
	jobs := make([]job, len(letters))
	for i, letter := range letters {
		jobs[i] = j.receiving(j.decode(letter), earlier(letter.Arrived, now))
	}
	return j.transact(now, jobs...)
}

// An incoming mail is decoded and split into statements, outside any transaction.
type incoming struct {
	*mail.Message
	digest     store.Digest
	from       record.Address
	unreadable error
	statements []command.Statement
	// thread is what an answer refers to. Its subject is empty where the mail's
	// own must not be repeated.
	thread record.Thread
}

func (j *Judge) decode(letter Letter) (in *incoming) {
	in = &incoming{Message: &mail.Message{}, digest: digest(letter)}
	defer func() {
		if cause := recover(); cause != nil {
			j.log.Error("a mail could not be decoded", "error", faultOf(cause))
			in.unreadable = mail.ErrDamaged
		}
	}()
	in.Message, in.unreadable = mail.Read(letter.Raw)
	if letter.Oversize {
		in.unreadable = mail.ErrTooLarge
	}
	in.from = record.Address(in.From)
	in.Text = j.withoutKeys(in.Text)
	in.statements = j.table.grammar.Split(in.Text)
	in.thread = record.Thread{ID: in.ID}

	subject := strings.TrimSpace(replyMarks.ReplaceAllString(in.Subject, ""))
	if subject != "" && !j.table.spills(subject) {
		in.thread.Subject = j.word("subject.reply", facts{Text: excerpt(j.withoutKeys(subject), 200)})
	}
	if !in.Reply && !slices.ContainsFunc(in.statements, j.table.surelyCommand) && slices.ContainsFunc(j.table.grammar.Split(subject), isCommand) {
		in.statements = j.table.grammar.Split(subject + "\n" + in.Text)
	}
	return in
}

// replyMarks are the likes of "Re:" and "AW:" before a subject.
var replyMarks = regexp.MustCompile(`(?i)^(\s*(re|aw|sv|vs|antw|odp|res|rif|r)\s*(\[\d+\])?\s*:)+`)

func isCommand(s command.Statement) bool { return s.Name != "" }

// surelyCommand leaves out what may be English, such as "If I may, France".
func (t *table) surelyCommand(s command.Statement) bool {
	r := t.row(s)
	return r != nil && (r.only == nil || r.enters != nil || shouted(s) || strings.HasPrefix(s.Name, "SET "))
}

var tokenShape = regexp.MustCompile(`[A-Za-z2-7]{70,}`)

// withoutKeys takes our keys out of a text, so that no press or answer repeats
// one. Some mail programs name the Message-ID above a quotation, and players
// paste headers to prove what a mail said.
func (j *Judge) withoutKeys(text string) string {
	return tokenShape.ReplaceAllStringFunc(text, func(token string) string {
		if _, ours := j.ring.Open(token); ours {
			return "..."
		}
		return token
	})
}

// digest knows a mail again. A second delivery has other trace fields, so a mail
// with a Message-ID is known by what its sender wrote. One without is told from a
// deliberate repeat only by those fields, so all its bytes count.
func digest(letter Letter) store.Digest {
	sum := sha256.New()
	if m, err := netmail.ReadMessage(bytes.NewReader(letter.Raw)); err == nil && m.Header.Get("Message-Id") != "" {
		for _, field := range []string{"From", "Message-Id", "Date", "Subject", "In-Reply-To"} {
			fmt.Fprintln(sum, m.Header.Get(field))
		}
		_, body, _ := bytes.Cut(bytes.ReplaceAll(letter.Raw, []byte("\r\n"), []byte("\n")), []byte("\n\n"))
		sum.Write(body)
	} else {
		sum.Write(letter.Raw)
	}
	return store.Digest(sum.Sum(nil))
}

func (j *Judge) receiving(in *incoming, arrived time.Time) job {
	return job{
		at: arrived,
		do: func(w *work) {
			if !w.tx.Handled(in.digest, arrived) {
				w.receive(in)
				w.ledger.MarkHandled(in.digest, arrived)
			}
		},
		fail: func(w *work, fault error) {
			j.log.Error("a mail was set aside", "from", in.From, "arrived", arrived, "error", fault)
			stored(w.tx.MarkHandled(in.digest, arrived))
			if w.answerable(in) {
				w.rebuff(in, j.word("fault", facts{}))
			}
		},
	}
}

// answerable mail comes from a person (RFC 3834 §2).
func (j *Judge) answerable(in *incoming) bool {
	return !in.Automatic && in.From != "" && len(in.From) <= maxAddressLength && !j.isOwn(in.From)
}

// isOwn knows the judge's address, with or without a +tag (RFC 5233).
func (j *Judge) isOwn(address string) bool {
	local, domain, _ := strings.Cut(address, "@")
	local, _, _ = strings.Cut(local, "+")
	return address == j.config.Address || local+"@"+domain == j.config.Address
}

func (w *work) receive(in *incoming) {
	switch {
	case in.Bounce != nil:
		if key, ok := w.keyIn(in.Bounce.MessageID, in.Bounce.Reference); ok {
			w.reportBounce(key.Game, key.Member, in.Bounce.Reason)
		}
	case !w.answerable(in):
		w.log.Info("mail ignored: it is automatic or has no sender", "from", excerpt(in.From, maxAddressLength))
	case w.config.AuthservID != "" && in.FailsDMARC(w.config.AuthservID):
		w.log.Warn("mail refused: it fails DMARC", "from", in.From)
		w.rebuff(in, w.word("unreadable.dmarc", facts{}))
	case in.unreadable != nil:
		w.log.Info("mail refused", "from", in.From, "error", in.unreadable)
		w.rebuff(in, w.whyUnreadable(in.unreadable))
	default:
		w.obey(in)
	}
}

func (j *Judge) whyUnreadable(err error) string {
	switch {
	case errors.Is(err, mail.ErrTooLarge):
		return j.word("unreadable.size", facts{Limit: mail.MaxSize >> 20})
	case errors.Is(err, mail.ErrTooManyParts):
		return j.word("unreadable.parts", facts{Limit: mail.MaxParts})
	case errors.Is(err, mail.ErrTooDeep):
		return j.word("unreadable.depth", facts{Limit: mail.MaxDepth})
	case errors.Is(err, mail.ErrTooMuchText):
		return j.word("unreadable.text", facts{Limit: mail.MaxText >> 10})
	}
	return j.word("unreadable.damaged", facts{})
}

// rebuff answers a mail of which nothing was obeyed.
func (w *work) rebuff(in *incoming, why string) {
	if w.spend(w.answerQuota(in.from, false)) == 0 {
		w.reply(in, w.word("topic.refused", facts{}), why, w.word("unchanged", facts{}))
	}
}

// reply answers the sender, whoever that is, without a key.
func (w *work) reply(in *incoming, topic string, text ...string) {
	w.send(store.Answers, in.from, w.openLetter(topic, text...).answering(in.thread))
}

// openLetter is a mail to someone who is not known as a member.
func (w *work) openLetter(topic string, text ...string) queued {
	f := facts{Who: w.config.Code, Text: topic}
	return queued{
		Subject: w.word("subject.open", f), Heading: w.word("heading.open", f),
		Text: paragraphs(text...), Footer: w.word("footer.open", facts{}),
	}
}

// answerQuota counts mail with a secret apart, so that forgeries of a player's
// address cannot use up the answers to the player.
func (j *Judge) answerQuota(from record.Address, proven bool) quota {
	return quota{fmt.Sprintf("answers %t %s", proven, from), j.config.Limits.AnswersPerHour, time.Hour}
}

func earlier(a, b time.Time) time.Time {
	if b.Before(a) {
		return b
	}
	return a
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}
