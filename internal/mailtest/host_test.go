package mailtest

import (
	"crypto/x509"
	"errors"
	"os"
	"strings"
	"testing"
	"time"

	"pbem.example/judge/mail"
)

func (h *Host) withPassword(t *testing.T, address string) mail.Server {
	ca, err := os.ReadFile(h.caFile)
	Must(t, err)
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(ca)
	return mail.Server{Address: address, RootCAs: roots, Login: mail.Login{User: Judge, Password: Password}}
}

func (h *Host) deliver(t *testing.T, subject string) {
	Must(t, h.Office.Deliver(Judge, []byte("From: "+Player+"\r\nSubject: "+subject+"\r\n\r\nHELP\r\n"), time.Now()))
}

func TestMicrosoftTakesNoPassword(t *testing.T) {
	h := NewHost(t, Microsoft("example.org"), Judge)
	_, imapErr := mail.OpenMailbox(t.Context(), h.withPassword(t, h.imap))
	smtp := h.withPassword(t, h.smtp)
	smtp.Security = mail.StartTLS
	for _, err := range []error{imapErr, mail.NewSender(smtp, Judge).Check(t.Context())} {
		if err == nil || !strings.Contains(err.Error(), "login failed") {
			t.Errorf("got %v", err)
		}
	}
}

func TestMicrosoftWarnsOfANewSenderOnce(t *testing.T) {
	h := NewHost(t, Microsoft("example.org"), Judge)
	mailbox, err := mail.OpenMailbox(t.Context(), h.Office.Addresses.Mailbox(Judge))
	Must(t, err)
	defer mailbox.Close()
	for _, subject := range []string{"first", "second"} {
		h.deliver(t, subject)
		raw, _, err := mailbox.Find(t.Context(), subject)
		if err != nil || strings.Contains(string(raw), "You don't often get email from "+Player) != (subject == "first") {
			t.Errorf("the %s mail: %v\n%s", subject, err, raw)
		}
	}
}

func TestGmailFailsAFetchForOneMail(t *testing.T) {
	h := NewHost(t, Gmail(), Judge)
	for _, subject := range []string{"sound", UnreadableSubject, "sound"} {
		h.deliver(t, subject)
	}
	mailbox, err := mail.OpenMailbox(t.Context(), h.withPassword(t, h.imap))
	Must(t, err)
	defer mailbox.Close()
	_, err = mailbox.Fetch(t.Context(), mail.Bookmark{}, func([]mail.Arrival) error { return nil })
	if named, _ := errors.AsType[mail.Unfetchable](err); named.UID != 2 || !strings.Contains(err.Error(), "could not be FETCHed") {
		t.Errorf("got %v", err)
	}
}
