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

// betting is the public part of a position.
type betting struct {
	rules          Rules
	turn           engine.Seat
	board          Card
	raises         int8  // in this round
	first, choices uint8 // the seat to move may make so many moves, from first on
	staked         [2]int8
	history        uint32 // a leading 1, then three bits for each move of a seat
}

func (b *betting) NumMoves() int { return int(b.choices) }

func (b *betting) MoveAt(i int) engine.Move { return engine.Move(b.first) + engine.Move(i) }

func (b *betting) Allows(m engine.Move) bool { return m-b.MoveAt(0) < engine.Move(b.choices) }

func (b *betting) Menu(buf []engine.Move) []engine.Move {
	// Three and then fewer, because how many is too random for a loop to predict.
	return append(buf, b.MoveAt(0), b.MoveAt(1), b.MoveAt(2))[:len(buf)+b.NumMoves()]
}

// ask lets a seat check or bet or, against a bet, fold, call and perhaps raise.
func (b *betting) ask(seat engine.Seat) {
	facing := min(b.raises, 1)
	b.turn, b.first, b.choices = seat, uint8(Fold)*uint8(facing), uint8(2+min(facing, b.rules.Raises-b.raises))
}

// wait gives the turn to Chance or Nobody.
func (b *betting) wait(turn engine.Seat) { b.turn, b.choices = turn, 0 }

type state struct {
	betting
	cards  [2]Card
	deck   uint8 // a bit for each card that is left
	payoff int8  // seat 1's, once the game is over
	ending int8
}

func (s *state) Reset() {
	s.turn, s.board, s.raises, s.first, s.choices = engine.Chance, NoCard, 0, 0, 0
	s.staked, s.history = [2]int8{1, 1}, 1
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

func (s *state) cardAt(i int) Card { return decks[s.deck][i] }

// decks lists the cards of every deck.
var decks = func() (decks [256][8]Card) {
	for deck := 1; deck < len(decks); deck++ {
		decks[deck][0] = Card(bits.TrailingZeros(uint(deck)))
		copy(decks[deck][1:], decks[deck&(deck-1)][:])
	}
	return decks
}()

func (s *state) Allows(m engine.Move) bool {
	if s.turn == engine.Chance {
		return s.deck>>(m-deal)&1 == 1
	}
	return s.betting.Allows(m)
}

func (s *state) Menu(buf []engine.Move) []engine.Move {
	if s.turn != engine.Chance {
		return s.betting.Menu(buf)
	}
	for i := range s.NumMoves() {
		buf = append(buf, s.MoveAt(i))
	}
	return buf
}

// What each move puts in the pot, as a table because a switch would mispredict.
var (
	matches = [deal]int8{Call: 1, Raise: 1} // the other seat's stake
	adds    = [deal]int8{Bet: 1, Raise: 1}  // a raise on top
)

func (s *state) Play(m engine.Move, log *engine.Log) {
	if m >= deal {
		s.deal(Card(m-deal), log)
		return
	}
	seat, other := s.turn&1, s.turn&1^1
	s.history = s.history<<3 | uint32(m)
	s.raises += adds[m]
	s.staked[seat] += matches[m]*(s.staked[other]-s.staked[seat]) + adds[m]*s.rules.Stakes[s.round()]
	log.Add(engine.Event{Kind: Checked + engine.Kind(m), Seat: seat, N: int32(s.staked[seat])})
	switch {
	case m == Fold:
		s.ending = folded
		s.pay(other, log)
	case m == Call, seat == 1 && m == Check:
		s.endRound(log)
	default:
		s.ask(other)
	}
}

func (b *betting) round() int {
	if b.board == NoCard {
		return 0
	}
	return 1
}

// deal gives a card to seat 1, then to seat 2, and later to the board.
func (s *state) deal(card Card, log *engine.Log) {
	s.deck &^= 1 << (card & 7)
	switch {
	case s.cards[0] == NoCard:
		s.cards[0] = card
		log.Add(engine.Event{Kind: Dealt, Seat: 0, HiddenFrom: engine.AllBut(0), Detail: uint64(card)})
		return
	case s.cards[1] == NoCard:
		s.cards[1] = card
		log.Add(engine.Event{Kind: Dealt, Seat: 1, HiddenFrom: engine.AllBut(1), Detail: uint64(card)})
	default:
		s.board = card
		log.Add(engine.Event{Kind: Turned, Seat: engine.Chance, Detail: uint64(card)})
	}
	s.ask(0)
}

func (s *state) endRound(log *engine.Log) {
	s.raises = 0
	if s.board == NoCard && s.rules.Stakes[1] > 0 {
		s.wait(engine.Chance)
		return
	}
	log.Add(engine.Event{Kind: Shown, Seat: 0, Detail: uint64(s.cards[0])})
	log.Add(engine.Event{Kind: Shown, Seat: 1, Detail: uint64(s.cards[1])})
	first, second := strength(s.cards[0], s.board), strength(s.cards[1], s.board)
	if first == second {
		s.wait(engine.Nobody)
		return
	}
	var winner engine.Seat
	if second > first {
		winner = 1
	}
	s.pay(winner, log)
}

// strength orders hands: a pair with the board, then the higher card.
func strength(card, board Card) int {
	rank := card.Rank()
	if rank == board.Rank() { // NoCard has a rank below all others
		rank = ranks
	}
	return rank
}

func (s *state) pay(winner engine.Seat, log *engine.Log) {
	chips := s.staked[winner&1^1]
	s.payoff = chips * int8(1-2*winner)
	s.wait(engine.Nobody)
	log.Add(engine.Event{Kind: engine.Scored, Seat: winner, N: int32(chips)})
	log.Add(engine.Event{Kind: engine.Scored, Seat: winner ^ 1, N: -int32(chips)})
}

func (s *state) Key(seat engine.Seat) uint64 {
	return engine.Mix(0, uint64(s.history)<<32|uint64(uint8(s.turn))<<24|uint64(seat)<<16|uint64(uint8(s.board))<<8|uint64(uint8(s.cards[seat&1])))
}

func (s *state) Score(seat engine.Seat) int { return int(s.payoff) * int(1-2*seat) }

func (s *state) Result() (engine.SeatSet, int) {
	if s.turn != engine.Nobody {
		return 0, 0
	}
	var winners engine.SeatSet
	if s.payoff >= 0 {
		winners = engine.Only(0)
	}
	if s.payoff <= 0 {
		winners |= engine.Only(1)
	}
	return winners, int(s.ending)
}
