package balance

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/experiments/internal/grid"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// The values of the rules in --same are called a deck here, since what is in the
// box is what cannot differ by seat count.

// parseSame returns the axes that --same names.
func parseSame(g grid.Grid, lists []string) (axes []int, err error) {
	for _, list := range lists {
		for name := range strings.SplitSeq(list, ",") {
			switch a := g.Find(name); {
			case usage.Fold(name) == grid.Players:
				return nil, usage.Errorf("--same names the rules that all seat counts share, so it cannot name players")
			case a < 0:
				rules := filter(g.Keys(), func(key string) bool { return key != grid.Players })
				return nil, usage.Errorf("--same takes rules that --vary varies: %w", usage.Unknown("rule", name, "", rules))
			case !slices.Contains(axes, a):
				axes = append(axes, a)
			}
		}
	}
	return axes, nil
}

// deckOf returns the first setting of the grid that has the same deck.
func (b *search) deckOf(s *setting) (deck int) {
	for _, a := range b.same {
		deck = b.grid.With(deck, a, b.grid.At(s.index, a))
	}
	return deck
}

// A deckScore sums up a deck's prospects over the seat counts. Less is better.
type deckScore struct {
	failed, fragile int     // seat counts where all fails at the lead table, and at some table
	cost            float64 // of the best settings, with their misses
}

func (b *search) score(deck int) (score deckScore) {
	for _, c := range b.seats {
		running := c.runningWith(deck)
		hopeful, alive := c.joint.alive(running), c.alone[0].alive(running)
		if len(hopeful) > 0 {
			score.cost += c.joint.cost(slices.MinFunc(hopeful, c.joint.byCost))
			continue
		}
		if score.fragile++; len(alive) > 0 {
			score.cost += c.alone[0].cost(slices.MinFunc(alive, c.alone[0].byCost))
			continue
		}
		if score.failed++; len(running) > 0 {
			miss, _ := c.alone[0].nearest(running)[0].lead().miss()
			score.cost += miss
		}
	}
	return score
}

// chooseDeck turns to the deck that promises most. Once one has had many games,
// a slightly better cost is no reason to start again with another.
func (b *search) chooseDeck() {
	if len(b.same) == 0 {
		return
	}
	best := b.score(b.deck)
	if slices.ContainsFunc(b.settings, func(s *setting) bool { return b.deckOf(s) == b.deck && s.lead().games >= firmGames }) {
		best.cost -= settled * float64(len(b.seats))
	}
	for _, s := range b.settings {
		if b.deckOf(s) != s.index {
			continue
		}
		if own := b.score(s.index); cmp.Or(own.failed-best.failed, own.fragile-best.fragile, cmp.Compare(own.cost, best.cost)) < 0 {
			b.deck, best = s.index, own
		}
	}
}
