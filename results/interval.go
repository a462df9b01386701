package results

import (
	"math"
	"strconv"
	"sync/atomic"

	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/bluffsim/bluffsim/engine"
)

// Alpha is the error rate of every interval and test that is reported.
const Alpha = 0.05

// An Estimate is a mean with an interval, rounded to 6 significant digits.
type Estimate struct {
	Mean float64    `json:"mean"`
	CI   [2]float64 `json:"ci95"`
}

// NewEstimate rounds a mean and its bounds.
func NewEstimate(mean, lo, hi float64) Estimate {
	return Estimate{Round(mean), [2]float64{Round(lo), Round(hi)}}
}

// Negated returns the estimate of minus the same quantity.
func (e Estimate) Negated() Estimate {
	return Estimate{0 - e.Mean, [2]float64{0 - e.CI[1], 0 - e.CI[0]}} // 0 - 0 is not -0
}

// Sign returns 1 if the whole interval is above 0, -1 if it is below, and else 0.
func (e Estimate) Sign() int {
	switch {
	case e.CI[0] > 0:
		return 1
	case e.CI[1] < 0:
		return -1
	}
	return 0
}

// Round keeps 6 significant digits, because the last ones differ between
// processors. Round every statistic before printing it or stopping on it.
func Round(x float64) float64 { return RoundTo(x, 6) }

// RoundTo keeps some significant digits.
func RoundTo(x float64, digits int) float64 {
	if x == 0 {
		return 0 // never -0
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'e', digits-1, 64), 64)
	return rounded
}

// defined reports whether the ratio has a denominator yet.
func (r *Ratio) defined() bool { return r.y != 0 }

// Share estimates a ratio that, times scale, lies between 0 and 1. With no
// blocks its interval is all of that.
func (r *Ratio) Share(scale, alpha float64) Estimate {
	if !r.defined() {
		return NewEstimate(0, 0, 1)
	}
	p := r.mean() * scale
	lo, hi := shareBounds(p, r.variance()*scale*scale, r.blocks, alpha)
	return NewEstimate(p, lo, hi)
}

// Lead estimates a difference of two shares, which times scale lies between
// -1 and 1. It is the interval of the share (1+lead)/2, so that between two
// agents it says the same as their win rates.
func (r *Ratio) Lead(scale, alpha float64) Estimate {
	if !r.defined() {
		return NewEstimate(0, -1, 1)
	}
	lead := r.mean() * scale
	lo, hi := shareBounds((1+lead)/2, r.variance()*scale*scale/4, r.blocks, alpha)
	return NewEstimate(lead, 2*lo-1, 2*hi-1)
}

// PooledShare is Share for a ratio that was given sums over groups of blocks,
// of which there were this many in all. It also returns the p-value against a
// share of one half. The ratio must be defined.
func (r *Ratio) PooledShare(blocks int64) (e Estimate, p float64) {
	blocks = max(blocks, r.blocks)
	share, variance := r.mean(), r.variance()
	bounds := func(alpha float64) (lo, hi float64) {
		widen := 1.0
		if blocks > r.blocks && variance > 0 { // Student's t counts the groups
			widen = critical(r.blocks-1, alpha) / critical(blocks-1, alpha)
		}
		return shareBounds(share, variance*widen*widen, blocks, alpha)
	}
	lo, hi := bounds(Alpha)
	return NewEstimate(share, lo, hi), pValue(func(alpha float64) bool {
		lo, hi := bounds(alpha)
		return Round(lo) > 0.5 || Round(hi) < 0.5
	})
}

// shareBounds is Wilson's score interval, for the number of independent trials
// that would give the same variance, and with Student's t for z. It is widened
// where a kind of block that has not come up yet could move the share further,
// which is what bounds no wins, all wins and all ties.
func shareBounds(p, variance float64, blocks int64, alpha float64) (lo, hi float64) {
	seen := 1 - unseen(blocks, alpha)
	below, above := p*seen, (1-p)*seen // lower bounds for the share and for the rest
	if variance > 0 && p > 0 && p < 1 {
		trials, t := p*(1-p)/variance, critical(blocks-1, alpha)
		below, above = min(below, wilson(p, trials, t, alpha)), min(above, wilson(1-p, trials, t, alpha))
	}
	return max(below, 0), 1 - max(above, 0)
}

// wilson returns the lower bound for a share p of some trials.
func wilson(p, trials, t, alpha float64) float64 {
	k := t * t / trials
	lo := (p + k/2 - math.Sqrt(k*p*(1-p)+k*k/4)) / (1 + k)
	// After only a few successes Wilson's bound is too bold, and Poisson's is exact.
	if few := Round(p * trials); few < 4 {
		lo = min(lo, mathext.GammaIncRegInv(few, alpha/2)/trials)
	}
	return lo
}

