package classicmail

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/emersion/go-message"
	_ "github.com/emersion/go-message/charset" // for mail that is not in UTF-8
)

var (
	headerField = regexp.MustCompile(`^[A-Za-z][\w-]*:`)
	// opensHeader knows the fields that mail programs put first, since the lines of a
	// listing look like fields too.
	opensHeader = regexp.MustCompile(`(?i)^(return-path|received|delivered-to|from|to|date|subject|message-id|mime-version|content-[\w-]+|x-[\w-]+):`)
	mimeField   = regexp.MustCompile(`(?i)^content-(type|transfer-encoding):`)
	mboxLine    = regexp.MustCompile(`^From \S+ +\w{3} \w{3} `)
	quoteMarks  = regexp.MustCompile(`^(?: ?>)+ ?`)
)

// plainLines gives the text of the mails in a file, without their encodings and
// quotation marks.
func plainLines(file string) ([]string, error) {
	rest := slices.DeleteFunc(splitLines(strings.TrimPrefix(file, "\ufeff")), mboxLine.MatchString)
	start, _ := findHeader(rest, 0)
	lines := slices.Clone(rest[:start])
	for start < len(rest) {
		_, body := findHeader(rest, start)
		next, _ := findHeader(rest, body)
		text, err := decode(strings.Join(rest[start:next], "\r\n"))
		if err != nil {
			return nil, fmt.Errorf("a saved mail cannot be read: %w", err)
		}
		lines, start = append(lines, splitLines(text)...), next
	}
	for i, line := range lines {
		lines[i] = strings.TrimRight(quoteMarks.ReplaceAllString(strings.ReplaceAll(line, "\u00a0", " "), ""), " \t\r")
	}
	return lines, nil
}

func splitLines(text string) []string {
	return strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n")
}

// findHeader finds the next header of a MIME mail, and the line below it. Any other
// header needs no decoding, and is passed over as text.
func findHeader(lines []string, from int) (start, body int) {
	for start = from; start < len(lines); start++ {
		if !opensHeader.MatchString(lines[start]) {
			continue
		}
		end, mime, mail := start, false, false
		for ; end < len(lines) && (headerField.MatchString(lines[end]) || strings.IndexAny(lines[end], " \t") == 0); end++ {
			field, _, _ := strings.Cut(strings.ToLower(lines[end]), ":")
			mime = mime || mimeField.MatchString(lines[end])
			mail = mail || field == "from" || field == "subject" || start == 0 // and no part of one
		}
		if mime && mail && end < len(lines) && lines[end] == "" {
			return start, end + 1
		}
		start = end - 1
	}
	return len(lines), len(lines)
}

func decode(raw string) (string, error) {
	entity, err := message.Read(strings.NewReader(raw))
	if err != nil {
		return "", err
	}
	var text strings.Builder
	err = entity.Walk(func(_ []int, part *message.Entity, err error) error {
		if kind, _, _ := part.Header.ContentType(); err == nil && (kind == "" || kind == "text/plain") {
			_, err = io.Copy(&text, part.Body)
			text.WriteString("\n")
		}
		return err
	})
	if errors.Is(err, io.ErrUnexpectedEOF) { // what there is tells where the mail was cut
		err = nil
	}
	return text.String(), err
}
