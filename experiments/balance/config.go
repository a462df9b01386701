package balance

import (
	"github.com/bluffsim/bluffsim/experiments/internal/playtest"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/sim"
)

// A Config asks for the rules that meet some goals. Without Agents the search
// has casual, regular and expert players, and prefers what passes with all three.
type Config struct {
	sim.Setup     `agents:"who plays (default: casual, regular and expert players)"`
	Vary          []string `option:"vary,table" as:"KEY=VALUES" label:"rules to try" help:"what to vary: a rule, players or AGENT.param, over 6..24, 0..1:0.25 or a,b,c"`
	Want          []string `option:"want,table" as:"METRIC=LO..HI" label:"goals" help:"a goal for a metric's mean, or for METRIC.p10, .p50 or .p90; either bound may be left out"`
	Same          []string `option:"same" as:"RULE,RULE" label:"the same at every table" help:"varied rules that get one value for all seat counts"`
	Budget        int64    `option:"budget" help:"the most games to play; the search stops sooner once it is sure (default: 600k, or 2M with other players than casual, regular and expert)"`
	Skilled       string   `option:"skilled,agents" as:"AGENT" label:"skilled agent" help:"the agent that checks the picks, or none (default: expert, or mcts in a game with no network, unless agents are given)"`
	SkilledBudget int64    `option:"skilled-budget" label:"skilled games" help:"the part of the budget for skilled games (default: a 40th; expert shares the whole)"`
	Playtests     string   `option:"playtests,path" as:"FILE" help:"fit the model to real games: a sheet with the columns players, minutes and any rules, or game records"`
}

var help = runner.Help{
	Summary: "Find the rules that meet your goals, for each seat count",
	Usage:   "--vary KEY=VALUES --want METRIC=LO..HI",
	Text: `The pick is confirmed on fresh deals, and is never a setting that makes a broken
or poor game. Without --agents the search has casual, regular and expert players,
and prefers a setting that suits all three.`,
	Examples: `  simulate balance --vary players=3..6 --vary bones=6..24 --want minutes=13..17 --want seat_gap=..0.03
  simulate balance --vary players=3..5 --vary cats=0..2 --vary bones=4..20 --same cats --want minutes.p90=15..20
  simulate balance --game claims --vary scoring=tricks,most-cards --want seat_gap=..5%`,
}

// Job is for experiments.Run.
func (c Config) Job() runner.Job[*Result] {
	return runner.Job[*Result]{Method: method, Plan: c.plan, Prepare: playtest.Calibration(c.Playtests, c.Vary)}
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
