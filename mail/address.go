package mail

import (
	netmail "net/mail"
	"strings"

	"pbem.example/judge/mail/internal/address"
)

// Normal gives the one spelling of a bare address, whichever way it is written:
// in lower case, with its domain in Punycode (RFC 5891). A domain that has no
// such form is only put in lower case.
func Normal(bare string) string { return address.Normal(bare) }

// soleSender returns nothing unless the field holds exactly one address.
func soleSender(field string) (bare, name string) {
	field = toUTF8([]byte(field), "")
	parser := netmail.AddressParser{WordDecoder: wordDecoder()}
	if list, err := parser.ParseList(latin1Word.Replace(field)); err == nil {
		if len(list) != 1 || !isBareAddress(Normal(list[0].Address)) {
			return "", ""
		}
		return Normal(list[0].Address), headerText(list[0].Name)
	}
	// RFC 5322 wants quotes around "Last, First", and many programs omit them.
	found := withoutRepeats(address.AllIn(field))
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
	return err == nil && parsed.Address == s && len(s) <= address.MaxLength
}

func bareAddresses(field string) []string {
	field = toUTF8([]byte(field), "")
	parser := netmail.AddressParser{WordDecoder: wordDecoder()}
	list, err := parser.ParseList(field)
	if err != nil {
		return address.AllIn(field)
	}
	addresses := make([]string, len(list))
	for i, a := range list {
		addresses[i] = Normal(a.Address)
	}
	return addresses
}
