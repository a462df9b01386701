package corgisolver

import (
	"math"
	"testing"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/corgi"
	"github.com/bluffsim/bluffsim/internal/gametest"
	"github.com/bluffsim/bluffsim/internal/solver/abstraction"
	"github.com/bluffsim/bluffsim/internal/solver/rows"
	"github.com/bluffsim/bluffsim/internal/solver/strategy"
)

// Both cats are down, so whoever holds a bet of everything at the end loses a
// card. Flipping the own cat first leaves the bet with the rival.
func TestAHopelessBetShedsItsCat(t *testing.T) {
	g := gametest.Setup(t, corgi.Spec, 2, nil)
	a := abstraction.Of(g)
	player := strategy.NewPlayer(strategy.New(g, a, "mccfr", 1), a)
	table := gametest.Play(t, g, "place cat", "place face", "place face", "place cat", "bet 4", "flip 1")
	if odds := player.Odds(table.View(0), nil); len(odds) != 1 || odds[0].Move != corgi.Flip(0) {
		t.Errorf("got %v, want a flip of seat 1", odds)
	}
}

// The search has its own picture of a round. What it expects from the first must
// be what the engine gives when the same strategy is played move by move.
func TestSearchAgreesWithPlay(t *testing.T) {
	for _, rules := range []engine.Values{{"faces": 2, "bones": 3}, {"faces": 2, "butts": 0, "cats": 2, "bones": 3}, {"faces": 1, "own_butt": "choose"}} {
		g := gametest.Setup(t, corgi.Spec, 2, rules)
		var (
			table         rows.Table
			lessons, sums rows.Journal
		)
		c, r := abstraction.Of(g).Method.NewCoach(&table).(*coach), engine.NewRand(1)
		for game := range 60 {
			c.Play(r, float64(game+1), &lessons, &sums)
			for shard := range rows.Shards {
				table.Apply(&lessons, shard)
			}
		}
		s := &c.search
		s.situation = c.start.situation(0)
		s.key = s.situation.key()
		s.believe(0, zeros[:])
		s.believe(1, zeros[:])
		s.run(0, 1)
		searched := 0.0
		for _, e := range s.ends {
			searched += e.chance[0] * e.pays[0]
		}
		if played := c.expect(*g.NewState().(*corgi.State), c.start); math.Abs(played-searched) > 1e-9 {
			t.Errorf("%v: the search expects %g, and play gives %g", rules, searched, played)
		}
	}
}

// expect returns seat 1's payoff at the end of the round, by the coach's table.
func (c *coach) expect(s corgi.State, n notes) (payoff float64) {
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
		state, after := s, n
		if state.Play(m, &log); !after.Observe(log) {
			payoff += chances[i] * c.expect(state, after)
			continue
		}
		next, hands, pays := after.situation(0), [2]int{}, pairs{}
		for role, held := range after.seats {
			if hands[role] = c.search.deck.hand(held.cards); held.chose == 1 {
				hands[role] = c.search.deck.hand(held.from)
			}
		}
		c.search.worth(next, max(0, int(state.Turn())), &pays)
		payoff += chances[i] * pays[hands[0]*len(c.search.deck.hands[next.brings(1)])+hands[1]]
	}
	return payoff
}
