package daemon

import (
	"slices"
	"time"

	"pbem.example/judge/internal/daemon/deaths"
	"pbem.example/judge/internal/judge"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/store"
)

// fatalMail is the name under which mail that killed the process is counted in the status.
const fatalMail = "mail_that_killed_the_judge"

// handleWatched hands mails to the judge in as few commits as it can. One during
// which a process died goes alone, and one that was the cause is set aside.
func (in *inbox) handleWatched(now time.Time, mails []judge.Incoming) error {
	ids := make([]string, len(mails))
	for i, incoming := range mails {
		ids[i] = deaths.ID(incoming.Raw)
	}
	for len(mails) > 0 {
		n := slices.IndexFunc(ids, in.deaths.Suspect)
		if n < 0 {
			n = len(ids)
		}
		n = max(n, 1)
		var err error
		if in.deaths.Fatal(ids[0]) {
			err = in.setAside(now, ids[0], mails[0])
		} else {
			err = in.deaths.Run(ids[:n], func() error { return in.daemon.judge.Handle(now, mails[:n]) })
		}
		if err != nil {
			return err
		}
		ids, mails = ids[n:], mails[n:]
	}
	return nil
}

// setAside gives the judge a mail's header alone, so that its sender can be
// told, unless that proves fatal too.
func (in *inbox) setAside(now time.Time, id string, incoming judge.Incoming) error {
	in.daemon.log.Error("a mail was set aside, since the judge has died twice while handling it", "arrived", incoming.Arrived)
	if id += " header"; !in.deaths.Fatal(id) {
		incoming.Raw, incoming.Fatal = headerOf(incoming.Raw), true
		if err := in.deaths.Run([]string{id}, func() error { return in.daemon.judge.Handle(now, []judge.Incoming{incoming}) }); err != nil {
			return err
		}
	}
	return in.daemon.db.Update(func(tx *store.Tx) error { return record.CountTurnedAway(tx, fatalMail) })
}
