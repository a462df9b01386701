package runner

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// Planned returns the cells that the run began with. Only these may guide a new
// Experiment: a stored plan also has those that it chose before a resume.
func (p *Plan) Planned() []sim.Cell { return p.Cells[:len(p.Cells)-p.Chosen] }

// Add lets an Experiment choose a cell as it goes, from within Next. It returns
// the position of an equal cell if the plan has one, so that stored games are
// found again. Positions depend on the run's history, and must not show in a
// result.
//
// The cell must have the game, seats and metrics of a planned one, because all
// of a run's games are stored as one table.
func (p *Plan) Add(cell sim.Cell) (int, error) {
	for _, known := range p.Cells[len(p.keys):] {
		p.keys = append(p.keys, cellKey(&known))
	}
	if i := slices.Index(p.keys, cellKey(&cell)); i >= 0 {
		return i, nil
	}
	if len(p.Cells) >= MaxCells {
		return 0, fmt.Errorf("a run can have no more than %s cells", results.Count(MaxCells))
	}
	if !slices.ContainsFunc(p.Planned(), func(planned sim.Cell) bool { return sameColumns(&planned, &cell) }) {
		return 0, fmt.Errorf("the run began with no cell like this one of %s for %d players", cell.Game, cell.Players)
	}
	cell.Faults = p.Cells[0].Faults // a run has one way of forfeiting
	// Through JSON, the cell is the same now as when a resumed run reads it.
	var stored sim.Cell
	text, err := json.Marshal(cell)
	if err == nil {
		err = json.Unmarshal(text, &stored)
	}
	if err != nil {
		return 0, err
	}
	p.Cells, p.Chosen = append(slices.Clip(p.Cells), stored), p.Chosen+1
	return len(p.Cells) - 1, nil
}

// cellKey is the same for cells that play the same games to the same purpose.
func cellKey(c *sim.Cell) string {
	parts := []any{c.Game, c.Players, results.Setting(c.Rules), c.Seed, c.Agents, results.Setting(c.Setting), c.Role}
	for _, e := range c.Entries {
		parts = append(parts, e.Agent, results.Setting(e.Params), e.Revision)
	}
	return fmt.Sprintf("%#v", parts)
}

func sameColumns(planned, c *sim.Cell) bool {
	return planned.Game == c.Game && planned.Players == c.Players && planned.Bluff == c.Bluff && (hasBot(planned) || !hasBot(c)) &&
		slices.EqualFunc(planned.Metrics, c.Metrics, func(a, b results.Metric) bool {
			return a.Name == b.Name && a.Per == b.Per && (a.Scale == 1) == (b.Scale == 1)
		})
}

func hasBot(c *sim.Cell) bool {
	for _, e := range c.Entries {
		if e.Outside {
			return true
		}
	}
	return false
}
