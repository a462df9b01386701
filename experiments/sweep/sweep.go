// Package sweep plays a grid of settings on shared deals, and compares each
// cell with a base cell.
package sweep

import (
	"cmp"
	"slices"

	"github.com/bluffsim/bluffsim/experiments/internal/grid"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

var method = runner.Method{
	Name: "sweep", Help: help, Revision: 1,
	New: func(p *runner.Plan) (runner.Experiment, error) { return newSweep(p) },
}

func (c Config) plan(catalog *sim.Catalog) (*runner.Plan, error) {
	cells, current, err := c.listCells(catalog)
	if err != nil {
		return nil, err
	}
	c.Game = cells[0].Game
	p := method.NewPlan(&c, cells...)
	g, err := c.gridOf(cells)
	if err != nil {
		return nil, err
	}
	if len(c.Base) == 0 {
		markBases(cells, g, current)
	}
	_, err = newSweep(p)
	return p, err
}

type sweep struct {
	runner.OneRound
	config    Config
	plan      *runner.Plan
	grid      grid.Grid
	pinned    map[int]int // the base's value, on the axes where it has one of its own
	sameSeats bool        // as its base, in every cell
	measures  []results.Measure
	shown     []int // of the measures

	// Cells arrive one after another, each base before those that it serves, so
	// only two are ever held in batches.
	cell            int
	batches, ofBase *results.Batches
	baseCell        int
	pairings        [][]results.Pairing // by cell, then measure
}

func newSweep(p *runner.Plan) (*sweep, error) {
	config, err := runner.ConfigOf[Config](p)
	if err != nil {
		return nil, err
	}
	g, err := config.gridOf(p.Cells)
	if err != nil {
		return nil, err
	}
	s := &sweep{
		OneRound: runner.OneRound{N: config.Games}, config: config, plan: p, grid: g, pinned: map[int]int{},
		cell: -1, baseCell: -1, pairings: make([][]results.Pairing, len(p.Cells)),
	}
	s.measures = s.measuresOf(0)
	for cell := range p.Cells {
		if !slices.EqualFunc(s.measuresOf(cell), s.measures, func(a, b results.Measure) bool { return a.Name == b.Name }) {
			return nil, grid.ErrPlan
		}
	}
	if err := s.pinBase(); err != nil {
		return nil, err
	}
	s.sameSeats = !s.acrossSeats()
	return s, s.chooseShown()
}

// measuresOf lists what all the cells have in common, which leaves out rivals.
func (s *sweep) measuresOf(cell int) []results.Measure {
	l := &s.plan.Cells[cell].Layout
	return slices.DeleteFunc(l.Measures(), func(m results.Measure) bool { return s.hasRivals() && m.OfAgent() && m.Member != l.Agents[0] })
}

func (s *sweep) Next(tallies []*results.Tally) []runner.Range {
	ranges := s.OneRound.Next(tallies)
	order := make([]int, len(ranges))
	for cell := range order {
		if order[cell] = 2 * s.base(cell); order[cell] != 2*cell {
			order[cell]++
		}
	}
	slices.SortStableFunc(ranges, func(a, b runner.Range) int { return cmp.Compare(order[a.Cell], order[b.Cell]) })
	return ranges
}

func (s *sweep) Block(cell int, b *results.Block) {
	if cell != s.cell {
		s.pair()
		s.cell, s.batches = cell, results.NewBatches(&s.plan.Cells[cell].Layout, s.measuresOf(cell), s.sameSeats)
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
