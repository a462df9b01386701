package compare

import (
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/sim"
)

// A Config asks whether the first of two agents is better than the second.
type Config struct {
	sim.Setup
	// Margin is a plain number, such as 0.02, or a text, such as "2%".
	Margin any   `option:"margin,filled" as:"LEAD" help:"the least lead over 50% that matters (default 0.02, or 2%), or in a game played for a score the least lead in score (default 5%)"`
	Games  int64 `option:"n" default:"1000000" label:"games" help:"the most games to play"`
}

var help = runner.Help{
	Summary: "Test whether one agent is better than another, and stop when it knows",
	Usage:   "--agents NEW,BASE",
	Text: `In --agents NEW,BASE the two share the seats equally. An agent that wins 50%
of games or less is called better at most 5% of the time, and one that wins 50%
plus the margin or more is called not-better at most 5% of the time. If --n games
are not enough, the verdict is undecided.

In a game played for a score, the mean score decides, and the margin is a lead
in score, or a percentage of the scores' standard deviation.`,
	Examples: `  simulate compare --agents mcts:sims=200,mcts:sims=100
  simulate compare --agents greedy,greedy:noise=0.05 --players 4 --margin 0.01`,
}

// Job is for experiments.Run.
func (c Config) Job() runner.Job[*Result] {
	return runner.Job[*Result]{Method: method, Plan: c.plan}
}
