package corgisolver

import (
	"math"

	"github.com/bluffsim/bluffsim/agents/cfr/internal/abstraction"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/corgi"
)

// A word packs small numbers for a key.
type word uint64

func (w word) byte(x uint8) word { return w<<8 | word(x) }

func (w word) nibble(x uint8) word { return w<<4 | word(x) }

func (w word) cards(c corgi.Cards) word { return w<<12 | word(c) }

func (w word) flag(b bool) word {
	if b {
		return w<<1 | 1
	}
	return w << 1
}

// What a key is for, which keeps keys of different layouts apart.
const (
	bettingKey = iota
	flippingKey
	discardKey
	stageKey
	bucketKey
	situationKey
	handsKey
	valuesKey
	layerKey
)

func hash(purpose int, level abstraction.Level, core, detail word) uint64 {
	return engine.Mix(engine.Mix(uint64(purpose<<4)|uint64(level), uint64(core)), uint64(detail))
}

// band groups the bones that a seat still needs: 1, 2, 3, 4, 5 to 6, 7 to 9, and more.
func band(need uint16) uint8 { return [...]uint8{0, 1, 2, 3, 4, 5, 5, 6, 6, 6, 7}[min(need, 10)] }

// Key implements [abstraction.Tracker].
func (n *tracker) Key(seat engine.Seat, level abstraction.Level) uint64 {
	seat &= 1
	switch {
	case n.lost:
		me, rival := &n.seats[seat], &n.seats[seat^1]
		return hash(discardKey, level, word(0).cards(me.cards), n.standing(seat, level).nibble(rival.owned))
	case n.flipping:
		return n.flippingKey(seat, level)
	}
	return n.bettingKey(seat, level)
}

// standing packs the score, and what is known of the seats' cards.
func (n *tracker) standing(seat engine.Seat, level abstraction.Level) word {
	me, rival := &n.seats[seat], &n.seats[seat^1]
	w := word(0).nibble(band(me.need)).nibble(band(rival.need))
	switch level {
	case abstraction.Coarse:
		return 0
	case abstraction.Ordinary:
		return w.nibble(me.butt.brief(me.owned)).nibble(rival.butt.brief(rival.owned))
	}
	return w.nibble(uint8(me.butt)).nibble(uint8(rival.butt)).cards(rival.shown)
}

// decisive returns the lowest bet that would win the game for a seat, or one
// more than the cards on the table.
func (n *tracker) decisive(seat engine.Seat) uint8 {
	need, beyond := n.seats[seat].need, n.heights[0]+n.heights[1]+1
	if n.rules.OneBone && need > 1 {
		return beyond
	}
	return uint8(min(need, uint16(beyond)))
}

func (n *tracker) bettingKey(seat engine.Seat, level abstraction.Level) uint64 {
	core := word(n.piles[seat]).cards(n.seats[seat].cards).nibble(n.heights[seat^1]).nibble(n.seats[seat^1].owned).
		byte(n.bet).byte(n.bids[seat]).flag(n.starter == seat && n.heights[seat] > 0)
	detail := n.standing(seat, level).byte(n.decisive(seat))
	if level == abstraction.Coarse {
		detail = detail.flag(n.decisive(seat^1) <= n.heights[0]+n.heights[1])
	} else {
		detail = detail.byte(n.opening).nibble(uint8(min(n.bets.count(), 4)))
	}
	return hash(bettingKey, level, core, detail)
}

func (n *tracker) flippingKey(seat engine.Seat, level abstraction.Level) uint64 {
	me, rival := &n.seats[seat], &n.seats[seat^1]
	core := word(n.piles[seat]).nibble(n.heights[seat^1]).byte(n.bet - n.found).flag(n.stolen).
		flag(n.bids[seat^1] > 0).flag(n.flipped[seat^1] != 0).flag(n.flipped[seat^1].Count(corgi.Cat) > 0)
	var detail word
	if level > abstraction.Coarse {
		detail = detail.byte(n.bids[seat^1]).nibble(me.owned).nibble(rival.owned).nibble(rival.butt.brief(rival.owned)).
			flag(n.rules.Reward(int(n.bet)) >= int(me.need)).flag(n.rules.Reward(int(n.bet)) >= int(rival.need))
	}
	if level > abstraction.Ordinary {
		detail = detail.byte(n.bet).flag(n.starter == seat).nibble(uint8(rival.butt)).cards(rival.shown)
	}
	return hash(flippingKey, level, core, detail)
}

// farthest is the need beyond which only the lead is told apart.
const farthest = 24

// nearer returns the needs that stand for two, which may be far.
func nearer(mine, rivals uint16) (_, _ uint16) {
	excess := max(min(mine, rivals), farthest) - farthest
	return min(mine-excess, 2*farthest), min(rivals-excess, 2*farthest)
}

func needs(mine, rivals uint16) word {
	mine, rivals = nearer(mine, rivals)
	return word(0).byte(uint8(mine)).byte(uint8(rivals))
}

// Stage implements [abstraction.Staged].
func (n *tracker) Stage(starter engine.Seat) uint64 {
	me, rival := &n.seats[starter&1], &n.seats[starter&1^1]
	w := needs(me.need, rival.need).cards(me.cards).cards(rival.cards).nibble(me.butt.brief(me.owned)).nibble(rival.butt.brief(rival.owned))
	return engine.Mix(stageKey, uint64(w))
}

// Estimate implements [abstraction.Staged].
func (n *tracker) Estimate(starter engine.Seat) (bucket uint64, payoff float64) {
	me, rival := &n.seats[starter&1], &n.seats[starter&1^1]
	w := word(0).cards(me.cards).cards(rival.cards).nibble((band(me.need) + 2) / 3).nibble((band(rival.need) + 2) / 3)
	return engine.Mix(bucketKey, uint64(w)), guess(me.need, rival.need, me.owned, rival.owned)
}

// guess turns a lead in bones and cards into a payoff. Training corrects it.
func guess(need, rivalNeed uint16, owned, rivalOwned uint8) float64 {
	lead := float64(0.5*(float64(rivalNeed)-float64(need))) / math.Sqrt(float64(need+rivalNeed))
	lead += float64(0.3 * (float64(owned) - float64(rivalOwned)))
	return lead / math.Sqrt(1+float64(lead*lead))
}
