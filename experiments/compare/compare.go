// Package compare asks whether one agent is better than another, and stops as
// soon as it knows.
package compare

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/experiments/internal/sequential"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

const marginOption = "margin"

// The margins that are allowed. The least already takes some 300 million games.
const (
	leastMargin = 0.0001
	mostMargin  = 0.49
)

var method = runner.Method{Name: "compare", Revision: 1, Rounds: true, Plan: plan, New: start}

func plan(_ context.Context, catalog *sim.Catalog, s runner.Spec) (*runner.Plan, error) {
	if len(s.Agents) != 2 {
		return nil, usage.At("agents", "", usage.Errorf("compare takes two agents, as --agents NEW,BASE, not %d; to rate a pool, use: simulate tournament", len(s.Agents)))
	}
	if _, err := parseMargin(s.Option(marginOption)); err != nil {
		return nil, err
	}
	cell, err := runner.NewCell(catalog, s)
	s.Game, s.Players = cell.Game, cell.Players
	return &runner.Plan{Spec: s, Cells: []sim.Cell{cell}}, err
}

// parseMargin reads a share, as 0.02 or 2%.
func parseMargin(text string) (float64, error) {
	number, percent := strings.CutSuffix(strings.TrimSpace(text), "%")
	margin, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	if percent {
		margin = results.RoundTo(margin/100, 12)
	}
	if err == nil && margin >= leastMargin && margin <= mostMargin {
		return margin, nil
	}
	return 0, usage.At(marginOption, "", usage.Errorf("--margin must be a share of games from %v to %v, such as 0.02 or 2%%, not %s", leastMargin, mostMargin, usage.Quote(text)))
}

// A comparison counts whole blocks up to the verdict, and nothing after it.
type comparison struct {
	spec   *runner.Spec
	cell   *sim.Cell
	margin float64
	size   int64 // of a block
	limit  int64 // --n
	asked  int64 // blocks

	test  *sequential.Test
	tally *results.Tally
	// The tally runs on to the end of the round, so these are copied from it.
	digest   uint64
	forfeits [2]int64
	reasons  [2]results.Reasons

	trail  []step // after every stride blocks
	stride int64
}

// A step is the evidence after some games.
type step struct {
	games             int64
	better, notBetter float64
}

func start(p *runner.Plan) (runner.Experiment, error) {
	if len(p.Cells) != 1 || len(p.Cells[0].Agents) != 2 {
		return nil, usage.Errorf("a plan for compare must have one cell with two agents")
	}
	margin, err := parseMargin(p.Spec.Option(marginOption))
	if err != nil {
		return nil, err
	}
	cell := &p.Cells[0]
	return &comparison{
		spec: &p.Spec, cell: cell, margin: margin, size: cell.BlockSize(), limit: p.Spec.N,
		test: sequential.New(margin), stride: 1,
	}, nil
}

// Next adds a quarter to the games, so that little is played past the verdict
// and yet a million games are 45 rounds. Only the last round depends on --n.
func (c *comparison) Next(tallies []*results.Tally) []runner.Range {
	const leastRound = 16 // blocks
	c.tally = tallies[0]
	from := c.asked
	c.asked = min(from+max(from/4, leastRound), c.limit/c.size)
	if c.test.Verdict() != sequential.Undecided || c.asked == from {
		return nil
	}
	return []runner.Range{{From: from * c.size, To: c.asked * c.size}}
}

// Block implements run.BlockWatcher. It ignores what follows a gap in an
// unfinished run, because the missing blocks might have decided the test.
func (c *comparison) Block(_ int, b *results.Block) {
	if c.test.Verdict() != sequential.Undecided || b.Index != c.test.Blocks() {
		return
	}
	c.test.Add(float64(b.Agents[0].Wins) / float64(b.Games*results.WinUnit))
	c.digest, c.forfeits = c.tally.Digest(), [2]int64{c.tally.Forfeits(0), c.tally.Forfeits(1)}
	c.reasons = [2]results.Reasons{c.tally.Reasons(0), c.tally.Reasons(1)}

	const mostSteps = 400
	if c.test.Blocks()%c.stride == 0 {
		c.trail = append(c.trail, c.step())
	}
	if len(c.trail) == mostSteps {
		c.stride *= 2
		c.trail = slices.DeleteFunc(c.trail, func(s step) bool { return s.games/c.size%c.stride != 0 })
	}
}

func (c *comparison) step() step {
	better, notBetter := c.test.Evidence()
	return step{c.test.Blocks() * c.size, results.Round(better), results.Round(notBetter)}
}
