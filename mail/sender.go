package mail

import (
	"context"
	"errors"
	"fmt"
	"net"
	"regexp"
	"strings"
	"time"
	"unicode"

	"github.com/emersion/go-smtp"

	"pbem.example/judge/mail/internal/address"
)

// A Sender submits mail to an SMTP server. It connects when it has to, and
// keeps the connection until it is closed. It is for one goroutine.
type Sender struct {
	server Server
	from   string
	dog    *watchdog
	client *smtp.Client // nil while not connected
}

// A Refusal is a failure that concerns one mail or its recipient. Any other
// error of a [Sender] concerns all mail: the connection, the login, a quota.
type Refusal struct {
	Reason    string // the server's words
	Permanent bool   // if not, the mail should be tried again later
	AtData    bool   // the server had accepted the recipient, and refused the text
}

func (r *Refusal) Error() string { return r.Reason }

// NewSender returns a sender whose mail has from in its envelope.
func NewSender(server Server, from string) *Sender {
	return &Sender{server: server, from: address.WithASCIIDomain(from)}
}

// Check logs in and asks whether the server takes mail from the sender's
// address. It sends nothing.
func (s *Sender) Check(ctx context.Context) error {
	defer s.Close()
	err := s.begin(ctx, s.from)
	if err == nil {
		// Postfix keeps its objections to a sender until it has a recipient.
		err = s.dog.watch(ctx, func() error { return s.client.Rcpt(s.from, nil) })
	}
	return s.fault(err)
}

// Send submits a mail to one recipient, so that one bad address fails no other.
// After an error the mail may still have been taken.
//
// Whether a reply concerns all mail is guessed from its code and words. A
// caller who can compare recipients does better with [Sender.Offer].
func (s *Sender) Send(ctx context.Context, to string, raw []byte) error {
	if raw == nil {
		raw = []byte{}
	}
	reply, err := s.offer(ctx, to, raw)
	if reply != nil && concernsAllMail(reply) {
		s.hangUp()
		return s.fault(errors.New(replyText(reply)))
	}
	return err
}

// Offer is like [Sender.Send], but guesses nothing: whatever goes wrong once the
// server knows the recipient is a [Refusal]. With a nil mail it only asks
// whether the server would take the recipient.
func (s *Sender) Offer(ctx context.Context, to string, raw []byte) error {
	_, err := s.offer(ctx, to, raw)
	return err
}

// offer also returns the reply that a refusal was made from, if there was one.
func (s *Sender) offer(ctx context.Context, to string, raw []byte) (*smtp.SMTPError, error) {
	if !isBareAddress(to) {
		return nil, &Refusal{Reason: fmt.Sprintf("%q is not a mail address", to), Permanent: true}
	}
	to = address.WithASCIIDomain(to)
	if err := s.begin(ctx, to); err != nil {
		return nil, s.fault(err)
	}
	atData := false
	err := s.dog.watch(ctx, func() error {
		if err := s.client.Rcpt(to, nil); err != nil || raw == nil {
			return err
		}
		atData = true
		return s.submit(raw)
	})
	if err == nil && atData {
		return nil, nil
	}
	reply, replied := errors.AsType[*smtp.SMTPError](err)
	if err != nil && !replied || s.dog.watch(ctx, s.client.Reset) != nil {
		s.hangUp()
	}
	switch {
	case err == nil:
		return nil, nil
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case !replied:
		// A server that hangs on one recipient must not hold up the others.
		return nil, &Refusal{Reason: err.Error(), AtData: atData}
	}
	return reply, &Refusal{Reason: replyText(reply), Permanent: reply.Code >= 500 && !relayDenied.MatchString(reply.Message), AtData: atData}
}

// Throttled reports whether an error is a login that an SMTP or IMAP server put
// off. Trying again soon may lengthen that.
func Throttled(err error) bool { return errors.Is(err, errLogin) && loginDeferred(err) }

func (s *Sender) fault(err error) error {
	if _, refused := errors.AsType[*Refusal](err); err == nil || refused {
		return err
	}
	return fmt.Errorf("SMTP server %s: %w", s.server.Address, err)
}

// begin opens a mail transaction. Servers drop a connection that has been idle
// or has carried much, so a failure on an old one is tried on a new one.
func (s *Sender) begin(ctx context.Context, to string) error {
	old := s.client != nil
	if !old {
		if err := s.server.Login.attempt(ctx, func(secret string) error { return s.connect(ctx, secret) }); err != nil {
			return err
		}
	}
	international := strings.ContainsFunc(s.from+to, func(r rune) bool { return r > unicode.MaxASCII })
	err := s.dog.watch(ctx, func() error {
		if international {
			if ok, _ := s.client.Extension("SMTPUTF8"); !ok && s.client.Noop() == nil {
				return &Refusal{Reason: "the mail server cannot send to an address with letters outside ASCII", Permanent: true}
			}
		}
		return s.client.Mail(s.from, &smtp.MailOptions{UTF8: international})
	})
	if err == nil {
		return nil
	}
	s.hangUp()
	if old {
		return s.begin(ctx, to)
	}
	return err
}

