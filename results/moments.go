package results

import (
	"math/big"
	"math/bits"
)

// A Ratio estimates Σx / Σy from pairs (x, y), one for each block. Its sums
// are exact, so they are the same on every processor.
type Ratio struct {
	blocks     int64 // those with y != 0
	x, y       int64
	xx, xy, yy int128
}

// Add counts one block.
func (r *Ratio) Add(x, y int64) {
	r.blocks += int64(uint64(y|-y) >> 63) // 1 unless y is 0, which is too random for a branch
	r.x += x
	r.y += y
	if x == int64(int32(x)) && y == int64(int32(y)) { // nearly always, and much cheaper
		r.xx.add(x * x)
		r.xy.add(x * y)
		r.yy.add(y * y)
		return
	}
	r.xx.addProduct(x, x)
	r.xy.addProduct(x, y)
	r.yy.addProduct(y, y)
}

// addAlike counts n blocks whose x have these moments, and whose y is the same
// and not 0.
func (r *Ratio) addAlike(n int64, m moments, y int64) {
	r.blocks += n
	r.x += m.x
	r.y += n * y
	r.xx.addWide(m.xx)
	r.xy.addProduct(m.x, y)
	r.yy.addProduct(n*y, y)
}

// moments are Σx and Σx².
type moments struct {
	x  int64
	xx int128
}

// addEach adds one x to each of the sums.
func addEach(sums []moments, xs []int64) {
	sums = sums[:len(xs)]
	for i, x := range xs {
		sums[i].x += x
		sums[i].xx.addProduct(x, x)
	}
}

func (r *Ratio) mean() float64 { return float64(r.x) / float64(r.y) }

// variance returns the variance of the mean, by the delta method:
//
//	n/(n-1) · Σ(x - mean·y)² / (Σy)²
//
// The sum is expanded in integers, where no digits cancel. It is 0 for fewer
// than two blocks.
func (r *Ratio) variance() float64 {
	if r.blocks < 2 {
		return 0
	}
	x, y := big.NewInt(r.x), big.NewInt(r.y)
	sum := product(r.xx.big(), y, y)
	sum.Add(sum, product(r.xy.big(), x, y, big.NewInt(-2)))
	sum.Add(sum, product(r.yy.big(), x, x))
	above, _ := product(sum, big.NewInt(r.blocks)).Float64()
	below, _ := product(y, y, y, y, big.NewInt(r.blocks-1)).Float64()
	return above / below
}

func product(factors ...*big.Int) *big.Int {
	p := big.NewInt(1)
	for _, f := range factors {
		p.Mul(p, f)
	}
	return p
}

// An int128 holds a sum of squares, which for a billion games of Kuhhandel is
// past 64 bits.
type int128 struct {
	hi int64
	lo uint64
}

func (n *int128) add(a int64) { n.addWide(int128{a >> 63, uint64(a)}) }

func (n *int128) addProduct(a, b int64) {
	hi, lo := bits.Mul64(uint64(a), uint64(b))
	n.addWide(int128{int64(hi) - a>>63&b - b>>63&a, lo}) // Mul64 is unsigned
}

func (n *int128) addWide(a int128) {
	lo, carry := bits.Add64(n.lo, a.lo, 0)
	hi, _ := bits.Add64(uint64(n.hi), uint64(a.hi), carry)
	*n = int128{int64(hi), lo}
}

func (n int128) big() *big.Int {
	b := big.NewInt(n.hi)
	return b.Lsh(b, 64).Add(b, new(big.Int).SetUint64(n.lo))
}
