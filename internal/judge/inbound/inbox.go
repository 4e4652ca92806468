// Package inbound takes a mail from its bytes to its answer. It finds who is
// writing, runs each statement through its [Row], and holds and asks about what is
// in doubt. It defines a row, and is handed the table.
package inbound

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	netmail "net/mail"
	"regexp"
	"slices"
	"strings"
	"time"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/judge/intent"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/internal/wording"
	"pbem.example/judge/mail"
	"pbem.example/judge/parser/command"
	"pbem.example/judge/store"
)

// maxLines bounds the new text of a mail, since every line is tried as a command.
const maxLines = 12_000

var errTooManyLines = errors.New("the mail has too many lines")

// An Inbox makes jobs of the mail that comes in.
type Inbox struct {
	Service *game.Service
	Table   *Table
}

// An incoming mail is decoded and split into statements, outside any transaction.
type incoming struct {
	message    *mail.Message
	sender     Sender
	digest     store.Digest
	unreadable error
	statements []command.Statement
}

// A Sender is where a request comes from, and so where its answer belongs.
type Sender struct {
	Address record.Address
	Name    string
	// Thread's subject is empty where the mail's own must not be repeated.
	Thread record.Thread
}

// The reasons for which all but a mail's header is withheld.
var (
	ErrOversize = mail.ErrTooLarge
	ErrFatal    = errors.New("the judge has died of this mail")
)

// Job decodes a mail that reached the mailbox at a time. Its job takes effect
// exactly once, however often it is run. If raw is only a header, withheld says why.
func (in Inbox) Job(raw []byte, withheld error, arrived time.Time) txn.Job {
	m := &incoming{message: &mail.Message{}, digest: digest(raw)}
	if fault := txn.Guard(func() error { return in.decode(m, raw, withheld) }); errors.Is(fault, txn.ErrPanic) {
		in.Service.Jobs.Log.Error("a mail could not be decoded", "error", fault)
		m.unreadable = mail.ErrDamaged
	} else {
		m.unreadable = fault
	}
	return txn.Job{
		At: arrived,
		Do: func(tx *txn.Tx) {
			if !tx.Store.Handled(m.digest, arrived) {
				in.handling(tx, m).receive()
				tx.Ledger.MarkHandled(m.digest, arrived)
			}
		},
		Fail: func(tx *txn.Tx, fault error) {
			tx.Error("a mail was set aside", "from", m.message.From, "arrived", arrived, "error", fault)
			tx.Ledger.MarkHandled(m.digest, arrived)
			tx.First(txn.Job{At: arrived, Fail: func(*txn.Tx, error) {}, Do: func(tx *txn.Tx) {
				if h := in.handling(tx, m); h.answerable() && h.unwelcome() == "" {
					h.refuseWhole(h.word("fault", wording.Facts{}))
				}
			}})
		},
	}
}

func (in Inbox) decode(m *incoming, raw []byte, withheld error) (unreadable error) {
	lexicon, keys := in.Table.Lexicon, in.Service.Keys
	if m.message, unreadable = mail.Read(raw); withheld != nil {
		unreadable = withheld
	}
	m.sender = Sender{record.Address(m.message.From), intent.GivenNameFirst(m.message.Name), record.Thread{ID: m.message.ID}}
	m.message.Text = keys.Redact(intent.WrittenText(m.message.Text, m.message.Quoting))
	if strings.Count(m.message.Text, "\n") >= maxLines {
		m.message.Text, unreadable = "", cmp.Or(unreadable, errTooManyLines)
	}
	m.statements = lexicon.Split(m.message.Text)

	subject := strings.TrimSpace(replyMarks.ReplaceAllString(m.message.Subject, ""))
	if subject != "" && !lexicon.MayShowPassword(subject) {
		m.sender.Thread.Subject = in.Service.Words.Word("subject.reply", wording.Facts{Text: wording.Excerpt(keys.Redact(subject), 200)})
	}
	if !m.message.Reply && !slices.ContainsFunc(m.statements, lexicon.SurelyCommand) && slices.ContainsFunc(lexicon.Split(subject), intent.IsCommand) {
		m.statements = lexicon.Split(subject + "\n" + m.message.Text)
	}
	return unreadable
}

// replyMarks are the likes of "Re:" and "AW:" before a subject.
var replyMarks = regexp.MustCompile(`(?i)^(\s*(re|aw|sv|vs|antw|odp|res|rif|r)\s*(\[\d+\])?\s*:)+`)

// digest knows a mail again. A second delivery has other trace fields, so a mail
// with a Message-ID is known by what its sender wrote. One without is told from a
// deliberate repeat only by those fields, so all its bytes count.
func digest(raw []byte) store.Digest {
	sum := sha256.New()
	if m, err := netmail.ReadMessage(bytes.NewReader(raw)); err == nil && m.Header.Get("Message-Id") != "" {
		for _, field := range []string{"From", "Message-Id", "Date", "Subject", "In-Reply-To"} {
			fmt.Fprintln(sum, m.Header.Get(field))
		}
		_, body, _ := bytes.Cut(bytes.ReplaceAll(raw, []byte("\r\n"), []byte("\n")), []byte("\n\n"))
		sum.Write(body)
	} else {
		sum.Write(raw)
	}
	return store.Digest(sum.Sum(nil))
}
