// Package heuristic holds the rules of thumb that the scripted players share
// with the first release's search. A change here is a new revision of both.
package heuristic

import (
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/corgi"
)

// RulesOf returns the rules of a game of Corgi Butt or Skull.
func RulesOf(g *engine.Game) corgi.Rules { return g.NewState().(*corgi.State).Rules() }

// UsualBet is about the size of a bet that succeeds.
func UsualBet(rules corgi.Rules) int { return 2 + int(rules.Players-1)/3 }

// SafeFaces counts the faces that a seat can flip from its own pile before it
// meets its butt.
func SafeFaces(own corgi.Pile) int {
	faces := 0
	for ; own != 0 && own.Top() != corgi.Butt; own = own.Pop() {
		if own.Top() == corgi.Face {
			faces++
		}
	}
	return faces
}

// Spare picks the card to give up: a cat, then a face, but never the last one
// of either faces or butts while there is another choice.
func Spare(cards corgi.Cards) corgi.Card {
	faces, butts := cards.Count(corgi.Face), cards.Count(corgi.Butt)
	switch {
	case cards.Count(corgi.Cat) > 0:
		return corgi.Cat
	case faces > butts:
		return corgi.Face
	}
	return corgi.Butt
}
