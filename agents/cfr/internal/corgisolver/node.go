package corgisolver

import "github.com/bluffsim/bluffsim/engine"

// A node is a public moment of a round at which a role picks a card to lose,
// lays a card, bets, passes, or picks a style of flipping.
type node struct {
	table  int // the cards laid
	bets   bets
	stands bool // the top bet
}

// loss returns the node at which a role pays the card that it owes.
func loss(role int) node { return node{table: role - 2} }

func (n node) mover() int {
	if n.stands {
		return n.bettor()
	}
	return n.bettor() ^ 1
}

// bettor returns the role that spoke last.
func (n node) bettor() int { return (n.table + n.bets.count() + 1) & 1 }

const mostMoves = kinds + 2*mostCards

// moves counts the places in a row for each secret. While cards are laid they are
// the kinds of card and then the bets. Later they are a pass and the raises.
func (n node) moves() int {
	switch {
	case n.stands:
		return styles
	case n.table < 2:
		return kinds
	}
	return n.firstBet() + n.table - n.bets.top()
}

func (n node) firstBet() int {
	if n.bets == 0 {
		return kinds
	}
	return 1
}

// after returns the node that a move leads to. The rival cannot tell the kinds
// of card apart, so they all lead to the same.
func (n node) after(move int) node {
	switch {
	case n.table < 0:
		return node{}
	case move >= n.firstBet():
		bet := n.bets.top() + 1 + move - n.firstBet()
		return node{n.table, n.bets.with(bet), bet == n.table}
	case n.bets == 0:
		return node{table: n.table + 1}
	}
	return node{n.table, n.bets, true}
}

// secretsOf returns the mover's secrets, for all hands of so many cards.
func (n node) secretsOf(d *deck, cards int) []secret {
	return d.secrets[cards][max(0, height(n.table, n.mover()))]
}

// untrained returns the move of a secret that has no strategy. It ends the round
// soon, so that only lines that have once paid take time and memory.
func (n node) untrained(s *secret) (move int) {
	switch {
	case n.bets != 0:
		return 0
	case n.table >= 2:
		return kinds
	}
	for s.next[move] < 0 {
		move++
	}
	return move
}

// key finds the node's strategy in a situation. Its lowest byte counts the moves.
func (n node) key(situation uint64) uint64 {
	return rowKey(engine.Mix(situation, uint64(word(n.bets).byte(uint8(n.table)).flag(n.stands)))) | uint64(n.moves())
}
