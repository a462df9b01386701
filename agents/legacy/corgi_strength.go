package legacy

import (
	"math"

	"github.com/bluffsim/bluffsim/agents/internal/heuristic"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/corgi"
	"github.com/bluffsim/bluffsim/internal/portable"
)

// What each thing adds to a seat's log-odds of winning, when the leader is three
// successes from the target. They are rounded from a logistic regression of the
// winner on the position between rounds, over self-play by mcts and by a
// solved strategy.
const (
	perRootLeft = -1.6 // times the square root of 1 + the successes that it still needs
	inReach     = 0.8  // one usual success would win
	perLogCards = 2.2  // times the logarithm of the cards that it owns
	noButt      = -1.8
	noFace      = -2.8
	// Cards count for more while the end is far: by this share for each step in
	// the square root of the successes that the leader needs.
	early = 0.4
)

const stages = 8

// strengths judges a position between rounds. A seat's strength is its odds of
// winning, up to a factor that all seats share.
type strengths struct {
	bones []float64              // by bones won
	stage []uint8                // by the leader's bones
	cards [stages][]cardStrength // by the corgi.Cards owned
}

type cardStrength struct{ now, afterLoss float64 }

func newStrengths(rules corgi.Rules) *strengths {
	t, perSuccess := new(strengths), float64(rules.Reward(heuristic.UsualBet(rules)))
	for won := range rules.Target {
		left := float64(rules.Target-won) / perSuccess
		x := float64(perRootLeft * math.Sqrt(1+left))
		if left <= 1 {
			x += inReach
		}
		t.bones = append(t.bones, portable.Exp(x))
		t.stage = append(t.stage, uint8(min(math.Sqrt(4*left), stages-1)))
	}
	for stage := range stages {
		weight, table := 1+float64(float64(early*float64(stage-3))/2), make([]cardStrength, rules.Deck+1)
		for c := corgi.Cards(1); c <= rules.Deck; c++ {
			if rules.Deck.Contains(c) {
				table[c] = cardStrength{portable.Exp(weight * cardsWorth(c)), meanAfterLoss(table, c)}
			}
		}
		t.cards[stage] = table
	}
	return t
}

func cardsWorth(c corgi.Cards) float64 {
	x := float64(perLogCards * portable.Log(float64(c.Len())))
	if c.Count(corgi.Butt) == 0 {
		x += noButt
	}
	if c.Count(corgi.Face) == 0 {
		x += noFace
	}
	return x
}

// meanAfterLoss averages over the discards, which is steadier than drawing one.
// A plain mean of odds would overstate the mean chance, so it takes their roots.
func meanAfterLoss(table []cardStrength, c corgi.Cards) float64 {
	sum := 0.0
	for card := corgi.Face; card <= corgi.Cat; card++ {
		if n := c.Count(card); n > 0 {
			sum += float64(float64(n) * math.Sqrt(table[c-corgi.One(card)].now))
		}
	}
	mean := sum / float64(c.Len())
	return mean * mean
}

// share divides the win among the seats, counting a random discard that is due.
func (t *strengths) share(s *corgi.State, payoffs []float64) {
	// A seat that is out may have more bones than the shortcut allows for.
	shortcut := heuristic.Shortcut(&s.Board)
	progress := func(seat engine.Seat) int { return min(s.Score(seat)+shortcut, len(t.bones)-1) }
	lead, total := 0, 0.0
	for seat := range payoffs {
		lead = max(lead, progress(engine.Seat(seat)))
	}
	table, loser := t.cards[t.stage[lead]], engine.Nobody
	if s.Phase() == corgi.Discarding {
		loser = s.Holder()
	}
	for i := range payoffs {
		seat := engine.Seat(i)
		cards := &table[s.Cards(seat)]
		x := cards.now
		if seat == loser {
			x = cards.afterLoss
		}
		payoffs[i] = float64(x * t.bones[progress(seat)])
		total += payoffs[i]
	}
	part := 1 / total
	for i := range payoffs {
		payoffs[i] *= part
	}
}
