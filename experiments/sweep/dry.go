package sweep

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/bluffsim/bluffsim/experiments/internal/grid"
	"github.com/bluffsim/bluffsim/experiments/internal/playtest"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// sampleCells is how many cells a dry run tries.
const sampleCells = 8

// dryRun says what a sweep would cost, and how precise it would be. It plays a few
// games in some of the cells.
func (c Config) dryRun(ctx context.Context, env *runner.Env) (*results.Finding, error) {
	p, err := c.plan(env.Catalog)
	if err == nil {
		err = p.Check(env.Catalog)
	}
	if err != nil {
		return nil, err
	}
	calibrate, _, err := playtest.Calibration(c.Playtests, c.Vary)(env, p)
	if err == nil {
		err = calibrate(ctx)
	}
	if err != nil {
		return nil, err
	}
	return dryRun(ctx, env.Catalog, p, env.Workers)
}

// A Forecast is the result of a dry run.
type Forecast struct {
	results.Outcome
	Cells   int     `json:"cell_count"`
	PerCell int64   `json:"games_per_cell"`
	Games   int64   `json:"games"`
	Workers int     `json:"workers"`
	Seconds float64 `json:"seconds"`
	Sampled int64   `json:"sampled_games"`
	// Precision is, by measure, the widest half of a 95% interval to expect.
	Precision map[string]float64 `json:"precision"`
}

func dryRun(ctx context.Context, catalog *sim.Catalog, p *runner.Plan, workers int) (*results.Finding, error) {
	s, err := newSweep(p)
	if err != nil {
		return nil, err
	}
	size := len(p.Cells)
	fc := Forecast{Cells: size, PerCell: s.N, Games: s.N * int64(size), Workers: workers, Precision: map[string]float64{}}
	picks := s.spread()
	for _, i := range picks {
		pilot, err := runner.Pilot(ctx, catalog, p, i, workers, s.N)
		if err != nil {
			return nil, err
		}
		games := pilot.Tally.Games()
		fc.Sampled += games
		fc.Seconds += pilot.PerGame.Seconds() * float64(fc.Games) / float64(len(picks))
		for _, m := range s.measures {
			if half, ok := halfWidth(pilot.Tally, m, s.N); ok {
				fc.Precision[m.Name] = max(fc.Precision[m.Name], results.RoundTo(half, 2))
			}
		}
	}
	maps.DeleteFunc(fc.Precision, func(_ string, half float64) bool { return math.IsInf(half, 1) })
	fc.Seconds = results.RoundTo(fc.Seconds, 2)
	return s.describe(fc, len(picks)), nil
}

// spread picks cells that cover every axis evenly, without lining the axes up.
func (s *sweep) spread() (cells []int) {
	for k := range min(sampleCells, s.grid.Size()) {
		cell := k
		if s.grid.Size() > sampleCells {
			for a, axis := range s.grid {
				slot := (k*(2*a+1) + a) % sampleCells
				cell = s.grid.With(cell, a, (2*slot+1)*len(axis.Values)/(2*sampleCells))
			}
		}
		cells = append(cells, cell)
	}
	return cells
}

// halfWidth scales the half-width of a measure's interval from a sample to n
// games. It is infinite if the sample is too small to tell.
func halfWidth(t *results.Tally, m results.Measure, n int64) (float64, bool) {
	e, ok := t.Measure(m, results.Alpha)
	half, blocks := e.CI[1]-e.Mean, t.Games()/t.Layout.BlockSize()
	if !m.IsSeatGap() { // whose lower end stops at 0
		half = max(half, e.Mean-e.CI[0])
	}
	switch {
	case t.Games() == n:
		return half, ok
	case m.Name == results.SeatGap && blocks < 30:
		// Too few games to tell, so this is the worst case: two coins apart.
		return min(2/math.Sqrt(float64(n)), 1), ok
	case m.Share && blocks < 30:
		return min(1/math.Sqrt(float64(n)), 1), ok // a coin
	case blocks < runner.PilotBlocks:
		return math.Inf(1), true
	}
	// A small sample's interval is wide also for not knowing its own spread.
	const upper = 1 - results.Alpha/2
	half *= distuv.UnitNormal.Quantile(upper) / distuv.StudentsT{Sigma: 1, Nu: float64(blocks - 1)}.Quantile(upper)
	return half * math.Sqrt(float64(t.Games())/float64(n)), ok
}

func (s *sweep) describe(fc Forecast, sampled int) *results.Finding {
	table := results.Table{Title: "Precision in each cell", Columns: []string{"metric", "95% interval, about"}}
	sheet := [][]any{{"name", "value"}, {"cells", fc.Cells}, {"games", fc.Games}, {"seconds", fc.Seconds}}
	for j, m := range s.measures {
		half, ok := fc.Precision[m.Name]
		if !slices.Contains(s.shown, j) {
			continue
		}
		if !ok {
			table.Rows = append(table.Rows, []string{grid.Label(m), "too few games to tell"})
			continue
		}
		text := fmt.Sprintf("± %.2g", half)
		if m.Share {
			text = fmt.Sprintf("± %.3g points", 100*half)
		}
		table.Rows = append(table.Rows, []string{grid.Label(m), text})
		sheet = append(sheet, []any{"precision." + m.Name, half})
	}
	return &results.Finding{
		Title: s.title("a dry run of a sweep"),
		Facts: s.facts(),
		Verdict: []string{fmt.Sprintf("The sweep would play %s, %s in each of %s, in about %s on %s.",
			results.Plural(fc.Games, "game"), results.Count(fc.PerCell), results.Plural(int64(fc.Cells), "cell"),
			duration(fc.Seconds), results.Plural(int64(fc.Workers), "worker"))},
		Tables: []results.Table{table},
		Notes: []string{fmt.Sprintf("This rests on %s in %s, and leaves out saving. Four times the games halve an interval.",
			results.Plural(fc.Sampled, "game"), results.Plural(int64(sampled), "cell"))},
		Data: &fc, Sheet: sheet,
	}
}

func duration(seconds float64) string {
	for _, unit := range []struct {
		name    string
		seconds float64
	}{{"day", 86400}, {"hour", 3600}, {"minute", 60}} {
		if seconds >= 2*unit.seconds {
			return results.Plural(int64(math.Round(seconds/unit.seconds)), unit.name)
		}
	}
	return results.Plural(int64(math.Ceil(seconds)), "second")
}
