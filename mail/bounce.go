package mail

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/emersion/go-message/textproto"
)

// A Bounce is a report that a mail could not be delivered and will not be
// tried again, in the form of RFC 3464 or in a server's own words. Anyone can
// write one: believe it only if MessageID or Reference is that of a mail that
// was sent. A field is empty where the report does not tell.
type Bounce struct {
	Recipient string // bare address, as [Normal] spells it
	MessageID string // of the mail that bounced, without angle brackets
	// Reference is the last of that mail's References, which outlives a relay
	// that replaces the Message-ID.
	Reference string
	Reason    string // the far server's words, or else its status code
}

const (
	maxReport      = 32 << 10 // bytes that are read of each part of a bounce
	maxNoticeParts = 5        // its notice is among the first
)

// A deliveryReport gathers the parts of a mail that may be a bounce.
type deliveryReport struct {
	expected  bool   // the mail's header allows that it is one
	notice    string // its text for people
	hasStatus bool
	status    string // the message/delivery-status part
	returned  string // the mail that it is about, or that mail's header
}

// mayBeBounce reports mail that a server could have sent. A person may write
// from postmaster@, and an absence notice has an empty Return-Path too.
func mayBeBounce(h textproto.Header, m *Message) bool {
	kind, params := mediaType(h.Get("Content-Type"))
	receipt := strings.EqualFold(params["report-type"], "disposition-notification")
	if kind == "multipart/report" && !receipt || h.Has("X-Failed-Recipients") {
		return true
	}
	return !hasAutomaticSubject(m.Subject) && (fromDaemon(h) || reportSubject.MatchString(subjectLead(m.Subject)) ||
		!receipt && (fromPostmaster(h) || !hasReplyPrefix(m.Subject) && hasNullSender(h)))
}

var daemonName = regexp.MustCompile(`mail(?:er)?[-_]daemon|\bmdaemon@|mail[ .]delivery[ .](?:sub)?system`)

func fromDaemon(h textproto.Header) bool {
	return daemonName.MatchString(strings.ToLower(h.Get("From")))
}

func fromPostmaster(h textproto.Header) bool {
	return strings.Contains(strings.ToLower(h.Get("From")), "postmaster")
}

func isReturnedMail(kind string) bool {
	return strings.HasPrefix(kind, "message/") || kind == "text/rfc822-headers"
}

// read returns the mail's Bounce, if it tells of a final failure, and whether
// it is a report on delivery at all, as a warning of delay also is.
func (r deliveryReport) read(h textproto.Header, body []byte, m *Message) (b *Bounce, isReport bool) {
	if !r.expected && !r.hasStatus {
		return nil, false
	}
	if r.notice == "" && !r.hasStatus { // its parts could not be told apart
		r.notice = textPart{}.asFarAsSound(bytes.NewReader(body))
	}
	notice, returned := cutReturned(r.notice)
	returned = r.returned + "\n" + returned
	b, isReport = fromStatus(r.status)
	if !isReport {
		b, isReport = fromNotice(h, m, notice, returned)
	}
	if b == nil {
		return nil, isReport
	}
	b.Recipient = cmp.Or(b.Recipient, failedRecipient(h, m, notice, returned))
	b.Reason = cmp.Or(b.Reason, reasonIn(notice), subjectLead(m.Subject), "the mail was returned")

	// A bounce that returns no header may still be threaded below our mail.
	thread := append(slices.Clone(m.References), "", "")
	b.MessageID, b.Reference = thread[0], thread[1]
	if ids := messageIDs(cmp.Or(returnedField(returned, "Original-Message-ID"), returnedField(returned, "Message-ID"))); len(ids) > 0 {
		b.MessageID = ids[0]
	}
	if ids := messageIDs(returnedField(returned, "References")); len(ids) > 0 {
		b.Reference = ids[len(ids)-1]
	}
	return b, true
}

var blankLine = regexp.MustCompile(`\n[ \t]*\n`)

// fromStatus returns the first recipient that failed for good, and whether the status is whole enough to tell.
func fromStatus(status string) (b *Bounce, tells bool) {
	for _, group := range blankLine.Split(status, MaxParts) {
		fields, _, _ := splitHeader([]byte(group))
		switch keyword(fields.Get("Action")) {
		case "delayed", "delivered", "relayed", "expanded":
			tells = true
		case "failed":
			// Original-Recipient is the address as we wrote it, before any forwarding.
			recipient := cmp.Or(fields.Get("Original-Recipient"), fields.Get("Final-Recipient"))
			return &Bounce{
				Recipient: Normal(strings.Trim(withoutType(recipient), "<>")),
				Reason:    cmp.Or(withoutType(fields.Get("Diagnostic-Code")), headerText(fields.Get("Status"))),
			}, true
		}
	}
	return nil, tells
}

// withoutType drops the "rfc822;" or "smtp;" that opens a report's field.
func withoutType(field string) string {
	if kind, value, ok := strings.Cut(field, ";"); ok && !strings.Contains(strings.TrimSpace(kind), " ") {
		field = value
	}
	return headerText(field)
}
