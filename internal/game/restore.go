package game

import (
	"cmp"
	"slices"
	"time"

	"pbem.example/judge/internal/game/timetable"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/internal/wording"
)

// AnnounceRestore tells the people of every running game which phase is open again,
// if the database is a backup that has just been put in place. It is called before
// any mail is handled. If it is cut short it can be called again.
func (s *Service) AnnounceRestore(now time.Time) error {
	var (
		copied *time.Time
		names  []string
	)
	err := s.Jobs.View(func(tx *txn.Tx) {
		if copied = txn.Optional(tx.Ledger.Backup()); copied != nil {
			names = slices.Collect(tx.Store.Games())
		}
	})
	if err != nil || copied == nil {
		return err
	}
	s.Jobs.Log.Warn("the database was restored from a backup", "made", *copied)
	var jobs []txn.Job
	for _, name := range names {
		jobs = append(jobs, s.job(name, now, func(g *Game) { g.AnnounceRestore(*copied) }))
	}
	jobs = append(jobs, txn.Job{Do: func(tx *txn.Tx) { tx.Ledger.ForgetBackup() }})
	for batch := range slices.Chunk(jobs, gamesPerCommit) {
		err = cmp.Or(err, s.Jobs.Run(now, batch...))
	}
	return err
}

// AnnounceRestore tells everyone, once, that the open phase is open again. The time
// of the backup is zero where it is not known.
func (g *Game) AnnounceRestore(copied time.Time) {
	r := g.Record
	if r.Stage != record.Running || r.Timing.Restored.After(copied) {
		return
	}
	r.Timing.Restored = timetable.Later(g.tx.Now, copied.Add(time.Second))
	data := struct{ Phase, Copied string }{Phase: r.Phase.Name}
	if !copied.IsZero() {
		data.Copied = g.Time(copied.Truncate(time.Minute))
	}
	g.announce(nil, g.text(wording.Of("topic.restored", data)), g.text(wording.Of("restored", data)))
}
