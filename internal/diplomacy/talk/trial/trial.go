// Package trial measures what bargaining does for computer players.
package trial

import (
	"context"
	"fmt"
	"math"
	"slices"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/bot"
)

// Setup is a series of games in which all players have one style and effort.
type Setup struct {
	Board        *adj.Board
	Rules        adj.Rules
	Style        bot.Style
	Effort       int
	Games, Years int
	Seed         uint64
}

// An Estimate is a figure with its 95% interval.
type Estimate struct {
	Value float64 `json:"value"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
}

func (e Estimate) String() string { return fmt.Sprintf("%.3f (%.3f to %.3f)", e.Value, e.Low, e.High) }

// A ratio sets one sum over the games against another.
type ratio struct{ above, below []float64 }

func (r *ratio) add(above, below float64) {
	r.above, r.below = append(r.above, above), append(r.below, below)
}

// estimate takes each game as one sample, since what happens within it is not
// independent. The error is that of the ratio estimator, by linearisation.
func (r ratio) estimate() Estimate {
	var above, below, squares float64
	for i := range r.above {
		above, below = above+r.above[i], below+r.below[i]
	}
	if below == 0 {
		return Estimate{}
	}
	value, n := above/below, float64(len(r.above))
	for i := range r.above {
		off := r.above[i] - value*r.below[i]
		squares += off * off
	}
	reach := 1.96 * math.Sqrt(squares*n/max(n-1, 1)) / below
	return Estimate{value, value - reach, value + reach}
}

// Advantage is how talkers fared among silent players.
type Advantage struct {
	// Score and Centres are a talker's mean over a silent player's.
	Score   Estimate `json:"score"`
	Centres Estimate `json:"centres"`
	// Kept is the share of Promises that were kept for as long as they ran.
	Kept     Estimate `json:"kept"`
	Promises int      `json:"promises"`
}

// trios lists every choice of three powers.
func trios(powers []adj.Power) (all [][]adj.Power) {
	for i, a := range powers {
		for j, b := range powers[:i] {
			for _, c := range powers[:j] {
				all = append(all, []adj.Power{a, b, c})
			}
		}
	}
	return all
}

// Talkers plays games in which three powers talk, each choice of three in turn.
func (s Setup) Talkers(ctx context.Context) (Advantage, error) {
	choices, silent := trios(s.Board.Powers()), float64(s.Board.NumPowers()-3)
	if silent < 1 {
		return Advantage{}, fmt.Errorf("three talkers and a silent player need four powers, and %s has %d", s.Board.Name(), s.Board.NumPowers())
	}
	var score, centres, kept ratio
	promises := 0
	for n := 0; n < s.Games && ctx.Err() == nil; n++ {
		talkers := choices[n%len(choices)]
		g := newGame(s, n, talkers)
		if err := g.play(); err != nil {
			return Advantage{}, fmt.Errorf("game %d, %w", n+1, err)
		}
		split := func(of func(adj.Power) float64) (talker, other float64) {
			for _, p := range s.Board.Powers() {
				if slices.Contains(talkers, p) {
					talker += of(p) / 3
				} else {
					other += of(p) / silent
				}
			}
			return talker, other
		}
		score.add(split(g.score))
		centres.add(split(func(p adj.Power) float64 { return float64(len(g.pos.CentersOf(p))) }))
		honoured := 0
		for _, broken := range g.promised {
			if promises++; !broken {
				honoured++
			}
		}
		kept.add(float64(honoured), float64(len(g.promised)))
	}
	return Advantage{score.estimate(), centres.estimate(), kept.estimate(), promises}, ctx.Err()
}

// Lying is how a liar fared, less how the same seat did in the same game without lying.
type Lying struct {
	// FirstLie is in centres, at the end of the year of the first lie. It counts the
	// Lied games in which there was one.
	FirstLie Estimate `json:"first_lie"`
	Lied     int      `json:"lied"`
	// Centres and Score are at the end of the game.
	Centres Estimate `json:"centres"`
	Score   Estimate `json:"score"`
}

// Liar plays each game twice with all powers talking. The second time one of them,
// each in turn, bargains as before, counts on the others' promises and heeds none of
// its own.
func (s Setup) Liar(ctx context.Context) (Lying, error) {
	var first, centres, score ratio
	for n := 0; n < s.Games && ctx.Err() == nil; n++ {
		powers := s.Board.Powers()
		p := powers[n%len(powers)]
		honest, lying := newGame(s, n, powers), newGame(s, n, powers)
		lying.liar = p
		for _, g := range []*game{honest, lying} {
			if err := g.play(); err != nil {
				return Lying{}, fmt.Errorf("game %d, %w", n+1, err)
			}
		}
		if year := lying.firstLie.Year; honest.centres[year] != nil {
			first.add(float64(lying.centres[year][p]-honest.centres[year][p]), 1)
		}
		centres.add(float64(len(lying.pos.CentersOf(p))-len(honest.pos.CentersOf(p))), 1)
		score.add(lying.score(p)-honest.score(p), 1)
	}
	return Lying{first.estimate(), len(first.above), centres.estimate(), score.estimate()}, ctx.Err()
}
