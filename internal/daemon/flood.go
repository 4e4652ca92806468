package daemon

import (
	"fmt"
	"time"

	"pbem.example/judge/internal/judge"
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
	incoming judge.Incoming
	from     string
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

// handlePlayersFirst handles the mails, but in a flood puts off those that can wait.
func (in *inbox) handlePlayersFirst(now time.Time, mails []judge.Incoming) error {
	f := &in.flood
	if len(f.mails) == 0 && len(mails) < floodMails {
		return in.handleWatched(now, mails)
	}
	// After a failure the same mails are fetched again, so until then the flood stays as it is.
	waiting, size := f.mails, f.bytes
	var urgent []judge.Incoming
	goesAlong := map[int]bool{} // by place in waiting
	for _, incoming := range mails {
		from, text, known := skim(incoming.Raw)
		acts, err := in.daemon.judge.MayActInAGame(from, text)
		if err != nil {
			return err
		}
		// Mail that is read again keeps its order: a copy from the web may need a stranger's new game.
		if known && !acts && incoming.WebCopy == "" && !incoming.Arrived.Before(in.restored) {
			waiting, size = append(waiting, putOff{incoming, from}), size+len(incoming.Raw)
			continue
		}
		// One sender's mail keeps its order. What is handled twice takes effect once.
		for i, earlier := range waiting {
			if earlier.from == from && from != "" && !goesAlong[i] {
				urgent, goesAlong[i] = append(urgent, earlier.incoming), true
			}
		}
		urgent = append(urgent, incoming)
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
		mails := make([]judge.Incoming, min(len(f.mails), catchUpMails))
		size := 0
		for i := range mails {
			mails[i], size = f.mails[i].incoming, size+len(f.mails[i].incoming.Raw)
		}
		if err := in.handleWatched(in.wallClock(), mails); err != nil {
			return fmt.Errorf("handling mail: %w", err)
		}
		in.daemon.gamesChanged()
		clear(f.mails[:len(mails)])
		f.mails, f.bytes, f.beforeNext = f.mails[len(mails):], f.bytes-size, f.beforeNext-len(mails)
	}
	return nil
}
