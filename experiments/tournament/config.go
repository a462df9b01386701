package tournament

import (
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/sim"
)

// A Config asks for a tournament among its agents.
type Config struct {
	sim.Setup `players:"seats at the table (default: the game's minimum)"`
	Games     int64 `option:"n" default:"10000" label:"games" help:"games for each line-up"`
	Lineups   int   `option:"lineups" default:"200" range:"1..5000" label:"line-ups" help:"the most line-ups to play"`
}

var help = runner.Help{
	Summary: "Rate a pool of agents on the Elo scale",
	Usage:   "--agents A,B,C,...",
	Text: `Every line-up of the pool plays --n games on the same deals. Where there are
more than --lineups, a sample plays, with every agent in equally many.
In a game played for a score, agents are rated by their mean score.`,
	Examples: `  simulate tournament --agents mcts:sims=100,greedy,bluffer,cautious,random --n 1000
  simulate tournament --agents greedy,bluffer,cautious,random,greedy:noise=0.1 --players 4`,
}

// Job is for experiments.Run.
func (c Config) Job() runner.Job[*Result] { return runner.Job[*Result]{Method: method, Plan: c.plan} }
