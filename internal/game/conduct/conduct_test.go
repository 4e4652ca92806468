package conduct

import (
	"log/slog"
	"path/filepath"
	"testing"
	"time"

	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/store"
)

func TestOnlyTheLast100PhasesOfAllGamesCount(t *testing.T) {
	db := txn.Must(record.Open(filepath.Join(t.TempDir(), "judge.db")))
	defer db.Close()
	jobs, start := txn.Runner{DB: db, Log: slog.Default()}, time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC)
	ann := &record.Person{Addresses: []record.Address{"ann@example.org", "lee@example.org"}}
	// Two games run side by side for 80 days. In one, she is late on the first 35.
	txn.Check(jobs.Run(start, txn.Job{Do: func(tx *txn.Tx) {
		for i, name := range []string{"rome", "vienna"} {
			var line record.Line
			for day := range 80 {
				step := record.Step{Played: start.AddDate(0, 0, day), Punctual: []record.MemberID{1}}
				if name == "rome" && day < 35 {
					step.Punctual, step.Tardy = nil, step.Punctual
				}
				line.Steps = append(line.Steps, step)
			}
			g := &record.Game{Name: name, Stage: record.Running, Members: []*record.Member{{ID: 1, Addresses: ann.Addresses[i : i+1], Since: "S1901M"}}}
			txn.Check(tx.Ledger.PutGame(g, store.Head{Tags: []store.Tag{ann.Addresses[i].PlayedTag()}}))
			txn.Check(tx.Ledger.PutLine(name, &line))
		}
	}}))
	txn.Check(jobs.View(func(tx *txn.Tx) {
		if r := Of(tx, ann); r.Owed != 100 || r.Reliability() != 95 || r.Games != 2 {
			t.Errorf("her record is %+v", r)
		}
	}))
}
