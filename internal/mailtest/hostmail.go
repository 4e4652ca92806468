package mailtest

import (
	"bufio"
	"bytes"
	"crypto/rand"
	"fmt"
	"io"
	netmail "net/mail"
	"slices"
	"strings"
	"time"

	"github.com/emersion/go-message"
	"github.com/emersion/go-message/textproto"
	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"

	"pbem.example/judge/internal/postoffice"
)

// A submission is an SMTP session at a [Host].
type submission struct {
	host     *Host
	loggedIn bool
	to       string
}

func (s *submission) AuthMechanisms() []string { return s.host.profile.smtpMechanisms }

func (s *submission) Auth(mechanism string) (sasl.Server, error) {
	h := s.host
	h.mu.Lock()
	defer h.mu.Unlock()
	h.logins++
	switch {
	case h.throttled:
		return nil, Reply(454, "4.7.0 Too many login attempts, please try again later.")
	case !slices.Contains(h.profile.smtpMechanisms, mechanism):
		return nil, Reply(504, "5.7.4 Unrecognized authentication type")
	}
	return &login{host: h, mechanism: mechanism, refused: Reply(535, "5.7.8 Credentials not accepted"), admit: func() { s.loggedIn = true }}, nil
}

func (s *submission) Mail(string, *smtp.MailOptions) error {
	if !s.loggedIn {
		return Reply(530, "5.7.0 Authentication required")
	}
	return nil
}

func (s *submission) Rcpt(to string, _ *smtp.RcptOptions) error {
	s.to = to
	return nil
}

func (s *submission) Data(r io.Reader) error {
	raw, err := io.ReadAll(r)
	if err != nil {
		return err
	}
	return s.host.send(s.to, raw)
}

func (s *submission) Reset()        {}
func (s *submission) Logout() error { return nil }

func (h *Host) isOwn(address string) bool {
	return address == h.account || slices.Contains(h.aliases, address)
}

// send does to the account's mail what the provider does.
func (h *Host) send(to string, raw []byte) error {
	h.mu.Lock()
	refusal, bouncing := h.refusal, h.bouncing
	h.mu.Unlock()
	if refusal != nil {
		return refusal
	}
	header, body := split(raw)
	if from := sender(header); from.Address != h.account {
		if h.profile.ForeignFrom != nil {
			return h.profile.ForeignFrom
		}
		from.Address = h.account
		header.Set("From", from.String())
	}
	for _, field := range h.profile.Replaces {
		header.Set(field, "<"+rand.Text()+"@provider.example>")
	}
	if bouncing && !h.isOwn(to) {
		return h.Office.Deliver(h.account, h.bounce(to, header), time.Now())
	}
	return h.Office.Deliver(to, join(header, body), time.Now())
}

func (h *Host) bounce(to string, returned textproto.Header) []byte {
	const form = `Return-Path: <>
From: postmaster@provider.example
To: %s
Subject: Undeliverable: %s
Message-ID: <%s@provider.example>
Content-Type: multipart/report; report-type=delivery-status; boundary=b

--b

Your message could not be delivered.
--b
Content-Type: message/delivery-status

Reporting-MTA: dns;provider.example

Final-Recipient: rfc822;%s
Action: failed
Status: 5.7.708
Diagnostic-Code: smtp;550 5.7.708 Service unavailable. Access denied, traffic not accepted from this IP.

--b
Content-Type: text/rfc822-headers

%s
--b--
`
	return fmt.Appendf(nil, strings.ReplaceAll(form, "\n", "\r\n"), h.account, returned.Get("Subject"), rand.Text(), to, join(returned, nil))
}

// receive does to mail for the account what the provider does.
func (h *Host) receive(d postoffice.Delivery) postoffice.Delivery {
	if !h.isOwn(d.Address) {
		return d
	}
	d.Address = h.account
	header, body := split(d.Raw)
	from, results := sender(header).Address, h.profile.Results
	if from == h.account {
		results = h.profile.OwnResults
	} else if h.profile.banner != "" && h.isNew(from) {
		body = withBanner(header, body, fmt.Sprintf(h.profile.banner, from))
	}
	for _, result := range slices.Backward(results) { // each goes on top
		header.Add("Authentication-Results", result)
	}
	if header.Get("Subject") == SpamSubject {
		d.Folder = h.profile.spamFolder
	}
	d.Raw = join(header, body)
	return d
}

func (h *Host) isNew(sender string) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	known := h.known[sender]
	h.known[sender] = true
	return !known
}

// withBanner leaves alone all but plain text that is not in base64.
func withBanner(header textproto.Header, body []byte, banner string) []byte {
	kind, _, _ := (&message.Header{Header: header}).ContentType()
	if kind != "text/plain" || header.Get("Content-Transfer-Encoding") == "base64" {
		return body
	}
	return append([]byte(banner+"\r\n\r\n"), body...)
}

// split passes on as much of a mail as it can read, as servers do.
func split(raw []byte) (textproto.Header, []byte) {
	r := bufio.NewReader(bytes.NewReader(raw))
	header, _ := textproto.ReadHeader(r)
	body, _ := io.ReadAll(r)
	return header, body
}

func join(header textproto.Header, body []byte) []byte {
	var raw bytes.Buffer
	_ = textproto.WriteHeader(&raw, header) // fails only on a line break in a value
	return append(raw.Bytes(), body...)
}

func sender(header textproto.Header) netmail.Address {
	if from, err := netmail.ParseAddress(header.Get("From")); err == nil {
		return *from
	}
	return netmail.Address{}
}
