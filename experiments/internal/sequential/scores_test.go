package sequential

import (
	"math"
	"testing"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/results"
)

// rare is 0 on average: size once in so many draws, and a little less than 0 otherwise.
func rare(oneIn int, size float64) func(*engine.Rand) float64 {
	return func(r *engine.Rand) float64 {
		if r.Below(oneIn) == 0 {
			return size - size/float64(oneIn)
		}
		return -size / float64(oneIn)
	}
}

// TestScoreErrorRates makes the figures in docs/compare-and-tournament.md. Each
// draw is one game, with a mean of 0 that is then shifted to a hypothesis.
func TestScoreErrorRates(t *testing.T) {
	n := float64(*trials / 3)
	for i, c := range []struct {
		name   string
		margin float64
		draw   func(*engine.Rand) float64
	}{
		{"even stakes", 0.05, func(r *engine.Rand) float64 { return float64(2*r.Below(2) - 1) }},
		{"millions", 1e5, func(r *engine.Rand) float64 { return float64(r.Below(6_000_001) - 3_000_000) }},
		{"a disaster in 100 games", 1, rare(100, -100)},
		{"a disaster in 1,000 games", 5, rare(1000, -1000)},
		{"a jackpot in 1,000 games", 5, rare(1000, 1000)},
		{"doubling stakes", 0.3, func(r *engine.Rand) float64 { // the stake has a mean of 2, and no variance that is finite
			stake := 1.0
			for r.Below(3) == 0 {
				stake *= 2
			}
			return 2 - stake
		}},
	} {
		for wrong, truth := range map[Verdict]float64{Better: 0, NotBetter: c.margin} {
			r := engine.NewRand(uint64(i))
			var errors, missed, games float64
			for range int(n) {
				test := Scores{ScoreSample: new(results.ScoreSample), Margin: c.margin}
				// A look every 20 games saves time, and misses few crossings.
				for test.Count() < FirstLook || test.Count()%20 != 0 || test.Verdict() == Undecided {
					x := truth + c.draw(r)
					test.Add(x)
					test.Possible.Add(x)
				}
				verdict, ci := test.Verdict(), test.Estimate().CI
				if verdict == Better && ci[0] < 0 || verdict == NotBetter && ci[1] > c.margin {
					t.Fatalf("%s: the verdict %s disagrees with the interval %v", c.name, verdict, ci)
				}
				if verdict == wrong {
					errors++
				}
				if truth < ci[0] || truth > ci[1] {
					missed++
				}
				games += float64(test.Count())
			}
			t.Logf("%s: wrongly %s in %.1f%%, the interval missed in %.1f%%, after %.0f games", c.name, wrong, 100*errors/n, 100*missed/n, games/n)
			if max(errors, missed)/n > 0.05+math.Sqrt(0.05*0.95/n) {
				t.Errorf("%s: of %v tests, %v are wrongly %s and %v intervals miss", c.name, n, errors, wrong, missed)
			}
		}
	}
}
