package runner

import (
	"context"
	"reflect"

	"github.com/bluffsim/bluffsim/results"
)

// Match names the method that the command line runs without a command.
const Match = "match"

// A Method is one kind of experiment.
type Method struct {
	Name string
	Help Help
	// Config is the type of its Config. The package experiments fills it in.
	Config reflect.Type
	// Without names those of experiments.Options that it has no use for.
	Without []string

	// The rest is for an experiment that stores its games.

	// Revision goes up whenever a stored plan would lead to other games.
	Revision int
	// Rounds is set if later games depend on earlier ones, which rules out shards.
	Rounds bool
	// New starts the experiment for a plan, which may come from a file.
	New func(p *Plan) (Experiment, error)
	// Loads, if set, returns the most that a plan may play, for a forecast of
	// its cost. Without it that is Plan.MostGames, spread over all cells.
	Loads func(p *Plan) []Load
	// After, if set, follows a saved run that has just played its last game. It
	// may add files to env.Dir that are no part of the result, such as timings.
	After func(ctx context.Context, env *Env, p *Plan, f *results.Finding) error
}

// Help describes an experiment.
type Help struct {
	Summary string // a line, which Text goes on from
	Text    string
	// Usage follows the name on a command line, and Examples are whole ones.
	Usage, Examples string
}

// An Experiment decides what to play and says what came of it. Both must
// follow from the plan and the games alone, because a resumed run goes through
// the same calls again. Its methods get one tally for each cell.
type Experiment interface {
	// Next returns the games of the next round, or none when it is done. A
	// cell's ranges must come in order and never overlap. It may add cells to
	// its plan with Plan.Add, and gets their tallies from the next call on.
	Next(tallies []*results.Tally) []Range
	// Conclude sums up. After an interruption, or in a shard, it gets fewer
	// games than Next asked for, and in some cells none. The finding's Data is
	// the experiment's Result.
	Conclude(tallies []*results.Tally) *results.Finding
}

// A BlockWatcher is an Experiment that needs more than the tallies. It gets
// each whole block, in the order of the ranges.
type BlockWatcher interface {
	Block(cell int, b *results.Block)
}

// A Tracker is an Experiment that asks its tallies for quantiles of these metrics.
type Tracker interface {
	Tracked() []string
}

// An Announcer is an Experiment with news for someone who waits, such as a first
// answer. It is asked after each call of Next.
type Announcer interface {
	// News returns the sentences that it has not returned before.
	News() []string
}

// A Range is the games of a cell from index From up to, but not including, To.
type Range struct {
	Cell int   `json:"cell"`
	From int64 `json:"from"`
	To   int64 `json:"to"`
}

// Games counts the games in some ranges.
func Games(ranges []Range) (n int64) {
	for _, r := range ranges {
		n += r.To - r.From
	}
	return n
}

// OneRound gives an Experiment its Next method, when embedded: N games in
// every cell.
type OneRound struct {
	N    int64
	done bool
}

// Next implements Experiment.
func (o *OneRound) Next(tallies []*results.Tally) []Range {
	if o.done {
		return nil
	}
	o.done = true
	ranges := make([]Range, len(tallies))
	for cell := range ranges {
		ranges[cell] = Range{cell, 0, o.N}
	}
	return ranges
}
