// Package leduc is Leduc poker, the usual test of a solver.
//
// The deck has two suits of jack, queen and king. Both seats ante 1 and get a
// card. A public card is turned between two rounds of betting, with raises of
// 2 and then 4, at most two a round. A pair beats the higher card.
package leduc

import (
	"github.com/bluffsim/bluffsim/engine/internal/poker"
)

// Spec declares the game.
var Spec = poker.Rules{Suits: 2, Raises: 2, Stakes: [2]int8{2, 4}}.
	Spec("leduc", "Leduc poker", "six cards and two rounds of betting; its exact solution is known")

// A View is what one seat knows. Card and Board return cards whose Rank is 0
// for a jack and 2 for a king, and Staked(seat) counts a seat's chips in the pot.
type View = poker.View

// NoCard is the Board in the first round.
const NoCard = poker.NoCard

// The moves of a seat: Check or Bet, and against a bet Fold, Call or Raise.
const (
	Check = poker.Check
	Bet   = poker.Bet
	Fold  = poker.Fold
	Call  = poker.Call
	Raise = poker.Raise
)
