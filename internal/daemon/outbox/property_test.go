package outbox

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/store"
)

var seeds = flag.Int("seeds", 25, "how many histories the property test plays")

func pick[T any](r *rand.Rand, from ...T) T { return from[r.IntN(len(from))] }

// TestNoClockRunsOnPlayersWhoCannotHear plays random histories of a judge of any
// size, with dead addresses, forged strangers, restarts and faults of the account.
func TestNoClockRunsOnPlayersWhoCannotHear(t *testing.T) {
	t.Parallel()
	for seed := range *seeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			playHistory(t, rand.New(rand.NewPCG(uint64(seed), 6)))
		})
	}
}

func playHistory(t *testing.T, r *rand.Rand) {
	w := newWorld(t, Limits{})
	domains := pick(r, []string{"example.org"}, []string{"big.example"}, []string{"a.example", "b.example", "c.example", "d.example"})
	addresses := make([]string, pick(r, 1, 2, 3, 5, 8, 8))
	for i := range addresses {
		if addresses[i] = fmt.Sprintf("player%d@%s", i, pick(r, domains...)); r.IntN(5) == 0 {
			addresses[i] += fmt.Sprintf("+phone%d@%s", i, pick(r, domains...))
		}
	}
	players := table("vienna", addresses...)
	pass := func(d time.Duration) {
		if r.IntN(3) == 0 {
			w.pass(time.Duration(r.IntN(3000)) * time.Millisecond)
			w.restart()
		}
		w.pass(d)
		for _, to := range w.givenUp() {
			if w.dead[to] == accept {
				t.Fatalf("mail to %s was given up, whose address works", to)
			}
		}
	}
	forged := strangers(4)
	for _, s := range forged {
		w.set(func() { w.dead[s.Address] = pick(r, atRcpt, laterAtRcpt, atData, bounce) })
	}
	w.results(players...)
	w.queue(store.Strangers, "", forged...)
	if pass(10 * time.Minute); w.stops > 0 {
		t.Fatal("strangers stopped the clocks")
	}

	// Fewer than half of the players lose their addresses.
	for _, member := range r.Perm(len(addresses))[:r.IntN((len(addresses)+1)/2)] {
		how := pick(r, atRcpt, laterAtRcpt, atData, laterAtData, bounce)
		for _, p := range players {
			if int(p.Member) == member+1 {
				w.set(func() { w.dead[p.Address] = how })
			}
		}
	}
	for range 2 {
		how := pick(r, accept, atMail, atRcpt, laterAtRcpt, atData, laterAtData, bounce)
		outsideOnly := r.IntN(3) == 0 && domains[0] != "example.org"
		t.Logf("players %v, dead %v, the account is refused %q, outside only: %t", players, w.dead, how, outsideOnly)
		w.set(func() { w.account, w.outsideOnly = how, outsideOnly })
		w.results(players...)
		w.queue(store.Answers, "", pick(r, players...))
		pass(pick(r, time.Minute, time.Hour, 48*time.Hour))
		// With one player, only a refusal of the judge's own address can show it.
		if how != accept && (len(addresses) > 1 || how != bounce && !outsideOnly) {
			w.wantStalled("while the account is refused")
		}

		w.set(func() { w.account = accept })
		pass(72 * time.Hour)
		w.wantDelivered()
		w.queue(store.Answers, "", slice.Filter(players, func(p record.Addressee) bool { return w.dead[p.Address] == accept })[0])
		pass(time.Hour)
		w.wantHealthy("after the account has recovered")
	}
	for _, p := range players {
		if w.dead[p.Address] == atRcpt && (!w.told[p.Address] || !slices.Contains(w.givenUp(), p.Address)) {
			t.Errorf("mail to %s is not given up, or the master not told", p.Address)
		}
	}
}
