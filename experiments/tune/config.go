// Package tune searches for the best parameters of one agent against given
// rivals, within a budget of games, and then measures them on fresh deals
// beside the agent's defaults.
package tune

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/grid"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// maxParams is the most parameters that can be tuned at once.
const maxParams = 12

// A Config asks for the best parameters of one of its agents.
type Config struct {
	sim.Setup
	Vary     []string `option:"vary,table" as:"AGENT.key=VALUES" help:"a parameter to tune, over a range LO..HI, or a list A,B,C or LO..HI:STEP"`
	Budget   int64    `option:"budget" default:"100000" help:"the most games to play in all"`
	Metric   string   `option:"metric" as:"NAME" help:"what to tune for, such as AGENT.mean_score (default: its win rate, or its mean score in a game played for a score)"`
	Minimize bool     `option:"goal" choices:"max,min" help:"whether to raise the metric or to lower it"`
}

var help = runner.Help{
	Summary: "Find the best parameters of an agent against given rivals",
	Usage:   "--agents A,B --vary A.key=LO..HI",
	Text: `The search plays many settings, and more games at those that promise most. The
best is then measured on fresh deals, beside the agent as it was given. The
agents share the seats as in a match.`,
	Examples: `  simulate tune --agents bluffer,greedy --vary bluffer.rate=0..1 --vary bluffer.patience=0..3
  simulate tune --game claims --agents bluffer,greedy --vary bluffer.noise=0..0.5 --metric bluffer.mean_score --budget 20k`,
}

// Job is for experiments.Run.
func (c Config) Job() runner.Job[*Result] { return runner.Job[*Result]{Method: method, Plan: c.plan} }

// What the cells are for.
const (
	defaultRole = "default"
	searchRole  = "search"
	bestRole    = "best"
)

// The random streams that derive from the run's seed, apart from the runner's.
// The last games have the run's own seed, so a match can repeat them.
const (
	dealStream = iota + 101
	candidateStream
)

var method = runner.Method{Name: "tune", Help: help, Revision: 1, Rounds: true, New: start}

// plan has one cell, of the agents as they were given. It spells out each
// range, so that the search needs no catalog to read it, and a payoff that is not
// the win rate, which is what a stored run without a metric searched for.
func (c Config) plan(catalog *sim.Catalog) (*runner.Plan, error) {
	cell, err := runner.NewCell(catalog, c.Setup)
	if err != nil {
		return nil, err
	}
	game, err := catalog.Game(cell.Game)
	if err != nil {
		return nil, err
	}
	c.Game, c.Players, cell.Role, cell.Setting = cell.Game, cell.Players, defaultRole, engine.Values{}
	if len(c.Vary) == 0 || len(c.Vary) > maxParams {
		return nil, usage.At("vary", "", usage.Errorf("tune needs 1 to %d parameters to vary, such as {vary} %s.noise=0..1, not %d",
			maxParams, cell.Agents[0], len(c.Vary)))
	}
	var axes []axis
	var spelled []string
	for _, text := range c.Vary {
		a, err := declare(text, &cell, game, catalog.Agents(game))
		if err == nil {
			err = a.fitsWith(axes, &cell)
		}
		if err != nil {
			return nil, usage.About("vary", text, usage.Errorf("%w", err))
		}
		if value, given := cell.Entries[a.agent].Params[a.param]; given {
			cell.Setting[a.key] = value
		}
		axes, spelled = append(axes, a), append(spelled, a.String())
	}
	if c.Vary = spelled; cell.ScoreIsPayoff && len(cell.Agents) > 1 {
		c.Metric = cmp.Or(c.Metric, cell.PayoffKey())
	}
	p := method.NewPlan(&c, cell)
	_, err = newTuner(p)
	return p, err
}

// measureOf finds the metric that a user typed. One that is measured per agent
// is the tuned agent's, if it names none or names that agent without its label.
func measureOf(cell *sim.Cell, agent int, typed string) (results.Measure, error) {
	typed = cmp.Or(strings.TrimSpace(typed), "win_rate")
	measures := cell.Measures()
	own := cell.Agents[agent] + "." + strings.TrimPrefix(usage.Fold(typed), usage.Fold(cell.Entries[agent].Agent)+".")
	for _, name := range []string{typed, own} {
		if i := slices.IndexFunc(measures, func(m results.Measure) bool { return m.Name == name }); i >= 0 {
			return measures[i], nil
		}
	}
	m, err := grid.Measure(&cell.Layout, typed)
	return m, usage.At("metric", typed, err)
}
