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
func (c Card) Rank() int { return int(c) % ranks }

// betting is the public part of a position.
type betting struct {
	rules   Rules
	turn    engine.Seat
	board   Card
	raises  int8 // in this round
	staked  [2]int8
	history uint32 // a leading 1, then three bits for each move of a seat
}

func (b *betting) NumMoves() int {
	switch {
	case b.turn < 0:
		return 0
	case b.raises == 0 || b.raises == b.rules.Raises:
		return 2
	}
	return 3
}

func (b *betting) MoveAt(i int) engine.Move {
	if b.raises == 0 {
		return Check + engine.Move(i)
	}
	return Fold + engine.Move(i)
}

func (b *betting) Allows(m engine.Move) bool { return m-b.MoveAt(0) < engine.Move(b.NumMoves()) }

func (b *betting) Menu(buf []engine.Move) []engine.Move {
	for i := range b.NumMoves() {
		buf = append(buf, b.MoveAt(i))
	}
	return buf
}

func (b *betting) round() int {
	if b.board == NoCard {
		return 0
	}
	return 1
}

type state struct {
	betting
	cards  [2]Card
	deck   uint8 // a bit for each card that is left
	payoff int8  // seat 1's, once the game is over
	ending int8
}

func (s *state) Reset() {
	s.betting = betting{rules: s.rules, turn: engine.Chance, board: NoCard, staked: [2]int8{1, 1}, history: 1}
	s.cards, s.deck = [2]Card{NoCard, NoCard}, s.rules.deck()
	s.payoff, s.ending = 0, showdown
}

func (r Rules) deck() uint8 { return 1<<uint8(ranks*r.Suits) - 1 }

func (s *state) CopyFrom(other engine.State) { *s = *other.(*state) }

func (s *state) Turn() engine.Seat { return s.turn }

func (s *state) NumMoves() int {
	if s.turn == engine.Chance {
		return bits.OnesCount8(s.deck)
	}
	return s.betting.NumMoves()
}

func (s *state) MoveAt(i int) engine.Move {
	if s.turn == engine.Chance {
		return deal + engine.Move(s.cardAt(i))
	}
	return s.betting.MoveAt(i)
}

func (s *state) cardAt(i int) Card {
	deck := s.deck
	for range i {
		deck &= deck - 1
	}
	return Card(bits.TrailingZeros8(deck))
}

func (s *state) Allows(m engine.Move) bool {
	if s.turn == engine.Chance {
		return s.deck>>(m-deal)&1 == 1
	}
	return s.betting.Allows(m)
}

func (s *state) Menu(buf []engine.Move) []engine.Move {
	for i := range s.NumMoves() {
		buf = append(buf, s.MoveAt(i))
	}
	return buf
}

func (s *state) Play(m engine.Move, log *engine.Log) {
	if m >= deal {
		s.deal(Card(m-deal), log)
		return
	}
	seat, other := s.turn&1, s.turn&1^1
	s.history = s.history<<3 | uint32(m)
	s.turn = other
	switch m {
	case Bet, Raise:
		s.raises++
		s.staked[seat] = s.staked[other] + s.rules.Stakes[s.round()]
	case Call:
		s.staked[seat] = s.staked[other]
	}
	log.Add(engine.Event{Kind: Checked + engine.Kind(m), Seat: seat, N: int32(s.staked[seat])})
	switch {
	case m == Fold:
		s.ending = folded
		s.pay(other, log)
	case m == Call, m == Check && seat == 1:
		s.endRound(log)
	}
}

// deal gives a card to seat 1, then to seat 2, and later to the board.
func (s *state) deal(card Card, log *engine.Log) {
	s.deck &^= 1 << uint8(card)
	for seat := range engine.Seat(2) {
		if s.cards[seat] == NoCard {
			s.cards[seat] = card
			log.Add(engine.Event{Kind: Dealt, Seat: seat, HiddenFrom: engine.AllBut(seat), Detail: uint64(card)})
			if seat == 1 {
				s.turn = 0
			}
			return
		}
	}
	s.board, s.turn = card, 0
	log.Add(engine.Event{Kind: Turned, Seat: engine.Chance, Detail: uint64(card)})
}

func (s *state) endRound(log *engine.Log) {
	s.raises = 0
	if s.board == NoCard && s.rules.Stakes[1] > 0 {
		s.turn = engine.Chance
		return
	}
	log.Add(engine.Event{Kind: Shown, Seat: 0, Detail: uint64(s.cards[0])})
	log.Add(engine.Event{Kind: Shown, Seat: 1, Detail: uint64(s.cards[1])})
	switch first, second := strength(s.cards[0], s.board), strength(s.cards[1], s.board); {
	case first > second:
		s.pay(0, log)
	case second > first:
		s.pay(1, log)
	default:
		s.turn = engine.Nobody
	}
}

// strength orders hands: a pair with the board, then the higher card.
func strength(card, board Card) int {
	if board != NoCard && card.Rank() == board.Rank() {
		return ranks
	}
	return card.Rank()
}

func (s *state) pay(winner engine.Seat, log *engine.Log) {
	chips := s.staked[winner&1^1]
	s.turn, s.payoff = engine.Nobody, chips*int8(1-2*winner)
	log.Add(engine.Event{Kind: engine.Scored, Seat: winner, N: int32(chips)})
	log.Add(engine.Event{Kind: engine.Scored, Seat: winner ^ 1, N: -int32(chips)})
}

func (s *state) Key(seat engine.Seat) uint64 {
	return engine.Mix(0, uint64(s.history)<<32|uint64(uint8(s.turn))<<24|uint64(seat)<<16|uint64(uint8(s.board))<<8|uint64(uint8(s.cards[seat&1])))
}

func (s *state) Score(seat engine.Seat) int { return int(s.payoff) * int(1-2*seat) }

func (s *state) Result() (engine.SeatSet, int) {
	switch {
	case s.turn != engine.Nobody:
		return 0, 0
	case s.payoff > 0:
		return engine.Only(0), int(s.ending)
	case s.payoff < 0:
		return engine.Only(1), int(s.ending)
	}
	return engine.FirstSeats(2), showdown
}
