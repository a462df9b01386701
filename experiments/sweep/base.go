package sweep

import (
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/grid"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/sim"
)

// baseRole marks the base cells of a sweep without --base.
const baseRole = "base"

// markBases picks the cells that have each key's current value, or else its
// first. A change of rule says little across seat counts, settings of --at or
// rivals, so each of those gets a base of its own, unless nothing else varies.
func markBases(cells []sim.Cell, g grid.Grid, current engine.Values) {
	var compared []int
	for a, axis := range g {
		if axis.Flag == "vary" && axis.Key != grid.Players && len(axis.Values) > 1 {
			compared = append(compared, a)
		}
	}
	if len(compared) == 0 {
		compared = []int{max(slices.IndexFunc(g, func(axis grid.Axis) bool { return len(axis.Values) > 1 }), 0)}
	}
	for cell := range cells {
		if !slices.ContainsFunc(compared, func(a int) bool { return g.At(cell, a) != max(g[a].Index(current.Text(g[a].Key)), 0) }) {
			cells[cell].Role = baseRole
		}
	}
}

// pinBase finds the axes on which the base has a value of its own: those that
// --base names, or those on which the marked cells all agree.
func (s *sweep) pinBase() error {
	for _, text := range s.config.Base {
		if err := s.pin(text); err != nil {
			return usage.At("base", text, err)
		}
	}
	if len(s.pinned) > 0 {
		return nil
	}
	first := max(slices.IndexFunc(s.plan.Cells, func(c sim.Cell) bool { return c.Role == baseRole }), 0)
	for a := range s.grid {
		s.pinned[a] = s.grid.At(first, a)
		for cell := range s.plan.Cells {
			if s.plan.Cells[cell].Role == baseRole && s.grid.At(cell, a) != s.grid.At(first, a) {
				delete(s.pinned, a)
			}
		}
	}
	return nil
}

func (s *sweep) pin(text string) error {
	key, value, ok := grid.Cut(text)
	if rival, isRival := strings.CutPrefix(text, againstOption+"="); isRival && ok {
		key, value = againstOption, rival // whose label may hold an equals sign
	}
	if !ok {
		return usage.Errorf("{base} must be KEY=VALUE, such as cats=0, not %s", usage.Quote(text))
	}
	a := s.grid.Find(key)
	if a < 0 || s.grid[a].Parts != nil {
		keys := slices.DeleteFunc(slices.Clone(s.grid), func(axis grid.Axis) bool { return axis.Parts != nil }).Keys()
		return usage.Errorf("{base} takes a key of {vary}: %w", usage.Unknown("key", key, "", keys))
	}
	if _, twice := s.pinned[a]; twice {
		return usage.Errorf("{base} %s is given twice", usage.Quote(key))
	}
	if s.pinned[a] = s.grid[a].Index(value); s.pinned[a] < 0 {
		return usage.Errorf("{base} %s is not in the grid; add that value to %v", usage.Quote(text), usage.Option(s.grid[a].Flag))
	}
	return nil
}

// base returns the cell that a cell is compared with, which may be itself.
func (s *sweep) base(cell int) int {
	for a, value := range s.pinned {
		cell = s.grid.With(cell, a, value)
	}
	return cell
}

// acrossSeats reports whether any cell has other seats than its base.
func (s *sweep) acrossSeats() bool {
	for cell := range s.plan.Cells {
		if s.plan.Cells[cell].Players != s.plan.Cells[s.base(cell)].Players {
			return true
		}
	}
	return false
}

func (s *sweep) baseName() string {
	var pairs []string
	for a, axis := range s.grid {
		if v, ok := s.pinned[a]; ok {
			pairs = append(pairs, axis.Name(v))
		}
	}
	if len(pairs) < len(s.grid) {
		return strings.Join(pairs, " ") + " with the rest the same"
	}
	return strings.Join(pairs, " ")
}

// compared counts the cells that are not a base.
func (s *sweep) compared() int {
	family := 1
	for a := range s.pinned {
		family *= len(s.grid[a].Values)
	}
	return s.grid.Size() - s.grid.Size()/family
}
