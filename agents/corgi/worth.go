package corgi

import (
	"math"

	"github.com/bluffsim/bluffsim/agents/internal/heuristic"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/corgi"
	"github.com/bluffsim/bluffsim/internal/portable"
)

// What the scripted players think things add to the log-odds of winning, tuned
// by greedy's results against a mixed field.
const (
	boneWorth = 1.8  // times the fall in the square root of 1 + the successes needed
	winWorth  = 3.5  // on top of that, for the last bone
	cardWorth = 2.5  // times the logarithm of the cards owned
	outWorth  = -2.5 // for owning none
	// A card has its full worth while this many rounds are left for each seat.
	cardRounds = 4
)

// worth says what bones and cards add to the log-odds of winning.
type worth struct {
	rules corgi.Rules
	bones []float64 // by bones won, up to the target
	usual float64   // what a seat can hope for from a bet of the usual size
	cards []float64 // by cards owned
}

// newWorth takes the shortcut that a round limit makes at the start of a game.
func newWorth(rules corgi.Rules, shortcut int) worth {
	w := worth{rules: rules, bones: make([]float64, rules.Target+1), cards: make([]float64, rules.Deck.Len()+1)}
	// In a race, a lead counts for its size over the square root of the way left.
	perSuccess := float64(rules.Reward(heuristic.UsualBet(rules)))
	for won := range w.bones {
		w.bones[won] = float64(-boneWorth * math.Sqrt(1+float64(int(rules.Target)-won)/perSuccess))
	}
	w.usual = w.bones[min(shortcut+rules.Reward(heuristic.UsualBet(rules)), int(rules.Target))] - w.bones[shortcut]
	if rules.OneBone {
		w.usual /= 2 // waiting makes a success safer, but no larger
	}
	w.bones[rules.Target] += winWorth
	for n := 1; n < len(w.cards); n++ {
		w.cards[n] = cardWorth * portable.Log(float64(n))
	}
	w.cards[0] = outWorth
	return w
}

// A race is where a seat stands: its progress, and what a success adds to its bet's reward.
type race struct{ won, catchUp int }

func (w *worth) race(b *corgi.Board, seat engine.Seat) race {
	if w.rules.CatchUp > 0 && b.LastAlone(seat) {
		return race{w.progress(b, seat), int(w.rules.CatchUp)}
	}
	return race{w.progress(b, seat), 0}
}

// gain is what a successful bet is worth.
func (w *worth) gain(r race, bet int) float64 {
	if w.rules.OneBone {
		bet = 1
	}
	return w.bones[min(r.won+r.catchUp+bet, len(w.bones)-1)] - w.bones[r.won]
}

// progress is a seat's bones, and more when a round limit is near.
func (w *worth) progress(b *corgi.Board, seat engine.Seat) int {
	if w.rules.RoundLimit == 0 {
		return b.Score(seat)
	}
	return b.Score(seat) + heuristic.Shortcut(b)
}

// loss is what a failed bet costs a seat.
func (w *worth) loss(b *corgi.Board, seat engine.Seat) float64 {
	loss := w.cardLoss(b, b.Owned(seat))
	if fine := min(int(w.rules.Fine), b.Score(seat)); fine > 0 {
		won := w.progress(b, seat)
		loss += w.bones[won] - w.bones[won-fine]
	}
	return loss
}

// cardLoss is what the discard costs a seat that owns so many cards.
func (w *worth) cardLoss(b *corgi.Board, owned int) float64 {
	if owned <= int(w.rules.Keep) {
		return 0
	}
	loss := w.cards[owned] - w.cards[owned-1]
	// A card that is not its last is missed only in the rounds that are left.
	if w.rules.RoundLimit > 0 && owned > 1 {
		left, _ := heuristic.RoundsLeft(b)
		loss = float64(loss * min(float64(left)/float64(cardRounds*b.Live().Len()), 1))
	}
	return loss
}

// owned returns all of the viewer's cards.
func owned(v *corgi.View) corgi.Cards {
	return v.Own().Hand + v.Own().Pile.Cards() + v.Flipped(v.Seat()).Cards()
}
