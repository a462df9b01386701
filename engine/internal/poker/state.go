// Package poker is two-seat limit poker with one private card each, of which
// Kuhn and Leduc poker are two sizes.
package poker

import (
	"math/bits"

	"github.com/bluffsim/bluffsim/engine"
)

// Rules gives the size of a game. Both seats ante 1.
type Rules struct {
	Suits  int8    // of jack, queen and king each
	Raises int8    // the most in a round, the first bet included
	Stakes [2]int8 // of a raise in each round; a second of 0 means one round
}

// The moves of a seat.
const (
	Check engine.Move = iota
	Bet
	Fold
	Call
	Raise
	deal // and above: chance deals a card
)

// The endings, in the order of Spec.Endings.
const (
	showdown = iota
	folded
)

// A Card is a rank and a suit.
type Card int8

// NoCard stands for a card that is not dealt yet.
const NoCard Card = -1

const ranks = 3

// Rank returns 0 for a jack, 1 for a queen and 2 for a king.
func (c Card) Rank() int { return int(c % ranks) }

// A position is a node, with the moves that a seat has there.
type position struct{ at *node }

func (p *position) NumMoves() int { return len(p.at.moves) }

func (p *position) MoveAt(i int) engine.Move { return p.at.moves[i] }

func (p *position) Allows(m engine.Move) bool { return m < deal && p.at.next[m] != nil }

func (p *position) Menu(buf []engine.Move) []engine.Move { return append(buf, p.at.moves...) }

// board is the place of the public card, after those of the seats.
const board = 2

type state struct {
	position
	book   *rulebook
	cards  [board + 1]Card
	deck   uint8 // a bit for each card that is left
	payoff int8  // seat 1's, once the game is over
}

func (s *state) Reset() {
	s.at, s.deck, s.payoff = s.book.start, s.book.deck(), 0
	s.cards[0], s.cards[1], s.cards[board] = NoCard, NoCard, NoCard
}

func (r Rules) deck() uint8 { return 1<<uint8(ranks*r.Suits) - 1 }

func (s *state) CopyFrom(other engine.State) { *s = *other.(*state) }

func (s *state) Turn() engine.Seat { return s.at.turn }

func (s *state) NumMoves() int {
	if s.at.turn == engine.Chance {
		return int(decks[s.deck].size)
	}
	return s.position.NumMoves()
}

func (s *state) MoveAt(i int) engine.Move {
	if s.at.turn == engine.Chance {
		return deal + engine.Move(decks[s.deck].cards[i])
	}
	return s.position.MoveAt(i)
}

// decks lists the cards of every deck.
var decks = func() (decks [256]struct {
	size  int8
	cards [7]Card
}) {
	for set := range 1 << (2 * ranks) {
		for deck, rest := &decks[set], uint(set); rest != 0; rest &= rest - 1 {
			deck.cards[deck.size] = Card(bits.TrailingZeros(rest))
			deck.size++
		}
	}
	return decks
}()

func (s *state) Allows(m engine.Move) bool {
	if s.at.turn == engine.Chance {
		return s.deck>>(m-deal)&1 == 1
	}
	return s.position.Allows(m)
}

func (s *state) Menu(buf []engine.Move) []engine.Move {
	if s.at.turn != engine.Chance {
		return s.position.Menu(buf)
	}
	for i := range s.NumMoves() {
		buf = append(buf, s.MoveAt(i))
	}
	return buf
}

func (s *state) Play(m engine.Move, log *engine.Log) {
	var card Card
	if m >= deal {
		m, card = deal, Card(m-deal)
		s.cards[s.at.dealt] = card
		s.deck &^= 1 << (card & 7)
	}
	next := s.at.next[m]
	s.at = next
	emit(log, &next.event, card)
	if next.turn == engine.Nobody {
		s.settle(log)
	}
}

// emit is log.Add for an event that is ready but for its card.
func emit(log *engine.Log, e *engine.Event, card Card) {
	if log != nil {
		n := len(*log)
		*log = append(*log, engine.Event{})
		to := &(*log)[n]
		*to = *e
		to.Detail = uint64(card)
	}
}

var shows = [2]engine.Event{{Kind: Shown, Seat: 0}, {Kind: Shown, Seat: 1}}

// settle pays the seat that did not fold, or else the stronger hand.
func (s *state) settle(log *engine.Log) {
	winner := s.at.event.Seat&1 ^ 1
	if !s.at.folded {
		emit(log, &shows[0], s.cards[0])
		emit(log, &shows[1], s.cards[1])
		first, second := strength(s.cards[0], s.cards[board]), strength(s.cards[1], s.cards[board])
		if first == second {
			return
		}
		if winner = 0; second > first {
			winner = 1
		}
	}
	pays := &s.at.pays[winner]
	s.payoff = int8(pays[winner].N)
	emit(log, &pays[0], 0)
	emit(log, &pays[1], 0)
}

// strength orders hands: a pair with the board, then the higher card.
func strength(card, public Card) int {
	rank := card.Rank()
	if rank == public.Rank() { // NoCard has a rank below all others
		rank = ranks
	}
	return rank
}

func (s *state) Key(seat engine.Seat) uint64 {
	return s.at.key + uint64(seat)<<24 + uint64(uint8(s.cards[board]))<<16 + uint64(uint8(s.cards[seat&1]))<<8
}

func (s *state) Score(seat engine.Seat) int { return int(s.payoff) * int(1-2*seat) }

func (s *state) Result() (winners engine.SeatSet, ending int) {
	if s.at.turn != engine.Nobody {
		return 0, 0
	}
	if s.payoff >= 0 {
		winners = engine.Only(0)
	}
	if s.payoff <= 0 {
		winners |= engine.Only(1)
	}
	if s.at.folded {
		ending = folded
	}
	return winners, ending
}
