package folder

import (
	"context"
	"slices"

	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
)

// An Extreme singles out the game with the most or the least of a metric. Of
// equal games it is the first, by cell and index. Without a metric all are equal.
type Extreme struct {
	Metric string
	Least  bool
	title  string // as an example in the report
}

// A picker watches games, and keeps the best for each of some extremes.
type picker struct {
	plan  *runner.Plan
	picks []pick
}

type pick struct {
	Extreme
	Game
	found bool
	value float64 // of the metric, negated for Least
}

func newPicker(plan *runner.Plan, extremes ...Extreme) *picker {
	p := &picker{plan: plan}
	for _, t := range extremes {
		p.picks = append(p.picks, pick{Extreme: t})
	}
	return p
}

// A metricReader reads one metric's value in a single game.
type metricReader struct {
	count, per int // positions in a row's metrics, or -1
	scale      float64
}

func newMetricReader(l *results.Layout, metric string) metricReader {
	i := l.Metric(metric)
	if i < 0 {
		return metricReader{count: -1}
	}
	return metricReader{i, l.Metric(l.Metrics[i].Per), l.Metrics[i].Scale}
}

// read fails if the game lacks the metric, as a price where nothing was sold.
func (m metricReader) read(row *results.Row) (value float64, ok bool) {
	if m.count < 0 {
		return 0, false
	}
	value = m.scale * float64(row.Metrics[m.count])
	if m.per < 0 {
		return value, true
	}
	return value / float64(row.Metrics[m.per]), row.Metrics[m.per] != 0
}

func (p *picker) watch(cell int, rows []results.Row) {
	for i := range p.picks {
		best := &p.picks[i]
		reader := newMetricReader(&p.plan.Cells[cell].Layout, best.Metric)
		for j := range rows {
			value, ok := reader.read(&rows[j])
			if best.Least {
				value = -value
			}
			// A cell's games come in order, but rounds go back to earlier cells.
			if (ok || best.Metric == "") && (!best.found || value > best.value || value == best.value && cell < best.Cell) {
				best.Game, best.found, best.value = keep(cell, &rows[j]), true, value
			}
		}
	}
}

// Pick finds the game at an extreme, in one cell or, for -1, in all. It also
// returns the metric's value.
func (f *Folder) Pick(ctx context.Context, methods Methods, cell int, t Extreme) (Game, float64, error) {
	var known []string
	for i := range f.Cells {
		for _, m := range f.Cells[i].Metrics {
			if !slices.Contains(known, m.Name) {
				known = append(known, m.Name)
			}
		}
	}
	i := slices.IndexFunc(known, func(name string) bool { return usage.Fold(name) == usage.Fold(t.Metric) })
	if i < 0 {
		return Game{}, 0, usage.Unknown("metric", t.Metric, "a single game of this run", known)
	}
	t.Metric = known[i]
	p := newPicker(&f.Plan, t)
	err := f.each(ctx, methods, func(c int, rows []results.Row) {
		if cell < 0 || c == cell {
			p.watch(c, rows)
		}
	})
	best := p.picks[0]
	if err != nil {
		return Game{}, 0, err
	} else if !best.found {
		return Game{}, 0, usage.Errorf("no stored game has a value for %s", t.Metric)
	}
	value, _ := newMetricReader(&f.Cells[best.Cell].Layout, t.Metric).read(&best.Row)
	return best.Game, results.Round(value), nil
}
