package mailtest

import (
	"crypto/tls"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"

	"pbem.example/judge/internal/postoffice"
)

// A Host stands in for a provider that holds one account, with IMAP, SMTP and
// OAuth over TLS. Everyone else has a mailbox at its Office.
type Host struct {
	Office *postoffice.Office
	OAuth  *OAuthServer

	tb         testing.TB
	profile    Profile
	account    string
	aliases    []string
	imap, smtp string
	caFile     string

	mu        sync.Mutex
	refusal   error
	throttled bool
	bouncing  bool
	logins    int
	known     map[string]bool // the senders that have written before
}

// NewHost starts the servers. The account's password is [Password]. Mail to an
// alias reaches the account, which may not send as one.
func NewHost(tb testing.TB, profile Profile, account string, aliases ...string) *Host {
	certificate := NewCertificate(tb)
	h := &Host{
		Office: Office(tb, account), OAuth: newOAuthServer(tb, profile.oauth, certificate),
		tb: tb, profile: profile, account: account, aliases: aliases,
		caFile: filepath.Join(tb.TempDir(), "ca.pem"), known: map[string]bool{},
	}
	Must(tb, os.WriteFile(h.caFile, certificate.PEM, 0o600))
	Must(tb, h.Office.CreateFolder(account, profile.spamFolder))
	h.Office.SetFilter(h.receive)
	h.serveIMAP(certificate.Server)
	h.serveSMTP(certificate.Server)
	return h
}

func (h *Host) serveIMAP(config *tls.Config) {
	refused := &imap.Error{Type: imap.StatusResponseTypeNo, Code: imap.ResponseCodeAuthenticationFailed, Text: "Invalid credentials"}
	rules := postoffice.IMAPRules{
		TLS: config, Mechanisms: h.profile.imapMechanisms,
		Authenticate: func(mechanism string, admit func(string)) (sasl.Server, error) {
			if !slices.Contains(h.profile.imapMechanisms, mechanism) {
				return nil, refused
			}
			return &login{host: h, mechanism: mechanism, refused: refused, admit: func() { admit(h.account) }}, nil
		},
	}
	if h.profile.failsWholeFetch {
		rules.Unreadable = &imap.SearchCriteria{Header: []imap.SearchCriteriaHeaderField{{Key: "Subject", Value: UnreadableSubject}}}
	}
	port := Listen(h.tb)
	h.imap = port.Addr().String()
	h.Office.ServeIMAP(port, rules)
}

func (h *Host) serveSMTP(config *tls.Config) {
	server := smtp.NewServer(smtp.BackendFunc(func(*smtp.Conn) (smtp.Session, error) { return &submission{host: h}, nil }))
	server.ErrorLog = log.New(io.Discard, "", 0)
	server.MaxLineLength = 12288 // RFC 4954 §4
	port := Listen(h.tb)
	h.smtp = port.Addr().String()
	if h.profile.startTLS {
		server.TLSConfig = config
	} else {
		port = tls.NewListener(port, config)
	}
	h.tb.Cleanup(func() { server.Close() })
	go func() { _ = server.Serve(port) }() // returns when closed
}

var (
	serverKey   = regexp.MustCompile(`(?m)^(?:server|\w+_url) = "(?:https://)?(.*)"`)
	serverTable = regexp.MustCompile(`(?m)^\[(imap|smtp|oauth)\]$`)
)

// Adopt changes the provider's servers in a configuration file to this host's,
// and nothing else. It ends the test if the file names any other server.
func (h *Host) Adopt(file string) {
	h.tb.Helper()
	written, err := os.ReadFile(file)
	Must(h.tb, err)
	names := []string{h.profile.realIMAP, h.imap, h.profile.realSMTP, h.smtp}
	for _, name := range h.profile.realOAuth {
		names = append(names, name, h.OAuth.url)
	}
	text := strings.NewReplacer(names...).Replace(string(written))
	for _, key := range serverKey.FindAllStringSubmatch(text, -1) {
		if !strings.HasPrefix(key[1], "127.0.0.1:") {
			h.tb.Fatalf("%s is none of the provider's servers", key[0])
		}
	}
	text = serverTable.ReplaceAllStringFunc(text, func(table string) string { return fmt.Sprintf("%s\nca_file = %q", table, h.caFile) })
	Must(h.tb, os.WriteFile(file, []byte(text), 0o600))
}

// Refuse gives a reply to every mail, after its final dot; nil ends that.
func (h *Host) Refuse(reply error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.refusal = reply
}

// ThrottleLogins puts off every SMTP login, as Gmail does after too many.
func (h *Host) ThrottleLogins(on bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.throttled = on
}

// BounceOutsideMail takes mail for other people and then returns it, as
// Microsoft 365 does to a new tenant.
func (h *Host) BounceOutsideMail(on bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.bouncing = on
}

// SMTPLogins counts the logins that were tried.
func (h *Host) SMTPLogins() int {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.logins
}
