package results

import (
	"math/big"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/bluffsim/bluffsim/engine"
)

func ratioOf(per int64, xs ...int64) *Ratio {
	r := new(Ratio)
	for _, x := range xs {
		r.Add(x, per)
	}
	return r
}

func repeated(per, x int64, n int) *Ratio {
	r := new(Ratio)
	for range n {
		r.Add(x, per)
	}
	return r
}

func TestKnownIntervals(t *testing.T) {
	half := repeated(1, 1, 500_000)
	for range 500_000 {
		half.Add(0, 1)
	}
	for _, c := range []struct {
		name         string
		got          Estimate
		mean, lo, hi float64
	}{
		// The extra hours of sleep in Student's paper of 1908, in tenths.
		{"Student", ratioOf(1, 12, 24, 13, 13, 0, 10, 18, 8, 46, 14).Mean(0.1, Alpha, true), 1.58, 0.700114, 2.45989},
		{"a million coins", half.Share(1, Alpha), 0.5, 0.49902, 0.50098},
		// Clopper and Pearson's bound is 1 - 0.025^(1/20).
		{"no wins", repeated(1, 0, 20).Share(1, Alpha), 0, 0, 0.168433},
		{"all wins", repeated(1, 1, 20).Share(1, Alpha), 1, 0.831567, 1},
		{"all ties", repeated(2, 1, 20).Share(1, Alpha), 0.5, 0.415783, 0.584217},
		{"one win", repeated(1, 1, 1).Share(1, Alpha), 1, 0.025, 1},
		{"no games", new(Ratio).Share(1, Alpha), 0, 0, 1},
		{"no lead", repeated(1, 0, 20).Lead(1, Alpha), 0, -0.168433, 0.168433},
		{"one length", repeated(1, 80, 1).Mean(1, Alpha, false), 80, 0, 1680},
	} {
		if want := (Estimate{c.mean, [2]float64{c.lo, c.hi}}); c.got != want {
			t.Errorf("%s: got %v, want %v", c.name, c.got, want)
		}
	}
}

func TestCriticalValues(t *testing.T) {
	for freedom, want := range map[int64]float64{1: 12.7062, 10: 2.22814, 100_000: 1.95999, 100_001: 1.95999, 1e12: 1.95996} {
		if got := Round(critical(freedom, 0.05)); got != want {
			t.Errorf("t with %d degrees of freedom is %v, want %v", freedom, got, want)
		}
	}
}

// The exact chance that the interval holds the truth, for blocks that are
// single coins. Small samples and rare wins are where the plain t fails.
func TestShareCoversRareWins(t *testing.T) {
	for _, n := range []int{1, 2, 5, 20, 100} {
		intervals := make([][2]float64, n+1)
		for wins := range intervals {
			r := repeated(1, 1, wins)
			for range n - wins {
				r.Add(0, 1)
			}
			intervals[wins] = r.Share(1, Alpha).CI
		}
		for p := 0.0005; p < 1; p += 0.0005 {
			var covered float64
			for wins, ci := range intervals {
				if ci[0] <= p && p <= ci[1] {
					covered += distuv.Binomial{N: float64(n), P: p}.Prob(float64(wins))
				}
			}
			if covered < 0.93 {
				t.Errorf("%d blocks at %v: the interval covers %.3f", n, p, covered)
			}
		}
	}
}

func TestSumsOfSquaresPast64Bits(t *testing.T) {
	var sum int128
	want, r := new(big.Int), engine.NewRand(1)
	for range 1000 {
		a, b := int64(r.Uint64())>>10, int64(r.Uint64())>>10
		sum.addProduct(a, b)
		sum.add(a)
		want.Add(want, product(big.NewInt(a), big.NewInt(b))).Add(want, big.NewInt(a))
	}
	if sum.big().Cmp(want) != 0 {
		t.Errorf("got %v, want %v", sum.big(), want)
	}
	// A float's sum of squares would lose this variance altogether.
	if v := ratioOf(1, 1<<40-1, 1<<40+1).variance(); v != 1 {
		t.Errorf("variance is %v, want 1", v)
	}
}

func TestPValueOfAKnownZ(t *testing.T) {
	r := repeated(1, 1, 5129) // 2.58 standard errors from even
	for range 4871 {
		r.Add(-1, 1)
	}
	if p := pValue(func(alpha float64) bool { return r.Lead(1, alpha).CI[0] > 0 }); p != 0.0099 {
		t.Errorf("p is %v, want 0.0099", p)
	}
}
