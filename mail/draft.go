package mail

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"html"
	"io"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/emersion/go-message"
	gomail "github.com/emersion/go-message/mail"

	"pbem.example/judge/mail/internal/address"
)

// A Draft is a mail to be sent to one recipient. It is always marked as
// automatic, so that absence notices and other programs do not answer it.
type Draft struct {
	From     string // bare address
	FromName string
	// ReplyName, if set, is what a mail program shows as the reader of a reply to From.
	ReplyName string
	To        string // bare address
	Subject   string

	// Identifiers have no angle brackets. An ID without a domain gets From's.
	ID        string
	InReplyTo string
	// References are written in this order, so the oldest comes first.
	// InReplyTo is added at the end if it is not among them.
	References []string

	Date      time.Time
	Generated bool // the mail answers none: auto-generated, not auto-replied

	Text     string
	HTML     string // optional alternative to Text
	Pictures []Picture
}

// A Picture is shown inline if its Draft has HTML, which refers to it as
// "cid:" and its Name. Otherwise it is attached. Unless the Name has an "@", the
// Draft makes a Content-ID that no other mail has, and puts that in the HTML.
type Picture struct {
	Name string // the file name
	PNG  []byte
}

// Bytes composes the mail, with CRLF line ends and no byte above 127 outside
// the local parts of its addresses. No value can add a field to the header.
func (d Draft) Bytes() ([]byte, error) {
	d = d.withASCIIDomains()
	header, err := d.header()
	if err != nil {
		return nil, fmt.Errorf("composing a mail: %w", err)
	}
	var out bytes.Buffer
	err = d.body().write(header, func(h message.Header) (*message.Writer, error) { return message.CreateWriter(&out, h) })
	if err != nil {
		return nil, fmt.Errorf("composing a mail: %w", err)
	}
	return out.Bytes(), nil
}

func (d Draft) withASCIIDomains() Draft {
	d.References = slices.Clone(d.References)
	for i, id := range d.References {
		d.References[i] = address.WithASCIIDomain(id)
	}
	for _, field := range []*string{&d.From, &d.To, &d.ID, &d.InReplyTo} {
		*field = address.WithASCIIDomain(*field)
	}
	return d
}

// domain is that of the sender, with its "@".
func (d Draft) domain() string { return d.From[strings.LastIndexByte(d.From, '@'):] }

func (d Draft) header() (message.Header, error) {
	thread := slices.Clone(d.References)
	if d.InReplyTo != "" {
		thread = append(thread, d.InReplyTo)
	}
	if err := d.check(thread); err != nil {
		return message.Header{}, err
	}
	id := d.ID
	if !strings.Contains(id, "@") {
		id += d.domain()
	}
	submitted := "auto-replied"
	if d.Generated {
		submitted = "auto-generated"
	}

	// The library writes the fields in reverse.
	var h gomail.Header
	h.Set("X-Ms-Reactions", "disallow")
	// "All" would suppress bounces too (MS-OXCMAIL 2.1.3.2.20).
	h.Set("X-Auto-Response-Suppress", "DR, RN, NRN, OOF, AutoReply")
	h.Set("Auto-Submitted", submitted)
	h.SetMsgIDList("References", withoutRepeats(thread))
	if d.InReplyTo != "" {
		h.SetMsgIDList("In-Reply-To", []string{d.InReplyTo})
	}
	h.SetMessageID(id)
	h.SetDate(d.Date)
	h.SetSubject(lineBreaksToSpaces.Replace(d.Subject))
	h.SetAddressList("To", []*gomail.Address{{Address: d.To}})
	if d.ReplyName != "" {
		h.SetAddressList("Reply-To", []*gomail.Address{{Name: lineBreaksToSpaces.Replace(d.ReplyName), Address: d.From}})
	}
	h.SetAddressList("From", []*gomail.Address{{Name: lineBreaksToSpaces.Replace(d.FromName), Address: d.From}})
	return h.Header, nil
}

var lineBreaksToSpaces = strings.NewReplacer("\r\n", " ", "\r", " ", "\n", " ")

