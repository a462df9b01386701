// Package compare asks whether one agent is better than another, and stops as
// soon as it knows.
package compare

import (
	"fmt"
	"slices"

	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/experiments/internal/sequential"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// payoffRole marks the cell of a run that the score stops. Stored runs without it
// stop by the games won, and are judged by the score at that point.
const payoffRole = "payoff"

var method = runner.Method{Name: "compare", Help: help, Revision: 1, Rounds: true, New: start}

func (c Config) plan(catalog *sim.Catalog) (*runner.Plan, error) {
	if len(c.Agents) != 2 {
		err := usage.Errorf("compare takes two agents, as {agents} NEW,BASE, not %d", len(c.Agents))
		return nil, usage.At("agents", "", usage.Advise(err, "To rate a pool", "tournament"))
	}
	cell, err := runner.NewCell(catalog, c.Setup)
	if err != nil {
		return nil, err
	}
	usual := results.Decimal(defaultMargin)
	if cell.ScoreIsPayoff {
		cell.Role, usual = payoffRole, results.Decimal(100*defaultScoreMargin.size)+"%"
	}
	if c.Game, c.Players = cell.Game, cell.Players; c.Margin == nil {
		c.Margin = usual
	}
	p := method.NewPlan(&c, cell)
	_, err = start(p)
	return p, err
}

// A comparison counts whole blocks up to the verdict, and nothing after it.
type comparison struct {
	spec   *runner.Spec
	cell   *sim.Cell
	margin float64 // of the test of wins
	size   int64   // of a block
	limit  int64   // the most games
	asked  int64   // blocks

	wins   *sequential.Test
	scores *scoreTest // nil unless the score is the payoff
	tally  *results.Tally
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
	cell := &p.Cells[0]
	c := &comparison{spec: &p.Spec, cell: cell, size: cell.BlockSize(), limit: p.Spec.N, stride: 1}
	config, err := runner.ConfigOf[Config](p)
	if err != nil {
		return nil, err
	}
	m, err := parseMargin(fmt.Sprint(config.Margin), c.stopsByScore())
	if err != nil {
		return nil, err
	}
	switch c.margin = m.size; {
	case c.stopsByScore():
		c.margin, c.scores = defaultMargin, newScoreTest(m)
	case cell.ScoreIsPayoff:
		c.scores = newScoreTest(defaultScoreMargin)
	}
	c.wins = sequential.New(c.margin)
	return c, nil
}

func (c *comparison) stopsByScore() bool { return c.cell.ScoreIsPayoff && c.cell.Role == payoffRole }

func (c *comparison) stopped() bool {
	if c.stopsByScore() {
		return c.scores.verdict != sequential.Undecided
	}
	return c.wins.Verdict() != sequential.Undecided
}

// Next adds a quarter to the games, so that little is played past the verdict
// and yet a million games are 45 rounds. Only the last round depends on --n.
func (c *comparison) Next(tallies []*results.Tally) []runner.Range {
	const leastRound = 16 // blocks
	c.tally = tallies[0]
	from := c.asked
	c.asked = from + max(from/4, leastRound)
	if c.stopsByScore() {
		c.asked = max(c.asked, (sequential.FirstLook+c.size-1)/c.size)
	}
	c.asked = min(c.asked, c.limit/c.size)
	if c.stopped() || c.asked == from {
		return nil
	}
	return []runner.Range{{From: from * c.size, To: c.asked * c.size}}
}

// Block implements runner.BlockWatcher. It ignores what follows a gap in an
// unfinished run, because the missing blocks might have decided the test.
func (c *comparison) Block(_ int, b *results.Block) {
	if c.stopped() || b.Index != c.wins.Blocks() {
		return
	}
	c.wins.Add(float64(b.Agents[0].Wins) / float64(b.Games*results.WinUnit))
	if c.scores != nil {
		c.scores.add(b, c.tally)
		games := c.wins.Blocks() * c.size
		if isLast := c.stopped() || games+c.size > c.limit; isLast || c.stopsByScore() && games >= sequential.FirstLook {
			c.scores.verdict = c.scores.lead.Verdict()
		}
	}
	c.digest, c.forfeits = c.tally.Digest(), [2]int64{c.tally.Forfeits(0), c.tally.Forfeits(1)}
	c.reasons = [2]results.Reasons{c.tally.Reasons(0), c.tally.Reasons(1)}

	const mostSteps = 400
	if c.wins.Blocks()%c.stride == 0 {
		c.trail = append(c.trail, c.step())
	}
	if len(c.trail) == mostSteps {
		c.stride *= 2
		c.trail = slices.DeleteFunc(c.trail, func(s step) bool { return s.games/c.size%c.stride != 0 })
	}
}

func (c *comparison) step() step {
	better, notBetter := c.wins.Evidence()
	if c.scores != nil {
		better, notBetter = c.scores.lead.Evidence()
	}
	return step{c.wins.Blocks() * c.size, results.Round(better), results.Round(notBetter)}
}
