// Package sweep plays a grid of settings on shared deals, and compares each
// cell with a base cell.
package sweep

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/grid"
	"github.com/bluffsim/bluffsim/experiments/internal/run"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

var method = run.Method{
	Name:     "sweep",
	Revision: 1,
	Plan:     plan,
	New:      func(p *run.Plan) (run.Experiment, error) { return newSweep(p) },
}

// baseRole marks the one base cell of a sweep without --base.
const baseRole = "base"

func plan(_ context.Context, catalog *sim.Catalog, s run.Spec) (*run.Plan, error) {
	g, err := grid.Parse(s.Options["vary"], run.MaxCells)
	if err != nil {
		return nil, err
	}
	if len(g) == 0 {
		return nil, usage.Errorf("sweep needs something to vary, such as --vary bones=6..24")
	}
	for _, key := range g.Keys() {
		if rule := usage.Fold(key); s.Rules[rule] != nil {
			return nil, usage.Errorf("--vary %s and --rule both set that rule; leave out --rule, and name the value to compare with by --base", usage.Quote(key))
		}
	}
	if s.N > run.MaxGames/int64(g.Size()) {
		return nil, usage.Errorf("%s in each of %s are too many; the limit is %s in all",
			results.Plural(s.N, "game"), results.Plural(int64(g.Size()), "cell"), results.Count(run.MaxGames))
	}
	cells, current, err := g.Cells(catalog, s, false)
	if err != nil {
		return nil, err
	}
	s.Game = cells[0].Game
	p := &run.Plan{Spec: s, Cells: cells}
	if g, err = grid.Of(p); err != nil {
		return nil, err
	}
	if len(s.Options["base"]) == 0 {
		cells[nearest(g, current)].Role = baseRole
	}
	_, err = newSweep(p)
	return p, err
}

// nearest returns the cell that has each key's current value, or else its first.
func nearest(g grid.Grid, current engine.Values) (cell int) {
	for a, axis := range g {
		cell = g.With(cell, a, max(axis.Index(current.Text(axis.Key)), 0))
	}
	return cell
}

type sweep struct {
	run.OneRound
	plan     *run.Plan
	grid     grid.Grid
	pinned   map[int]int // the base's value, on the axes where it has one of its own
	measures []results.Measure
	shown    []int // of the measures

	// Cells arrive one after another, each base before those that it serves, so
	// only two are ever held in batches.
	cell            int
	batches, ofBase *results.Batches
	baseCell        int
	pairings        [][]results.Pairing // by cell, then measure
}

func newSweep(p *run.Plan) (*sweep, error) {
	g, err := grid.Of(p)
	if err != nil {
		return nil, err
	}
	if len(g) == 0 || g.Size() != len(p.Cells) {
		return nil, grid.ErrPlan
	}
	s := &sweep{
		OneRound: run.OneRound{N: p.Spec.N}, plan: p, grid: g, pinned: map[int]int{},
		measures: p.Cells[0].Measures(), cell: -1, baseCell: -1, pairings: make([][]results.Pairing, len(p.Cells)),
	}
	for _, c := range p.Cells {
		if !slices.Equal(c.Agents, p.Cells[0].Agents) || len(c.Measures()) != len(s.measures) {
			return nil, grid.ErrPlan
		}
	}
	if err := s.pinBase(); err != nil {
		return nil, err
	}
	return s, s.chooseShown()
}

func (s *sweep) pinBase() error {
	for _, text := range s.plan.Spec.Options["base"] {
		key, value, ok := grid.Cut(text)
		if !ok {
			return usage.Errorf("--base must be KEY=VALUE, such as cats=0, not %s", usage.Quote(text))
		}
		a := s.grid.Find(key)
		if a < 0 {
			return usage.Unknown("key", key, "--base, which takes a key of --vary", s.grid.Keys())
		}
		if _, twice := s.pinned[a]; twice {
			return usage.Errorf("--base %s is given twice", usage.Quote(key))
		}
		if s.pinned[a] = s.grid[a].Index(value); s.pinned[a] < 0 {
			return usage.Errorf("--base %s is not in the grid; add that value to --vary", usage.Quote(text))
		}
	}
	if len(s.pinned) == 0 {
		base := max(slices.IndexFunc(s.plan.Cells, func(c sim.Cell) bool { return c.Role == baseRole }), 0)
		for a := range s.grid {
			s.pinned[a] = s.grid.At(base, a)
		}
	}
	return nil
}

// base returns the cell that a cell is compared with, which may be itself.
func (s *sweep) base(cell int) int {
	for _, a := range slices.Sorted(maps.Keys(s.pinned)) {
		cell = s.grid.With(cell, a, s.pinned[a])
	}
	return cell
}

func (s *sweep) Next(tallies []*results.Tally) []run.Range {
	ranges := s.OneRound.Next(tallies)
	order := make([]int, len(ranges))
	for cell := range order {
		if order[cell] = 2 * s.base(cell); order[cell] != 2*cell {
			order[cell]++
		}
	}
	slices.SortStableFunc(ranges, func(a, b run.Range) int { return cmp.Compare(order[a.Cell], order[b.Cell]) })
	return ranges
}

func (s *sweep) Block(cell int, b *results.Block) {
	if cell != s.cell {
		s.pair()
		_, acrossSeats := s.pinned[s.grid.Find(grid.Players)]
		s.cell, s.batches = cell, results.NewBatches(&s.plan.Cells[cell].Layout, !acrossSeats)
		if s.base(cell) == cell {
			s.baseCell, s.ofBase = cell, s.batches
		}
	}
	s.batches.Add(b)
}

// pair sets the cell that has arrived against its base.
func (s *sweep) pair() {
	if s.cell >= 0 && s.base(s.cell) == s.baseCell {
		s.pairings[s.cell] = s.batches.Pair(s.ofBase)
	}
}
