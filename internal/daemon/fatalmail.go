package daemon

import (
	"bytes"
	"slices"
	"time"

	"pbem.example/judge/internal/daemon/deaths"
	"pbem.example/judge/internal/judge"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/store"
)

// fatalMail is the name under which mail that killed the process is counted in the status.
const fatalMail = "mail_that_killed_the_judge"

// handleWatched hands letters to the judge in as few commits as it can. One during
// which a process died goes alone, and one that was the cause is set aside.
func (in *inbox) handleWatched(now time.Time, letters []judge.Incoming) error {
	ids := make([]string, len(letters))
	for i, letter := range letters {
		ids[i] = deaths.ID(letter.Raw)
	}
	for len(letters) > 0 {
		n := slices.IndexFunc(ids, in.deaths.Suspect)
		if n < 0 {
			n = len(ids)
		}
		n = max(n, 1)
		var err error
		if in.deaths.Fatal(ids[0]) {
			err = in.setAside(now, ids[0], letters[0])
		} else {
			err = in.deaths.Run(ids[:n], func() error { return in.daemon.judge.Handle(now, letters[:n]) })
		}
		if err != nil {
			return err
		}
		ids, letters = ids[n:], letters[n:]
	}
	return nil
}

// setAside gives the judge a letter's header alone, so that its sender can be
// told, unless that proves fatal too.
func (in *inbox) setAside(now time.Time, id string, letter judge.Incoming) error {
	in.daemon.log.Error("a mail was set aside, since the judge has died twice while handling it", "arrived", letter.Arrived)
	if id += " header"; !in.deaths.Fatal(id) {
		letter.Raw, letter.Fatal = headerOf(letter.Raw), true
		if err := in.deaths.Run([]string{id}, func() error { return in.daemon.judge.Handle(now, []judge.Incoming{letter}) }); err != nil {
			return err
		}
	}
	return in.daemon.db.Update(func(tx *store.Tx) error { return record.CountTurnedAway(tx, fatalMail) })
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
