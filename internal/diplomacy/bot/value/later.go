package value

import (
	"math/bits"

	adj "pbem.example/judge/adjudicator"
)

// wholeEntries gives the entries for a power as a whole, and what the last is multiplied by.
func (e *Estimator) wholeEntries(p adj.Power) (_ [5]*float32, gain float32) {
	t, side := e.tables, &e.sides[p]
	return [...]*float32{
		&t.Size[min(side.claims, len(t.Size)-1)],
		&t.Growth[e.season][min(max(side.due(), -4), 4)+4][min(side.sites, 3)],
		&t.Homes[min(side.homes, 3)],
		&t.Fronts[e.season][min((side.pressing&side.foes).lanesUsed(), 5)],
		&t.Momentum[e.season][min(side.claims/5, 2)],
	}, side.expected - float32(side.claims)
}

// foresee finds each power's odds of owning each centre in the later years, and its worth.
func (e *Estimator) foresee() {
	n := len(e.totals)
	clear(e.worths)
	clear(e.totals)
	e.alive = e.alive[:0]
	for i := 1; i < len(e.sides); i++ {
		p := adj.Power(i)
		if side := &e.sides[p]; side.units > 0 || side.expected > 0 {
			whole, gain := e.wholeEntries(p)
			relief := peaceRelief * float32(bits.OnesCount64(uint64(side.relieved)))
			e.sways.odds(p, odds(relief+*whole[0]+*whole[1]+*whole[2]+*whole[3]+*whole[4]*gain), e.oddsOf(p), e.totals)
			e.alive = append(e.alive, p)
		}
	}
	for i, contenders := range e.contended {
		total := e.totals[i]
		e.odds[i] = 0
		for _, k := range contenders {
			odds := &e.odds[int(k.power)*n+i]
			before := *odds
			*odds = (before + float32(count(k.power == adj.NoPower))) * k.later
			total += *odds - before
		}
		if e.friends != 0 {
			for out := e.sparing(e.m.Centers[i]); out != 0; out &= out - 1 {
				odds := &e.oddsOf(lowest(out))[i]
				total -= (1 - peaceEnds) * *odds
				*odds *= peaceEnds
			}
		}
		e.totals[i] = 1 / total
	}
	for _, p := range e.alive {
		e.worths[p] = (1-Discount)*e.sides[p].expected + Discount*dot(e.oddsOf(p), e.totals)
	}
}

// dot multiplies lists of whole words in two sums, which the processor works on at once.
func dot(a, b []float32) float32 {
	var even, odd float32
	for ; len(a) >= perWord && len(b) >= perWord; a, b = a[perWord:], b[perWord:] {
		even += a[0]*b[0] + a[2]*b[2]
		odd += a[1]*b[1] + a[3]*b[3]
	}
	return even + odd
}

func (e *Estimator) oddsOf(p adj.Power) []float32 {
	n := len(e.totals)
	return e.odds[int(p)*n:][:n]
}
