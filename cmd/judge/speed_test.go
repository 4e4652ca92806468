package main

import (
	"context"
	"crypto/rand"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"pbem.example/judge/internal/daemon"
	"pbem.example/judge/internal/demo"
	"pbem.example/judge/internal/mailtest"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/postoffice"
	"pbem.example/judge/mail"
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
		id, err := p.Person.Reply(ctx, p.Report, order)
		if err != nil {
			return err
		}
		unanswered[id] = true
	}
	_, err := p.Person.Await(ctx, func(l postoffice.Letter) bool {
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

// BenchmarkAnswerDuringSpam times a player's orders, one every 100 ms, from sending
// to reading the answer. Meanwhile 10,000 spams from as many addresses come in as
// fast as the post office takes them, and are handled. Half ask for HELP.
func BenchmarkAnswerDuringSpam(b *testing.B) {
	const spams = 10_000
	in := installAtOffice(b)
	in.start()
	table := in.gather("vienna")
	p, running := table.Players[0], daemon.Remote{Database: filepath.Join(in.dir, "judge.db")}
	order := oneOrder(b, table, p)
	var took []time.Duration
	for games := 2; b.Loop(); games++ {
		var spammer errgroup.Group
		spammer.Go(func() error { return spam(b.Context(), in.office, spams, fmt.Sprint("last", games)) })
		for handled := false; !handled; time.Sleep(100 * time.Millisecond) {
			began := time.Now()
			mailtest.Must(b, orderOften(b.Context(), p, order, 1))
			took = append(took, time.Since(began))
			status, err := running.Status(b.Context())
			mailtest.Must(b, err)
			handled = len(status.Games) == games
		}
		mailtest.Must(b, spammer.Wait())
	}
	slices.Sort(took)
	b.ReportMetric(float64(len(took)), "orders")
	b.ReportMetric(took[len(took)/2].Seconds()*1000, "median-ms")
	b.ReportMetric(took[len(took)-1].Seconds()*1000, "worst-ms")
}

// spam ends with a mail that creates a game, which shows when all of it is handled.
func spam(ctx context.Context, office postoffice.Addresses, mails int, game string) error {
	sender := mail.NewSender(office.Submission(), "spammer@example.net")
	defer sender.Close()
	texts := []string{"HELP\r\n", strings.Repeat("The best prices on watches, only today and only for you!\r\n", 20)}
	for n := range mails + 1 {
		text := texts[n%2]
		if n == mails {
			text = "CREATE " + game + "\r\n"
		}
		raw := fmt.Appendf(nil, "From: forged%d@example.net\r\nSubject: Cheap watches\r\nMessage-ID: <%s@example.net>\r\n\r\n%s", n, rand.Text(), text)
		if err := sender.Send(ctx, mailtest.Judge, raw); err != nil {
			return err
		}
	}
	return nil
}