func (s *Sender) connect(ctx context.Context, secret string) error {
	dog, conn, err := s.server.dial(ctx)
	if err != nil {
		return err
	}
	s.dog = dog
	err = dog.watch(ctx, func() error {
		if err := s.greet(conn); err != nil || s.server.Login.User == "" {
			return err
		}
		_, offered := s.client.Extension("AUTH")
		mechanism, err := s.server.Login.choose(strings.Fields(offered), secret)
		if err != nil {
			return err
		}
		return s.server.Login.failed(s.client.Auth(mechanism))
	})
	if err != nil {
		s.hangUp()
	}
	return err
}

func (s *Sender) greet(conn net.Conn) (err error) {
	if s.server.Security != StartTLS {
		s.client = smtp.NewClient(conn)
	} else if s.client, err = smtp.NewClientStartTLS(conn, s.server.tlsConfig()); err != nil {
		return err
	}
	// After STARTTLS it is this command that shakes hands and checks the certificate.
	return s.client.Hello(s.from[strings.LastIndexByte(s.from, '@')+1:])
}

func (s *Sender) submit(raw []byte) error {
	body, err := s.client.Data()
	if err != nil {
		return err
	}
	if _, err := body.Write(raw); err != nil {
		return err
	}
	return withoutIdentifiers(body.Close(), raw)
}

func (s *Sender) hangUp() {
	s.dog.Close()
	s.client = nil
}

// Close ends the connection, if there is one. The Sender can be used again.
func (s *Sender) Close() error {
	if s.client == nil {
		return nil
	}
	defer s.hangUp()
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	return s.fault(s.dog.watch(ctx, s.client.Quit))
}

// withoutIdentifiers takes a mail's Message-ID and References, which may be
// secret, out of a reply that quotes them.
func withoutIdentifiers(err error, raw []byte) error {
	if reply, ok := errors.AsType[*smtp.SMTPError](err); ok {
		header, _, _ := splitHeader(raw)
		for _, id := range append(references(header), messageIDs(header.Get("Message-Id"))...) {
			local, _, _ := strings.Cut(id, "@")
			reply.Message = strings.ReplaceAll(reply.Message, local, "...")
		}
	}
	return err
}

func replyText(reply *smtp.SMTPError) string {
	text := strings.Join(strings.Fields(reply.Message), " ")
	if code := reply.EnhancedCode; code[0] > 0 {
		return fmt.Sprintf("%d %d.%d.%d %s", reply.Code, code[0], code[1], code[2], text)
	}
	return fmt.Sprintf("%d %s", reply.Code, text)
}

var (
	aboutTheAccount = regexp.MustCompile(`(?i)(sending|submission|relay|daily|hourly|outgoing|sender's) ?(\w+ )?(quota|limit)|` +
		`rate.?limit|too many (messages|mails|emails)|sender address rejected|client host rejected|` +
		`SendAsDenied|authentication (is )?required|not authenticated`)
	// A server says this of one foreign domain, or of all because the login is
	// missing. Either way the operator can mend it, so the mail is kept.
	relayDenied = regexp.MustCompile(`(?i)relay(ing)? (access )?(denied|not (permitted|allowed))|unable to relay`)
)

// concernsAllMail tells a reply about the login or a sending quota from one
// about the recipient, whose own mailbox may be over quota.
func concernsAllMail(reply *smtp.SMTPError) bool {
	switch reply.Code {
	case 421, 432, 530, 534, 535, 538: // RFC 5321 §4.2.3, RFC 4954 §6
		return true
	}
	switch [2]int(reply.EnhancedCode[1:]) {
	case [2]int{4, 5}, [2]int{1, 7}, [2]int{1, 8}, [2]int{7, 8}: // congestion (Gmail's quota), the sender, the login
		return true
	case [2]int{1, 1}, [2]int{2, 1}, [2]int{2, 2}: // the recipient's mailbox (RFC 3463 §3.2, §3.3)
		return strings.Contains(reply.Message, "SubmissionQuotaExceeded") // Microsoft 365
	}
	// The reply may quote the recipient, whose address could spell any of these words.
	words := strings.Fields(reply.Message)
	for i, word := range words {
		if strings.Contains(word, "@") {
			words[i] = ""
		}
	}
	return aboutTheAccount.MatchString(strings.Join(words, " "))
}
