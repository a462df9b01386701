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
)

// worth says what bones and cards add to the log-odds of winning.
type worth struct {
	rules corgi.Rules
	bones []float64 // by bones won, up to the target
	usual float64   // what a seat can hope for from a bet of the usual size
	cards []float64 // by cards owned
}

func newWorth(rules corgi.Rules) worth {
	w := worth{rules: rules, bones: make([]float64, rules.Target+1), cards: make([]float64, rules.Deck.Len()+1)}
	// In a race, a lead counts for its size over the square root of the way left.
	perSuccess := float64(rules.Reward(heuristic.UsualBet(rules)))
	for won := range w.bones {
		w.bones[won] = float64(-boneWorth * math.Sqrt(1+float64(int(rules.Target)-won)/perSuccess))
	}
	w.usual = w.bones[min(rules.Reward(heuristic.UsualBet(rules)), int(rules.Target))] - w.bones[0]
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

// gain is what a successful bet is worth to a seat.
func (w *worth) gain(b *corgi.Board, seat engine.Seat, bet int) float64 {
	won := b.Score(seat)
	return w.bones[min(won+w.rules.Reward(bet), len(w.bones)-1)] - w.bones[won]
}

// loss is what a failed bet costs a seat.
func (w *worth) loss(b *corgi.Board, seat engine.Seat) float64 {
	return w.cards[b.Owned(seat)] - w.cards[b.Owned(seat)-1]
}

// owned returns all of the viewer's cards.
func owned(v *corgi.View) corgi.Cards {
	return v.Own().Hand + v.Own().Pile.Cards() + v.Flipped(v.Seat()).Cards()
}
