package corgisolver

import (
	"math"
	"testing"

	"github.com/bluffsim/bluffsim/agents/agenttest"
	"github.com/bluffsim/bluffsim/agents/cfr/internal/abstraction"
	"github.com/bluffsim/bluffsim/agents/cfr/internal/rows"
	"github.com/bluffsim/bluffsim/agents/cfr/internal/strategy"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/corgi"
)

// Both cats are down, so whoever holds a bet of everything at the end loses a
// card. Flipping the own cat first leaves the bet with the rival.
func TestAHopelessBetShedsItsCat(t *testing.T) {
	g := agenttest.Setup(t, corgi.Spec, 2, nil)
	a := Abstraction(g)
	player := strategy.NewPlayer(strategy.New(g, a, "mccfr", 1), a)
	table := agenttest.Play(t, g, "place cat", "place face", "place face", "place cat", "bet 4", "flip 1")
	if odds := player.Odds(table.View(0), nil); len(odds) != 1 || odds[0].Move != corgi.Flip(0) {
		t.Errorf("got %v, want a flip of seat 1", odds)
	}
}

// The search has its own picture of a round. What it expects from one must be
// what the engine gives when the same strategy is played move by move.
func TestSearchAgreesWithPlay(t *testing.T) {
	for _, rules := range []engine.Values{{"faces": 2, "bones": 3}, {"faces": 2, "butts": 0, "cats": 2, "bones": 3}, {"faces": 1, "own_butt": "choose"}} {
		g := agenttest.Setup(t, corgi.Spec, 2, rules)
		var (
			table   rows.Table
			updates rows.Journal
		)
		c, r := Abstraction(g).Method.NewSampler(&table).(*sampler), engine.NewRand(1)
		for game := range 60 {
			c.Play(r, float64(game+1), &updates)
			for shard := range rows.Shards {
				table.Apply(&updates, shard)
			}
		}
		c.minReach, c.minJointReach = 0, 0
		// Every round of some games, so that losses and choices come up.
		for range 5 {
			state, n := g.NewState().(*corgi.State), c.start
			for before, trackerBefore, roundEnded := *state, n, true; state.Turn() != engine.Nobody; {
				if roundEnded {
					c.compare(t, *state, n, before, trackerBefore)
				}
				var log engine.Log
				before, trackerBefore = *state, n
				state.Play(engine.RandomMove(state, r), &log)
				roundEnded = n.Observe(log)
			}
		}
	}
}

// compare checks the round that starts in a state. One with a card to pay is
// played from the position before.
func (c *sampler) compare(t *testing.T, state corgi.State, n tracker, before corgi.State, trackerBefore tracker) {
	t.Helper()
	starter, d := state.Turn(), c.deck
	now := n.public.ledBy(int(starter))
	c.begin(now, c.find(c.table, now))
	searched := c.expect()[d.hand(n.brought(starter))][d.hand(n.brought(starter^1))] * float64(1-2*starter)
	rounds := 1
	if now[0].owes+now[1].owes > 0 {
		state, n, rounds = before, trackerBefore, 2
	}
	if played := c.playOn(state, n, rounds); math.Abs(played-searched) > 1e-9 {
		t.Errorf("%+v: the search expects %g, and play gives %g", now, searched, played)
	}
}

// playOn returns seat 1's payoff after so many ends of a round, by the sampler's table.
func (c *sampler) playOn(s corgi.State, n tracker, rounds int) (payoff float64) {
	seat := s.Turn()
	moves := abstraction.Moves(&n, seat, &s, nil)
	chances := make([]float64, len(moves))
	if strategy.Normalise(chances, chances); seat != engine.Chance && len(moves) > 1 {
		c.chances(c.table, &n, seat, false, chances)
	}
	for i, m := range moves {
		if chances[i] == 0 {
			continue
		}
		var log engine.Log
		state, after, left := s, n, rounds
		if state.Play(m, &log); after.Observe(log) {
			left--
		}
		if left > 0 {
			payoff += chances[i] * c.playOn(state, after, left)
			continue
		}
		var pays pairs
		c.value(after.public, max(0, int(state.Turn())), &pays)
		payoff += chances[i] * pays[c.deck.hand(after.brought(0))][c.deck.hand(after.brought(1))]
	}
	return payoff
}
