package poker

import "github.com/bluffsim/bluffsim/engine"

// A node is how far the deal and the betting have got, without the cards. There
// are under a hundred, so all are worked out once, and a move follows a pointer.
type node struct {
	betting
	event engine.Event // that led here, without its card
	turn  engine.Seat
	moves []engine.Move      // of the seat to move
	next  [deal + 1]*node    // by move; every card leads to next[deal]
	pays  [2][2]engine.Event // at the end, by winner
}

// betting is what the rules need to know of the moves so far.
type betting struct {
	dealt  int8 // cards: seat 1's, seat 2's, and then the board
	raises int8 // in this round
	staked [2]int8
	folded bool
	key    uint64 // a hash of the moves, with all cards alike
}

// tree returns the first node of a game.
func (r Rules) tree() *node {
	return r.grow(betting{staked: [2]int8{1, 1}}, engine.Event{}, engine.Chance)
}

// grow returns a node with all that can follow it.
func (r Rules) grow(b betting, event engine.Event, turn engine.Seat) *node {
	n := &node{betting: b, event: event, turn: turn}
	switch {
	case turn == engine.Chance:
		n.next[deal] = r.afterCard(b)
	case turn == engine.Nobody:
		for winner := range engine.Seat(2) {
			chips := int32(b.staked[winner^1])
			n.pays[winner] = [2]engine.Event{
				{Kind: engine.Scored, Seat: winner, N: chips}, {Kind: engine.Scored, Seat: winner ^ 1, N: -chips},
			}
		}
	case b.raises == 0:
		n.moves = []engine.Move{Check, Bet}
	case b.raises < r.Raises:
		n.moves = []engine.Move{Fold, Call, Raise}
	default:
		n.moves = []engine.Move{Fold, Call}
	}
	for _, m := range n.moves {
		n.next[m] = r.afterMove(b, turn, m)
	}
	return n
}

// afterCard deals to seat 1, then to seat 2, and later to the board.
func (r Rules) afterCard(b betting) *node {
	to := engine.Seat(b.dealt)
	b.dealt++
	b.key = engine.Mix(b.key, uint64(deal))
	event := engine.Event{Kind: Dealt, Seat: to, HiddenFrom: engine.AllBut(to)}
	switch to {
	case 0:
		return r.grow(b, event, engine.Chance)
	case board:
		event = engine.Event{Kind: Turned, Seat: engine.Chance}
	}
	return r.grow(b, event, 0)
}

func (r Rules) afterMove(b betting, seat engine.Seat, m engine.Move) *node {
	other, round := seat^1, b.dealt-2
	b.key = engine.Mix(b.key, uint64(m))
	switch m {
	case Bet, Raise:
		b.raises++
		b.staked[seat] = b.staked[other] + r.Stakes[round]
	case Call:
		b.staked[seat] = b.staked[other]
	}
	event := engine.Event{Kind: Checked + engine.Kind(m), Seat: seat, N: int32(b.staked[seat])}
	switch roundOver := m == Call || m == Check && seat == 1; {
	case m == Fold:
		b.folded = true
	case !roundOver:
		return r.grow(b, event, other)
	case round == 0 && r.Stakes[1] > 0:
		b.raises = 0
		return r.grow(b, event, engine.Chance)
	}
	return r.grow(b, event, engine.Nobody)
}
