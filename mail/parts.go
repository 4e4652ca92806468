package mail

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"mime"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/emersion/go-message"
	"github.com/emersion/go-message/textproto"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"pbem.example/judge/mail/internal/newtext"
)

// A textPart is a MIME part that holds text, still in its transfer encoding.
type textPart struct {
	raw      []byte
	encoding string
	params   map[string]string
	html     bool
	attached bool
	instead  textParts // the alternative to read if this part shows no text
}

type textParts []textPart

// A partWalk descends a mail's MIME tree within the limits.
type partWalk struct {
	seen        int
	headerBytes int64 // in the headers of those parts
	unread      []string
	report      deliveryReport
	reaction    bool
}

// part returns the text parts worth reading in one entity.
func (w *partWalk) part(h textproto.Header, body io.Reader, depth int) (textParts, error) {
	if w.seen++; w.seen > MaxParts {
		return nil, ErrTooManyParts
	}
	kind, params := mediaType(h.Get("Content-Type"))
	if strings.HasPrefix(kind, "multipart/") {
		return w.multipart(kind, body, params["boundary"], depth+1)
	}
	disposition, about := mediaType(h.Get("Content-Disposition"))
	name := headerText(cmp.Or(about["filename"], params["name"]))
	p := textPart{
		encoding: keyword(h.Get("Content-Transfer-Encoding")),
		params:   params,
		html:     kind == "text/html",
		attached: disposition == "attachment" || name != "" && kind != "text/html",
	}

	w.reaction = w.reaction || isReactionPart(kind, disposition)
	var err error
	switch {
	case kind == "message/delivery-status", kind == "message/global-delivery-status":
		w.report.status, w.report.hasStatus = p.asFarAsSound(body), true
	case w.report.hasStatus, w.report.expected && isReturnedMail(kind):
		// The returned mail is evidence, not text of the sender's.
		if w.report.returned == "" {
			w.report.returned = p.asFarAsSound(body)
		}
	case kind == "", kind == "text/plain", p.html && !p.attached,
		!strings.HasPrefix(kind, "message/") && strings.EqualFold(path.Ext(name), ".txt"):
		p.raw, err = io.ReadAll(body)
		if w.report.expected && w.seen <= maxNoticeParts {
			w.report.notice += p.asFarAsSound(bytes.NewReader(p.raw)) + "\n\n"
		}
		if err != nil {
			return nil, fmt.Errorf("%w: a part has no end", ErrDamaged)
		}
		return textParts{p}, nil
	case strings.HasPrefix(kind, "text/") && !p.attached: // a further alternative, for a watch or a calendar
	case !strings.HasPrefix(kind, "image/") && !strings.HasSuffix(kind, "-signature"):
		w.unread = append(w.unread, cmp.Or(name, headerText(kind)))
	}
	return nil, nil
}

func (w *partWalk) multipart(kind string, body io.Reader, boundary string, depth int) (textParts, error) {
	if depth > MaxDepth {
		return nil, ErrTooDeep
	}
	// The library sets no limit on a part's header.
	const readAhead = 4096 // bytes
	limited := &io.LimitedReader{R: body}
	parts := textproto.NewMultipartReader(limited, boundary)
	var found textParts
	for {
		limited.N = maxHeader - w.headerBytes + readAhead
		next, err := parts.NextPart()
		if limited.N == 0 {
			return nil, ErrTooLarge
		}
		w.headerBytes, limited.N = max(w.headerBytes, maxHeader-limited.N), MaxSize
		// A missing last boundary is reported with the text of io.EOF, not as it.
		if err == io.EOF { //nolint:errorlint // only the bare value marks a proper end
			return found, nil
		} else if err != nil {
			return nil, fmt.Errorf("%w: its parts cannot be told apart", ErrDamaged)
		}
		inside, err := w.part(next.Header, next, depth)
		if err != nil {
			return nil, err
		}
		_, _ = io.Copy(io.Discard, next) // NextPart will meet the same error
		if kind == "multipart/alternative" {
			found = betterAlternative(found, inside)
		} else {
			found = append(found, inside...)
		}
	}
}

// betterAlternative prefers HTML. It is what the writer saw, whereas the plain
// part is derived from it: Gmail wraps its lines, and Yahoo and Samsung run
// them together.
func betterAlternative(a, b textParts) textParts {
	isHTML := func(p textPart) bool { return p.html }
	if len(a) == 0 || slices.ContainsFunc(b, isHTML) {
		a, b = b, a
	}
	if len(a) == 1 && a[0].instead == nil {
		a[0].instead = b
	}
	return a
}

var looseParameter = regexp.MustCompile(`([\w-]+)\s*=\s*(?:"([^"]*)"|([^\s;"]+))`)

// mediaType also reads the fields that the standard library refuses, such as
// one with an unquoted boundary or file name.
func mediaType(field string) (string, map[string]string) {
	kind, params, err := mime.ParseMediaType(field)
	if err == nil || field == "" {
		return kind, params
	}
	params = map[string]string{}
	for _, match := range looseParameter.FindAllStringSubmatch(field, MaxParts) {
		params[strings.ToLower(match[1])] = match[2] + match[3]
	}
	kind, _, _ = strings.Cut(keyword(field), " ")
	return kind, params
}

