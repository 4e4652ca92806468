package mail

import (
	"bytes"
	"cmp"
	"regexp"
	"strings"
)

// A Bounce is a report that a mail could not be delivered and will not be
// tried again (RFC 3464). Anyone can write one: believe it only if MessageID
// is that of a mail that was sent to Recipient.
type Bounce struct {
	Recipient string // bare address, as [Normal] spells it
	MessageID string // of the mail that bounced, without angle brackets
	// Reference is the last of that mail's References, which outlives a relay
	// that replaces the Message-ID.
	Reference string
	Reason    string // the far server's words, or else its status code
}

// A deliveryReport gathers the parts of a delivery status notification.
type deliveryReport struct {
	status   []byte // the message/delivery-status part
	returned []byte // the mail that it is about, or that mail's header
}

var blankLine = regexp.MustCompile(`\n[ \t\r]*\n`)

// bounce returns the first recipient that failed for good; a delay is no bounce.
func (r deliveryReport) bounce(m *Message) *Bounce {
	if r.status == nil {
		return nil
	}
	for _, group := range blankLine.Split(string(r.status), MaxParts) {
		fields, _, _ := splitHeader([]byte(group))
		if keyword(fields.Get("Action")) != "failed" {
			continue
		}
		// Original-Recipient is the address as we wrote it, before any forwarding.
		recipient := cmp.Or(fields.Get("Original-Recipient"), fields.Get("Final-Recipient"))
		return &Bounce{
			Recipient: Normal(strings.Trim(withoutType(recipient), "<>")),
			MessageID: r.returnedID(m),
			Reference: r.returnedReference(),
			Reason:    cmp.Or(withoutType(fields.Get("Diagnostic-Code")), headerText(fields.Get("Status"))),
		}
	}
	return nil
}

func (r deliveryReport) returnedID(m *Message) string {
	header, _, _ := splitHeader(bytes.TrimSpace(r.returned))
	if ids := append(messageIDs(header.Get("Message-Id")), m.References...); len(ids) > 0 {
		return ids[0]
	}
	return ""
}

func (r deliveryReport) returnedReference() string {
	header, _, _ := splitHeader(bytes.TrimSpace(r.returned))
	if ids := messageIDs(header.Get("References")); len(ids) > 0 {
		return ids[len(ids)-1]
	}
	return ""
}

// withoutType drops the "rfc822;" or "smtp;" that opens a report's field.
func withoutType(field string) string {
	if kind, value, ok := strings.Cut(field, ";"); ok && !strings.Contains(strings.TrimSpace(kind), " ") {
		field = value
	}
	return headerText(field)
}
