package sweep

import (
	"fmt"
	"maps"
	"slices"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/grid"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// A sweep's axes are the rivals of --against, the settings of --at, and then
// each --vary. The first two are there only if they were asked for.
const (
	againstOption = "against" // and its key in a setting
	atOption      = "at"
)

// listCells checks the Config, and returns its cells and each key's current value.
func (c Config) listCells(catalog *sim.Catalog) (cells []sim.Cell, current engine.Values, err error) {
	vary, err := grid.Parse(c.Vary, runner.MaxCells)
	if err != nil {
		return nil, nil, err
	}
	variants, err := parseVariants(c.At)
	if err != nil {
		return nil, nil, err
	}
	rivals := c.Against
	if len(vary)+len(variants)+len(rivals) == 0 {
		return nil, nil, usage.At("vary", "", usage.Errorf("sweep needs something to vary, such as {vary} bones=6..24"))
	}
	if size := int64(vary.Size()) * int64(max(len(variants), 1)) * int64(max(len(rivals), 1)); size > runner.MaxCells {
		return nil, nil, usage.Errorf("the grid has %s cells; the limit is %s", results.Count(size), results.Count(runner.MaxCells))
	}
	if len(rivals) > 0 && len(c.Agents) != 1 {
		return nil, nil, usage.At("agents", "", usage.Errorf("{against} sets one agent against a table of each rival, so {agents} takes one, not %d", len(c.Agents)))
	}
	if cells, current, err = crossVariants(catalog, c.Setup, variants, vary); err != nil {
		return nil, nil, err
	}
	if len(rivals) > 0 {
		if cells, err = c.seatRivals(catalog, cells); err != nil {
			return nil, nil, err
		}
	}
	game, err := c.Spec(catalog)
	if err == nil {
		sim.ShareEndings(game, cells)
	}
	return cells, current, err
}

// crossVariants returns the cells of the grid at each variant in turn. One that
// lacks a key of the others gets its current value, so all settings have the same keys.
func crossVariants(catalog *sim.Catalog, s sim.Setup, variants []variant, vary grid.Grid) (cells []sim.Cell, current engine.Values, err error) {
	var axes grid.Grid
	for _, v := range variants {
		axes = append(axes, v.Grid...)
	}
	for _, axis := range append(axes, vary...) {
		switch {
		case s.Rules[usage.Fold(axis.Key)] != nil:
			return nil, nil, axis.Blame(usage.Errorf("%v %s and {rule} both set that rule; leave out {rule}, and name the value to compare with by {base}", usage.Option(axis.Flag), usage.Quote(axis.Key)))
		case axis.Flag == atOption && vary.Has(axis.Key):
			return nil, nil, axis.Blame(usage.Errorf("{at} and {vary} both set %s; give only one", usage.Quote(axis.Key)))
		}
	}
	if len(variants) == 0 {
		return vary.Cells(catalog, s, false)
	}
	current = engine.Values{}
	for _, v := range variants {
		now, err := slices.Concat(v.Grid, vary).Current(catalog, s)
		if err != nil {
			return nil, nil, err
		}
		maps.Copy(current, now)
	}
	seen := map[string]bool{}
	for _, v := range variants {
		g := slices.Concat(v.Grid, vary)
		for _, key := range slices.Sorted(maps.Keys(current)) {
			if !g.Has(key) {
				g = append(g, grid.Axis{Key: key, Values: []string{current.Text(key)}, Flag: atOption, Typed: v.typed})
			}
		}
		more, _, err := g.Cells(catalog, s, false)
		if err != nil {
			return nil, nil, err
		}
		setting := results.Setting(more[0].Setting)
		if seen[setting] {
			return nil, nil, usage.At(atOption, v.typed, usage.Errorf("{at} %s is given twice", usage.Quote(v.typed)))
		}
		seen[setting], cells = true, append(cells, more...)
	}
	return cells, current, nil
}

// seatRivals returns each of the cells once for each rival, who gets all the
// seats but the first agent's.
func (c Config) seatRivals(catalog *sim.Catalog, alone []sim.Cell) (cells []sim.Cell, err error) {
	var labels []string
	for _, text := range c.Against {
		parsed, err := sim.Setup{Game: c.Game, Agents: []string{text}}.Entries(catalog)
		if err == nil && slices.Contains(labels, parsed[0].Label) {
			err = usage.Errorf("{against} lists %s twice", usage.Quote(parsed[0].Label))
		}
		if err != nil {
			return nil, usage.At(againstOption, text, err)
		}
		rival := parsed[0]
		labels = append(labels, rival.Label)
		for _, like := range alone {
			game, err := like.Setup(catalog)
			if err != nil {
				return nil, err
			}
			cell := sim.Seat(game, fillTable(like.Entries[0], rival, like.Players), like.Seed)
			cell.Setting = maps.Clone(like.Setting)
			cell.Setting[againstOption] = rival.Label
			cells = append(cells, cell)
		}
	}
	return cells, nil
}

// fillTable gives each seat an entry of its own, as two entries would share the seats equally.
func fillTable(agent, rival agents.Entry, players int) []agents.Entry {
	table := []agents.Entry{agent}
	for n := 1; len(table) < players; n++ {
		next := rival
		if n > 1 {
			next.Label = fmt.Sprintf("%s#%d", rival.Label, n)
		}
		if next.Label != agent.Label {
			table = append(table, next)
		}
	}
	return table
}

// gridOf returns the axes of a plan, spelled as its cells have them.
func (c Config) gridOf(cells []sim.Cell) (grid.Grid, error) {
	g, err := grid.Of(c.Vary, cells)
	if err != nil {
		return nil, err
	}
	variants, err := parseVariants(c.At)
	if err != nil {
		return nil, err
	}
	rivals := len(c.Against)
	if len(g)+len(variants)+rivals == 0 || len(cells) != g.Size()*max(len(variants), 1)*max(rivals, 1) {
		return nil, grid.ErrPlan
	}
	if len(variants) > 0 {
		g = slices.Insert(g, 0, variantAxis(variants, cells, g.Size()))
	}
	if rivals > 0 {
		axis := grid.Axis{Key: againstOption, Flag: againstOption}
		for rival := range rivals {
			axis.Values = append(axis.Values, cells[rival*g.Size()].Setting.Text(againstOption))
		}
		g = slices.Insert(g, 0, axis)
	}
	return g, nil
}
