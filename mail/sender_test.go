package mail_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"pbem.example/judge/internal/mailtest"
	"pbem.example/judge/mail"
)

func senderTo(t *testing.T, address string, timeout time.Duration) *mail.Sender {
	sender := mail.NewSender(mail.Server{Address: address, Security: mail.Cleartext, Timeout: timeout}, owner)
	t.Cleanup(func() { sender.Close() })
	return sender
}

func meaning(err error) string {
	refusal, refused := errors.AsType[*mail.Refusal](err)
	switch {
	case err == nil:
		return "sent"
	case !refused:
		return "pause"
	case refusal.Permanent:
		return "give up"
	}
	return "retry"
}

func TestWhatAReplyMeans(t *testing.T) {
	t.Parallel()
	server := mailtest.NewSMTP(t)
	sender := senderTo(t, server.Address, 0)
	for i, c := range []struct {
		stage      mailtest.Stage
		code       int
		text, want string
	}{
		{mailtest.AtRcpt, 550, "5.1.1 no such user", "give up"},
		{mailtest.AtRcpt, 550, "<ratelimit@example.org> is unknown", "give up"},
		{mailtest.AtRcpt, 552, "5.2.2 the mailbox is over its daily quota", "give up"},
		{mailtest.AtData, 554, "5.7.1 looks like spam", "give up"},
		{mailtest.AtData, 552, "5.3.4 message size exceeds fixed limit", "give up"},
		{mailtest.AtRcpt, 450, "4.2.0 greylisted", "retry"},
		{mailtest.AtData, 451, "4.3.0 try later", "retry"},
		{mailtest.AtRcpt, 554, "5.7.1 <ann@example.org>: Relay access denied", "retry"},
		{mailtest.AtMail, 550, "not you", "pause"},
		{mailtest.AtMail, 452, "4.3.1 out of space", "pause"},
		{mailtest.AtRcpt, 421, "closing", "pause"},
		{mailtest.AtRcpt, 530, "5.7.0 log in first", "pause"},
		{mailtest.AtRcpt, 553, "5.7.1 <judge@example.org>: Sender address rejected: not logged in", "pause"},
		{mailtest.AtData, 550, "5.4.5 enough for today", "pause"},
		{mailtest.AtData, 550, "Daily user sending quota exceeded", "pause"},
		{mailtest.AtData, 554, "5.2.0 STOREDRV.Submission.Exception:SubmissionQuotaExceededException", "pause"},
	} {
		server.Follow(func(stage mailtest.Stage, _ string) error {
			if stage != c.stage {
				return nil
			}
			return mailtest.Reply(c.code, c.text)
		})
		err := sender.Send(t.Context(), "ann@example.org", about("refused"))
		if meaning(err) != c.want || !strings.Contains(err.Error(), fmt.Sprint(c.code)) {
			t.Errorf("%d %s at %s: got %s (%v), want %s", c.code, c.text, c.stage, meaning(err), err, c.want)
		}
		server.Follow(nil)
		if err := sender.Send(t.Context(), "bob@example.org", about("next")); err != nil || len(server.Sent()) != i+1 {
			t.Fatalf("the mail after %d %s: %v", c.code, c.text, err)
		}
	}
}

func TestAddressesThatCannotBeSentTo(t *testing.T) {
	t.Parallel()
	sender := senderTo(t, mailtest.NewSMTP(t).Address, 0)
	for _, to := range []string{"", "ann@example.org> NOTIFY=NEVER", "ann@example.org\r\nDATA", "jürgen@example.org"} {
		if err := sender.Send(t.Context(), to, about("x")); meaning(err) != "give up" {
			t.Errorf("%q: %v", to, err)
		}
	}
	mailtest.Must(t, senderTo(t, mailtest.Office(t, owner).Addresses.SMTP, 0).Send(t.Context(), "jürgen@example.org", about("SMTPUTF8")))
}

func TestRefusalHidesTheMailsKeys(t *testing.T) {
	t.Parallel()
	server := mailtest.NewSMTP(t)
	server.Follow(func(stage mailtest.Stage, _ string) error {
		if stage != mailtest.AtData {
			return nil
		}
		return mailtest.Reply(554, "rejected <key-one@example.org> after key-two")
	})
	raw := "Message-ID: <key-one@example.org>\r\nReferences: <key-two@example.org>\r\n\r\ntext\r\n"
	err := senderTo(t, server.Address, 0).Send(t.Context(), "ann@example.org", []byte(raw))
	if wantFailure(t, err, "rejected"); strings.Contains(err.Error(), "key-") {
		t.Errorf("the refusal shows a key: %v", err)
	}
	if shown := fmt.Sprintf("%+v", mail.Server{Login: mail.Login{User: "ann", Password: "hunter2"}}); strings.Contains(shown, "hunter2") {
		t.Errorf("a printed server shows its password: %s", shown)
	}
}

func TestFailingSMTPServer(t *testing.T) {
	t.Parallel()
	server := mailtest.NewSMTP(t)
	line := mailtest.NewLine(t, server.Address)
	sender := senderTo(t, line.Address, time.Second)
	expect := func(when, want string, raw []byte) {
		t.Helper()
		if err := sender.Send(t.Context(), "ann@example.org", raw); meaning(err) != want {
			t.Fatalf("%s: got %v, want %s", when, err, want)
		}
	}
	expect("at first", "sent", about("x"))
	line.Set(mailtest.Dead)
	line.Set(mailtest.Slow)
	expect("on a connection that was dropped", "sent", about("x"))
	line.Set(mailtest.Dead)
	expect("killed", "pause", about("x"))
	line.Set(mailtest.Silent)
	expect("silent", "pause", about("x"))
	line.Set(mailtest.Sound)
	server.Follow(func(stage mailtest.Stage, _ string) error {
		if stage == mailtest.AtData {
			line.Set(mailtest.Silent)
		}
		return nil
	})
	expect("silent after the body", "retry", about("x"))
}

func TestOfferGuessesNothing(t *testing.T) {
	t.Parallel()
	server := mailtest.NewSMTP(t)
	sender := senderTo(t, server.Address, 0)
	for _, at := range []mailtest.Stage{mailtest.AtRcpt, mailtest.AtData} {
		server.Follow(func(stage mailtest.Stage, _ string) error {
			if stage != at {
				return nil
			}
			return mailtest.Reply(550, "5.4.5 Daily user sending limit exceeded")
		})
		want := mail.Refusal{Reason: "550 5.4.5 Daily user sending limit exceeded", Permanent: true, AtData: at == mailtest.AtData}
		if got, ok := errors.AsType[*mail.Refusal](sender.Offer(t.Context(), "ann@example.org", about("x"))); !ok || *got != want {
			t.Errorf("at %s: got %+v", at, got)
		}
		if err := sender.Offer(t.Context(), "ann@example.org", nil); (err == nil) != want.AtData {
			t.Errorf("asking about a recipient, with a refusal at %s: %v", at, err)
		}
	}
	server.Follow(nil)
	mailtest.Must(t, sender.Offer(t.Context(), "ann@example.org", nil))
	mailtest.Must(t, sender.Offer(t.Context(), "bob@münchen.example", about("x")))
	if sent := server.Sent(); len(sent) != 1 || sent[0].To != "bob@xn--mnchen-3ya.example" {
		t.Errorf("sent %v", sent)
	}
}
