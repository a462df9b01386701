package results

import (
	"math"
	"math/rand/v2"
	"testing"
)

// Lengths are exponential, so their quantiles are known. Games of one block are
// copies of its first with some chance, as when the deal decides.
func TestQuantileIntervalsCover(t *testing.T) {
	const runs, seats = 200, 4
	l := &Layout{Players: seats, Agents: []string{"a"}, Endings: []string{"end"}, Metrics: []Metric{{Name: "length", Scale: 1}}}
	r, widths := rand.New(rand.NewPCG(1, 2)), map[float64]float64{}
	for _, c := range []struct {
		blocks int64
		alike  float64
	}{{8, 0.5}, {100, 0}, {100, 1}} {
		missed := map[float64]int{}
		for range runs {
			tally, row := NewTally(l), []Row{{Metrics: []int32{0}}}
			tally.Track("length")
			for index := range c.blocks * seats {
				if row[0].Index = index; index%seats == 0 || r.Float64() >= c.alike {
					row[0].Metrics[0] = int32(40 * r.ExpFloat64())
				}
				tally.Add(row)
			}
			for _, percent := range []float64{10, 50, 90} {
				e, _ := tally.Quantile("length", percent, Alpha)
				if truth := math.Floor(-40 * math.Log(1-percent/100)); truth < e.CI[0] || truth > e.CI[1] {
					missed[percent]++
				}
				if want := float64(tally.spreads[0].percentile(percent, tally.games)); e.Mean != want {
					t.Fatalf("p%v is %v, and in a summary %v", percent, e.Mean, want)
				}
				if percent == 50 {
					widths[c.alike] += e.CI[1] - e.CI[0]
				}
			}
		}
		for percent, n := range missed {
			if n > runs*8/100 {
				t.Errorf("%+v: %d of %d intervals miss p%v", c, n, runs, percent)
			}
		}
	}
	// Four copies say as much as one game, so they double the width.
	if ratio := widths[1] / widths[0]; ratio < 1.8 || ratio > 2.3 {
		t.Errorf("copies widen the interval %.2f times", ratio)
	}
}

// The first kind is like Kuhhandel's change_lost among three greedy: four blocks
// in five have none, and the rest a long tail.
func TestRareSkewedMeansAreCovered(t *testing.T) {
	const runs = 1500
	r := rand.New(rand.NewPCG(3, 4))
	for _, c := range []struct {
		name  string
		draw  func() float64
		truth float64
	}{
		{"rare and skewed", func() float64 { return float64(r.IntN(5)/4) * 1000 * math.Exp(0.9*r.NormFloat64()) }, 200 * math.Exp(0.405)},
		{"exponential", func() float64 { return 1000 * r.ExpFloat64() }, 1000},
	} {
		for _, blocks := range []int{32, 128} {
			missed := map[float64]int{}
			for range runs {
				var sum Ratio
				for range blocks {
					sum.Add(int64(math.Round(c.draw())), 1)
				}
				for _, alpha := range []float64{Alpha, 0.002} { // the second as in a look of balance
					if ci := sum.Mean(1, alpha, false).CI; c.truth < ci[0] || c.truth > ci[1] {
						missed[alpha]++
					}
				}
			}
			t.Logf("%s, %d blocks: of %d intervals %v miss", c.name, blocks, runs, missed)
			if missed[Alpha] > runs*6/100 || missed[Alpha] < runs/100 || missed[0.002] > runs*5/1000 {
				t.Errorf("%s, %d blocks: of %d intervals %v miss", c.name, blocks, runs, missed)
			}
		}
	}
}
