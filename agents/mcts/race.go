package mcts

import (
	"math"
	"slices"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/portable"
)

// A race decides by heats. In a heat every move still running is simulated in
// the same world with the same random numbers, so luck mostly cancels and few
// simulations tell the moves apart. Moves that fall clearly behind drop out.
type race struct {
	*search
	sampled engine.State
	stream  engine.Rand
	odds    []agents.Odds
	field   []runner
}

// A runner is a move that may still be played.
type runner struct {
	move engine.Move
	// lead is a head start, drawn so that the move with the best mean payoff
	// plus lead follows the odds that Guide.Begin asks for (the Gumbel-max trick).
	lead    float64
	total   float64
	latest  float64
	squares float64 // of the differences from each heat's mean
	excess  float64 // the sum of those differences
}

func (c *race) Move(v engine.View, r *engine.Rand) (engine.Move, error) {
	c.simulations = 0
	c.enter(v, r)
	if len(c.field) == 1 {
		return c.field[0].move, nil
	}
	c.begin(v.Seat())
	spread, heats, entered := r.Float64(), 0, len(c.field)
	for left := c.Sims; len(c.field) > 1 && left >= len(c.field); {
		if err := c.ctx.Err(); err != nil {
			return 0, err
		}
		left -= len(c.field)
		if spread += math.Phi - 1; spread >= 1 {
			spread--
		}
		c.guide.Sample(v, c.sampled, spread, r)
		c.heat(r.Uint64())
		heats++
		c.thin(heats)
		c.cut(2+(entered-1)*left/c.Sims, heats) // the last simulations go to the best two
	}
	return c.leader(heats).move, nil
}

// enter lines up the moves to consider, no more than there are simulations.
func (c *race) enter(v engine.View, r *engine.Rand) {
	var temperature float64
	if c.odds, temperature = c.guide.Begin(v, c.odds[:0]); len(c.odds) == 0 {
		c.menu = v.Menu(c.menu[:0])
		for _, m := range c.menu {
			c.odds = append(c.odds, agents.Odds{Move: m, Chance: 1})
		}
	}
	const tiny = 1e-9 // breaks ties at random even at temperature 0
	c.field = c.field[:0]
	for _, o := range c.odds {
		wait := -portable.Log(max(r.Float64(), tiny)) + tiny
		c.field = append(c.field, runner{move: o.Move, lead: float64((temperature + tiny) * portable.Log(o.Chance/wait))})
	}
	c.cut(c.Sims, 1)
}

// cut drops the moves that stand worst, until no more than keep are left.
func (c *race) cut(keep, heats int) {
	for n := float64(heats); len(c.field) > keep; {
		last := 0
		for i := range c.field {
			if c.field[i].standing(n) < c.field[last].standing(n) {
				last = i
			}
		}
		c.field = slices.Delete(c.field, last, last+1)
	}
}

func (c *race) heat(seed uint64) {
	c.stream.Seed(seed)
	start, sum := c.stream, 0.0
	for i := range c.field {
		c.stream = start
		c.world.CopyFrom(c.sampled)
		c.world.Play(c.field[i].move, nil)
		c.simulate(1, &c.stream)
		c.field[i].latest = c.payoffs[c.seat]
		sum += c.payoffs[c.seat]
	}
	mean := sum / float64(len(c.field))
	for i := range c.field {
		run := &c.field[i]
		run.total += run.latest
		run.excess += run.latest - mean
		run.squares += float64((run.latest - mean) * (run.latest - mean))
	}
}

// thin drops the moves that trail the leader by more than luck explains. The
// margin has the form of an empirical Bernstein bound: the second term covers
// outcomes too rare to have shown up yet. A larger budget affords a wider one.
func (c *race) thin(heats int) {
	n, best := float64(heats), *c.leader(heats)
	width, rare := float64(0.75*rootLog(int32(c.Sims))), float64(c.Scale*c.stake)
	for i := len(c.field) - 1; i >= 0; i-- {
		run := &c.field[i]
		behind := best.standing(n) - run.standing(n)
		if behind > width*rare && behind > width*(math.Sqrt(2*(best.scatter(n)+run.scatter(n)))+rare) {
			c.field = slices.Delete(c.field, i, i+1)
		}
	}
}

func (c *race) leader(heats int) *runner {
	best := &c.field[0]
	for i := range c.field {
		if c.field[i].standing(float64(heats)) > best.standing(float64(heats)) {
			best = &c.field[i]
		}
	}
	return best
}

// standing is the total payoff after n heats, with the head start in each.
func (r *runner) standing(n float64) float64 { return r.total + float64(n*r.lead) }

// scatter estimates the variance of the total, less the luck that all moves share.
func (r *runner) scatter(n float64) float64 { return max(r.squares-float64(r.excess*r.excess)/n, 0) }
