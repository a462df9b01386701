package sweep

import (
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/playtest"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/design"
	"github.com/bluffsim/bluffsim/sim"
)

// A Config asks for a sweep.
type Config struct {
	sim.Setup
	Vary      []string `option:"vary,table" as:"KEY=VALUES" label:"rules to try" help:"what to vary: a rule, players or AGENT.param, over 6..24, 0..1:0.25 or a,b,c"`
	At        []string `option:"at" as:"SETTING" help:"play one whole setting, such as players=3,bones=17, or with a name bones=9,as=quick; whatever varies is played at each"`
	Against   []string `option:"against,agents" as:"A,B,..." help:"play the one agent alone at a table of each of these rivals"`
	Base      []string `option:"base,table" as:"KEY=VALUE" help:"compare each cell with the one that has this value and is otherwise the same (default: the cell at the current settings, with the same seats)"`
	Metrics   []string `option:"metric" as:"NAME" help:"show this metric, or AGENT.win_rate and the like (default: those that change most)"`
	Games     int64    `option:"n" default:"10000" label:"games" help:"games in each cell"`
	Playtests string   `option:"playtests,path" as:"FILE" help:"fit the model to real games: a sheet with the columns players, minutes and any rules, or game records"`
}

var help = runner.Help{
	Summary: "Play a grid of rules, seat counts or agent parameters",
	Usage:   "--vary KEY=VALUES",
	Text: `Every setting plays the same deals, and is compared with a base. The answer leads
with the largest real changes, out of all the metrics.`,
	Examples: `  simulate sweep --agents greedy --players 4 --vary bones=6..24
  simulate sweep --agents greedy --vary players=3..6 --vary cats=0,1 --base cats=0
  simulate sweep --agents greedy,bluffer --vary greedy.noise=0..1:0.25 --n 100k --dry-run
  simulate sweep --agents greedy --at players=3,bones=17 --at players=4,bones=14 --vary cats=0,1
  simulate sweep --agents bluffer --against greedy,cautious --vary players=2..4 --format latex`,
}

// Job is for experiments.Run.
func (c Config) Job() runner.Job[*Result] {
	return runner.Job[*Result]{Method: method, Plan: c.plan, Prepare: playtest.Calibration(c.Playtests, c.Vary), DryRun: c.dryRun}
}

// A Result holds every cell of the grid.
type Result struct {
	results.Outcome
	Game   string `json:"game"`
	Seed   uint64 `json:"seed"`
	Games  int64  `json:"games"`
	Digest string `json:"digest"`
	Cells  []Cell `json:"cells"` // with the last axis changing fastest

	Playtests *results.Playtests `json:"playtests,omitempty"`
}

// A Cell is the result of one setting.
type Cell struct {
	Name    string        `json:"name"` // as sentences and charts call it
	Setting engine.Values `json:"setting"`
	*results.Summary
	Design []design.Fault `json:"design"`
	// ScoreLead is a lone agent's mean score minus its rivals', in a game played for a score.
	ScoreLead *results.Estimate `json:"score_lead,omitempty"`
	// Base is the setting that this one is compared with, which may be itself.
	Base engine.Values `json:"base"`
	// Differences is keyed by a metric's name, or AGENT.win_rate and the like.
	Differences map[string]Difference `json:"differences"`
	// SameGames says that every game went as at the base, move for move.
	SameGames bool `json:"same_games,omitempty"`

	means    map[string]results.Estimate
	standing int // of a lone agent against its fair share
}

// A Difference is a measure in one cell minus the same in its base.
type Difference struct {
	results.Estimate
	// Real allows for every comparison that the sweep makes.
	Real bool `json:"significant"`
}
