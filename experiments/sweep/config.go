package sweep

import (
	"cmp"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/playtest"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/design"
	"github.com/bluffsim/bluffsim/sim"
)

// DefaultGames is the default of Config.Games.
const DefaultGames = 10_000

// A Config asks for a sweep.
type Config struct {
	sim.Setup
	Games int64 // in each cell
	// Vary lists the axes of the grid, each as KEY=VALUES: "bones=6..24",
	// "players=3,5" or "greedy.noise=0..1:0.25".
	Vary []string
	// At lists whole settings, each as "players=3,bones=17" or, with a name, as
	// "bones=9,as=quick". The grid of Vary, if there is one, is played at each.
	At []string
	// Against lists rivals. The one agent of the setup plays alone at a table of each.
	Against []string
	// Base compares each cell with the one that has these KEY=VALUEs and is
	// otherwise the same. By default that is the cell at the current settings,
	// with the same seats, setting of At and rival.
	Base []string
	// Metrics chooses what gets a table and a chart. The result holds them all.
	Metrics []string
	// Playtests is a file of real games: a sheet to calibrate minutes on, or records,
	// which also give the players' traits.
	Playtests string
}

// Job is for experiments.Run.
func (c Config) Job() runner.Job[*Result] {
	spec := runner.NewSpec(method.Name, c.Setup, cmp.Or(c.Games, DefaultGames))
	spec.SetList("vary", c.Vary)
	spec.SetList(atOption, c.At)
	spec.SetList(againstOption, c.Against)
	spec.SetList("base", c.Base)
	spec.SetList("metric", c.Metrics)
	spec.Set(playtest.Option, c.Playtests)
	return runner.Job[*Result]{Spec: spec, Method: method, Prepare: playtest.Calibration}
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