func (d Draft) check(thread []string) error {
	for _, address := range []string{d.From, d.To} {
		if !isBareAddress(address) {
			return fmt.Errorf("%q is not a bare address", address)
		}
	}
	// The values are left out of these errors: an identifier may be a secret.
	if !isMessageID(d.ID) || slices.ContainsFunc(thread, func(id string) bool { return !isMessageID(id) }) {
		return errors.New("a Message-ID must be printable ASCII, without spaces or angle brackets")
	}
	for _, p := range d.Pictures {
		if !isMessageID(p.Name) {
			return fmt.Errorf("the picture name %q must be printable ASCII, without spaces or angle brackets", p.Name)
		}
	}
	if d.Date.IsZero() {
		return errors.New("it has no date")
	}
	return nil
}

// A draftPart is a MIME entity to be written: some content, or more parts.
type draftPart struct {
	kind    string
	params  map[string]string
	content []byte
	parts   []draftPart

	name, id, disposition string // of a picture
}

func (d Draft) body() draftPart {
	text := func(kind, content string) draftPart {
		return draftPart{kind: kind, params: map[string]string{"charset": "utf-8"}, content: []byte(content)}
	}
	plain := text("text/plain", d.Text)
	if d.HTML == "" {
		return d.withPictures(plain, draftPart{kind: "multipart/mixed"}, "attachment")
	}
	related := draftPart{kind: "multipart/related", params: map[string]string{"type": "text/html"}} // RFC 2387 §3.1
	rich := d.withPictures(text("text/html", d.linkedHTML()), related, "inline")
	return draftPart{kind: "multipart/alternative", parts: []draftPart{plain, rich}}
}

// contentID must be unique in the world (RFC 2045 §7), for iOS Mail caches by
// it. It is a hash because replies quote it, and the Message-ID may hold a key.
func (d Draft) contentID(p Picture) string {
	if strings.Contains(p.Name, "@") {
		return p.Name
	}
	sum := sha256.Sum256(fmt.Appendf(nil, "%s %s %s %x", d.ID, d.To, p.Name, sha256.Sum256(p.PNG)))
	return fmt.Sprintf("%x%s", sum[:16], d.domain())
}

// pictureLink is a cid: URL in an attribute or a style.
var pictureLink = regexp.MustCompile(`["'=(]cid:[^\s"')>]+`)

// linkedHTML has each picture's Content-ID in place of its name.
func (d Draft) linkedHTML() string {
	return pictureLink.ReplaceAllStringFunc(d.HTML, func(link string) string {
		opening, name, _ := strings.Cut(link, ":")
		unescaped, _ := url.PathUnescape(html.UnescapeString(name))
		for _, p := range d.Pictures {
			if p.Name == name || p.Name == unescaped {
				return opening + ":" + url.PathEscape(d.contentID(p))
			}
		}
		return link
	})
}

func (d Draft) withPictures(text, container draftPart, disposition string) draftPart {
	if len(d.Pictures) == 0 {
		return text
	}
	container.parts = []draftPart{text}
	for _, p := range d.Pictures {
		container.parts = append(container.parts, draftPart{
			kind: "image/png", params: map[string]string{"name": p.Name}, content: p.PNG,
			name: p.Name, id: d.contentID(p), disposition: disposition,
		})
	}
	return container
}

func (p draftPart) write(h message.Header, create func(message.Header) (*message.Writer, error)) error {
	h.SetContentType(p.kind, p.params)
	switch {
	case p.name != "":
		h.Set("Content-Transfer-Encoding", "base64")
		h.Set("Content-Id", "<"+p.id+">")
		h.SetContentDisposition(p.disposition, map[string]string{"filename": p.name})
	case p.parts == nil:
		h.Set("Content-Transfer-Encoding", "quoted-printable")
	}
	w, err := create(h)
	if err != nil {
		return err
	}
	for _, inner := range p.parts {
		if err := inner.write(message.Header{}, w.CreatePart); err != nil {
			return err
		}
	}
	_, err = io.Copy(w, bytes.NewReader(p.content))
	return cmp.Or(err, w.Close())
}
