// Package sequential tests a win rate at 1/2 against 1/2 + margin, looking
// after every block, for any distribution of the blocks' outcomes. [Scores] does
// the same for a lead in score.
//
// It tests by betting (Waudby-Smith and Ramdas, "Estimating means of bounded
// random variables by betting", arXiv:2010.09686). A gambler who doubts that
// the mean is m or less starts with 1, and each outcome x multiplies the
// capital by 1 + stake·(x - m), with a stake chosen beforehand. If the claim
// is true the bet is at best fair, and by Ville's inequality the capital ever
// reaches 1/α with a chance of α at most. One gambler doubts each hypothesis,
// and the first to reach 1/α decides.
//
// All arithmetic gives the same bits on every processor.
package sequential

import (
	"math"

	"github.com/bluffsim/bluffsim/results"
)

// Enough is the evidence that decides.
const Enough = 1 / results.Alpha

// A Verdict is the state of a test.
type Verdict string

// The verdicts, as JSON has them.
const (
	Better    Verdict = "better"
	NotBetter Verdict = "not-better"
	Undecided Verdict = "undecided"
)

// A Test is that of a win rate.
type Test struct {
	margin  float64
	purses  []purse
	verdict Verdict

	blocks       int64
	sum, squares float64 // of the outcomes, and of their distances from the mean so far
	// bets counts the blocks by kind, so that the same gamblers can be set
	// against any other win rate afterwards. There are few kinds.
	bets map[bet]int64
}

// A purse is the part of each gambler's capital that is staked as if the claim
// were wrong by gap.
type purse struct {
	gap, start        float64
	better, notBetter float64
}

// A bet is an outcome, with the variance that was expected of it.
type bet struct{ variance, outcome float64 }

// New starts a test. The margin must lie strictly between 0 and 1/2.
//
// Most of the capital is staked on the margin itself, which comes close to
// Wald's test. Bolder purses end a one-sided contest early. A timid one grows
// where the truth lies between the hypotheses, so that every test ends.
func New(margin float64) *Test {
	t := &Test{margin: margin, verdict: Undecided, bets: map[bet]int64{}}
	add := func(gap, start float64) { t.purses = append(t.purses, purse{gap, start, start, start}) }
	add(margin, 0.85)
	add(margin/3, 0.03)
	bold := []float64{3 * margin}
	for gap := 9 * margin; gap < 0.5; gap *= 3 {
		bold = append(bold, gap)
	}
	for _, gap := range bold {
		add(gap, 0.12/float64(len(bold)))
	}
	return t
}

// Add takes the next block's outcome, from 0 to 1. The first verdict stands.
func (t *Test) Add(outcome float64) {
	b := bet{t.variance(), outcome}
	t.bets[b]++
	for i := range t.purses {
		p := &t.purses[i]
		p.better = spend(p.better, b.payout(p.gap, 0.5))
		p.notBetter = spend(p.notBetter, b.mirror().payout(p.gap, 0.5-t.margin))
	}
	distance := outcome - t.Mean()
	t.squares += float64(distance * distance)
	t.sum += outcome
	t.blocks++

	switch better, notBetter := t.Evidence(); {
	case t.verdict != Undecided:
	case better >= Enough:
		t.verdict = Better
	case notBetter >= Enough:
		t.verdict = NotBetter
	}
}

// variance guesses that of the next outcome, starting from the most that it
// can be. A bad guess costs time, never validity. It is cut to four binary
// digits, to keep the kinds of bet few.
func (t *Test) variance() float64 {
	guess := (0.25 + t.squares) / float64(t.blocks+1)
	return math.Float64frombits(math.Float64bits(guess) >> 49 << 49)
}

// payout returns what a bet against a mean of claim or less multiplies a purse
// by. The stake is about Kelly's, but never risks more than mostAtRisk.
func (b bet) payout(gap, claim float64) float64 {
	const mostAtRisk = 0.75
	return 1 + float64(min(gap/b.variance, mostAtRisk/claim)*(b.outcome-claim))
}

// mirror returns the bet as the opponent sees it.
func (b bet) mirror() bet { return bet{b.variance, 1 - b.outcome} }

// spend gives up a hopeless purse, before it reaches the slow subnormal numbers.
func spend(capital, payout float64) float64 {
	if capital < 1e-200 {
		return 0
	}
	return float64(capital * payout)
}

// Verdict returns what the test has found so far.
func (t *Test) Verdict() Verdict { return t.verdict }

// Blocks counts the outcomes.
func (t *Test) Blocks() int64 { return t.blocks }

// Mean returns the mean outcome, or 1/2 if there is none.
func (t *Test) Mean() float64 {
	if t.blocks == 0 {
		return 0.5
	}
	return t.sum / float64(t.blocks)
}

// Evidence returns the capital won against a win rate of 1/2 or less, and that
// won against one of 1/2 + margin or more.
func (t *Test) Evidence() (better, notBetter float64) {
	for i := range t.purses {
		better += t.purses[i].better
		notBetter += t.purses[i].notBetter
	}
	return better, notBetter
}
