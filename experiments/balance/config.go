package balance

import (
	"cmp"

	"github.com/bluffsim/bluffsim/experiments/internal/playtest"
	"github.com/bluffsim/bluffsim/experiments/internal/run"
	"github.com/bluffsim/bluffsim/sim"
)

// DefaultBudget is the default of Config.Budget.
const DefaultBudget = 2_000_000

// A Config asks for the rules that meet some goals. Without Agents the search
// plays a casual table, and checks its picks again with skilled players.
type Config struct {
	sim.Setup
	// Vary lists what may change, each as KEY=VALUES: "players=3..6", "bones=6..24".
	Vary []string
	// Want lists the goals, each as METRIC=LO..HI, where either bound may be left out.
	Want   []string
	Budget int64 // the most games to play in all
	// Skilled is the agent that checks the picks, or "none".
	Skilled string
	// SkilledBudget is the part of the budget for skilled games; a 40th if 0.
	SkilledBudget int64
	// Playtests is a file of real games to calibrate minutes on.
	Playtests string
}

// Job is for experiments.Run.
func (c Config) Job() run.Job[*Result] {
	spec := run.NewSpec(method.Name, c.Setup, 0)
	spec.SetList("vary", c.Vary)
	spec.SetList("want", c.Want)
	spec.SetCount("budget", cmp.Or(c.Budget, DefaultBudget))
	spec.Set("skilled", c.Skilled)
	spec.SetCount("skilled-budget", c.SkilledBudget)
	spec.Set(playtest.Option, c.Playtests)
	return run.Job[*Result]{
		Spec: spec, Method: method, Prepare: playtest.Calibration,
		Err: cmp.Or(run.CheckCount("budget", c.Budget), run.CheckCount("skilled-budget", c.SkilledBudget)),
	}
}

// loads shares the budget out between the casual table and the skilled one.
func loads(p *run.Plan) []run.Load {
	b, err := newBalance(p)
	if err != nil {
		return nil
	}
	casual, skilled := run.Load{Games: b.budget - b.skilledBudget}, run.Load{Games: b.skilledBudget}
	for i := range p.Cells {
		if i < b.grid.Size() {
			casual.Cells = append(casual.Cells, i)
		} else if p.Cells[i].Role == skilledRole {
			skilled.Cells = append(skilled.Cells, i)
		}
	}
	return []run.Load{casual, skilled}
}
