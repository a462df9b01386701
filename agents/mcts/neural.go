package mcts

import (
	"cmp"
	"context"
	"math"
	"math/bits"
	"slices"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/neural"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/portable"
)

// Neural declares the mcts that searches with a network, as the revision that follows
// the given one. The game must be an engine.Searchable. The built-in catalog gives
// every such game this search by itself.
//
// It makes one regularised step from the network's policy (Sokota et al. 2024,
// arXiv 2304.13138): a move is played with odds of prior * e^(step * payoff).
// The draw comes first, as Gumbel noise on the priors, so that simulations go
// only to the moves that could come out on top, by sequential halving (Danihelka
// et al. 2022).
func Neural(after int) agents.Spec {
	onOff := func(name, help string) engine.Param {
		return engine.Param{Name: name, Help: help, Default: "on", Choices: []string{"on", "off"}}
	}
	return agents.Spec{
		Name:     "mcts",
		Help:     "searches with the network's priors, values and beliefs, where the choice is close",
		Revision: after + 1,
		Warn:     neural.Warn,
		Params: append(simsParam(8),
			neural.FileParam, neural.LearnParam, neural.SeedParam,
			onOff("priors", "off tries moves evenly, and simulates at random"),
			onOff("values", "off simulates to the end of the game"),
			onOff("beliefs", "off reads nothing into the moves of others"),
			onOff("mixing", "off always plays the move that looks best"),
		),
		New: func(g *engine.Game, params engine.Values) (agents.Agent, error) {
			network, err := neural.Choose(g, params)
			if err != nil {
				return nil, err
			}
			on := func(name string) bool { return params.Text(name) == "on" }
			s, err := newSimulator(g, network)
			if err != nil {
				return nil, err
			}
			s.priors, s.values, s.beliefs = on("priors"), on("values"), on("beliefs")
			return &halving{simulator: s, sims: params.Int("sims"), mixing: on("mixing")}, nil
		},
	}
}

const (
	// fullStep is the step that exact payoffs would get: a move that wins one game
	// in fullStep more is played e times as often.
	fullStep = 150.0
	// doubt is the number of simulations of a move that weigh as much as the
	// network's own opinion of it.
	doubt = 100.0
	// fullReach bounds the step however long the search thinks. Only a move whose draw
	// came this near to the leader's can be played, so the search plays none more than
	// e^fullReach times as often as it would have.
	fullReach = 2.0
)

// lean returns how far a logit may move toward the reader's. The reader plays worse
// than the network among its like, so most of the lean waits until the rivals seem
// strange. That part grows with the simulations, which pull it back, since they
// suppose that the rivals play as the network does.
func (h *halving) lean() float64 {
	const always, least, most, halfway = 0.4, 0.95, 2.5, 64
	sims := float64(h.sims)
	return always + float64((1-h.familiar)*(least+(most-least)*sims/(sims+halfway)))
}

// bounded holds the shift of a logit within half the reach, either way.
func bounded(shift float64) float64 { return max(-fullReach/2, min(shift, fullReach/2)) }

// halving is the search of one seat.
type halving struct {
	*simulator
	sims      int
	mixing    bool
	decisions int64

	candidates []candidate // the leaders first
	earned     float64     // the step that the simulations so far have earned
	last       agents.Decision
}

type candidate struct {
	move         engine.Move
	logit, noise float64
	total        float64 // of its payoffs
	lead         float64 // its mean payoff, less that of the moves that it was last tried with
}

func (h *halving) SetContext(ctx context.Context) { h.ctx = ctx }

// Effort lets a run say what the search has cost.
func (h *halving) Effort() (decisions, evaluations int64) { return h.decisions, h.evaluations }

func (h *halving) Move(v engine.View, r *engine.Rand) (engine.Move, error) {
	before := h.evaluations
	h.decisions++
	root := h.begin(v)
	h.last = agents.Decision{Odds: h.last.Odds, Value: root.Value + h.fairShare(), Valued: true}
	h.candidates, h.earned = h.candidates[:0], 0
	reading := h.readRivals()
	for i, o := range root.Odds {
		c := candidate{move: o.Move}
		if h.priors {
			c.logit = portable.Log(o.Chance)
		}
		if reading != nil {
			c.logit += max(-h.lean(), min(portable.Log(reading.Odds[i].Chance/o.Chance), h.lean()))
		}
		if h.mixing {
			const tiny = 0x1p-60 // keeps both logarithms finite
			c.noise = -portable.Log(tiny - portable.Log(r.Float64()+tiny))
		}
		h.candidates = append(h.candidates, c)
	}
	h.rank(h.candidates)

	left := h.candidates[:h.contenders()]
	rounds := bits.Len(uint(len(left) - 1))
	if rounds > 0 {
		h.drawWorlds(cmp.Or(reading, root), h.sims/2, r)
	}
	for tries := 0; len(left) > 1; rounds-- {
		for range max((h.sims-h.last.Simulations)/(rounds*len(left)), 1) {
			// Every move meets the same world and the same luck, so most of it cancels.
			world, luck := h.nextWorld(), r.Uint64()
			for i := range left {
				left[i].total += h.simulate(world, left[i].move, luck)
			}
			tries++
			h.last.Simulations += len(left)
			if err := h.ctx.Err(); err != nil {
				return 0, err
			}
		}
		mean := 0.0
		for _, c := range left {
			mean += c.total / float64(tries*len(left))
		}
		for i := range left {
			left[i].lead = left[i].total/float64(tries) - mean
		}
		h.earned = h.step(tries)
		h.rank(left)
		left = left[:(len(left)+1)/2]
	}
	h.last.Evaluations = int(h.evaluations - before)
	return left[0].move, nil
}

func (h *halving) score(c *candidate) float64 { return c.logit + c.noise + float64(h.earned*c.lead) }

func (h *halving) rank(candidates []candidate) {
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(h.score(&b), h.score(&a)) })
}

// contenders counts the leaders that the budget could tell apart. What a search
// can change grows with the root of its simulations, and among strangers its step is short.
func (h *halving) contenders() int {
	reach := min(math.Sqrt(float64(h.sims))/3*h.familiar, fullReach)
	most := min(len(h.candidates), max(bits.Len(uint(h.sims))-2, 2), h.sims)
	if !h.priors {
		return min(len(h.candidates), max(h.sims/4, most))
	}
	n := 1
	for n < most && h.score(&h.candidates[0])-h.score(&h.candidates[n]) < reach {
		n++
	}
	return n
}

// Explain gives the priors, as far as the simulations of this decision moved them.
func (h *halving) Explain() agents.Decision {
	odds, total := h.last.Odds[:0], 0.0
	for i, c := range h.candidates {
		weight := portable.Exp(c.logit + bounded(h.earned*c.lead))
		if !h.mixing && i > 0 {
			weight = 0
		}
		odds, total = append(odds, agents.Odds{Move: c.move, Chance: weight}), total+weight
	}
	for i := range odds {
		odds[i].Chance /= total
	}
	h.last.Odds = odds
	return h.last
}
