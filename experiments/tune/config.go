// Package tune searches for the best parameters of one agent against given
// rivals, within a budget of games, and then measures them on fresh deals
// beside the agent's defaults.
package tune

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/grid"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// DefaultBudget is that of a Config.
const DefaultBudget = 100_000

// MaxParams is the most parameters that can be tuned at once.
const MaxParams = 12

// A Config asks for the best parameters of one of its agents. The agents share
// the seats as in a match.
type Config struct {
	sim.Setup
	// Vary has a range or a list for each parameter: "greedy.trap=0..1",
	// "mcts.sims=10..1000", "bot.style=bold,shy" or "greedy.patience=0..2:0.5".
	Vary   []string
	Budget int64 // the most games to play in all
	// Metric is what to raise, such as "greedy.mean_score". If it is empty, that
	// is the agent's win rate, or its mean score in a game played for a score.
	Metric   string
	Minimize bool // lower it instead
}

// Job is for experiments.Run.
func (c Config) Job() runner.Job[*Result] {
	spec := runner.NewSpec(method.Name, c.Setup, 0)
	spec.SetList(varyOption, c.Vary)
	spec.SetCount(runner.Budget, cmp.Or(c.Budget, DefaultBudget))
	spec.Set(metricOption, c.Metric)
	if c.Minimize {
		spec.Set(goalOption, "min")
	}
	return runner.Job[*Result]{Spec: spec, Method: method, Err: runner.CheckCount(runner.Budget, c.Budget)}
}

const (
	varyOption   = "vary"
	metricOption = "metric"
	goalOption   = "goal"
)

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

var method = runner.Method{Name: "tune", Revision: 1, Rounds: true, Plan: plan, New: start, Loads: loads}

// plan has one cell, of the agents as they were given. It spells out each
// --vary, so that the search needs no catalog to read it, and a payoff that is not
// the win rate, which is what a stored run without a metric searched for.
func plan(_ context.Context, catalog *sim.Catalog, s runner.Spec) (*runner.Plan, error) {
	cell, err := runner.NewCell(catalog, s)
	if err != nil {
		return nil, err
	}
	game, err := catalog.Game(cell.Game)
	if err != nil {
		return nil, err
	}
	s.Game, s.Players, cell.Role, cell.Setting = cell.Game, cell.Players, defaultRole, engine.Values{}
	vary := s.Options[varyOption]
	if len(vary) == 0 || len(vary) > MaxParams {
		return nil, usage.At(varyOption, "", usage.Errorf("tune needs 1 to %d parameters to vary, such as --vary %s.noise=0..1, not %d",
			MaxParams, cell.Agents[0], len(vary)))
	}
	var axes []axis
	var spelled []string
	for _, text := range vary {
		a, err := declare(text, &cell, game, catalog.Agents(game))
		if err == nil {
			err = a.fitsWith(axes, &cell)
		}
		if err != nil {
			return nil, usage.At(varyOption, text, usage.Errorf("--vary %s: %w", usage.Quote(text), err))
		}
		if value, given := cell.Entries[a.agent].Params[a.param]; given {
			cell.Setting[a.key] = value
		}
		axes, spelled = append(axes, a), append(spelled, a.String())
	}
	s.Options = maps.Clone(s.Options)
	s.Options[varyOption] = spelled
	if cell.ScoreIsPayoff && len(cell.Agents) > 1 && s.Option(metricOption) == "" {
		s.Set(metricOption, cell.PayoffKey())
	}
	p := &runner.Plan{Spec: s, Cells: []sim.Cell{cell}}
	_, err = newTuner(p)
	return p, err
}

func loads(p *runner.Plan) []runner.Load {
	games, _ := strconv.ParseInt(p.Spec.Option(runner.Budget), 10, 64) // which plan has checked
	return []runner.Load{{Cells: []int{0}, Games: games}}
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
	return m, usage.At(metricOption, typed, err)
}
