package mailtest

import (
	"io"
	"log"
	"slices"
	"sync"
	"testing"

	"github.com/emersion/go-smtp"
)

// A Stage is a point at which an SMTP server can refuse a mail.
type Stage string

// The stages. At AtMail the recipient is not known yet.
const (
	AtMail Stage = "MAIL"
	AtRcpt Stage = "RCPT"
	AtData Stage = "DATA"
)

// A Rule gives the reply at a stage; nil accepts.
type Rule func(stage Stage, to string) error

// A Sent mail is one that an [SMTP] server accepted.
type Sent struct{ To, Raw string }

// SMTP is a server that replies as it is told to, and keeps what it accepts.
type SMTP struct {
	Address string

	mu   sync.Mutex
	rule Rule
	sent []Sent
}

// NewSMTP starts a server that accepts everything.
func NewSMTP(tb testing.TB) *SMTP {
	listener := Listen(tb)
	s := &SMTP{Address: listener.Addr().String()}
	server := smtp.NewServer(smtp.BackendFunc(func(*smtp.Conn) (smtp.Session, error) { return &session{server: s}, nil }))
	server.ErrorLog = log.New(io.Discard, "", 0)
	tb.Cleanup(func() { server.Close() })
	go func() { _ = server.Serve(listener) }() // returns when closed
	return s
}

// Reply makes an error that is sent as this reply. The text may open with an
// enhanced status code.
func Reply(code int, text string) error {
	return &smtp.SMTPError{Code: code, EnhancedCode: smtp.NoEnhancedCode, Message: text}
}

// Follow sets the rule; nil accepts everything.
func (s *SMTP) Follow(rule Rule) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.rule = rule
}

// Sent returns the mail accepted so far.
func (s *SMTP) Sent() []Sent {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.sent)
}

type session struct {
	server *SMTP
	to     string
}

func (s *session) ask(stage Stage) error {
	s.server.mu.Lock()
	rule := s.server.rule
	s.server.mu.Unlock()
	if rule == nil {
		return nil
	}
	return rule(stage, s.to)
}

func (s *session) Mail(string, *smtp.MailOptions) error { return s.ask(AtMail) }

func (s *session) Rcpt(to string, _ *smtp.RcptOptions) error {
	s.to = to
	return s.ask(AtRcpt)
}

func (s *session) Data(r io.Reader) error {
	raw, err := io.ReadAll(r)
	if err != nil {
		return err
	}
	if err := s.ask(AtData); err != nil {
		return err
	}
	s.server.mu.Lock()
	defer s.server.mu.Unlock()
	s.server.sent = append(s.server.sent, Sent{s.to, string(raw)})
	return nil
}

func (s *session) Reset()        {}
func (s *session) Logout() error { return nil }