// decode undoes the transfer encoding. An unknown one leaves the bytes as they are.
func (p textPart) decode() ([]byte, error) {
	if p.encoding == "quoted-printable" && halfEscape(p.raw) > 0 {
		return nil, io.ErrUnexpectedEOF // the library would pass half an escape as text
	}
	var h message.Header
	h.Set("Content-Transfer-Encoding", p.encoding)
	// The quoted-printable reader fails on a line longer than its buffer.
	entity, err := message.New(h, bufio.NewReaderSize(bytes.NewReader(p.raw), len(p.raw)+1))
	if err != nil && !message.IsUnknownEncoding(err) {
		return nil, err
	}
	return io.ReadAll(entity.Body)
}

// asFarAsSound decodes the start of a part of a bounce, which servers cut short at will.
func (p textPart) asFarAsSound(body io.Reader) string {
	p.raw, _ = io.ReadAll(io.LimitReader(body, maxReport))
	if p.encoding == "quoted-printable" {
		p.raw = p.raw[:len(p.raw)-halfEscape(p.raw)]
	}
	decoded, _ := p.decode()
	text := toUTF8(decoded, p.params["charset"])
	if !p.html {
		return newtext.WithLineFeeds(text)
	}
	lines, _ := newtext.FromHTML(text)
	return lines.String()
}

// halfEscape returns the length of the "=E" that ends quoted-printable text that was cut there, or 0.
func halfEscape(raw []byte) int {
	if text := bytes.TrimRight(raw, " \t\r\n"); len(text) > 1 && text[len(text)-2] == '=' {
		return len(raw) - len(text) + len("=E")
	}
	return 0
}

// lines takes the tags that it reads from those that the mail has left.
func (p textPart) lines(tagsLeft *int) (lines newtext.Lines, err error) {
	decoded, err := p.decode()
	if err != nil {
		return nil, fmt.Errorf("%w: its %s encoding is broken", ErrDamaged, p.encoding)
	}
	if !p.html && len(decoded) > 2*maxAllText { // too much even in UTF-16
		return nil, ErrTooMuchText
	}
	text := toUTF8(decoded, p.params["charset"])
	if p.html {
		if *tagsLeft -= newtext.TagCount(text); *tagsLeft < 0 {
			return nil, ErrTooMuchText
		}
		lines, err = newtext.FromHTML(text)
	} else {
		lines, err = newtext.FromPlain(text, strings.EqualFold(p.params["format"], "flowed"), strings.EqualFold(p.params["delsp"], "yes"))
	}
	switch {
	case errors.Is(err, newtext.ErrTooDeep):
		return nil, ErrTooDeep
	case err != nil:
		return nil, ErrTooMuchText
	}
	return lines, nil
}

// toUTF8 follows the WHATWG labels, which read ISO 8859-1 as Windows-1252. Text
// with no usable label is UTF-8 if it can be, and a byte order mark beats all.
func toUTF8(text []byte, label string) string {
	charset, err := htmlindex.Get(label)
	if err != nil || charset == unicode.UTF8 || charset == encoding.Replacement || strings.EqualFold(label, "us-ascii") {
		if utf8.Valid(text) {
			return string(text)
		}
		if charset != unicode.UTF8 {
			charset = charmap.Windows1252
		}
	}
	// Decoders put U+FFFD for what they cannot read, and do not fail.
	text, _, _ = transform.Bytes(unicode.BOMOverride(charset.NewDecoder()), text)
	return strings.ToValidUTF8(string(text), "\ufffd")
}

// texts returns the body, then each attachment. The body may come in several
// parts, around pictures, and a quotation runs on from one to the next.
func (parts textParts) texts(tagsLeft *int) ([]newtext.Lines, error) {
	texts, count, size := make([]newtext.Lines, 1), 0, 0
	for _, p := range parts {
		lines, err := p.lines(tagsLeft)
		if len(p.instead) > 0 && (errors.Is(err, ErrDamaged) || err == nil && lines.Blank()) {
			var other []newtext.Lines
			other, err = p.instead.texts(tagsLeft)
			lines = slices.Concat(other...)
		}
		if err != nil {
			return nil, err
		}
		if count, size = count+len(lines), size+lines.Size(); count > newtext.MaxLines || size > maxAllText {
			return nil, ErrTooMuchText
		}
		if p.attached {
			texts = append(texts, lines)
		} else {
			texts[0] = append(texts[0], lines...)
		}
	}
	return texts, nil
}

// sift gives a message its texts, or none.
func (parts textParts) sift(m *Message) error {
	tagsLeft := maxTags
	texts, err := parts.texts(&tagsLeft)
	if err != nil {
		return err
	}
	var written, guessed, quoting []string
	size, abridged := 0, false
	for _, lines := range texts {
		s := lines.Sift(m.header())
		if size += len(s.Text); size > MaxText {
			return ErrTooMuchText
		}
		written, guessed, quoting = append(written, s.Text), append(guessed, s.Cut), append(quoting, cmp.Or(s.Quoting, s.Text))
		abridged = abridged || s.Abridged
	}
	text, cut, quoted := paragraphs(written), paragraphs(guessed), paragraphs(quoting)
	if len(text) > MaxText {
		return ErrTooMuchText
	}
	if len(cut) > MaxText {
		cut = cut[:max(0, strings.LastIndexByte(cut[:MaxText], '\n'))]
	}
	if m.Text, m.Cut, m.Abridged = text, cut, abridged || len(quoted) > MaxText; quoted != text && len(quoted) <= MaxText {
		m.Quoting = quoted
	}
	return nil
}

func paragraphs(texts []string) string {
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), "\n\n")
}
