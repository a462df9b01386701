package sequential

import (
	"github.com/bluffsim/bluffsim/internal/portable"
	"github.com/bluffsim/bluffsim/results"
)

// EnoughForScores is the evidence that decides a test of scores. At twice Enough,
// each end of the interval is wrong 2.5% of the time, and so is each verdict.
const EnoughForScores = 2 * Enough

// FirstLook is how many games a test of scores waits for. No test can allow for
// scores far beyond all that it has seen, and in so many games one that comes up
// once in a thousand is missed less than 1% of the time.
const FirstLook = 5000

// Scores tests a mean score, or a lead in score, at 0 against a margin.
//
// Scores have no known range. So each look works out what the gamblers would
// hold had they known from the start the range and variance seen by now. With a
// stake λ that risks a share u < 1 of the purse, each block's y = x - m gives
//
//	log(1 + λy) ≥ λy - λ²y² / (2(1 - u))
//
// so the sums of y and y² are all that must be kept. This is an empirical
// Bernstein bound (Howard and others, arXiv:1810.08240).
type Scores struct {
	*results.ScoreSample
	Possible results.Span // what one block could come to
	Margin   float64
}

// The gamblers stake most of their capital on the margin, as in New.
var scorePurses = [...]struct{ gap, start float64 }{{1, 0.8}, {1.0 / 3, 0.05}, {3, 0.05}, {9, 0.05}, {27, 0.05}}

// capital returns what was won against a mean of claim or less, if side is 1,
// or against one of claim or more, if it is -1.
func (s Scores) capital(claim, side float64) (capital float64) {
	const mostAtRisk, mostGrowth = 0.5, 30
	n, ahead := float64(s.Count()), float64(side*(s.Mean()-claim))
	squares := float64(max(n-1, 0)*s.Variance()) + float64(n*ahead*ahead)
	furthest := max(claim-s.Possible.Least, s.Possible.Most-claim, 1)
	for _, p := range scorePurses {
		stake := mostAtRisk / furthest
		if variance := s.Variance(); variance > 0 {
			stake = min(stake, p.gap*s.Margin/variance)
		}
		growth := float64(stake*n*ahead) - stake*stake*squares/(2*(1-float64(stake*furthest)))
		capital += float64(p.start * portable.Exp(min(max(growth, -mostGrowth), mostGrowth)))
	}
	return capital
}

// Evidence returns the capital won against a mean of 0 or less, and that won
// against one of the margin or more.
func (s Scores) Evidence() (better, notBetter float64) {
	return s.capital(0, 1), s.capital(s.Margin, -1)
}

// Verdict returns what the blocks so far show.
func (s Scores) Verdict() Verdict {
	switch better, notBetter := s.Evidence(); {
	case better >= EnoughForScores:
		return Better
	case notBetter >= EnoughForScores:
		return NotBetter
	}
	return Undecided
}

// Estimate returns the mean with a 95% interval that is valid whenever the test
// was stopped: every mean that the gamblers would not have ruled out.
func (s Scores) Estimate() results.Estimate {
	margin := func(side float64) float64 {
		// A few blocks rule out nothing, and get a bound far past every score seen.
		near, far := 0.0, max(s.Possible.Width(), 1)/results.Alpha
		for range 50 {
			if half := float64((near + far) / 2); s.capital(s.Mean()-float64(side*half), side) >= EnoughForScores {
				far = half
			} else {
				near = half
			}
		}
		return far
	}
	return results.Around(s.Mean(), margin(1), margin(-1))
}
