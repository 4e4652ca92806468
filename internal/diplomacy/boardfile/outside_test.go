package boardfile

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/sharedtest"
)

func njudgeBoards(tb testing.TB) []*adjudicator.Board {
	tb.Helper()
	boards, broken := LoadFolder(sharedtest.Path(tb, "njudge-maps"))
	if len(broken) > 0 || len(boards) < 11 {
		tb.Fatalf("%d boards loaded, and these did not: %v", len(boards), broken)
	}
	return boards
}

func TestNjudgeBoardsOpenAsTheirReportsSay(t *testing.T) {
	unitLine := regexp.MustCompile(`(?m)^(\w+): +(Army|Fleet) +(.*)\.\s*$`)
	victory := map[string]int{"youngstown": 37, "modern": 33, "britain": 19, "pure": 4}
	for _, b := range njudgeBoards(t) {
		report, err := os.ReadFile(filepath.Join(sharedtest.Path(t, "njudge-maps"), "report."+b.Name()))
		if err != nil {
			t.Fatal(err)
		}
		var got, want []string
		for _, m := range unitLine.FindAllStringSubmatch(string(report), -1) {
			want = append(want, m[1]+" "+strings.ToLower(m[2])+" "+m[3])
		}
		start := b.Start()
		for _, u := range start.Units {
			got = append(got, b.PowerName(u.Power)+" "+u.Type.Name()+" "+b.PlaceName(u.Place))
		}
		slices.Sort(got)
		slices.Sort(want)
		if !slices.Equal(got, want) {
			t.Errorf("%s opens with\n%v, want\n%v", b.Name(), got, want)
		}
		// The report of modern says 1901 where its seed says 1995.
		opening := start.Phase.Season.String() + " of " + start.Phase.String()[1:5]
		if !strings.Contains(string(report), opening) && b.Name() != "modern" {
			t.Errorf("%s opens in %s", b.Name(), opening)
		}
		if n, ok := victory[b.Name()]; ok && b.Victory() != n || !ok && b.Victory() != 18 {
			t.Errorf("%s is won with %d centres", b.Name(), b.Victory())
		}
		checkRoundTrip(t, b)
	}
}

// facts lists what a board's play depends on, by full names and letters.
func facts(b *adjudicator.Board) (all []string) {
	start := b.Start()
	for _, p := range b.Provinces() {
		u, _ := start.UnitAt(p)
		all = append(all, strings.Join([]string{b.ProvinceName(p), b.Terrain(p).String(),
			b.PowerName(b.Home(p)), b.Letter(start.Owners[p]), b.Letter(u.Power), u.Type.String()}, "|"))
		for _, q := range b.Neighbors(p) {
			all = append(all, b.ProvinceName(p)+"-"+b.ProvinceName(q))
		}
	}
	slices.Sort(all)
	return append(all, start.Phase.String())
}

func TestBuiltInVariantsAgreeWithNjudges(t *testing.T) {
	compared := 0
	for _, theirs := range njudgeBoards(t) {
		if ours, ok := adjudicator.FindBoard(theirs.Name()); ok {
			compared++
			if !slices.Equal(facts(ours), facts(theirs)) || ours.BuildAnywhere() != theirs.BuildAnywhere() {
				t.Errorf("%s differs:\n%v\n%v", ours.Name(), facts(ours), facts(theirs))
			}
		}
	}
	if compared != 5 {
		t.Errorf("compared %d boards, want 5", compared)
	}
}

// randomGame plays legal orders picked at random, and calls visit for each phase.
func randomGame(tb testing.TB, b *adjudicator.Board, years int, visit func(*adjudicator.Position, []adjudicator.Order)) {
	tb.Helper()
	rng := rand.New(rand.NewPCG(1, 2))
	p := b.Start()
	for end := p.Phase.Year + years; p.Phase.Year < end; {
		var orders []adjudicator.Order
		for _, in := range b.Provinces() {
			if legal := adjudicator.LegalOrders(p, adjudicator.Rules{}, in); len(legal) > 0 {
				orders = append(orders, legal[rng.IntN(len(legal))])
			}
		}
		visit(p, orders)
		result, err := adjudicator.Adjudicate(p, adjudicator.Rules{}, orders)
		if err != nil {
			tb.Fatalf("%s, %s: %v", b.Name(), p.Phase, err)
		}
		p = result.Next
	}
}

func TestEveryBoardPlaysTenYears(t *testing.T) {
	for _, b := range njudgeBoards(t) {
		moves := 0
		randomGame(t, b, 10, func(p *adjudicator.Position, _ []adjudicator.Order) {
			if p.Phase.Kind == adjudicator.Movement {
				moves++
			}
		})
		if moves < 18 {
			t.Errorf("%s had %d movement phases", b.Name(), moves)
		}
	}
}

// BenchmarkBoards plays the movement phases of a random game on each of njudge's
// boards. The time for each unit should stay about level.
func BenchmarkBoards(b *testing.B) {
	for _, board := range njudgeBoards(b) {
		b.Run(board.Name(), func(b *testing.B) {
			var positions []*adjudicator.Position
			var orders [][]adjudicator.Order
			randomGame(b, board, 10, func(p *adjudicator.Position, o []adjudicator.Order) {
				if p.Phase.Kind == adjudicator.Movement {
					positions, orders = append(positions, p), append(orders, o)
				}
			})
			var w adjudicator.Workspace
			units := 0
			for i := 0; b.Loop(); i = (i + 1) % len(positions) {
				if _, err := w.Adjudicate(positions[i], adjudicator.Rules{}, orders[i]); err != nil {
					b.Fatal(err)
				}
				units += len(positions[i].Units)
			}
			b.ReportMetric(float64(units)/float64(b.N), "units")
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(units), "ns/unit")
		})
	}
}