// Mean estimates any other ratio, times scale, by Student's t. Unless it is
// signed, its interval stops at 0 and allows for a long upper tail. The ratio must be defined.
func (r *Ratio) Mean(scale, alpha float64, signed bool) Estimate {
	mean := r.mean()
	// Blocks that all agree say nothing of the spread, so the value's own size
	// stands in for it.
	size := max(math.Abs(mean), 1)
	if mean == 0 {
		size = max(size, 1/scale) // a minute rather than a second
	}
	var half float64
	variance := r.variance()
	switch {
	case r.blocks < 2:
		// One observation x lies within k|x| of the centre of a symmetric,
		// one-peaked distribution with a chance of about 1 - 1/k or more.
		half = size / alpha
	case variance == 0:
		half = size * unseen(r.blocks, alpha)
	default:
		half = max(critical(r.blocks-1, alpha)*math.Sqrt(variance), unseen(r.blocks, alpha))
	}
	lo, hi := mean-half, mean+half
	if !signed && mean >= 0 {
		lo, hi = max(lo, 0), max(hi, skewedBound(mean, variance, r.blocks, alpha))
	}
	return NewEstimate(mean*scale, lo*scale, hi*scale)
}

// skewedBound is an upper bound for the mean of blocks that cannot be negative,
// or 0 where Student's will do.
//
// Blocks whose spread is near their mean or above must have a long upper tail. A
// sample that lacks the tail is both too low and too sure of itself. So the bound
// takes the sample's mean to be the true one times Gamma(k)/k, with the shape k
// that gives the variance seen, and adds what Student's t adds to the normal.
func skewedBound(mean, variance float64, blocks int64, alpha float64) float64 {
	if variance == 0 {
		return 0
	}
	n, t := float64(blocks), critical(blocks-1, alpha)
	shape := Round(max(mean*mean/variance, 1))
	// The spread is under half the mean, or the blocks are enough by Cochran's
	// rule of 25 times the squared skewness, here made stricter for a small alpha.
	if shape > 4*n || shape > Round(7*t*t*t*t) {
		return 0
	}
	bound := mean*shape/mathext.GammaIncRegInv(shape, alpha/2) + (t+distuv.UnitNormal.Quantile(alpha/2))*math.Sqrt(variance)
	return min(bound, mean*n*t) // a few blocks would give bounds past all use
}

// unseen bounds the chance of a kind of block that did not come up in n: the
// Clopper-Pearson bound for no successes, about 3.7/n at 95%.
func unseen(n int64, alpha float64) float64 {
	return -math.Expm1(math.Log(alpha/2) / float64(n))
}

// critical returns the two-sided critical value of Student's t.
func critical(freedom int64, alpha float64) float64 {
	// gonum's quantile loses digits at very many degrees of freedom, where the
	// first term of the expansion about the normal is exact to ours.
	if freedom > 100_000 {
		z := -distuv.UnitNormal.Quantile(alpha / 2)
		return z + (z*z*z+z)/(4*float64(freedom))
	}
	slot := &criticals[engine.Mix(uint64(freedom), math.Float64bits(alpha))%uint64(len(criticals))]
	known := slot.Load()
	if known == nil || known.freedom != freedom || known.alpha != alpha {
		known = &criticalValue{freedom, alpha, -distuv.StudentsT{Sigma: 1, Nu: float64(freedom)}.Quantile(alpha / 2)}
		slot.Store(known)
	}
	return known.t
}

// criticals caches recent critical values. The quantile is most of the cost of an
// interval, and a run asks for the same few again and again.
var criticals [1024]atomic.Pointer[criticalValue]

type criticalValue struct {
	freedom  int64
	alpha, t float64
}

// Doubt returns what the intervals of a mean over some blocks are built from:
// Student's critical value, which needs two blocks, and the largest share of
// blocks that could be of a kind that has not come up.
func Doubt(blocks int64) (t, unseenShare float64) {
	return critical(max(blocks-1, 1), Alpha), unseen(blocks, Alpha)
}

// leastP is the smallest p-value that is told apart from 0.
const leastP = 1e-9

// pValue returns, to two digits, the least error rate at which a test rejects.
// Deriving it from the intervals means that the two never disagree.
func pValue(rejects func(alpha float64) bool) float64 {
	lo, hi := leastP, 1.0
	if rejects(lo) {
		return lo
	}
	for hi > lo*1.001 {
		if mid := math.Sqrt(lo * hi); rejects(mid) {
			hi = mid
		} else {
			lo = mid
		}
	}
	return RoundTo(hi, 2)
}
