package daemon

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/emersion/go-message"

	"pbem.example/judge/internal/judge"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/mail"
)

const (
	// floodMails is how many mails must come at once before any is put off.
	floodMails = 10
	// mostPutOff bounds the bytes of the mail that is put off. Past it, the oldest
	// is handled before more is fetched.
	mostPutOff = 64 << 20
	// catchUpTime is how long such mail is handled between two looks at the
	// mailbox, in commits of catchUpMails.
	catchUpTime  = 200 * time.Millisecond
	catchUpMails = 16
)

// A flood is the mail that was put off so that players are answered first. None
// of it can act in a game, so every game's mail and deadlines keep their order.
// It is held in memory only: the stored bookmark stays before it.
type flood struct {
	mails []putOff
	bytes int
	// safe is a bookmark before all of the mails. next will be one when the
	// first beforeNext of them are handled.
	safe, next mail.Bookmark
	beforeNext int
}

type putOff struct {
	letter judge.Incoming
	from   string
}

// storable returns the bookmark to store, given how far mail has been fetched.
func (f *flood) storable(fetched mail.Bookmark) mail.Bookmark {
	switch {
	case len(f.mails) == 0:
		return fetched
	case f.beforeNext <= 0:
		f.safe, f.next, f.beforeNext = f.next, fetched, len(f.mails)
	}
	return f.safe
}

// handlePlayersFirst handles the letters, but in a flood puts off those that can wait.
func (in *inbox) handlePlayersFirst(now time.Time, letters []judge.Incoming) error {
	f := &in.flood
	if len(f.mails) == 0 && len(letters) < floodMails {
		return in.handleWatched(now, letters)
	}
	// After a failure the same mails are fetched again, so until then the flood stays as it is.
	waiting, size := f.mails, f.bytes
	var urgent []judge.Incoming
	goesAlong := map[int]bool{} // by place in waiting
	for _, letter := range letters {
		from, text, known := skim(letter.Raw)
		acts, err := in.daemon.judge.MayActInAGame(from, text)
		if err != nil {
			return err
		}
		if known && !acts {
			waiting, size = append(waiting, putOff{letter, from}), size+len(letter.Raw)
			continue
		}
		// One sender's mail keeps its order. What is handled twice takes effect once.
		for i, earlier := range waiting {
			if earlier.from == from && from != "" && !goesAlong[i] {
				urgent, goesAlong[i] = append(urgent, earlier.letter), true
			}
		}
		urgent = append(urgent, letter)
	}
	if err := in.handleWatched(now, urgent); err != nil {
		return err
	}
	for i := range goesAlong {
		waiting[i].from = ""
	}
	f.mails, f.bytes = waiting, size
	for f.bytes > mostPutOff {
		if err := in.catchUp(); err != nil {
			return err
		}
	}
	return nil
}

// catchUp handles the oldest mail that was put off, for a moment.
func (in *inbox) catchUp() error {
	f := &in.flood
	for began := time.Now(); len(f.mails) > 0 && time.Since(began) < catchUpTime; {
		letters := make([]judge.Incoming, min(len(f.mails), catchUpMails))
		size := 0
		for i := range letters {
			letters[i], size = f.mails[i].letter, size+len(f.mails[i].letter.Raw)
		}
		if err := in.handleWatched(in.wallClock(), letters); err != nil {
			return fmt.Errorf("handling mail: %w", err)
		}
		in.daemon.gamesChanged()
		clear(f.mails[:len(letters)])
		f.mails, f.bytes, f.beforeNext = f.mails[len(letters):], f.bytes-size, f.beforeNext-len(letters)
	}
	return nil
}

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
