package balance

import (
	"cmp"

	"github.com/bluffsim/bluffsim/experiments/internal/playtest"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/sim"
)

// DefaultBudget is the default of Config.Budget with casual, regular and expert
// players. With any other players it is 2,000,000.
const DefaultBudget = 600_000

// A Config asks for the rules that meet some goals. Without Agents the search
// has casual, regular and expert players, and prefers what passes with all three.
type Config struct {
	sim.Setup
	// Vary lists what may change, each as KEY=VALUES: "players=3..6", "bones=6..24".
	Vary []string
	// Want lists the goals, each as METRIC=LO..HI, where either bound may be left out.
	// A goal is on a mean, or on a quantile as in "minutes.p90=..20".
	Want []string
	// Same names the varied rules that get one value for all seat counts.
	Same   []string
	Budget int64 // the most games to play in all
	// Skilled is the agent that checks the picks in place of expert, or "none".
	Skilled string
	// SkilledBudget is the part of the budget for skilled games; a 40th if 0.
	SkilledBudget int64
	// Playtests is a file of real games: a sheet to calibrate minutes on, or records,
	// which also give the players' traits.
	Playtests string
}

// Job is for experiments.Run.
func (c Config) Job() runner.Job[*Result] {
	spec := runner.NewSpec(method.Name, c.Setup, 0)
	spec.SetList("vary", c.Vary)
	spec.SetList("want", c.Want)
	spec.SetList("same", c.Same)
	spec.SetCount(runner.Budget, c.Budget)
	spec.Set("skilled", c.Skilled)
	spec.SetCount("skilled-budget", c.SkilledBudget)
	spec.Set(playtest.Option, c.Playtests)
	return runner.Job[*Result]{
		Spec: spec, Method: method, Prepare: playtest.Calibration,
		Err: cmp.Or(runner.CheckCount("budget", c.Budget), runner.CheckCount("skilled-budget", c.SkilledBudget)),
	}
}

// loads shares the budget out between the main lineup and the skilled one.
func loads(p *runner.Plan) []runner.Load {
	b, err := newSearch(p)
	if err != nil {
		return nil
	}
	search, skilled := runner.Load{Games: b.budget - b.skilledBudget}, runner.Load{Games: b.skilledBudget}
	for _, s := range b.settings {
		search.Cells = append(search.Cells, s.index)
		if b.skilled > 0 {
			skilled.Cells = append(skilled.Cells, s.at[b.skilled].index)
		}
	}
	return []runner.Load{search, skilled}
}
