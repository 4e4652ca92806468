package classicmail

import (
	"errors"
	"fmt"
	"io"
	"mime"
	"regexp"
	"slices"
	"strings"

	"github.com/emersion/go-message"
	_ "github.com/emersion/go-message/charset" // for mail that is not in UTF-8
	"golang.org/x/net/html"
)

var (
	headerField = regexp.MustCompile(`^[A-Za-z][\w-]*:`)
	// opensHeader knows the fields that mail programs put first, since the lines of a
	// listing look like fields too.
	opensHeader = regexp.MustCompile(`(?i)^(return-path|received|delivered-to|from|to|date|subject|message-id|mime-version|content-[\w-]+|x-[\w-]+):`)
	mimeField   = regexp.MustCompile(`(?i)^content-(type|transfer-encoding):`)
	boundary    = regexp.MustCompile(`(?i)\bboundary=(?:"([^"]+)"|([^\s;]+))`)
	mboxLine    = regexp.MustCompile(`^From \S+ +\w{3} \w{3} `)
	quoteMarks  = regexp.MustCompile(`^(?: ?>)+ ?`)
	judgeMargin = regexp.MustCompile(`^([\s>|"]*):: Judge: `)
	addressLink = regexp.MustCompile(` ?<mailto:[^>]*>`)
	htmlFile    = regexp.MustCompile(`(?i)^\s*<(!doctype|html|body|pre|div|meta)\b`)
	whiteSpace  = regexp.MustCompile(`\s+`)
)

// maxForwards is how deep a mail may lie in others.
const maxForwards = 3

// plainLines gives the text of the mails in a file, without their encodings and
// quotation marks.
func plainLines(file string) ([]string, error) {
	lines, err := decodeAll(file, maxForwards)
	if err != nil {
		return nil, fmt.Errorf("a saved mail cannot be read: %w", err)
	}
	plain := strings.NewReplacer("\u00a0", " ", "\ufeff", "", "‘", "'", "’", "'")
	for i, line := range lines {
		lines[i] = strings.TrimRight(quoteMarks.ReplaceAllString(addressLink.ReplaceAllString(plain.Replace(line), ""), ""), " \t")
	}
	dropMargin(lines)
	return lines, nil
}

// dropMargin takes off whatever stands before the judge's first line, and no more,
// since a history indents what players wrote.
func dropMargin(lines []string) {
	first := slices.IndexFunc(lines, judgeMargin.MatchString)
	if first < 0 {
		return
	}
	margin := judgeMargin.FindStringSubmatch(lines[first])[1]
	for i, line := range lines {
		switch {
		case line == strings.TrimRight(margin, " \t"):
			lines[i] = ""
		case margin == `"`:
			lines[i] = strings.Trim(line, margin)
		default:
			lines[i] = strings.TrimPrefix(line, margin)
		}
	}
}

func decodeAll(file string, forwards int) ([]string, error) {
	if file = strings.TrimPrefix(file, "\ufeff"); htmlFile.MatchString(file) {
		file = htmlText(file)
	}
	rest := slices.DeleteFunc(splitLines(file), mboxLine.MatchString)
	start, body := findHeader(rest, 0)
	lines := slices.Clone(rest[:start])
	for start < len(rest) {
		end, whole := lastBoundary(rest, start, body)
		next, nextBody := findHeader(rest, end)
		if !whole {
			end = next
		}
		text, err := decode(strings.Join(rest[start:end], "\r\n"), forwards)
		if err != nil {
			return nil, err
		}
		lines = append(append(lines, text...), rest[end:next]...)
		start, body = next, nextBody
	}
	return lines, nil
}

func splitLines(text string) []string {
	return strings.Split(strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(text), "\n")
}

// findHeader finds the next header of a MIME mail, and the line below it. Any other
// header needs no decoding, and is passed over as text.
func findHeader(lines []string, from int) (start, body int) {
	for start = from; start < len(lines); start++ {
		if !opensHeader.MatchString(lines[start]) {
			continue
		}
		end, isMIME, mail := start, false, false
		for ; end < len(lines) && (headerField.MatchString(lines[end]) || strings.IndexAny(lines[end], " \t") == 0); end++ {
			field, _, _ := strings.Cut(strings.ToLower(lines[end]), ":")
			isMIME = isMIME || mimeField.MatchString(lines[end])
			mail = mail || field == "from" || field == "subject" || start == 0 // and no part of one
		}
		if isMIME && mail && end < len(lines) && lines[end] == "" {
			return start, end + 1
		}
		start = end - 1
	}
	return len(lines), len(lines)
}

// lastBoundary finds the end of a mail of several parts, which may hold other mails.
// For any other it gives the start of the body.
func lastBoundary(lines []string, start, body int) (end int, found bool) {
	named := boundary.FindStringSubmatch(strings.Join(lines[start:body], " "))
	if named == nil {
		return body, false
	}
	if last := slices.Index(lines[body:], "--"+named[1]+named[2]+"--"); last >= 0 {
		return body + last + 1, true
	}
	return len(lines), true
}

// decode gives a mail's text and that of its attachments, or its HTML if only that
// has the judge's lines.
func decode(raw string, forwards int) (lines []string, err error) {
	entity, err := message.Read(strings.NewReader(raw))
	if err != nil {
		return nil, err
	}
	var pages []string
	err = entity.Walk(func(_ []int, part *message.Entity, err error) error {
		kind, _, _ := mime.ParseMediaType(part.Header.Get("Content-Type"))
		attached := kind == "message/rfc822" || kind == "application/octet-stream"
		if err != nil || !attached && kind != "" && kind != "text/plain" && kind != "text/html" {
			return err
		}
		text, err := io.ReadAll(part.Body)
		switch {
		case kind == "text/html":
			pages = append(pages, splitLines(htmlText(string(text)))...)
		case attached && forwards > 0:
			inner, innerErr := decodeAll(string(text), forwards-1)
			lines, err = append(lines, inner...), errors.Join(err, innerErr)
		default:
			lines = append(lines, splitLines(string(text))...)
		}
		return err
	})
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) { // what there is tells where the mail was cut
		err = nil
	}
	if !slices.ContainsFunc(lines, judgeMargin.MatchString) && slices.ContainsFunc(pages, judgeMargin.MatchString) {
		lines = pages
	}
	return lines, err
}

// htmlText gives the lines that a page shows.
func htmlText(page string) string {
	var text strings.Builder
	tokens, preformatted, inLine := html.NewTokenizer(strings.NewReader(page)), false, false
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		token := tokens.Token()
		switch {
		case kind == html.TextToken:
			words := token.Data
			if !preformatted {
				if words = whiteSpace.ReplaceAllString(words, " "); !inLine {
					words = strings.TrimPrefix(words, " ")
				}
			}
			text.WriteString(words)
			inLine = inLine || words != ""
		case token.Data == "br", inLine && slices.Contains([]string{"div", "p", "pre", "tr", "blockquote", "body"}, token.Data):
			text.WriteString("\n")
			inLine = false
		}
		if kind != html.TextToken && token.Data == "pre" {
			preformatted = kind == html.StartTagToken
		}
	}
	return text.String()
}
