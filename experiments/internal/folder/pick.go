package folder

import (
	"context"
	"slices"

	"github.com/bluffsim/bluffsim/experiments/internal/replay"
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
	replay.Game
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

func (p *picker) watch(cell int, rows []results.Row) {
	for i := range p.picks {
		best := &p.picks[i]
		reader := NewMetricReader(&p.plan.Cells[cell].Layout, best.Metric)
		for j := range rows {
			value, ok := reader.Read(&rows[j])
			if best.Least {
				value = -value
			}
			// A cell's games come in order, but rounds go back to earlier cells.
			if (ok || best.Metric == "") && (!best.found || value > best.value || value == best.value && cell < best.Cell) {
				best.Game, best.found, best.value = replay.Keep(cell, &rows[j], false), true, value
			}
		}
	}
}

// Pick finds the game at an extreme, in one cell or, for -1, in all. It also
// returns the metric's value.
func (f *Folder) Pick(ctx context.Context, cell int, t Extreme) (replay.Game, float64, error) {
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
		return replay.Game{}, 0, usage.Unknown("metric", t.Metric, "a single game of this run", known)
	}
	t.Metric = known[i]
	p := newPicker(&f.Plan, t)
	err := f.Each(ctx, func(c int, rows []results.Row) {
		if cell < 0 || c == cell {
			p.watch(c, rows)
		}
	})
	best := p.picks[0]
	if err != nil {
		return replay.Game{}, 0, err
	} else if !best.found {
		return replay.Game{}, 0, usage.Errorf("no stored game has a value for %s", t.Metric)
	}
	value, _ := NewMetricReader(&f.Cells[best.Cell].Layout, t.Metric).Read(&best.Row)
	g, err := f.withMoves(ctx, best.Game)
	return g, results.Round(value), err
}

// A MetricReader reads one metric's value in a single game.
type MetricReader struct {
	count, per int // positions in a row's metrics, or -1
	scale      float64
}

// NewMetricReader returns the reader for the rows of a cell.
func NewMetricReader(l *results.Layout, metric string) MetricReader {
	i := l.Metric(metric)
	if i < 0 {
		return MetricReader{count: -1}
	}
	return MetricReader{i, l.Metric(l.Metrics[i].Per), l.Metrics[i].Scale}
}

// Read fails if the game lacks the metric, as a price where nothing was sold.
func (m MetricReader) Read(row *results.Row) (value float64, ok bool) {
	if m.count < 0 {
		return 0, false
	}
	value = m.scale * float64(row.Metrics[m.count])
	if m.per < 0 {
		return value, true
	}
	return value / float64(row.Metrics[m.per]), row.Metrics[m.per] != 0
}
