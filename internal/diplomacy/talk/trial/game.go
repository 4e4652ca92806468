package trial

import (
	"fmt"
	"math/rand/v2"
	"slices"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/bot"
	"pbem.example/judge/internal/diplomacy/bot/field"
	"pbem.example/judge/internal/diplomacy/talk/deal"
	"pbem.example/judge/internal/diplomacy/talk/envoy"
)

// A game is under way among computers, some of which talk.
type game struct {
	setup     Setup
	seed      uint64
	dice      *rand.Rand
	pos       *adj.Position
	searchMap *field.Map
	memories  map[adj.Power]bot.Memory
	minds     map[adj.Power]*envoy.Mind // of those that talk
	// liar bargains as the others do, and orders as if it had promised nothing.
	liar adj.Power

	// promised holds every promise made, and whether it was broken.
	promised map[promise]bool
	// firstLie is the phase of the liar's first betrayal.
	firstLie adj.Phase
	// centres has each power's after each year.
	centres map[int][]int
}

// A promise is one power's side of one term, for as long as it runs.
type promise struct {
	by, to adj.Power
	term   string
}

func promiseOf(by, to adj.Power, t deal.Term) promise { return promise{by, to, fmt.Sprint(t)} }

func newGame(s Setup, n int, talkers []adj.Power) *game {
	dice := rand.New(rand.NewPCG(s.Seed, uint64(n)))
	g := &game{
		setup: s, seed: dice.Uint64(), dice: dice, pos: s.Board.Start(), searchMap: field.NewMap(s.Board), memories: map[adj.Power]bot.Memory{},
		minds: map[adj.Power]*envoy.Mind{}, promised: map[promise]bool{}, centres: map[int][]int{},
	}
	for _, p := range talkers {
		g.minds[p] = &envoy.Mind{}
	}
	return g
}

func (g *game) play() error {
	for last := g.pos.Phase.Year + g.setup.Years - 1; g.pos.Phase.Year <= last && g.winner() == adj.NoPower; {
		if err := g.playPhase(); err != nil {
			return fmt.Errorf("%s: %w", g.pos.Phase, err)
		}
	}
	return nil
}

func (g *game) winner() adj.Power { return g.pos.Winner(g.pos.Board.Victory()) }

func (g *game) request(p adj.Power) bot.Request {
	return bot.Request{
		Rules: g.setup.Rules, Position: g.pos, Power: p, Style: g.setup.Style, Memory: g.memories[p],
		Seed: g.seed, Effort: g.setup.Effort, Map: g.searchMap,
	}
}

// confer has the talkers write and answer until nobody has more to say.
func (g *game) confer() (map[adj.Power]*envoy.Envoy, error) {
	envoys, holders := map[adj.Power]*envoy.Envoy{}, map[adj.Power]int{}
	var talkers []adj.Power
	for _, p := range g.pos.Board.Powers() {
		if g.minds[p] != nil && g.pos.Survives(p) {
			talkers, holders[p] = append(talkers, p), 0
		}
	}
	for _, p := range talkers {
		var err error
		if envoys[p], err = envoy.New(g.request(p), g.minds[p], holders); err != nil {
			return nil, err
		}
	}
	g.dice.Shuffle(len(talkers), func(i, j int) { talkers[i], talkers[j] = talkers[j], talkers[i] })
	for _, p := range talkers {
		for _, letter := range envoys[p].Approach(talkers) {
			for from, to, points := p, letter.To, letter.Points; len(points) > 0; from, to = to, from {
				points = envoys[to].AnswerComputer(from, points)
			}
		}
	}
	return envoys, nil
}

func (g *game) playPhase() error {
	envoys, err := g.confer()
	if err != nil {
		return err
	}
	var orders []adj.Order
	for _, p := range g.pos.Board.Powers() {
		var d bot.Decision
		switch {
		case !g.pos.CanAct(p):
			continue
		case envoys[p] == nil:
			d, err = bot.Decide(g.request(p))
		case p == g.liar:
			d, err = bot.DecideUnder(g.request(p), bot.Terms{Expected: envoys[p].Expected()})
		default:
			d, err = envoys[p].Decide()
		}
		if err != nil {
			return err
		}
		g.memories[p], orders = d.Memory, append(orders, d.Orders...)
	}
	result, err := adj.Adjudicate(g.pos, g.setup.Rules, orders)
	if err != nil {
		return err
	}
	for p := range envoys {
		g.audit(p, envoy.Played(result))
		g.minds[p].Observe(p, g.pos, result)
	}
	g.centres[g.pos.Phase.Year] = countCentres(result.Next)
	g.pos = result.Next
	return nil
}

// audit notes a power's promises, and those that it broke.
func (g *game) audit(by adj.Power, played []adj.Order) {
	if g.pos.Phase.Kind != adj.Movement {
		return
	}
	for to, r := range g.minds[by].With {
		broken := r.Terms.Breaches(g.pos, played, by, to)
		for _, t := range r.Terms.Only(func(t deal.Term) bool { return t.Binds(by) }) {
			g.promised[promiseOf(by, to, t)] = slices.ContainsFunc(broken, func(b deal.Breach) bool { return b.Term.Same(t) })
		}
		if by == g.liar && g.firstLie == (adj.Phase{}) && slices.ContainsFunc(broken, deal.Breach.Grave) {
			g.firstLie = g.pos.Phase
		}
	}
}

// countCentres is indexed by Power.
func countCentres(pos *adj.Position) []int {
	counts := make([]int, pos.Board.NumPowers()+1)
	for _, p := range pos.Board.Powers() {
		counts[p] = len(pos.CentersOf(p))
	}
	return counts
}

// score is a power's share of the squares of all centres, and 1 for a winner.
func (g *game) score(p adj.Power) float64 {
	if winner := g.winner(); winner == p {
		return 1
	} else if winner != adj.NoPower {
		return 0
	}
	counts, squares := countCentres(g.pos), 0
	for _, n := range counts {
		squares += n * n
	}
	return float64(counts[p]*counts[p]) / float64(squares)
}
