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
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/metrics"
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

// A factor this far from 1 is a mix-up of units, which are 60 times apart.
const wrongUnit = 25

// calibrate plays the sheet's settings with the plan's agents, and returns the
// factor from assumed minutes to real ones.
func (s *sheet) calibrate(ctx context.Context, env *runner.Env, p *runner.Plan) (factor results.Estimate, err error) {
	samples, err := s.simulate(ctx, env, p)
	if err != nil {
		return factor, err
	}
	factor = fit(samples)
	switch {
	case !(factor.CI[0] > 0) || math.IsInf(factor.CI[1], 0):
		return factor, usage.Errorf("the simulated games take no time, so there is nothing to scale")
	case factor.Mean > wrongUnit:
		return factor, usage.Errorf(`these games took %.0f times as long as simulated ones. If the times are seconds, head their column "time (s)"`, factor.Mean)
	case factor.Mean < 1.0/wrongUnit:
		return factor, usage.Errorf(`simulated games take %.0f times as long as these. If the times are hours, head their column "time (h)"; a spreadsheet may also have saved them as fractions of a day`, 1/factor.Mean)
	}
	s.noteFactor(factor)
	s.checkFit(samples, factor.Mean)
	return factor, nil
}

// simulate returns a sample for each setting, which it sorts.
func (s *sheet) simulate(ctx context.Context, env *runner.Env, p *runner.Plan) ([]sample, error) {
	g, err := grid.Of(p)
	if err != nil {
		return nil, err
	}
	table := g.Fullest(p.Cells).Entries
	// The order of the rows must not show in the result.
	slices.SortFunc(s.settings, func(a, b setting) int {
		return cmp.Or(cmp.Compare(a.game.Players, b.game.Players), cmp.Compare(results.Setting(a.game.Rules), results.Setting(b.game.Rules)))
	})
	plan, samples := &runner.Plan{Spec: runner.Spec{Forfeit: p.Spec.Forfeit}}, make([]sample, len(s.settings))
	var games fixed
	for i, set := range s.settings {
		plan.Cells = append(plan.Cells, sim.Seat(set.game, table[:min(len(table), set.game.Players)], seed+uint64(i)))
		if p.Spec.Forfeit {
			plan.Cells[i].AllowForfeits()
		}
		games = append(games, runner.Range{Cell: i, To: int64(min(gamesPerPlaytest*len(set.minutes), mostPerSetting))})
		samples[i].real = slices.Sorted(slices.Values(set.minutes))
	}
	run := runner.Runner{Catalog: env.Catalog, Workers: env.Workers, Watch: func(cell int, rows []results.Row) {
		l := &plan.Cells[cell].Layout
		m := l.Metric(metrics.Minutes)
		for i := range rows {
			samples[cell].simulated = append(samples[cell].simulated, float64(rows[i].Metrics[m])*l.Metrics[m].Scale)
		}
	}}
	_, err = run.Run(ctx, plan, &games)
	return samples, err
}

// fixed is an experiment of one round, and no finding.
type fixed []runner.Range

func (f *fixed) Next([]*results.Tally) (ranges []runner.Range) {
	ranges, *f = *f, nil
	return ranges
}

func (f *fixed) Conclude([]*results.Tally) *results.Finding { return new(results.Finding) }

func (s *sheet) noteFactor(factor results.Estimate) {
	var games int64
	for _, set := range s.settings {
		games += int64(len(set.minutes))
	}
	s.notes = slices.Insert(s.notes, 0, fmt.Sprintf("Minutes are calibrated on %s, which took %s", results.Plural(games, "playtest"), factorWords(factor)))
	if games < 5 {
		s.note("So few playtests cannot show how much groups of players differ in pace. Time at least five games.")
	}
}

func factorWords(factor results.Estimate) string {
	return fmt.Sprintf("%.3g times the assumed time (95%% interval %.3g to %.3g). "+
		"So all minutes may be %.0f%% too low or %.0f%% too high, which their own intervals leave out.",
		factor.Mean, factor.CI[0], factor.CI[1], 100*(1-factor.Mean/factor.CI[1]), 100*(factor.Mean/factor.CI[0]-1))
}
