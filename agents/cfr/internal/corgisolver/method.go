package corgisolver

import (
	"sync"

	"github.com/bluffsim/bluffsim/agents/cfr/internal/abstraction"
	"github.com/bluffsim/bluffsim/agents/cfr/internal/rows"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/corgi"
)

// A method samples the situations in which rounds start, and solves each such
// round whole: for every hand and pile of both seats at once, with perfect
// recall of the bets. The more often a situation comes up, the finer it is told
// apart from others, and the longer it is searched.
type method struct {
	game  *engine.Game
	start tracker
	deck  func() *deck
}

func newMethod(g *engine.Game, start tracker) *method {
	return &method{g, start, sync.OnceValue(func() *deck { return newDeck(g, start.rules.Deck) })}
}

// The cells of the row that records a situation.
const (
	visits   = iota // the games that have come to it
	solvedAt        // the games played when it was last solved, or 0
	recordWidth
)

// find returns the key of the finest bucket of a situation that has been solved,
// by which it is played, or 0.
func (m *method) find(t *rows.Table, s situation) uint64 {
	for _, key := range m.buckets(s) {
		if row := t.Row(key, recordWidth); row != nil && row[solvedAt] > 0 {
			return key
		}
	}
	return 0
}

// averages reports whether the strategy is the average of each situation's solves. A
// solve takes the hands that seats bring as given. If a seat picks the card that
// it loses, solves and hands swing to and fro, and only their mean settles.
func (m *method) averages() bool { return m.start.rules.ChooseDiscard }

// Chances implements [abstraction.Method].
func (m *method) Chances(t *rows.Table, n abstraction.Tracker, seat engine.Seat, chances []float64) {
	m.chances(t, n.(*tracker), seat, m.averages(), chances)
}

// chances gives the odds of the legal moves by the latest solve or, if asked and
// where there is one, by the average.
func (m *method) chances(t *rows.Table, n *tracker, seat engine.Seat, averaged bool, chances []float64) {
	var buf [mostMoves]float64
	d := m.deck()
	cards, pile := n.seats[seat].cards, n.laid[seat]
	read := func(s situation, at node) []float64 {
		secrets, all := at.secretsOf(d, cards.Len()), buf[:at.moves()]
		key, own := at.key(m.find(t, s)), &secrets[d.secret(cards, pile)]
		if !averaged || !average(t.Row(rowKey(key), len(secrets)*len(all))).read(own, all) {
			packed(t.Row(key, packedWidth(len(secrets), len(all)))).read(at, own, all)
		}
		return all
	}
	switch at := (node{n.laid[0].Len() + n.laid[1].Len(), n.bets, n.flipping}); {
	case n.lost:
		next, starter := n.afterChoice(seat)
		pile = 0
		copy(chances, onlyHeld(cards, read(next.ledBy(int(starter)), loss(int(seat^starter)))))
	case n.flipping:
		// The first free flip picks the style, and a second own face shows which it was.
		shed := 0.0
		switch {
		case n.stolen || n.flipped[seat^1] != 0:
		case n.found > 1:
			shed = 1
		default:
			shed = read(n.public.ledBy(int(n.starter)), at)[shedCat]
		}
		chances[0] = 0
		for style, chance := range [styles]float64{keepCat: 1 - shed, shedCat: shed} {
			if flipsOwn(n.piles[seat], int(n.bet-n.found), int(n.heights[seat^1]), style) {
				chances[0] += chance
			}
		}
		chances[1] = 1 - chances[0]
	default:
		all := read(n.public.ledBy(int(seat)^at.mover()), at)
		if at.bets == 0 {
			all = onlyHeld(cards-pile.Cards(), all)
		}
		copy(chances, all)
	}
}

// afterChoice returns the standings, by seat, for the round that follows the
// choice of a card to lose, and the seat that starts it.
func (n *tracker) afterChoice(seat engine.Seat) (situation, engine.Seat) {
	next := n.after(seat, false)
	if n.rules.BettorStarts {
		return next, seat
	}
	return next, n.lastPlacer
}

// onlyHeld takes the kinds that are not among the cards off the front of a list.
func onlyHeld(cards corgi.Cards, all []float64) []float64 {
	held := all[:0]
	for i, x := range all {
		if i >= kinds || cards.Count(corgi.Card(i)) > 0 {
			held = append(held, x)
		}
	}
	return held
}
