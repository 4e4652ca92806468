package daemon

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/emersion/go-message"

	"pbem.example/judge/internal/txn"
	"pbem.example/judge/mail"
)

// skim gives a mail's sender and all its text, far faster than [mail.Read] finds
// the new text. Known is false if it may hold more.
func skim(raw []byte) (from, text string, known bool) {
	var all strings.Builder
	err := txn.Guard(func() error {
		header, _ := mail.Read(headerOf(raw))
		from = header.From
		fmt.Fprintln(&all, header.Subject, header.References)
		entity, err := message.Read(bytes.NewReader(raw))
		if err != nil {
			return err
		}
		parts := 0
		return entity.Walk(func(_ []int, part *message.Entity, err error) error {
			kind, _, _ := part.Header.ContentType()
			if parts++; err != nil || parts > mail.MaxParts {
				return errors.ErrUnsupported
			}
			if major, _, _ := strings.Cut(kind, "/"); slices.Contains([]string{"multipart", "image"}, major) {
				return nil
			}
			body, err := io.ReadAll(io.LimitReader(part.Body, mail.MaxText))
			// A zero byte is the mark of UTF-16.
			if all.Write(append(body, '\n')); all.Len() > mail.MaxText || bytes.IndexByte(body, 0) >= 0 {
				return errors.ErrUnsupported
			}
			return err
		})
	})
	return from, all.String(), err == nil
}

// headerOf returns a raw mail up to and with its first empty line.
func headerOf(raw []byte) []byte {
	end := 0
	for line := range bytes.Lines(raw) {
		if end += len(line); len(bytes.TrimRight(line, "\r\n")) == 0 {
			break
		}
	}
	return raw[:end]
}
