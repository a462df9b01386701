package playtest

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/bluffsim/bluffsim/experiments/internal/grid"
	"github.com/bluffsim/bluffsim/experiments/internal/run"
	"github.com/bluffsim/bluffsim/internal/metrics"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// Each real game is matched by this many simulated ones, up to a limit for each
// setting, so that nearly all of the uncertainty is the playtests' own.
const (
	gamesPerPlaytest = 60
	mostPerSetting   = 3000
	// The seed is fixed, so that runs with other seeds share one scale.
	seed = 0x706c6179
)

// A sample is one setting's minutes, real and as assumed in simulated games.
type sample struct{ real, simulated []float64 }

// fit returns the factor from assumed minutes to real ones: the ratio of their
// totals. Its interval, taken on a log scale, allows for the scatter of the
// playtests around the fit and for the error of the simulation. A few
// playtests can agree by luck, so it is never narrower than the scatter of the
// simulated games would make it.
func fit(samples []sample) results.Estimate {
	var n, actual, assumed, chance, simulation float64
	means := make([]float64, len(samples))
	for i, s := range samples {
		mean, variance := stat.MeanVariance(s.simulated, nil)
		games := float64(len(s.real))
		means[i], n = mean, n+games
		assumed += games * mean
		actual += games * stat.Mean(s.real, nil)
		chance += games * variance
		simulation += games * games * variance / float64(len(s.simulated))
	}
	factor := actual / assumed
	var squares float64
	for i, s := range samples {
		for _, minutes := range s.real {
			off := minutes/factor - means[i]
			squares += off * off
		}
	}
	const upper = 1 - results.Alpha/2
	half := distuv.UnitNormal.Quantile(upper) * math.Sqrt(chance+simulation)
	if n > 1 {
		t := distuv.StudentsT{Sigma: 1, Nu: n - 1}.Quantile(upper)
		half = max(half, t*math.Sqrt(squares*n/(n-1)+simulation))
	}
	width := math.Exp(half / assumed)
	return results.NewEstimate(factor, factor/width, factor*width)
}

// Calibrate plays the file's settings with the plan's agents, and rescales
// minutes in all of the plan's cells. The plan then needs the file no more.
func (f *File) Calibrate(ctx context.Context, catalog *sim.Catalog, p *run.Plan, workers int) error {
	if p.Cells[0].Metric(metrics.Minutes) < 0 {
		return usage.Errorf("%s has no metric minutes to calibrate", p.Cells[0].Game)
	}
	samples, err := f.simulate(ctx, catalog, p, workers)
	if err != nil {
		return err
	}
	factor := fit(samples)
	if !(factor.CI[0] > 0) || math.IsInf(factor.CI[1], 0) {
		return usage.Errorf("the simulated games take no time, so there is nothing to scale")
	}
	notes := f.notes(factor)
	for i := range p.Cells {
		c := &p.Cells[i]
		c.Metrics, c.Notes = slices.Clone(c.Metrics), slices.Concat(c.Notes, notes) // cells may share them
		for j := range c.Metrics {
			if m := &c.Metrics[j]; m.Assumed { // all that count minutes
				m.ScaleCI = []float64{m.Scale * factor.CI[0], m.Scale * factor.CI[1]}
				m.Scale, m.Assumed = m.Scale*factor.Mean, false
			}
		}
	}
	return nil
}

func (f *File) simulate(ctx context.Context, catalog *sim.Catalog, p *run.Plan, workers int) ([]sample, error) {
	g, err := grid.Of(p)
	if err != nil {
		return nil, err
	}
	table := g.Fullest(p.Cells).Entries
	// The order of the rows must not show in the result.
	settings := slices.SortedFunc(slices.Values(f.Settings), func(a, b Setting) int {
		return cmp.Or(cmp.Compare(a.Game.Players, b.Game.Players), cmp.Compare(results.Setting(a.Game.Rules), results.Setting(b.Game.Rules)))
	})
	plan, samples := &run.Plan{Spec: run.Spec{Forfeit: p.Spec.Forfeit}}, make([]sample, len(settings))
	var games fixed
	for i, s := range settings {
		plan.Cells = append(plan.Cells, sim.Seat(s.Game, table[:min(len(table), s.Game.Players)], seed+uint64(i)))
		games = append(games, run.Range{Cell: i, To: int64(min(gamesPerPlaytest*len(s.Minutes), mostPerSetting))})
		samples[i].real = slices.Sorted(slices.Values(s.Minutes))
	}
	runner := run.Runner{Catalog: catalog, Workers: workers, Watch: func(cell int, rows []results.Row) {
		l := &plan.Cells[cell].Layout
		m := l.Metric(metrics.Minutes)
		for i := range rows {
			samples[cell].simulated = append(samples[cell].simulated, float64(rows[i].Metrics[m])*l.Metrics[m].Scale)
		}
	}}
	_, err = runner.Run(ctx, plan, &games)
	return samples, err
}

// fixed is an experiment of one round, and no finding.
type fixed []run.Range

func (f *fixed) Next([]*results.Tally) (ranges []run.Range) {
	ranges, *f = *f, nil
	return ranges
}

func (f *fixed) Conclude([]*results.Tally) *results.Finding { return new(results.Finding) }

func (f *File) notes(factor results.Estimate) []string {
	var games int64
	for _, s := range f.Settings {
		games += int64(len(s.Minutes))
	}
	mean, interval := fmt.Sprintf("%.3g", factor.Mean), fmt.Sprintf("%.3g to %.3g", factor.CI[0], factor.CI[1])
	notes := []string{fmt.Sprintf("Minutes are calibrated on %s, which took %s times the assumed time (95%% interval %s). "+
		"So all minutes may be %.0f%% too low or %.0f%% too high, which their own intervals leave out.",
		results.Plural(games, "playtest"), mean, interval, 100*(1-factor.Mean/factor.CI[1]), 100*(factor.Mean/factor.CI[0]-1))}
	if games < 5 {
		notes = append(notes, "So few playtests cannot show how much groups of players differ in pace. Time at least five games.")
	}
	return notes
}
