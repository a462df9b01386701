// Package kuhn is Kuhn poker, the smallest game with a bluff in it.
//
// Both seats ante 1 and get one of a jack, a queen and a king. There is one
// round of betting with a single bet of 1, and the higher card takes the pot.
package kuhn

import (
	"github.com/bluffsim/bluffsim/engine/internal/poker"
)

// Spec declares the game.
var Spec = poker.Rules{Suits: 1, Raises: 1, Stakes: [2]int8{1}}.
	Spec("kuhn", "Kuhn poker", "three cards and one bet; its exact solution is known")

// A View is what one seat knows. Card().Rank() is 0 for the jack and 2 for
// the king, and Staked(seat) counts a seat's chips in the pot.
type View = poker.View

// The moves of a seat: Check or Bet, and against a bet Fold or Call.
const (
	Check = poker.Check
	Bet   = poker.Bet
	Fold  = poker.Fold
	Call  = poker.Call
)
