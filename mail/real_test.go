package mail_test

import (
	"crypto/tls"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"pbem.example/judge/internal/config"
	"pbem.example/judge/internal/mailtest"
	"pbem.example/judge/mail"
)

// realLogins reads a configuration for Dovecot and Postfix, as an operator would write it.
func realLogins(t *testing.T, servers *mailtest.Real, dir, security, login string) (imap, smtp mail.Server) {
	addresses := map[string][2]string{"starttls": {servers.IMAP, servers.SMTP}, "tls": {servers.IMAPS, servers.SMTPS}}[security]
	common := fmt.Sprintf("security = %q\nca_file = %q\nuser = %q\n%s", security, servers.CAFile(), mailtest.Judge, login)
	text := fmt.Sprintf("[imap]\nserver = %q\n%s\n[smtp]\nserver = %q\n%[2]s\n[oauth]\ntoken_url = '%[4]s/token'\nclient_id = 'judge'\nrefresh_token_file = 'token'",
		addresses[0], common, addresses[1], servers.Tokens.URL)
	cfg, err := config.Parse([]byte(text), filepath.Join(dir, "judge.toml"))
	mailtest.Must(t, err)
	imap, smtp, err = cfg.Servers()
	mailtest.Must(t, err)
	return imap, smtp
}

func TestDovecotAndPostfix(t *testing.T) {
	t.Parallel()
	servers, dir := mailtest.NewReal(t), t.TempDir()
	mailtest.Must(t, os.WriteFile(filepath.Join(dir, "password"), []byte(mailtest.Password+"\n"), 0o600))
	mailtest.Must(t, os.WriteFile(filepath.Join(dir, "token"), []byte(mailtest.FirstRefreshToken), 0o600))
	const password = "password_file = 'password'\n"
	var at mail.Bookmark
	var sent []string
	roundTrip := func(t *testing.T, imap, smtp mail.Server) {
		mailbox, sender := openMailbox(t, imap, "INBOX", "Junk"), mail.NewSender(smtp, mailtest.Judge)
		defer sender.Close()
		wantSubjects(t, mailbox, &at)
		mailtest.Must(t, sender.Send(t.Context(), "judge+tag@example.org", about(t.Name())))
		mailtest.Must(t, mailbox.Wait(mailtest.Context(t), time.Hour, nil))
		wantSubjects(t, mailbox, &at, t.Name())
		sent = append(sent, t.Name())
	}
	for _, c := range []struct{ name, security, login string }{
		{"PLAIN", "starttls", password + "auth = 'plain'"},
		{"LOGIN", "tls", password + "auth = 'login'"},
		{"OAUTHBEARER", "tls", "auth = 'oauthbearer'"},
		{"XOAUTH2", "starttls", "auth = 'xoauth2'"},
	} {
		t.Run(c.name, func(t *testing.T) {
			imap, smtp := realLogins(t, servers, dir, c.security, c.login)
			roundTrip(t, imap, smtp)
		})
	}
	t.Run("withdrawn token", func(t *testing.T) {
		imap, smtp := realLogins(t, servers, dir, "tls", "")
		before := servers.Tokens.Issued()
		openMailbox(t, imap)
		servers.Tokens.Revoke()
		openMailbox(t, imap)
		servers.Tokens.Revoke()
		mailtest.Must(t, mail.NewSender(smtp, mailtest.Judge).Check(t.Context()))
		if issued := servers.Tokens.Issued() - before; issued != 3 {
			t.Errorf("%d tokens were issued, want 3", issued)
		}
	})
	imap, smtp := realLogins(t, servers, dir, "starttls", password)
	t.Run("a mail appended under an earlier time", func(t *testing.T) {
		mailbox := openMailbox(t, imap, "INBOX", "Junk")
		mailtest.Must(t, mailbox.Append(t.Context(), about("later")))
		mailtest.Must(t, mailbox.AppendAt(t.Context(), about("earlier"), time.Now().Add(-time.Minute)))
		wantSubjects(t, mailbox, &at, "earlier", "later")
		sent = append(append([]string{"earlier"}, sent...), "later")
	})
	t.Run("refusals", func(t *testing.T) {
		sender, anonymous := mail.NewSender(smtp, mailtest.Judge), smtp
		defer sender.Close()
		anonymous.Login = mail.Login{}
		got := fmt.Sprint(
			meaning(sender.Send(t.Context(), "nobody@example.org", about("x"))), ", ",
			meaning(sender.Send(t.Context(), mailtest.Player, about("x"))), ", ",
			meaning(mail.NewSender(anonymous, mailtest.Judge).Send(t.Context(), mailtest.Player, about("x"))))
		if got != "give up, sent, pause" {
			t.Errorf("an unknown user, a known one, no login: %s", got)
		}
	})
	t.Run("wrong password", func(t *testing.T) {
		imap, smtp := imap, smtp
		imap.Login.Password, smtp.Login.Password = "wrong", "wrong"
		_, err := mail.OpenMailbox(t.Context(), imap)
		wantFailure(t, err, "login failed for judge@example.org")
		wantFailure(t, mail.NewSender(smtp, mailtest.Judge).Check(t.Context()), "login failed for judge@example.org")
	})
	t.Run("unknown CA", func(t *testing.T) {
		for _, security := range []string{"tls", "starttls"} {
			imap, smtp := realLogins(t, servers, dir, security, password)
			imap.RootCAs, smtp.RootCAs = nil, nil
			_, err := mail.OpenMailbox(t.Context(), imap)
			for _, err := range []error{err, mail.NewSender(smtp, mailtest.Judge).Check(t.Context())} {
				if _, ok := errors.AsType[*tls.CertificateVerificationError](err); !ok {
					t.Errorf("%s: got %v", security, err)
				}
			}
		}
	})
	t.Run("lost index", func(t *testing.T) {
		servers.StopDovecot()
		servers.LoseIndex()
		servers.StartDovecot()
		wantSubjects(t, openMailbox(t, imap), &at, sent...)
	})
}
