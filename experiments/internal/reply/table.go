package reply

import (
	"context"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// A Table seats one player among copies of a rival.
type Table struct {
	Game          *engine.Game
	Label, Rival  string
	New, NewRival func() (agents.Agent, error)
	Noise         float64 // the player's
	Workers       int
	Progress      Progress // may be nil
}

// Play plays some games through the ordinary runner. The player is the first
// agent of the summary.
func (t Table) Play(ctx context.Context, title string, games int64, seed uint64) (*results.Summary, error) {
	var catalog sim.Catalog
	catalog.AddGame(t.Game.Spec,
		agents.Spec{Name: "player", New: func(*engine.Game, engine.Values) (agents.Agent, error) { return t.New() }},
		agents.Spec{Name: "rival", New: func(*engine.Game, engine.Values) (agents.Agent, error) { return t.NewRival() }})
	entries := []agents.Entry{{Label: t.Label, Agent: "player", Params: engine.Values{"noise": t.Noise}}}
	for range t.Game.Players - 1 {
		entries = append(entries, agents.Entry{Label: t.Rival, Agent: "rival"})
	}
	experiment, r := &tally{OneRound: runner.OneRound{N: games}}, runner.Runner{Catalog: &catalog, Workers: t.Workers}
	if t.Progress != nil {
		r.Progress = step{t.Progress, title}
	}
	_, err := r.Run(ctx, &runner.Plan{Cells: []sim.Cell{sim.Seat(t.Game, entries, seed)}}, experiment)
	return experiment.summary, err
}

// step makes a run one step of the work.
type step struct {
	Progress
	title string
}

func (s step) Begin(_ int, games int64) { s.Step(s.title, "game", games) }

// tally is an experiment that only keeps its summary.
type tally struct {
	runner.OneRound
	summary *results.Summary
}

func (t *tally) Conclude(tallies []*results.Tally) *results.Finding {
	t.summary = tallies[0].Summary()
	return new(results.Finding)
}
