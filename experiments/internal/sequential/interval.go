package sequential

import (
	"cmp"
	"maps"
	"slices"

	"github.com/bluffsim/bluffsim/internal/portable"
	"github.com/bluffsim/bluffsim/results"
)

// Estimate returns the mean with a 95% interval that is valid whenever and
// however the test was stopped, and that agrees with its verdict.
//
// The interval holds every win rate that the gamblers would not have ruled
// out. Each end is wrong with a chance of 5% at most. Stretching it to hold
// the midpoint of the hypotheses makes that 5% in all, because a win rate can
// then be missed from one side only.
func (t *Test) Estimate() results.Estimate {
	bets := slices.SortedFunc(maps.Keys(t.bets), func(a, b bet) int {
		return cmp.Or(cmp.Compare(a.variance, b.variance), cmp.Compare(a.outcome, b.outcome))
	})
	counts, mirrored := make([]float64, len(bets)), make([]bet, len(bets))
	for i, b := range bets {
		counts[i], mirrored[i] = float64(t.bets[b]), b.mirror()
	}
	mean, middle := t.Mean(), 0.5+float64(t.margin/2)
	lo, hi := t.lowerBound(bets, counts), 1-t.lowerBound(mirrored, counts)
	return results.NewEstimate(mean, min(lo, middle, mean), max(hi, middle, mean))
}

// lowerBound finds by bisection the highest claim that the bets rule out. The
// capital falls as the claim rises.
func (t *Test) lowerBound(bets []bet, counts []float64) float64 {
	lo, hi := 0.0, 1.0
	for range 24 {
		if claim := float64((lo + hi) / 2); t.capital(bets, counts, claim) >= Enough {
			lo = claim
		} else {
			hi = claim
		}
	}
	return lo
}

func (t *Test) capital(bets []bet, counts []float64, claim float64) (capital float64) {
	for _, p := range t.purses {
		var growth float64
		for i, b := range bets {
			growth += float64(counts[i] * portable.Log(b.payout(p.gap, claim)))
		}
		capital += float64(p.start * portable.Exp(min(max(growth, -700), 700)))
	}
	return capital
}
