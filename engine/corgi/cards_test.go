package corgi_test

import (
	"testing"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/corgi"
)

// A pile is read by its bits. The truth is to turn its cards over one by one.
func TestPileAgreesWithTurningItOver(t *testing.T) {
	r := engine.NewRand(1)
	for range 5000 {
		var pile corgi.Pile
		var cards corgi.Cards
		above := -1 // faces on top of the highest butt, if there is one
		for range r.Below(13) {
			card := corgi.Card(r.Below(3))
			pile, cards = pile.Push(card), cards+corgi.One(card)
			if card == corgi.Butt {
				above = 0
			} else if card == corgi.Face && above >= 0 {
				above++
			}
		}
		bet := 1 + r.Below(6)
		top, all := corgi.Rules{}.Doomed(pile, bet), corgi.Rules{WholePile: true}.Doomed(pile, bet)
		if pile.Cards() != cards || top != (above == 0) || all != (above >= 0 && above < bet) {
			t.Fatalf("pile %b, bet %d: cards %x, doomed %t, and under own_flips=all %t", pile, bet, pile.Cards(), top, all)
		}
	}
}
