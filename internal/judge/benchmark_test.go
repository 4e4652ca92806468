//go:build unix

package judge

import (
	"fmt"
	"log/slog"
	"runtime"
	"runtime/metrics"
	"slices"
	"sync"
	"testing"
	"time"

	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/secret"
	"pbem.example/judge/internal/sharedtest"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/store"
)

// openings are a full set of orders for each power.
var openings = map[string]string{
	"austria": "A Vie - Gal\nA Bud - Ser\nF Tri - Alb",
	"england": "F Lon - Nth\nF Edi - Nwg\nA Lvp - Yor",
	"france":  "A Par - Bur\nA Mar S A Par - Bur\nF Bre - MAO",
	"germany": "A Mun - Bur\nA Ber - Kie\nF Kie - Den",
	"italy":   "A Ven H\nA Rom - Apu\nF Nap - Ion",
	"russia":  "A War - Gal\nA Mos - Ukr\nF Sev - Bla\nF StP - Bot",
	"turkey":  "A Con - Bul\nA Smy - Con\nF Ank - Bla",
}

// crowdedRig holds so many games, each with a master and seven players who have
// ordered and wait for the deadline. The rig's own people are in "vienna".
func crowdedRig(b *testing.B, games int) *rig {
	r := newRig(b)
	r.judge.service.Jobs.Log = slog.New(slog.DiscardHandler)
	r.startGame("vienna", "")
	for _, power := range powers {
		r.send(r.reply(power, "", openings[power]+"\nSET WAIT"))
	}
	var jobs []txn.Job
	for i := 1; i < games; i++ {
		jobs = append(jobs, txn.Job{At: r.now, Do: func(tx *txn.Tx) {
			g := txn.Must(tx.Ledger.Game("vienna"))
			g.Name, g.Entries = fmt.Sprintf("game%d", i), 0
			for _, m := range g.Members {
				m.Addresses = []record.Address{record.Address(g.Name+".") + m.Addresses[0]}
			}
			txn.Check(tx.Ledger.PutGame(g, store.Head{}))
			r.judge.service.In(tx).Open(g.Name) // which files it in the indexes
		}})
	}
	for batch := range slices.Chunk(jobs, 500) {
		txn.Check(r.judge.service.Jobs.Run(r.now, batch...))
	}
	return r
}

// timeMail handles one mail a commit, with fsync, from raw bytes to the answer
// queued. The outbox is emptied off the clock, as the sender would.
func timeMail(b *testing.B, r *rig, m outgoing) {
	var cpu time.Duration
	for b.Loop() {
		letter, before := r.letter(m), sharedtest.CPUTime()
		txn.Check(r.judge.Handle(r.now, []Incoming{letter}))
		cpu += sharedtest.CPUTime() - before
		if r.sent%100 == 0 {
			b.StopTimer()
			r.all, r.fresh = nil, nil
			if r.collect(); len(r.fresh.with("orders complete")) != len(r.fresh) {
				b.Fatal(r.fresh[0])
			}
			b.StartTimer()
		}
	}
	b.ReportMetric(cpu.Seconds()*1000/float64(b.N), "cpu-ms/op")
}

func BenchmarkOrderMail(b *testing.B) {
	for _, games := range []int{1, 10_000} {
		b.Run(fmt.Sprintf("games=%d", games), func(b *testing.B) {
			r := crowdedRig(b, games)
			timeMail(b, r, r.reply("france", "", openings["france"]))
		})
	}
	b.Run("signon", func(b *testing.B) {
		r := crowdedRig(b, 1)
		r.judge.service.Passwords = secret.NewPasswords(secret.Rounds)
		r.send(r.reply("france", "", "SET PASSWORD camembert"))
		r.send(r.reply("france", "", "CONFIRM"))
		timeMail(b, r, outgoing{from: "france", body: "SIGNON Fvienna camembert\n" + openings["france"]})
	})
}

// BenchmarkSharedDeadline plays 10,000 games that share a deadline, and queues
// their results, while a mail is answered every 100 ms.
func BenchmarkSharedDeadline(b *testing.B) {
	const games = 10_000
	var heap uint64
	var slowest time.Duration
	for b.Loop() {
		b.StopTimer()
		r := crowdedRig(b, games)
		question := r.reply("france", "", "STATUS")
		r.now = r.now.Add(72 * time.Hour)
		runtime.GC()
		b.StartTimer()

		done := make(chan struct{})
		var asker sync.WaitGroup
		asker.Go(func() {
			sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
			for tick := time.Tick(100 * time.Millisecond); ; {
				select {
				case <-done:
					return
				case <-tick:
				}
				start := time.Now()
				txn.Check(r.judge.Handle(r.now, []Incoming{r.letter(question)}))
				metrics.Read(sample)
				slowest, heap = max(slowest, time.Since(start)), max(heap, sample[0].Value.Uint64())
			}
		})
		for txn.Must(r.judge.Advance(r.now, r.now)) {
			continue
		}
		close(done)
		asker.Wait()
		txn.Check(r.db.View(func(tx *store.Tx) error {
			if queued, _ := tx.Queued(); queued < 8*games {
				b.Errorf("only %d mails are queued", queued)
			}
			return nil
		}))
	}
	b.ReportMetric(float64(heap)/(1<<20), "heap-MB")
	b.ReportMetric(slowest.Seconds()*1000, "slowest-answer-ms")
}
