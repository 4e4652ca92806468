package postoffice

import (
	"bytes"
	"fmt"
	"io"
	"log"
	"time"

	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"

	"pbem.example/judge/mail"
)

// largest is above what the judge reads, so that its refusal can be tried.
const largest = 3 * mail.MaxSize

func (o *Office) newSMTPServer() *smtp.Server {
	server := smtp.NewServer(smtp.BackendFunc(func(*smtp.Conn) (smtp.Session, error) {
		return &smtpSession{office: o}, nil
	}))
	server.Domain = "localhost"
	server.MaxMessageBytes = largest
	server.MaxLineLength = largest // mail programs do write HTML on one line
	server.MaxRecipients = 100
	server.EnableSMTPUTF8 = true
	server.AllowInsecureAuth = true
	server.ErrorLog = log.New(io.Discard, "", 0) // it would log every client that hangs up
	return server
}

type smtpSession struct {
	office *Office
	from   string
	to     []string
}

// AuthMechanisms offers a login to the mail programs that insist on one.
func (s *smtpSession) AuthMechanisms() []string { return []string{sasl.Plain} }

func (s *smtpSession) Auth(string) (sasl.Server, error) {
	return sasl.NewPlainServer(func(_, _, _ string) error { return nil }), nil
}

func (s *smtpSession) Mail(from string, _ *smtp.MailOptions) error {
	s.from = from
	return nil
}

func (s *smtpSession) Rcpt(to string, _ *smtp.RcptOptions) error {
	s.to = append(s.to, to)
	return nil
}

// Data adds the trace fields of RFC 5321 §4.4. As on a real server, they make
// two submissions of the same text two mails.
func (s *smtpSession) Data(r io.Reader) error {
	var raw bytes.Buffer
	now := time.Now()
	fmt.Fprintf(&raw, "Return-Path: <%s>\r\nReceived: by localhost id %x; %s\r\n", s.from, now.UnixNano(), now.Format(time.RFC1123Z))
	if _, err := raw.ReadFrom(r); err != nil {
		return err
	}
	for _, to := range s.to {
		if err := s.office.Deliver(to, raw.Bytes(), time.Now()); err != nil {
			return err
		}
	}
	return nil
}

func (s *smtpSession) Reset()        { s.from, s.to = "", nil }
func (s *smtpSession) Logout() error { return nil }
