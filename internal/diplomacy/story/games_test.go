package story

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/sharedtest"
	"pbem.example/judge/templates"
)

var show = flag.String("show", "", "print the stories of the recorded game or the board with this name")

func printStory(name, title string, story Story) {
	if name == *show {
		fmt.Printf("\n%s: %s\n  %s\n", title, story.Headline, strings.Join(story.Paragraphs, "\n  "))
	}
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// readOrder reads the notation that the judge prints.
func readOrder(b *adj.Board, p adj.Power, text string) adj.Order {
	words := strings.Fields(text)
	if words[0] == "WAIVE" {
		return adj.Order{Power: p, Kind: adj.Waive}
	}
	u := must(b.ParseUnit(p, words[0]+" "+words[1]))
	at := func(i int) adj.Place { return must(b.ParsePlace(words[i])) }
	switch words[2] {
	case "-":
		o := u.Move(at(3))
		o.Via = len(words) > 4
		return o
	case "R":
		return u.Retreat(at(3))
	case "S":
		if len(words) > 5 {
			return u.SupportMove(adj.Unit{Place: at(4)}, at(6))
		}
		return u.SupportHold(adj.Unit{Place: at(4)})
	case "C":
		return u.Convoy(adj.Unit{Place: at(4)}, at(6).Province)
	case "D":
		return u.Disband()
	case "B":
		return u.Build()
	}
	return u.Hold()
}

type recordedPosition struct {
	Units, Centers map[string][]string
	Retreats       map[string]map[string][]string
}

func (r recordedPosition) on(b *adj.Board, phase adj.Phase) *adj.Position {
	p := adj.NewPosition(b, phase)
	clear(p.Owners)
	for _, id := range b.Powers() {
		name := strings.ToUpper(b.PowerName(id))
		for _, u := range r.Units[name] {
			p.Units = append(p.Units, must(b.ParseUnit(id, u)))
		}
		for _, c := range r.Centers[name] {
			p.Owners[must(b.ParsePlace(c)).Province] = id
		}
		for u, places := range r.Retreats[name] {
			d := adj.DislodgedUnit{Unit: must(b.ParseUnit(id, u))}
			for _, to := range places {
				d.Retreats = append(d.Retreats, must(b.ParsePlace(to)))
			}
			p.Dislodged = append(p.Dislodged, d)
		}
	}
	return p
}

func TestRecordedGames(t *testing.T) {
	b, wording, fitted := adj.Standard(), templates.Builtin(), map[templates.Name]int{}
	games, finals := map[string]*game{}, map[string]*adj.Position{}
	for line := range bytes.Lines(must(os.ReadFile(sharedtest.Path(t, "cases/games.jsonl")))) {
		var c struct {
			recordedPosition
			ID     string
			Phase  adj.Phase
			Orders map[string][]string
			Expect recordedPosition
		}
		if err := json.Unmarshal(line, &c); err != nil {
			t.Fatal(err)
		}
		var orders []adj.Order
		for _, p := range b.Powers() {
			for _, text := range c.Orders[strings.ToUpper(b.PowerName(p))] {
				orders = append(orders, readOrder(b, p, text))
			}
		}
		name, _, _ := strings.Cut(c.ID, "/")
		if games[name] == nil {
			games[name] = &game{tb: t, wording: wording, fitted: fitted}
		}
		before := c.on(b, c.Phase)
		result := must(adj.Adjudicate(before, adj.Rules{}, orders))
		story, _ := games[name].tell(Turn{Before: before, Result: result}, c.Expect.on(b, result.Next.Phase))
		printStory(name, c.ID, story)
		finals[name] = result.Next
	}
	for name, g := range games {
		printStory(name, name, g.end(finals[name]))
	}
}

// end tells the war as if it had ended in each way, and returns one telling.
func (g *game) end(final *adj.Position) Story {
	ranks := ranking(final)
	top, second := ranks[0].Power.id, ranks[min(1, len(ranks)-1)].Power.id
	endings := []Ending{{Winner: top}, {Winner: top, Conceded: true}, {}, {Draw: []adj.Power{top, second}}}
	var story Story
	for _, ending := range endings {
		ending.Final = final
		scratch := g.memory.clone()
		g.proofread(plotWar(ending, &scratch))
		story = War(g.wording, ending, g.memory)
	}
	return story
}

// randomOrders moves half the units, and has most of the others help them.
func randomOrders(rng *rand.Rand, p *adj.Position, rules adj.Rules) []adj.Order {
	var orders []adj.Order
	choose := func(in adj.Province, fits func(adj.Order) bool) bool {
		legal := slices.DeleteFunc(adj.LegalOrders(p, rules, in), func(o adj.Order) bool { return !fits(o) })
		if len(legal) > 0 {
			orders = append(orders, legal[rng.IntN(len(legal))])
		}
		return len(legal) > 0
	}
	if p.Phase.Kind != adj.Movement {
		for _, in := range p.Board.Provinces() {
			choose(in, func(adj.Order) bool { return rng.IntN(8) > 0 })
		}
		return orders
	}
	var helpers []adj.Unit
	for _, u := range p.Units {
		if rng.IntN(2) == 0 || !choose(u.Province, func(o adj.Order) bool { return o.Kind == adj.Move }) {
			helpers = append(helpers, u)
		}
	}
	for _, u := range helpers {
		choose(u.Province, func(help adj.Order) bool {
			i := slices.IndexFunc(orders, func(o adj.Order) bool { return o.Unit.Province == help.Target.Province })
			return i >= 0 && orders[i].To.Province == help.To.Province && (orders[i].Kind == adj.Move) == (help.Kind != adj.SupportHold)
		})
	}
	return orders
}

func playAtRandom(tb testing.TB, b *adj.Board, rules adj.Rules, years int, each func(Turn)) *adj.Position {
	tb.Helper()
	rng, p := rand.New(rand.NewPCG(1, uint64(years))), b.Start()
	for p.Phase.Year < b.Start().Phase.Year+years && p.Winner(b.Victory()) == adj.NoPower {
		turn := Turn{Before: p, Result: must(adj.Adjudicate(p, rules, randomOrders(rng, p, rules)))}
		each(turn)
		p = turn.Result.Next
	}
	return p
}

func testRandomGames(t *testing.T, wording *templates.Set, fitted map[templates.Name]int) {
	const mostWords, mostBytes = 450, 8000
	for _, b := range adj.Boards() {
		for _, dislodged := range []string{"", "auto", "disband"} {
			rules, years := adj.Rules{}, 30
			if dislodged != "" {
				rules, years = must(rules.With("dislodged", dislodged)), 6
			}
			g := game{tb: t, wording: wording, fitted: fitted}
			final := playAtRandom(t, b, rules, years, func(turn Turn) {
				story, _ := g.tell(turn, turn.Result.Next)
				printStory(b.Name()+dislodged, turn.Before.Phase.String(), story)
				if n := len(strings.Fields(strings.Join(story.Paragraphs, " "))); n > mostWords {
					t.Errorf("%s, %s: %d words", b.Name(), turn.Before.Phase, n)
				}
			})
			printStory(b.Name()+dislodged, b.Name(), g.end(final))
			if size := len(must(json.Marshal(g.memory))); size > mostBytes {
				t.Errorf("%s: the memory has grown to %d bytes", b.Name(), size)
			}
		}
	}
}

func BenchmarkTell(b *testing.B) {
	var turns []Turn
	playAtRandom(b, adj.Standard(), adj.Rules{}, 20, func(turn Turn) { turns = append(turns, turn) })
	wording := templates.Builtin()
	var memory Memory
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		_, memory = Tell(wording, turns[i%len(turns)], memory)
	}
}
