// Package arena measures one Diplomacy player against a table of others.
package arena

import (
	"context"
	"math"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	adj "pbem.example/judge/adjudicator"
)

// Match is a series of games of one challenger, with the rivals in every other seat.
type Match struct {
	Board              *adj.Board
	Rules              adj.Rules
	Challenger, Rivals Entrant
	Games              int
	Years              int // a game with no winner ends after so many
	Seed               uint64
}

// Run plays the games on all cores; the result does not depend on how many there
// are. After each game it calls progress, never twice at once.
func (m Match) Run(ctx context.Context, progress func(sofar Tally)) (Tally, error) {
	group, gameCtx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	var mu sync.Mutex
	tally := Tally{ByPower: make([]Record, m.Board.NumPowers()+1)}
	for n := 0; n < m.Games && gameCtx.Err() == nil; n++ {
		group.Go(func() error {
			game, err := m.Play(gameCtx, n)
			if err != nil {
				return err
			}
			mu.Lock()
			defer mu.Unlock()
			tally.add(game)
			progress(tally)
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return Tally{}, err
	}
	return tally, ctx.Err()
}

// Record counts games by how they ended for the challenger. Each is a solo, a
// survival (whether or not a rival won) or an elimination.
type Record struct {
	Games      int `json:"games"`
	Solos      int `json:"solos"`
	Survived   int `json:"survived"`
	Eliminated int `json:"eliminated"`
}

// Tally is the challenger's results.
type Tally struct {
	All             Record
	ByPower         []Record // indexed by Power
	Orders, Attacks int      // as in a Game
	Centers         int      // held at the ends of the games
	YearsToSolo     int      // summed over the solos
}

func (r *Record) add(g Game) {
	r.Games++
	switch {
	case g.Winner == g.Power:
		r.Solos++
	case g.End.Survives(g.Power):
		r.Survived++
	default:
		r.Eliminated++
	}
}

func (t *Tally) add(g Game) {
	t.All.add(g)
	t.ByPower[g.Power].add(g)
	t.Orders += g.Orders
	t.Attacks += g.Attacks
	t.Centers += len(g.End.CentersOf(g.Power))
	if g.Winner == g.Power {
		t.YearsToSolo += yearsPlayed(g.End)
	}
}

// yearsPlayed counts the Falls that are over.
func yearsPlayed(p *adj.Position) int {
	return nextFall(p.Phase) - nextFall(p.Board.Start().Phase)
}

func nextFall(p adj.Phase) int {
	if p.Season == adj.Winter {
		return p.Year + 1
	}
	return p.Year
}

// Interval is the 95% confidence interval of the rate of solos, by Wilson's
// method, which stays sound near 0 and 1.
func (r Record) Interval() (low, high float64) {
	if r.Games == 0 {
		return 0, 1
	}
	const z = 1.96
	n := float64(r.Games)
	rate := float64(r.Solos) / n
	middle := rate + z*z/(2*n)
	reach := z * math.Sqrt(rate*(1-rate)/n+z*z/(4*n*n))
	return max(0, (middle-reach)/(1+z*z/n)), min(1, (middle+reach)/(1+z*z/n))
}
