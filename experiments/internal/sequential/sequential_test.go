package sequential

import (
	"flag"
	"math"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/bluffsim/bluffsim/engine"
)

var trials = flag.Int("trials", 300, "tests to simulate for each kind of block")

const margin = 0.02

// A kind of block is won whole, lost whole, or else ends at the usual outcome.
type kind struct {
	name             string
	win, lose, usual float64
}

// coins is a block of two independent games.
func coins(p float64) kind { return kind{"two independent games", p * p, (1 - p) * (1 - p), 0.5} }

func (k kind) draw(r *engine.Rand) float64 {
	switch u := r.Float64(); {
	case u < k.win:
		return 1
	case u < k.win+k.lose:
		return 0
	}
	return k.usual
}

func (k kind) moments() (mean, variance float64) {
	rest := 1 - k.win - k.lose
	mean = k.win + rest*k.usual
	return math.Round(mean*1e9) / 1e9, k.win + rest*k.usual*k.usual - mean*mean
}

// TestSimulation makes the figures in docs/compare-and-tournament.md.
func TestSimulation(t *testing.T) {
	n := float64(*trials)
	most := 0.05 + 2.5*math.Sqrt(0.05*0.95/n) // 5%, but for the simulation's own noise
	for i, k := range []kind{
		coins(0.4), coins(0.5), coins(0.51), coins(0.52), coins(0.55), coins(0.7),
		{"all or nothing", 0.5, 0.5, 0}, {"all or nothing", 0.52, 0.48, 0},
		{"mostly ties", 0.05, 0.05, 0.5}, {"mostly ties", 0.07, 0.03, 0.5},
		{"rare disasters", 0, 1.0 / 11, 0.55}, {"rare windfalls", 1.0 / 25, 0, 0.5},
	} {
		mean, variance := k.moments()
		r := engine.NewRand(uint64(i))
		var better, missed, blocks float64
		for range *trials {
			test := New(margin)
			for test.Verdict() == Undecided {
				test.Add(k.draw(r))
			}
			ci := test.Estimate().CI
			if test.Verdict() == Better {
				better++
			}
			if test.Verdict() == Better && ci[0] < 0.5 || test.Verdict() == NotBetter && ci[1] > 0.5+margin {
				t.Fatalf("%s: the verdict %s disagrees with the interval %v", k.name, test.Verdict(), ci)
			}
			if mean < ci[0] || mean > ci[1] {
				missed++
			}
			blocks += float64(test.Blocks())
		}
		// The fixed test with the same error rates is even told the variance.
		fixed := math.Pow(2*distuv.UnitNormal.Quantile(0.95)/margin, 2) * variance
		t.Logf("| %s | %.2f | %.1f%% | %.1f%% | %.0f | %.0f | %.0f%% |",
			k.name, mean, 100*better/n, 100-100*missed/n, blocks/n, fixed, 100-100*blocks/n/fixed)
		switch {
		case mean <= 0.5 && better/n > most, mean >= 0.5+margin && 1-better/n > most:
			t.Errorf("%s at %v: called better in %.3f of tests", k.name, mean, better/n)
		case missed/n > most:
			t.Errorf("%s at %v: the interval missed in %.3f of tests", k.name, mean, missed/n)
		case variance > 0.1 && mean != 0.51 && blocks/n > 0.65*fixed:
			t.Errorf("%s at %v: %.0f blocks, where a fixed test takes %.0f", k.name, mean, blocks/n, fixed)
		}
	}
}

// A gambler's capital must be a fair bet: over all sequences of outcomes with
// the claimed mean, it averages exactly what it started with.
func TestCapitalIsAFairBet(t *testing.T) {
	const blocks = 7 // too few for a verdict
	var better, notBetter float64
	for sequence := range 1 << blocks {
		test, even, ahead := New(margin), 1.0, 1.0
		for i := range blocks {
			won := float64(sequence >> i & 1)
			test.Add(won)
			even *= 0.5
			ahead *= 0.5 + margin*(2*won-1)
		}
		b, n := test.Evidence()
		better, notBetter = better+even*b, notBetter+ahead*n
	}
	if math.Abs(better-1) > 1e-12 || math.Abs(notBetter-1) > 1e-12 {
		t.Errorf("expected capitals are %v and %v, want 1", better, notBetter)
	}
}

func TestFirstBetByHand(t *testing.T) {
	// At a variance of 1/4, the stakes are four times the gaps.
	want := 1 + 0.5*4*(0.85*0.02+0.03*0.02/3+0.06*0.06+0.06*0.18)
	test := New(margin)
	test.Add(1)
	if got, _ := test.Evidence(); math.Abs(got-want) > 1e-12 {
		t.Errorf("evidence after one win is %v, want %v", got, want)
	}
}

func TestPlainCasesStopEarly(t *testing.T) {
	for _, c := range []struct {
		margin, outcome float64
		want            Verdict
		within          int64
	}{
		{margin, 1, Better, 15}, {margin, 0, NotBetter, 15}, {margin, 0.5, NotBetter, 125},
		{0.0001, 1, Better, 20}, {0.49, 1, Better, 10}, {0.49, 0.5, NotBetter, 10},
	} {
		test := New(c.margin)
		for test.Verdict() == Undecided && test.Blocks() < 1000 {
			test.Add(c.outcome)
		}
		e := test.Estimate()
		if test.Verdict() != c.want || test.Blocks() > c.within || e.Mean != c.outcome || e.CI[0] >= e.CI[1] {
			t.Errorf("%+v: %s after %d blocks, %v", c, test.Verdict(), test.Blocks(), e)
		}
	}
}

func TestNoBlocks(t *testing.T) {
	if e := New(margin).Estimate(); e.CI != [2]float64{0, 1} {
		t.Errorf("interval %v, want 0 to 1", e.CI)
	}
}

func TestMemoryStaysSmall(t *testing.T) {
	test, r := New(0.0001), engine.NewRand(1)
	for range 200_000 {
		test.Add(coins(0.5).draw(r))
	}
	if test.Blocks() != 200_000 || len(test.bets) > 100 {
		t.Errorf("%d kinds of bet after %d blocks", len(test.bets), test.Blocks())
	}
}
