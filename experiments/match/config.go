package match

import (
	"github.com/bluffsim/bluffsim/experiments/internal/playtest"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/sim"
)

// A Config asks for a match. The agents are rotated through the seats.
type Config struct {
	sim.Setup
	Games     int64  `option:"n" default:"10000" label:"games" help:"games to play; four times as many make the answer twice as sharp"`
	Playtests string `option:"playtests,path" as:"FILE" help:"fit the model to real games: a sheet with the columns players, minutes and any rules, or game records"`
}

var help = runner.Help{
	Summary: "Play bluffing and bidding games between agents, and say who wins",
	Text: `Without a command, simulate plays a match: --n games between --agents, rotated
through the seats. The same command always prints the same result.`,
	Examples: `  simulate --agents mcts,greedy --n 100000
  simulate --agents greedy --players 5 --rule bones=12
  simulate --game kuhhandel --agents mcts:sims=200,tracker --players 4 --n 1000`,
}

// Job is for experiments.Run.
func (c Config) Job() runner.Job[*Result] {
	return runner.Job[*Result]{Method: method, Plan: c.plan, Prepare: playtest.Calibration(c.Playtests, nil)}
}

func (c Config) plan(catalog *sim.Catalog) (*runner.Plan, error) {
	cell, err := runner.NewCell(catalog, c.Setup)
	c.Game, c.Players = cell.Game, cell.Players
	return method.NewPlan(&c, cell), err
}
