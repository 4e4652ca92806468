package mancala

import "pbem.example/judge/internal/smallgame"

const (
	maxPits  = 10
	maxSeeds = 12
)

// A side is 0 for South, who moves first, and 1 for North.
type side int

func (s side) other() side { return 1 - s }

// The values of the capture option.
const (
	captureNormal = "normal" // only with seeds opposite
	captureEmpty  = "empty"  // also without
	captureNone   = "none"
)

type rules struct {
	pits, seeds int
	capture     string
	bothStores  bool
}

func rulesOf(s smallgame.Settings) rules {
	return rules{s.Number("pits"), s.Number("seeds"), s["capture"], s["stores"] == "both"}
}

// A board is small enough to copy at every node of a search. Each row runs in
// the direction of sowing, and its store follows its last pit.
type board struct {
	rows  [2][maxPits + 1]uint8
	mover side
}

// A sowing is what one move did. Pits count from 0.
type sowing struct {
	seeds    int
	lastSide side
	last     int // a pit, or the store
	captured int // the sower's own seed included
	again    bool
	swept    [2]int // what each side had left when the other ran out
}

func (r rules) opening() board {
	var b board
	for pit := range r.pits {
		b.rows[0][pit], b.rows[1][pit] = uint8(r.seeds), uint8(r.seeds)
	}
	return b
}

func (r rules) store(b *board, s side) int { return int(b.rows[s][r.pits]) }

func (r rules) lead(b *board, s side) int { return r.store(b, s) - r.store(b, s.other()) }

func (r rules) inPits(b *board, s side) int {
	sum := 0
	for _, seeds := range b.rows[s][:r.pits] {
		sum += int(seeds)
	}
	return sum
}

func (r rules) finished(b *board) bool { return r.inPits(b, 0) == 0 || r.inPits(b, 1) == 0 }

// playable lists the mover's pits that hold seeds.
func (r rules) playable(b *board) []int {
	var pits []int
	for pit, seeds := range b.rows[b.mover][:r.pits] {
		if seeds > 0 {
			pits = append(pits, pit)
		}
	}
	return pits
}

// sow plays one of the mover's pits, which must hold seeds.
func (r rules) sow(b *board, pit int) sowing {
	mover := b.mover
	s := sowing{seeds: int(b.rows[mover][pit]), lastSide: mover, last: pit}
	b.rows[mover][pit] = 0
	for range s.seeds {
		s.last++
		if s.last > r.pits || s.last == r.pits && s.lastSide != mover && !r.bothStores {
			s.lastSide, s.last = s.lastSide.other(), 0
		}
		b.rows[s.lastSide][s.last]++
	}
	s.again = s.lastSide == mover && s.last == r.pits
	if s.lastSide == mover && !s.again && b.rows[mover][s.last] == 1 {
		s.captured = r.captureAt(b, s.last)
	}
	if r.finished(b) {
		s.again, s.swept = false, r.sweep(b)
	}
	if !s.again {
		b.mover = mover.other()
	}
	return s
}

func (r rules) captureAt(b *board, pit int) int {
	opposite := &b.rows[b.mover.other()][r.pits-1-pit]
	if r.capture == captureNone || r.capture == captureNormal && *opposite == 0 {
		return 0
	}
	taken := *opposite + 1
	*opposite, b.rows[b.mover][pit] = 0, 0
	b.rows[b.mover][r.pits] += taken
	return int(taken)
}

func (r rules) sweep(b *board) (swept [2]int) {
	for s := range side(2) {
		swept[s] = r.inPits(b, s)
		clear(b.rows[s][:r.pits])
		b.rows[s][r.pits] += uint8(swept[s])
	}
	return swept
}
