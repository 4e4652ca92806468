package main

import (
	"context"
	"fmt"
	"slices"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"pbem.example/judge/internal/demo"
	"pbem.example/judge/internal/mailtest"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/postoffice"
)

// embedded starts a judge with its own post office, and a game at it.
func embedded(b *testing.B) (*installation, *demo.Table) {
	office := postoffice.Addresses{IMAP: mailtest.FreePort(b), SMTP: mailtest.FreePort(b)}
	in := install(b, fmt.Sprintf("post_office = {imap = %q, smtp = %q}", office.IMAP, office.SMTP))
	in.office = office
	in.start()
	in.awaitHealth()
	return in, in.gather("vienna")
}

// oneOrder leaves a seat's orders incomplete, so that the phase stays open.
func oneOrder(tb testing.TB, table *demo.Table, p *demo.Player) string {
	sheet, err := table.Position.Review(p.Seat, movemaker.Orders{})
	mailtest.Must(tb, err)
	return sheet.Example
}

// orderOften sends an order many times, and waits for every answer.
func orderOften(ctx context.Context, p *demo.Player, order string, times int) error {
	unanswered := map[string]bool{}
	for range times {
		id, err := p.Reply(ctx, p.Report, order)
		if err != nil {
			return err
		}
		unanswered[id] = true
	}
	_, err := p.Await(ctx, func(l postoffice.Letter) bool {
		for _, id := range l.References {
			delete(unanswered, id)
		}
		return len(unanswered) == 0
	})
	return err
}

// BenchmarkOrdersEndToEnd times orders from the players' SMTP clients to the
// answers in their IMAP clients, with every commit synced. The CPU figure is
// the daemon's and its post office's.
func BenchmarkOrdersEndToEnd(b *testing.B) {
	const each = 300
	in, table := embedded(b)
	for b.Loop() {
		var players errgroup.Group
		for _, p := range table.Players {
			order := oneOrder(b, table, p)
			players.Go(func() error { return orderOften(b.Context(), p, order, each) })
		}
		mailtest.Must(b, players.Wait())
	}
	mails, process := float64(b.N*each*len(table.Players)), in.process
	in.kill()
	b.ReportMetric(mails/b.Elapsed().Seconds(), "mails/s")
	b.ReportMetric((process.ProcessState.UserTime()+process.ProcessState.SystemTime()).Seconds()*1000/mails, "cpu-ms/mail")
}

// BenchmarkAnswerWhenIdle times one order at a time, from sending to reading the answer.
func BenchmarkAnswerWhenIdle(b *testing.B) {
	_, table := embedded(b)
	p := table.Players[0]
	order := oneOrder(b, table, p)
	var took []time.Duration
	for b.Loop() {
		time.Sleep(20 * time.Millisecond) // for the daemon to go idle
		began := time.Now()
		mailtest.Must(b, orderOften(b.Context(), p, order, 1))
		took = append(took, time.Since(began))
	}
	slices.Sort(took)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(took[len(took)/2].Seconds()*1000, "median-ms")
	b.ReportMetric(took[len(took)-1].Seconds()*1000, "worst-ms")
}
