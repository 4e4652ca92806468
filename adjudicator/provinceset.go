package adjudicator

import "math/bits"

// provinceSet is a set of provinces, one bit each.
type provinceSet [(MaxProvinces + 1) / 64]uint64

func (s *provinceSet) has(p Province) bool { return s[p/64]&(1<<(p%64)) != 0 }
func (s *provinceSet) add(p Province)      { s[p/64] |= 1 << (p % 64) }
func (s *provinceSet) remove(p Province)   { s[p/64] &^= 1 << (p % 64) }

func (s provinceSet) empty() bool { return s == provinceSet{} }

func (s provinceSet) and(t provinceSet) provinceSet {
	for i := range s {
		s[i] &= t[i]
	}
	return s
}

func (s provinceSet) or(t provinceSet) provinceSet {
	for i := range s {
		s[i] |= t[i]
	}
	return s
}

func (s provinceSet) minus(t provinceSet) provinceSet {
	for i := range s {
		s[i] &^= t[i]
	}
	return s
}

func (s provinceSet) without(p Province) provinceSet {
	s.remove(p)
	return s
}

func (s *provinceSet) meets(t *provinceSet) bool {
	var common uint64
	for i := range s {
		common |= s[i] & t[i]
	}
	return common != 0
}

func (s provinceSet) size() int {
	n := 0
	for _, word := range s {
		n += bits.OnesCount64(word)
	}
	return n
}

// all yields the members in rising order.
func (s provinceSet) all(yield func(Province) bool) {
	for i, word := range s {
		for ; word != 0; word &= word - 1 {
			if !yield(Province(i*64 + bits.TrailingZeros64(word))) {
				return
			}
		}
	}
}
