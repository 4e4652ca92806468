// Package address spells mail addresses, and finds them in text that follows no grammar.
package address

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/idna"
	"golang.org/x/text/unicode/norm"
)

// MaxLength is in bytes (RFC 5321 §4.5.3.1.3).
const MaxLength = 254

var pattern = regexp.MustCompile(`[^\s<>()\[\],;:"@]+@[^\s<>()\[\],;:"@]+`)

// Normal puts a bare address in lower case, and its domain in Punycode.
func Normal(address string) string {
	return norm.NFC.String(strings.ToLower(WithASCIIDomain(strings.TrimSpace(address))))
}

// WithASCIIDomain spells what follows the last "@" of an address or a
// Message-ID as a server without SMTPUTF8 needs it.
func WithASCIIDomain(s string) string {
	at := strings.LastIndexByte(s, '@')
	domain := s[at+1:]
	// Punycode takes quadratic time, and no real domain is this long.
	if at < 0 || len(domain) > utf8.UTFMax*MaxLength || !strings.ContainsFunc(domain, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return s
	}
	ascii, err := idna.Lookup.ToASCII(domain)
	if err != nil {
		return s
	}
	return s[:at+1] + ascii
}

// AsWritten finds all in a text that has the shape of an address, as a Message-ID has.
func AsWritten(text string) []string { return pattern.FindAllString(text, -1) }

// AllIn finds the addresses in a text, as [Normal] spells them.
func AllIn(text string) []string {
	found := AsWritten(text)
	for i, address := range found {
		found[i] = Normal(address)
	}
	return found
}

// AnyIn reports whether a text holds an address.
func AnyIn(text string) bool { return strings.Contains(text, "@") && pattern.MatchString(text) }
