package mail

import (
	"mime"
	"regexp"
	"slices"
	"strings"

	"github.com/emersion/go-message/textproto"
	"golang.org/x/net/html/charset"

	"pbem.example/judge/mail/internal/address"
	"pbem.example/judge/mail/internal/newtext"
)

var (
	// A subject's prefix may follow a gateway's tag and carry a count: "[EXT] Re[2]: ".
	subjectPrefix = regexp.MustCompile(`^(?:\[[^\]]*\]\s*|\*+[^*]+\*+\s*)*([\pL][\pL. -]{0,40}?)\s*(?:[\[(^*]\d+[\])]?)?\s*[:：]\s*`)

	replyPrefixes = strings.Fields(`re aw antw antwort sv vs r rif res ref réf odp ynt vá atb ats απ σχετ
		отв ответ відп השב رد 回复 回覆 答复 答覆 返信 회신 답장 balas bls`)
)

func fromHeader(h textproto.Header) *Message {
	m := &Message{
		Subject:        headerText(h.Get("Subject")),
		References:     references(h),
		Spam:           markedAsSpam(h),
		authentication: topmostResults(h),
	}
	if fields := h.Values("From"); len(fields) == 1 {
		m.From, m.Name = soleSender(fields[0])
	}
	for _, field := range slices.Concat(h.Values("To"), h.Values("Cc")) {
		m.Recipients = append(m.Recipients, bareAddresses(field)...)
	}
	m.Recipients = withoutRepeats(m.Recipients)
	if ids := messageIDs(h.Get("Message-Id")); len(ids) > 0 {
		m.ID = ids[0]
	}

	m.Reply = len(m.References) > 0 || hasReplyPrefix(m.Subject)
	m.Automatic = sentByProgram(h) || hasAutomaticSubject(m.Subject)
	return m
}

func hasReplyPrefix(subject string) bool {
	match := subjectPrefix.FindStringSubmatch(subject)
	return match != nil && slices.Contains(replyPrefixes, strings.ToLower(match[1]))
}

func wordDecoder() *mime.WordDecoder {
	return &mime.WordDecoder{CharsetReader: charset.NewReaderLabel}
}

// headerText decodes a field into one line. Words in an unknown charset stay encoded.
func headerText(field string) string {
	field = toUTF8([]byte(field), "")
	// The decoder takes this charset literally, whatever its CharsetReader.
	field = latin1Word.Replace(field)
	if decoded, err := wordDecoder().DecodeHeader(field); err == nil {
		field = decoded
	}
	return strings.Join(strings.Fields(newtext.PlainCharacters(field)), " ")
}

var latin1Word = strings.NewReplacer("=?iso-8859-1?", "=?windows-1252?", "=?ISO-8859-1?", "=?windows-1252?")

func references(h textproto.Header) []string {
	thread := messageIDs(h.Get("References"))
	slices.Reverse(thread)
	return withoutRepeats(append(messageIDs(h.Get("In-Reply-To")), thread...))
}

// messageIDs accepts what mail programs write rather than what RFC 5322 allows:
// commas or prose between identifiers, a fold inside one, no brackets at all.
// It returns only those that a [Draft] can carry.
func messageIDs(field string) []string {
	var ids []string
	if strings.Contains(field, "=?") {
		// Python's email package writes an identifier too long for a line as encoded words.
		field = headerText(field)
	}
	if !strings.Contains(field, "<") {
		ids = address.AsWritten(field)
	}
	for _, piece := range strings.Split(field, "<")[1:] {
		if id, _, closed := strings.Cut(piece, ">"); closed {
			ids = append(ids, strings.Join(strings.Fields(id), ""))
		}
	}
	return slices.DeleteFunc(ids, func(id string) bool { return !isMessageID(id) })
}

func isMessageID(id string) bool {
	const maxID = 900 // leaves room for a field's name in a line of 998
	return id != "" && len(id) <= maxID &&
		!strings.ContainsFunc(id, func(r rune) bool { return r <= ' ' || r > '~' || r == '<' || r == '>' })
}

func withoutRepeats(list []string) []string {
	seen := make(map[string]bool, len(list))
	return slices.DeleteFunc(list, func(s string) bool {
		repeated := seen[s]
		seen[s] = true
		return repeated
	})
}

// keyword returns a field's value in lower case, without comments or parameters.
func keyword(field string) string {
	return strings.ToLower(clauses(field)[0])
}

// clauses splits a structured field at its semicolons. Comments and quoted
// strings are removed, so that nothing inside one can pass for a clause.
func clauses(field string) []string {
	var (
		all             []string
		clause          strings.Builder
		depth           int
		quoted, escaped bool
	)
	for _, r := range field {
		switch {
		case escaped:
			escaped = false
		case r == '\\' && (quoted || depth > 0):
			escaped = true
		case r == '"' && depth == 0:
			quoted = !quoted
		case quoted:
		case r == '(':
			depth++
			clause.WriteByte(' ')
		case r == ')' && depth > 0:
			depth--
		case depth > 0:
		case r == ';':
			all = append(all, strings.TrimSpace(clause.String()))
			clause.Reset()
		default:
			clause.WriteRune(r)
		}
	}
	return append(all, strings.TrimSpace(clause.String()))
}
