package daemon

import (
	"errors"
	"slices"
	"time"

	"pbem.example/judge/internal/record"
	"pbem.example/judge/mail"
)

const (
	// fetchTries is how often a mail is asked for before later ones go first.
	fetchTries = 4
	// mostSkipped bounds the mail that is asked for again at every reading.
	mostSkipped = 20
)

// skipping is what the inbox knows of mail that the server does not hand over.
type skipping struct {
	failed mail.Unfetchable
	tries  int
	// othersCame is set if the server has handed over any mail since deadlines
	// began to wait. Until then the fault may be the server's, and not the mail's.
	othersCame bool
}

// skip adds a mail to the bookmark's Skipped if the error is its last try.
func (in *inbox) skip(err error) bool {
	s, r := &in.skipping, &in.reading
	failed, is := errors.AsType[mail.Unfetchable](err)
	if !is || len(r.Bookmark.Skipped) >= 2*mostSkipped { // so many at once are the server's fault
		return false
	}
	if s.failed != failed {
		s.failed, s.tries = failed, 0
	}
	if s.tries++; s.tries < fetchTries && r.Skipped.IsZero() {
		return false
	}
	in.daemon.log.Error("a mail is passed over until the server hands it over", "error", err)
	r.Bookmark.Skipped = append(slices.Clone(r.Bookmark.Skipped), failed)
	if r.Skipped.IsZero() {
		r.Skipped, s.othersCame = in.wallClock(), false
		in.presence.due = true // so that there is another mail to fetch
	}
	return true
}

// waitsForSkipped reports whether deadlines must wait for skipped mail, which may
// hold orders. It ends that wait in a reading when it is over.
func (in *inbox) waitsForSkipped(next *record.Reading) bool {
	skipped, d := next.Bookmark.Skipped, in.daemon
	waited := in.wallClock().Sub(next.Skipped).Abs() >= d.options.Pace.Unfetchable
	if !next.Skipped.IsZero() && len(skipped) > 0 && (!waited || !in.skipping.othersCame) {
		d.noteHealth(fetchPart, skipped[0])
		return true
	}
	forgotten := max(len(skipped)-mostSkipped, 0)
	for _, failed := range skipped[:forgotten] {
		d.log.Error("a mail is passed over for good", "error", failed)
	}
	next.Skipped, next.Bookmark.Skipped = time.Time{}, skipped[forgotten:]
	d.noteHealth(fetchPart, nil)
	return false
}
