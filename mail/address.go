package mail

import (
	netmail "net/mail"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/idna"
	"golang.org/x/text/unicode/norm"
)

const maxAddress = 254 // bytes: RFC 5321 §4.5.3.1.3

var addressPattern = regexp.MustCompile(`[^\s<>()\[\],;:"@]+@[^\s<>()\[\],;:"@]+`)

// Normal gives the one spelling of a bare address, whichever way it is written:
// in lower case, with its domain in Punycode (RFC 5891). A domain that has no
// such form is only put in lower case.
func Normal(address string) string {
	return norm.NFC.String(strings.ToLower(withASCIIDomain(strings.TrimSpace(address))))
}

// withASCIIDomain spells what follows the last "@" of an address or a
// Message-ID as a server without SMTPUTF8 needs it.
func withASCIIDomain(s string) string {
	at := strings.LastIndexByte(s, '@')
	domain := s[at+1:]
	// Punycode takes quadratic time, and no real domain is this long.
	if at < 0 || len(domain) > utf8.UTFMax*maxAddress || !strings.ContainsFunc(domain, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return s
	}
	ascii, err := idna.Lookup.ToASCII(domain)
	if err != nil {
		return s
	}
	return s[:at+1] + ascii
}

// addressesIn finds the addresses in text that follows no grammar.
func addressesIn(text string) []string {
	found := addressPattern.FindAllString(text, -1)
	for i, address := range found {
		found[i] = Normal(address)
	}
	return found
}

// soleSender returns nothing unless the field holds exactly one address.
func soleSender(field string) (address, name string) {
	field = toUTF8([]byte(field), "")
	parser := netmail.AddressParser{WordDecoder: wordDecoder()}
	if list, err := parser.ParseList(latin1Word.Replace(field)); err == nil {
		if len(list) != 1 || !isBareAddress(Normal(list[0].Address)) {
			return "", ""
		}
		return Normal(list[0].Address), headerText(list[0].Name)
	}
	// RFC 5322 wants quotes around "Last, First", and many programs omit them.
	found := withoutRepeats(addressesIn(field))
	if len(found) != 1 || !isBareAddress(found[0]) {
		return "", ""
	}
	if before, _, ok := strings.Cut(field, "<"); ok {
		name = strings.Trim(headerText(before), `" `)
	}
	return found[0], name
}

// isBareAddress reports whether an answer can be addressed to s as it stands.
func isBareAddress(s string) bool {
	parsed, err := netmail.ParseAddress(s)
	return err == nil && parsed.Address == s && len(s) <= maxAddress
}

func bareAddresses(field string) []string {
	field = toUTF8([]byte(field), "")
	parser := netmail.AddressParser{WordDecoder: wordDecoder()}
	list, err := parser.ParseList(field)
	if err != nil {
		return addressesIn(field)
	}
	addresses := make([]string, len(list))
	for i, a := range list {
		addresses[i] = Normal(a.Address)
	}
	return addresses
}
