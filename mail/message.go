// Package mail carries a judge's post. It fetches mail over IMAP, sends it
// over SMTP, decodes and composes MIME, and finds the part of a mail that its
// sender has just written. It knows no game.
//
// [Read] turns raw bytes into a [Message]; [Draft.Bytes] goes the other way.
package mail

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/emersion/go-message/textproto"

	"pbem.example/judge/mail/internal/newtext"
)

// The limits past which [Read] refuses a mail. Below them its time and memory
// are linear in the mail's size.
const (
	MaxSize  = 10 << 20        // bytes in the raw mail
	MaxParts = 100             // MIME parts, containers included
	MaxDepth = 10              // multiparts inside one another
	MaxText  = newtext.MaxText // bytes of new text: 256 KB
)

const (
	maxHeader = 256 << 10

	// With quotations included:
	maxAllText = 2 << 20
	maxTags    = 500_000 // of HTML
)

// The errors of [Read], for use with [errors.Is].
var (
	ErrTooLarge     = errors.New("the mail is larger than 10 MB, or its header than 256 KB")
	ErrTooManyParts = errors.New("the mail has more than 100 parts")
	ErrTooDeep      = errors.New("the mail's parts are nested more than 10 deep, or its HTML more than 10,000")
	ErrTooMuchText  = errors.New("the mail has more than 256 KB of new text, or 2 MB, 100,000 lines or 500,000 HTML tags in all")
	ErrDamaged      = errors.New("the mail is damaged or cut short")
	ErrNoSender     = errors.New("the mail does not have exactly one From address")
)

// The first line of every mail from the judge starts with OpeningMark, and its
// last is ClosingLine, in the text and in the HTML part alike. They let [Read]
// drop such a mail when it is quoted back with no other sign of quotation.
const (
	OpeningMark = newtext.OpeningMark // ":: "
	ClosingLine = newtext.ClosingLine // ":: End of the judge's mail ::"
)

// A Message is a mail that has been received.
type Message struct {
	From       string   // the bare address, as [Normal] spells it; it proves nothing
	Name       string   // the sender's display name
	Recipients []string // To and Cc: bare addresses, as [Normal] spells them
	Subject    string
	ID         string   // the Message-ID, without angle brackets
	References []string // In-Reply-To, then References newest first; no brackets

	Reply bool // it has References, or a subject such as "Re: ..."

	// Automatic marks the work of a program: a bounce, an absence notice, a
	// reaction, list mail. It must be neither obeyed nor answered (RFC 3834 §2). The caller
	// should treat mail from its own address in the same way.
	Automatic bool
	Bounce    *Bounce // set if the mail reports a final failure to deliver
	Spam      bool    // the receiving host marked it as spam

	// Text is what the sender wrote, followed by any text attachments, with
	// "\n" between lines. Quotations, marked signatures and the footers of mail
	// programs are gone. Dashes and spaces are ASCII.
	Text string
	// Cut is what was left out of Text on a guess: it looked like a quotation, a
	// signature or a provider's banner, but bore no sure mark of one. The sender
	// may have written it, so ask before acting on it, and relay none of it. It
	// has whole lines, and at most [MaxText] bytes.
	Cut string
	// Quoting is Text with the quoted lines that the sender set between their own, each
	// beginning with ">". It is empty if there are none. They are for a person to read,
	// and are never instructions.
	Quoting string
	// Abridged is set if the sender seems to want a quotation read that is in neither.
	Abridged bool
	// Unread names the attachments that are not plain text, and so add nothing
	// to Text. Pictures and signatures are not listed.
	Unread []string

	authentication []string // the topmost run of Authentication-Results fields
}

func (m *Message) header() newtext.Header {
	return newtext.Header{From: m.From, Recipients: m.Recipients, Name: m.Name, Reply: m.Reply}
}

// Read decodes a raw mail, or a header alone.
//
// The Message is never nil. With an error it holds what the header gave and no
// Text, so that the sender can be told; a mail is never read in part. Automatic
// mail needs no sender, and if it is cut short it has no Text and is no error.
func Read(raw []byte) (*Message, error) {
	header, body, err := splitHeader(withLineFeeds(raw[:min(len(raw), MaxSize)]))
	m := fromHeader(header)
	switch {
	case len(raw) > MaxSize:
		return m, ErrTooLarge
	case err != nil:
		return m, err
	case header.Len() == 0:
		return m, fmt.Errorf("%w: it is empty", ErrDamaged)
	}

	walk := partWalk{report: deliveryReport{expected: mayBeBounce(header, m)}}
	var found textParts
	if len(bytes.TrimSpace(body)) > 0 {
		found, err = walk.part(header, bytes.NewReader(body), 0)
	}
	var isReport bool
	m.Bounce, isReport = walk.report.read(header, body, m)
	m.Automatic = m.Automatic || isReport || walk.reaction
	if m.From == "" && !m.Automatic {
		return m, ErrNoSender
	}
	if err == nil {
		m.Unread = walk.unread
		err = found.sift(m)
	}
	if m.Automatic && errors.Is(err, ErrDamaged) {
		return m, nil
	}
	m.Automatic = m.Automatic || err == nil && (isReaction(m) || isAbsenceNotice(m))
	return m, err
}

// withLineFeeds ends all lines alike. The multipart reader expects every
// boundary to end as the first did.
func withLineFeeds(raw []byte) []byte {
	if bytes.IndexByte(raw, '\n') < 0 {
		return bytes.ReplaceAll(raw, []byte("\r"), []byte("\n"))
	}
	return bytes.ReplaceAll(raw, []byte("\r\n"), []byte("\n"))
}

// splitHeader returns the fields that could be read even when it fails.
func splitHeader(raw []byte) (textproto.Header, []byte, error) {
	// Editors add a BOM to a saved mail, and mbox files an envelope line.
	raw = bytes.TrimLeft(bytes.TrimPrefix(raw, []byte("\ufeff")), " \t\r\n")
	if envelope, ok := bytes.CutPrefix(raw, []byte("From ")); ok && !bytes.HasPrefix(envelope, []byte(":")) {
		_, raw, _ = bytes.Cut(raw, []byte("\n"))
	}

	head := bytes.NewReader(raw[:min(len(raw), maxHeader)])
	buffered := bufio.NewReader(head)
	header, err := textproto.ReadHeader(buffered)
	used := int(head.Size()) - head.Len() - buffered.Buffered()
	switch {
	case used == maxHeader:
		return header, nil, ErrTooLarge
	case err != nil && !errors.Is(err, io.EOF):
		// The library's error repeats the line, which may hold a password.
		return header, nil, fmt.Errorf("%w: a line of its header is not a field", ErrDamaged)
	}
	return header, raw[used:], nil
}
