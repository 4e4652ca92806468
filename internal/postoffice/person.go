package postoffice

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"io"
	"slices"
	"strings"
	"time"

	gomail "github.com/emersion/go-message/mail"

	"pbem.example/judge/mail"
)

// A Letter is a mail as a person sees it, quotations and all.
type Letter struct {
	From, Subject string
	ID            string
	References    []string // oldest first
	Arrived       time.Time
	Text          string
	Attachments   int // parts that are not text
}

// Answers reports whether the letter follows the mail with this Message-ID.
func (l Letter) Answers(id string) bool { return slices.Contains(l.References, id) }

// A Person writes to the judge and reads their own mailbox, over SMTP and IMAP.
// It is for one goroutine.
type Person struct {
	Address string
	// Letters is all mail fetched so far, oldest first.
	Letters []Letter

	judge    string
	sender   *mail.Sender
	mailbox  *mail.Mailbox
	bookmark mail.Bookmark
}

// Visit signs a person in at a post office.
func (a Addresses) Visit(ctx context.Context, address, judge string) (*Person, error) {
	return NewPerson(ctx, address, judge, a.Mailbox(address), a.Submission())
}

// NewPerson signs a person in at any pair of servers.
func NewPerson(ctx context.Context, address, judge string, imap, smtp mail.Server) (*Person, error) {
	mailbox, err := mail.OpenMailbox(ctx, imap)
	if err != nil {
		return nil, err
	}
	return &Person{Address: address, judge: judge, mailbox: mailbox, sender: mail.NewSender(smtp, address)}, nil
}

// Close hangs up.
func (p *Person) Close() error { return errors.Join(p.sender.Close(), p.mailbox.Close()) }

// Write sends the judge a new mail, and returns its Message-ID.
func (p *Person) Write(ctx context.Context, subject, text string) (string, error) {
	var header gomail.Header
	header.SetSubject(subject)
	return p.send(ctx, header, text)
}

// Reply answers a letter, and returns the reply's Message-ID.
func (p *Person) Reply(ctx context.Context, to Letter, text string) (string, error) {
	var header gomail.Header
	header.SetSubject("Re: " + strings.TrimPrefix(to.Subject, "Re: "))
	header.SetMsgIDList("In-Reply-To", []string{to.ID})
	header.SetMsgIDList("References", append(slices.Clone(to.References), to.ID))
	return p.send(ctx, header, text)
}

// send does without mail.Draft, whose mail is marked as automatic.
func (p *Person) send(ctx context.Context, header gomail.Header, text string) (string, error) {
	id := rand.Text() + "@localhost"
	header.SetMessageID(id)
	header.SetDate(time.Now())
	header.SetAddressList("From", []*gomail.Address{{Address: p.Address}})
	header.SetAddressList("To", []*gomail.Address{{Address: p.judge}})
	header.SetContentType("text/plain", map[string]string{"charset": "utf-8"})
	var raw bytes.Buffer
	body, err := gomail.CreateSingleInlineWriter(&raw, header)
	if err != nil {
		return "", err
	}
	if _, err := io.WriteString(body, text+"\n"); err != nil {
		return "", err
	}
	if err := body.Close(); err != nil {
		return "", err
	}
	return id, p.sender.Send(ctx, p.judge, raw.Bytes())
}

// Fetch adds new mail to Letters.
func (p *Person) Fetch(ctx context.Context) (err error) {
	p.bookmark, err = p.mailbox.Fetch(ctx, p.bookmark, func(arrivals []mail.Arrival) error {
		for _, arrival := range arrivals {
			p.Letters = append(p.Letters, readLetter(arrival))
		}
		return nil
	})
	return err
}

// Await returns the first wanted letter, waiting for it until ctx is done.
func (p *Person) Await(ctx context.Context, wanted func(Letter) bool) (Letter, error) {
	for seen, first := 0, true; ; first = false {
		if i := slices.IndexFunc(p.Letters[seen:], wanted); i >= 0 {
			return p.Letters[seen+i], nil
		}
		seen = len(p.Letters)
		if !first {
			if err := p.mailbox.Wait(ctx, time.Second, nil); err != nil {
				return Letter{}, err
			}
		}
		if err := p.Fetch(ctx); err != nil {
			return Letter{}, err
		}
	}
}

// Answer waits for the answer to the mail with this Message-ID.
func (p *Person) Answer(ctx context.Context, id string) (Letter, error) {
	return p.Await(ctx, func(l Letter) bool { return l.Answers(id) })
}

// readLetter shows as much of a mail as can be read.
func readLetter(arrival mail.Arrival) Letter {
	letter := Letter{Arrived: arrival.Time}
	reader, _ := gomail.CreateReader(bytes.NewReader(arrival.Raw))
	if reader == nil {
		letter.Text = string(arrival.Raw)
		return letter
	}
	letter.From, _ = reader.Header.Text("From")
	letter.Subject, _ = reader.Header.Subject()
	letter.ID, _ = reader.Header.MessageID()
	letter.References, _ = reader.Header.MsgIDList("References")
	for {
		part, err := reader.NextPart()
		if err != nil {
			return letter
		}
		switch kind := strings.ToLower(part.Header.Get("Content-Type")); {
		case kind == "" || strings.HasPrefix(kind, "text/plain"):
			text, _ := io.ReadAll(part.Body)
			letter.Text += strings.ReplaceAll(string(text), "\r\n", "\n")
		case !strings.HasPrefix(kind, "text/"):
			letter.Attachments++
		}
	}
}
