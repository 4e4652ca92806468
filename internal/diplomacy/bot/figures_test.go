//go:build unix

package bot

import (
	"encoding/json"
	"flag"
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/bot/field"
	"pbem.example/judge/internal/diplomacy/notation"
	"pbem.example/judge/internal/sharedtest"
)

var firstSeed = flag.Uint64("first-seed", 1, "the seed of the first game of BenchmarkSelfPlay")

// cpuUsed gives the CPU time of the process so far.
func cpuUsed(b *testing.B) time.Duration {
	b.Helper()
	var used syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &used); err != nil {
		b.Fatal(err)
	}
	return time.Duration(used.Utime.Nano() + used.Stime.Nano())
}

// BenchmarkSelfPlay plays games of seven players to a solo or the end of 1920, and
// counts each power's solos and the runs of turns in which one move kept failing.
// It also finds the most CPU that a decision took.
func BenchmarkSelfPlay(b *testing.B) {
	board := adj.Standard()
	m := field.NewMap(board)
	counts, seed := map[string]float64{}, *firstSeed-1
	for b.Loop() {
		seed++
		p, memories, runs := board.Start(), map[adj.Power]Memory{}, map[string]int{}
		for p.Phase.Year <= 1920 && p.Winner(board.Victory()) == adj.NoPower {
			var orders []adj.Order
			for _, power := range board.Powers() {
				before := cpuUsed(b)
				d, _ := decide(b, Request{Position: p, Power: power, Memory: memories[power], Seed: seed, Map: m})
				counts["slowest-ms"] = max(counts["slowest-ms"], float64((cpuUsed(b) - before).Milliseconds()))
				orders, memories[power] = append(orders, d.Orders...), d.Memory
			}
			result, err := adj.Adjudicate(p, adj.Rules{}, orders)
			if err != nil {
				b.Fatal(err)
			}
			if p.Phase.Kind == adj.Movement {
				runs = countRuns(board, result.Rulings, runs, counts)
			}
			p = result.Next
		}
		if winner := p.Winner(board.Victory()); winner != adj.NoPower {
			counts["solos-"+board.PowerName(winner)]++
		}
	}
	for unit, n := range counts {
		b.ReportMetric(n, unit)
	}
}

// countRuns gives the turns running in which each move has now failed.
func countRuns(b *adj.Board, rulings []adj.Ruling, before map[string]int, counts map[string]float64) map[string]int {
	runs := map[string]int{}
	for _, r := range rulings {
		counts["orders"]++
		if o := r.Played; o.Target.Power != adj.NoPower && o.Target.Power != o.Power {
			counts["for-others"]++
		}
		if r.Played.Kind != adj.Move || r.Outcome == adj.Succeeded {
			continue
		}
		move := b.FormatOrder(r.Played)
		runs[move] = before[move] + 1
		counts["longest-run"] = max(counts["longest-run"], float64(runs[move]))
		if runs[move] == 5 {
			counts["runs-of-5"]++
		}
	}
	return runs
}

// BenchmarkPeoplesOrders counts the movement orders of people, after 1901, that the
// player gives too. Every fourth game is one that the trainer does not learn from.
func BenchmarkPeoplesOrders(b *testing.B) {
	text, err := os.ReadFile(sharedtest.Path(b, "cases/games.jsonl"))
	if err != nil {
		b.Fatal(err)
	}
	board := adj.Standard()
	given, matched := map[string]float64{}, map[string]float64{}
	for b.Loop() {
		var games []string
		for line := range strings.Lines(string(text)) {
			var phase struct {
				notation.Position
				ID     string
				Orders map[string][]string
			}
			if err := json.Unmarshal([]byte(line), &phase); err != nil {
				b.Fatal(err)
			}
			if game, _, _ := strings.Cut(phase.ID, "/"); !slices.Contains(games, game) {
				games = append(games, game)
			}
			p, err := notation.ToPosition(board, phase.Position)
			if err != nil {
				b.Fatal(err)
			}
			if p.Phase.Kind != adj.Movement || p.Phase.Year == 1901 {
				continue
			}
			part := map[bool]string{true: "unseen", false: "seen"}[len(games)%4 == 0]
			for name, theirs := range phase.Orders {
				power, _ := board.FindPower(name)
				d, _ := decide(b, Request{Position: p, Power: power})
				given[part] += float64(len(theirs))
				for _, o := range d.Orders {
					if o.Route = nil; slices.Contains(theirs, board.FormatOrder(o)) {
						matched[part]++
					}
				}
			}
		}
	}
	for part, n := range given {
		b.ReportMetric(n/float64(b.N), "orders-"+part)
		b.ReportMetric(100*matched[part]/n, "%-matched-"+part)
	}
}
