package sweep

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"time"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/bluffsim/bluffsim/experiments/internal/grid"
	"github.com/bluffsim/bluffsim/experiments/run"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// A dry run samples this many cells, each for about this long, or up to four
// times as long to get the few blocks that say something of the spread.
const (
	leastBlocks = 4
	sampleCells = 8
	sampleTime  = 300 * time.Millisecond
)

// A forecast is the result of a dry run, as the JSON has it.
type forecast struct {
	Cells   int     `json:"cell_count"`
	PerCell int64   `json:"games_per_cell"`
	Games   int64   `json:"games"`
	Workers int     `json:"workers"`
	Seconds float64 `json:"seconds"`
	Sampled int64   `json:"sampled_games"`
	// Precision is, by measure, the widest half of a 95% interval to expect.
	Precision map[string]float64 `json:"precision"`
}

// DryRun estimates a sweep's time and precision from a few games in some of its cells.
func DryRun(ctx context.Context, catalog *sim.Catalog, p *run.Plan, workers int) (*results.Finding, error) {
	s, err := newSweep(p)
	if err != nil {
		return nil, err
	}
	size := len(p.Cells)
	fc := forecast{Cells: size, PerCell: s.N, Games: s.N * int64(size), Workers: workers, Precision: map[string]float64{}}
	picks := s.spread()
	for _, i := range picks {
		pilot := &pilot{least: int64(workers), most: s.N}
		one := &run.Plan{Spec: p.Spec, Cells: p.Cells[i : i+1]}
		if _, err := (&run.Runner{Catalog: catalog, Workers: workers}).Run(ctx, one, pilot); err != nil {
			return nil, err
		}
		games := pilot.tally.Games()
		fc.Sampled += games
		fc.Seconds += pilot.perGame.Seconds() * float64(fc.Games) / float64(len(picks))
		for _, m := range s.measures {
			if half, ok := halfWidth(pilot.tally, m, s.N); ok {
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
	if m.Name != results.SeatGap { // whose lower end stops at 0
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
	case blocks < leastBlocks:
		return math.Inf(1), true
	}
	// A small sample's interval is wide also for not knowing its own spread.
	const upper = 1 - results.Alpha/2
	half *= distuv.UnitNormal.Quantile(upper) / distuv.StudentsT{Sigma: 1, Nu: float64(blocks - 1)}.Quantile(upper)
	return half * math.Sqrt(float64(t.Games())/float64(n)), ok
}

func (s *sweep) describe(fc forecast, sampled int) *results.Finding {
	first := &s.plan.Cells[0]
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
		Title: fmt.Sprintf("%s: a dry run of a sweep of %s", first.Title, results.List(s.grid.Keys())),
		Facts: s.grid.Facts(first),
		Verdict: []string{fmt.Sprintf("The sweep would play %s, %s in each of %s, in about %s on %s.",
			results.Plural(fc.Games, "game"), results.Count(fc.PerCell), results.Plural(int64(fc.Cells), "cell"),
			duration(fc.Seconds), results.Plural(int64(fc.Workers), "worker"))},
		Tables: []results.Table{table},
		Notes: []string{fmt.Sprintf("This rests on %s in %s, and leaves out saving. Four times the games halve an interval.",
			results.Plural(fc.Sampled, "game"), results.Plural(int64(sampled), "cell"))},
		Data: fc, Sheet: sheet,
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

// A pilot doubles its games until its time is up.
type pilot struct {
	least, most  int64
	start, round time.Time
	before       int64 // the games before this round
	perGame      time.Duration
	tally        *results.Tally
}

func (p *pilot) Next(tallies []*results.Tally) []run.Range {
	games, now := tallies[0].Games(), time.Now()
	if games == 0 {
		p.start = now
	} else {
		p.perGame = now.Sub(p.round) / time.Duration(games-p.before) // the last round is the warmest
	}
	limit := sampleTime / 2 // the last round takes as long as all before it
	if games < leastBlocks*tallies[0].Layout.BlockSize() {
		limit *= 4
	}
	if games == p.most || now.Sub(p.start) > limit {
		return nil
	}
	p.round, p.before = now, games
	return []run.Range{{From: games, To: min(max(2*games, p.least), p.most)}}
}

func (p *pilot) Conclude(tallies []*results.Tally) *results.Finding {
	p.tally = tallies[0]
	return &results.Finding{}
}
