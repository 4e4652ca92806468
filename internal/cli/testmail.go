package cli

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"pbem.example/judge/internal/config"
	"pbem.example/judge/mail"
)

// A testMail goes from the judge to itself, and shows what the servers do to
// the judge's mail. A running judge passes over it, as it is marked automatic.
type testMail struct {
	config *config.Config
	list   *checklist
	// word is in the subject, since the servers may replace every identifier.
	word string
	// The judge puts a reply's key in both of these.
	id, reference string
}

func newTestMail(c *config.Config, list *checklist) testMail {
	// It is as long as a key, so that it is folded or cut as one would be.
	token := rand.Text() + rand.Text() + rand.Text() + "0" + c.Address[strings.LastIndexByte(c.Address, '@'):]
	return testMail{config: c, list: list, word: rand.Text(), id: "check-m-" + token, reference: "check-k-" + token}
}

func (t testMail) try(ctx context.Context, sender *mail.Sender, mailbox *mail.Mailbox, wait time.Duration) {
	err := t.send(ctx, sender)
	if t.list.result("sending", "the server took a test mail to "+t.config.Address, err); err != nil {
		return
	}
	began := time.Now()
	m, folder, err := t.await(ctx, mailbox, wait)
	if t.list.result("delivery", fmt.Sprintf("it reached %s after %v", folder, time.Since(began).Round(time.Second)), err); err != nil {
		return
	}
	if m.Spam {
		t.list.note("spam", "the server marked it as spam, and players' servers may do the same")
	}
	t.reportFrom(m)
	t.reportKey(m)
	t.reportAuthentication(m)
}

func (t testMail) send(ctx context.Context, sender *mail.Sender) error {
	defer sender.Close()
	raw, err := mail.Draft{
		From: t.config.Address, To: t.config.Address, Subject: "Test of the judge's mailbox " + t.word,
		ID: t.id, References: []string{t.reference}, Date: time.Now(), Generated: true,
		Text: "This mail was sent by \"judge check --send\". The judge ignores it, and you may delete it.\n",
	}.Bytes()
	if err != nil {
		return err
	}
	return sender.Send(ctx, t.config.Address, raw)
}

func (t testMail) await(ctx context.Context, mailbox *mail.Mailbox, wait time.Duration) (*mail.Message, string, error) {
	const longestPause = 5 * time.Second
	end := time.Now().Add(wait)
	for pause := 100 * time.Millisecond; ; pause = min(2*pause, longestPause) {
		raw, folder, err := mailbox.Find(ctx, t.word)
		if err != nil {
			return nil, "", err
		}
		if raw != nil {
			m, err := mail.Read(raw)
			if m.Bounce != nil {
				err = fmt.Errorf("it bounced: %s", m.Bounce.Reason)
			}
			return m, folder, err
		}
		if time.Now().After(end) {
			return nil, "", fmt.Errorf("it is in none of imap.folders after %v; does mail to %s reach the mailbox of %s, and did a filter move it?",
				wait, t.config.Address, t.config.IMAP.User)
		}
		select {
		case <-ctx.Done():
			return nil, "", ctx.Err()
		case <-time.After(min(pause, time.Until(end))):
		}
	}
}

func (t testMail) reportFrom(m *mail.Message) {
	switch m.From {
	case t.config.Address:
		t.list.result("From", "unchanged", nil)
	case mail.Normal(t.config.IMAP.User):
		t.list.note("From", fmt.Sprintf("rewritten to %s; replies still reach this mailbox. To keep %s, verify it as an alias with the provider", m.From, t.config.Address))
	default:
		t.list.result("From", "", fmt.Errorf("rewritten to %q, so replies go there; let the SMTP account send as %s", m.From, t.config.Address))
	}
}

// reportKey relies on a reply's carrying both fields (RFC 5322 §3.6.4).
func (t testMail) reportKey(m *mail.Message) {
	const what = "reply key"
	inID := strings.EqualFold(m.ID, t.id)
	inReferences := slices.ContainsFunc(m.References, func(id string) bool { return strings.EqualFold(id, t.reference) })
	switch {
	case inID && inReferences:
		t.list.result(what, "survives in Message-ID and References", nil)
	case inReferences:
		t.list.result(what, "survives in References; the server replaced Message-ID", nil)
	case inID:
		t.list.result(what, "survives in Message-ID; the server changed References", nil)
	default:
		t.list.result(what, "", errors.New("lost: the server changed both Message-ID and References, so no reply would prove who wrote it"))
	}
}

func (t testMail) reportAuthentication(m *mail.Message) {
	const what = "authentication"
	a := m.Authentication("")
	said := fmt.Sprintf("%s says SPF %s, DKIM %s, DMARC %s", cmp.Or(a.Host, "the server"),
		cmp.Or(a.SPF, "unchecked"), cmp.Or(a.DKIM, "unchecked"), cmp.Or(a.DMARC, "unchecked"))
	const mend = "see the domain's SPF and DKIM records, for Gmail takes no mail that passes neither"
	const outside = "mail to oneself is often not checked, so write HELP from another provider and read the answer's Authentication-Results"
	fails := func(result string) bool { return strings.HasSuffix(result, "fail") || result == "permerror" }
	switch passes := a.SPF == "pass" || a.DKIM == "pass"; {
	case a.DMARC == "fail", !passes && (fails(a.SPF) || fails(a.DKIM)):
		t.list.result(what, "", fmt.Errorf("%s; %s", said, mend))
	case passes:
		t.list.result(what, said, nil)
	case a.SPF+a.DKIM+a.DMARC == "":
		t.list.note(what, "the server said nothing of SPF, DKIM or DMARC; "+outside)
	default:
		t.list.note(what, said+"; "+outside)
	}
	if id := t.config.AuthservID; id != "" && m.Authentication(id) != a {
		t.list.result("authserv_id", "", fmt.Errorf("it is %q, but the server calls itself %q, so no forgery is refused", id, a.Host))
	}
}
