package value

import "math/bits"

// A tally counts in eight lanes of a byte each, one for each power. On a board of
// many powers some rivals share a lane.
type tally uint64

const lanes = 8

// A lane is the shift that brings a power's byte of a tally to the bottom.
type lane uint8

func (l lane) one() tally  { return 1 << (l & 63) }
func (l lane) mask() tally { return 0xff << (l & 63) }

func (t tally) in(l lane) int { return int(t >> (l & 63) & 0xff) }
func (t tally) total() int    { return int(t * 0x0101010101010101 >> 56) }

// lanesUsed counts the lanes that are not 0. None may be over 128.
func (t tally) lanesUsed() int {
	return bits.OnesCount64(uint64(t+0x7f7f7f7f7f7f7f7f) & 0x8080808080808080)
}

// most gives the highest count.
func (t tally) most() (most int) {
	for t != 0 {
		l := lane(bits.TrailingZeros64(uint64(t)) & 56)
		most = max(most, t.in(l))
		t &^= l.mask()
	}
	return most
}

func count(b bool) int {
	if b {
		return 1
	}
	return 0
}
