package tournament

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"time"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/internal/atomicfile"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/chart"
	"github.com/bluffsim/bluffsim/results/display"
	"github.com/bluffsim/bluffsim/sim"
)

// timingBudget is how long each agent is timed. A slow one still finishes a game.
const timingBudget = 100 * time.Millisecond

// warmUpGames bounds the games before the timing, as a seat may never have a choice.
const warmUpGames = 10

// saveTimes saves the plot of strength against thinking time, and its numbers.
// The result stands without them, so only an interruption is an error.
func saveTimes(ctx context.Context, env *runner.Env, p *runner.Plan, f *results.Finding) error {
	plot, sheet, err := thinkingTimes(ctx, env.Catalog, p, f)
	path := filepath.Join(env.Dir, plot.Name)
	if err == nil {
		err = errors.Join(
			atomicfile.Render(path+".csv", func(w io.Writer) error { return display.WriteSheet(w, sheet) }),
			chart.Save(env.Dir, []results.Chart{plot}))
	}
	if err == nil {
		env.Say("Strength against thinking time: %s.png, .svg and .csv", path)
	} else if ctx.Err() == nil {
		env.Say("Warning: the agents were not timed: %v", err)
	}
	return ctx.Err()
}

// thinkingTimes measures how long the agents of a finished tournament think, and sets
// that against their ratings, as a chart and a sheet. Timings differ from run
// to run, so they come from games of their own and stay out of the finding.
func thinkingTimes(ctx context.Context, catalog *sim.Catalog, p *runner.Plan, f *results.Finding) (results.Chart, [][]any, error) {
	plot := results.Chart{
		Name: "thinking-time", Title: "Strength against thinking time",
		Note: fmt.Sprintf("%s, %d players; timed on this machine; whiskers are 95%% intervals", p.Cells[0].Title, p.Cells[0].Players),
		X:    results.Axis{Label: "microseconds per decision", Log: true},
	}
	sheet := [][]any{{"agent", "elo", "ci95_low", "ci95_high", "microseconds_per_decision", "decisions_timed"}}
	s, ok := f.Data.(*Result)
	if !ok {
		return plot, nil, errors.New("another release made this run")
	}
	plot.Y.Label = s.ratingName()
	game, err := p.Cells[0].Setup(catalog)
	if err != nil {
		return plot, nil, err
	}
	entries, _ := poolOf(p)
	for _, a := range s.Ratings {
		alone := sim.Seat(game, []agents.Entry{entries[a.agent]}, p.Spec.Seed)
		took, decisions, err := selfPlay(ctx, catalog, &alone)
		if err != nil {
			return plot, nil, err
		}
		micros := results.RoundTo(1e6*took.Seconds()/float64(max(decisions, 1)), 3)
		own, _ := a.rating()
		plot.Curves = append(plot.Curves, results.Curve{Label: a.Name, Points: []results.Point{{X: micros, Estimate: own}}})
		sheet = append(sheet, []any{a.Name, a.Elo, a.CI[0], a.CI[1], micros, decisions})
	}
	return plot, sheet, nil
}

// selfPlay times whole games, because a quick agent decides in less time than
// it takes to read the clock.
func selfPlay(ctx context.Context, catalog *sim.Catalog, cell *sim.Cell) (took time.Duration, decisions int64, err error) {
	session, err := sim.NewSession(ctx, catalog, cell)
	if err != nil {
		return 0, 0, err
	}
	defer func() { err = errors.Join(err, session.Close()) }()
	table := engine.NewTable(session.Game())
	var row results.Row
	index := int64(0)
	play := func() (time.Duration, error) {
		start := time.Now()
		err := session.Run(index, &row)
		index++
		return time.Since(start), err
	}
	// Each seat's bot may take far longer to start than to play a game, and shows
	// that at its first decision. So the clock waits until all have made one.
	for asked := engine.SeatSet(0); asked.Len() < cell.Players && index < warmUpGames; {
		if _, err := play(); err != nil {
			return 0, 0, err
		}
		_, seats := countDecisions(table, session.Moves())
		asked |= seats
	}
	for took < timingBudget {
		game, err := play()
		if err != nil {
			return 0, 0, err
		}
		n, _ := countDecisions(table, session.Moves())
		took, decisions = took+game, decisions+n
	}
	return took, decisions, nil
}

// countDecisions counts the moves of a game that an agent was asked for, and
// says which seats were asked.
func countDecisions(table *engine.Table, moves []engine.Move) (n int64, asked engine.SeatSet) {
	table.Reset()
	for _, move := range moves {
		if state := table.State(); state.Turn() != engine.Chance && state.NumMoves() > 1 {
			n++
			asked |= 1 << state.Turn()
		}
		table.Play(move)
	}
	return n, asked
}
