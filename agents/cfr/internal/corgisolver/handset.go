package corgisolver

import "github.com/bluffsim/bluffsim/engine/corgi"

// A handSet holds hands of one size. Its bits form a square, with a row for each
// number of butts and a column for each number of cats.
type handSet uint64

const (
	noButt handSet = 0xff
	noCat  handSet = 0x0101010101010101
)

// triangles holds, for each size, every hand that there is.
var triangles = func() (t [8]handSet) {
	for size := range t {
		for butts := range size + 1 {
			t[size] |= (1<<(size-butts+1) - 1) << (8 * butts)
		}
	}
	return t
}()

func only(hand corgi.Cards) handSet {
	return 1 << (8*hand.Count(corgi.Butt) + hand.Count(corgi.Cat))
}

// with returns the hands of a size that contain some cards.
func with(cards corgi.Cards, size uint8) handSet {
	return triangles[(int(size)-cards.Len())&7] * only(cards)
}

// afterLoss returns the hands that are left, of that size, when any card goes.
func (h handSet) afterLoss(size uint8) handSet {
	return (h | h>>8 | h&^noCat>>1) & triangles[size&7]
}

// side returns the hands that agree with h on having a butt. If those of h do
// not agree, that is all.
func (h handSet) side() handSet {
	switch {
	case h&noButt == 0:
		return ^noButt
	case h&^noButt == 0:
		return noButt
	}
	return eitherSide
}

const eitherSide = ^handSet(0)
