package mail

import (
	"regexp"
	"slices"
	"strings"

	"github.com/emersion/go-message/textproto"
)

// Authentication is what a receiving host found when it checked a mail's
// sender (RFC 8601).
type Authentication struct {
	Host string // its authserv-id; Microsoft gives none
	// Each result is a word in lower case, such as "pass", "fail" or "none", or
	// is empty if the host did not say. DKIM passes if any signature does.
	SPF, DKIM, DMARC string
}

var methodResult = regexp.MustCompile(`^(spf|dkim|dmarc)\s*(?:/\s*\d+\s*)?=\s*([a-z]+)`)

// Authentication reads the topmost run of Authentication-Results fields, for any
// below it may be the sender's own (RFC 8601 §4.1).
//
// The result is empty unless they bear the given authserv-id, a name beneath it
// (Fastmail names each of its machines) or, as Microsoft's do, none at all. An
// empty authservID takes whichever host wrote them, which suits a report and
// proves nothing.
func (m *Message) Authentication(authservID string) Authentication {
	if len(m.authentication) == 0 {
		return Authentication{}
	}
	a := Authentication{Host: authservIDOf(m.authentication[0])}
	if authservID != "" && a.Host != "" && !strings.HasSuffix("."+a.Host, "."+strings.ToLower(authservID)) {
		return Authentication{}
	}
	results := map[string]*string{"spf": &a.SPF, "dkim": &a.DKIM, "dmarc": &a.DMARC}
	for _, field := range m.authentication {
		for _, clause := range clauses(strings.ToLower(field)) {
			match := methodResult.FindStringSubmatch(clause)
			if match != nil && (*results[match[1]] == "" || match[1] == "dkim" && match[2] == "pass") {
				*results[match[1]] = match[2]
			}
		}
	}
	return a
}

// FailsDMARC reports whether the receiving host found the From address forged,
// as [Message.Authentication] reads it. The host must add its results to all
// mail. An empty authservID trusts no host.
func (m *Message) FailsDMARC(authservID string) bool {
	return authservID != "" && m.Authentication(authservID).DMARC == "fail"
}

// topmostResults returns the first Authentication-Results field, and those of
// the same host that follow it at once: Fastmail writes four.
func topmostResults(h textproto.Header) []string {
	var run []string
	var host string
	for fields := h.Fields(); fields.Next(); {
		is := fields.Key() == "Authentication-Results"
		switch {
		case is && run == nil:
			run, host = []string{fields.Value()}, authservIDOf(fields.Value())
		case is && authservIDOf(fields.Value()) == host:
			run = append(run, fields.Value())
		case run != nil:
			return run
		}
	}
	return run
}

// authservIDOf reads an id that may be a quoted string, and may be followed by a version.
func authservIDOf(field string) string {
	if quoted, ok := strings.CutPrefix(field, `"`); ok {
		id, _, _ := strings.Cut(quoted, `"`)
		return strings.ToLower(id)
	}
	if words := strings.Fields(keyword(field)); len(words) > 0 && !strings.Contains(keyword(field), "=") {
		return words[0]
	}
	return ""
}

// spamVerdicts are the words by which a filter's field says "spam".
var spamVerdicts = map[string][]string{
	"X-Spam-Flag":                           strings.Fields("yes true"),      // SpamAssassin and most others
	"X-Spam-Status":                         strings.Fields("yes"),           // SpamAssassin
	"X-Spam":                                strings.Fields("yes spam high"), // Rspamd, Fastmail
	"X-Bogosity":                            strings.Fields("yes spam"),
	"X-Gm-Spam":                             strings.Fields("1"), // Google Workspace
	"X-Gm-Phishy":                           strings.Fields("1"),
	"X-Ms-Exchange-Organization-Scl":        strings.Fields("5 6 7 8 9"),
	"X-Forefront-Antispam-Report":           strings.Fields("sfv:spm sfv:sks sfv:skb sfv:blk"), // Microsoft 365
	"X-Microsoft-Antispam-Mailbox-Delivery": strings.Fields("dest:j"),                          // Outlook.com
	"X-Ses-Spam-Verdict":                    strings.Fields("fail"),
	"X-Suspected-Spam":                      strings.Fields("true"), // iCloud
	"X-Pm-Spam-Action":                      strings.Fields("spam"), // Proton
}

// markedAsSpam reads the topmost field of each name, which is the last host's.
func markedAsSpam(h textproto.Header) bool {
	for name, verdicts := range spamVerdicts {
		words := strings.FieldsFunc(strings.ToLower(h.Get(name)), func(r rune) bool { return strings.ContainsRune(" \t,;", r) })
		// "DIR:OUT" marks the verdict of the sender's host.
		if slices.ContainsFunc(words, func(word string) bool { return slices.Contains(verdicts, word) }) && !slices.Contains(words, "dir:out") {
			return true
		}
	}
	return h.Has("X-YahooFilteredBulk")
}
