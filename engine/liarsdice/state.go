// Package liarsdice is Liar's Dice for two seats with one die each.
//
// A bid says that the two dice hold at least so many of a face, with sixes
// wild. Bids rise from 1-1 through 1-6 to 2-6 until a seat calls the last one
// a lie. Whoever was wrong pays 1.
package liarsdice

import (
	"math/bits"

	"github.com/bluffsim/bluffsim/engine"
)

const (
	sides = 6
	wild  = 6
)

// Liar calls the last bid a lie. The bids are the moves below it, in order.
const Liar engine.Move = 2 * sides

const roll = Liar + 1 // and above: chance rolls a face

// Bid returns the move that claims count dice, 1 or 2, of a face.
func Bid(count, face int) engine.Move { return engine.Move((count-1)*sides + face - 1) }

func claim(bid engine.Move) (count, face int) { return int(bid/sides) + 1, int(bid%sides) + 1 }

// holds reports whether the dice bear a bid out.
func holds(bid engine.Move, dice [2]int8) bool {
	count, face := claim(bid)
	for _, die := range dice {
		if int(die) == face || die == wild {
			count--
		}
	}
	return count <= 0
}

// bidding is the public part of a position.
type bidding struct {
	turn engine.Seat
	bids uint16 // a bit for each bid made
}

func (b *bidding) NumMoves() int {
	switch {
	case b.turn == engine.Nobody:
		return 0
	case b.turn == engine.Chance:
		return sides
	case b.bids == 0:
		return int(Liar)
	}
	return int(Liar) + 1 - bits.Len16(b.bids)
}

func (b *bidding) MoveAt(i int) engine.Move {
	if b.turn == engine.Chance {
		return roll + engine.Move(i)
	}
	return engine.Move(bits.Len16(b.bids) + i)
}

func (b *bidding) Allows(m engine.Move) bool { return m-b.MoveAt(0) < engine.Move(b.NumMoves()) }

func (b *bidding) Menu(buf []engine.Move) []engine.Move {
	for m, end := b.MoveAt(0), b.MoveAt(b.NumMoves()); m < end; m++ {
		buf = append(buf, m)
	}
	return buf
}

func (b *bidding) lastBid() engine.Move { return engine.Move(bits.Len16(b.bids) - 1) }

type state struct {
	bidding
	dice   [2]int8 // 0 until rolled
	winner engine.Seat
	ending int8
}

// The endings, in the order of Spec.Endings.
const (
	bidHeld = iota
	bidFailed
)

func (s *state) Reset() { *s = state{bidding: bidding{turn: engine.Chance}} }

func (s *state) CopyFrom(other engine.State) { *s = *other.(*state) }

func (s *state) Turn() engine.Seat { return s.turn }

func (s *state) Play(m engine.Move, log *engine.Log) {
	switch {
	case m > Liar:
		seat := engine.Seat(0)
		if s.dice[0] != 0 {
			seat, s.turn = 1, 0
		}
		s.dice[seat] = int8(m-roll) + 1
		log.Add(engine.Event{Kind: rolled, Seat: seat, HiddenFrom: engine.AllBut(seat), Detail: uint64(s.dice[seat])})
	case m == Liar:
		log.Add(engine.Event{Kind: called, Seat: s.turn})
		s.showDice(log)
	default:
		log.Add(engine.Event{Kind: bidMade, Seat: s.turn, N: int32(m)})
		s.bids |= 1 << m
		s.turn ^= 1
	}
}

// showDice settles the last bid, which the seat on turn has called.
func (s *state) showDice(log *engine.Log) {
	for seat, die := range s.dice {
		log.Add(engine.Event{Kind: shown, Seat: engine.Seat(seat), Detail: uint64(die)})
	}
	s.winner, s.ending = s.turn, bidFailed
	if holds(s.lastBid(), s.dice) {
		s.winner, s.ending = s.turn^1, bidHeld
	}
	s.turn = engine.Nobody
	log.Add(engine.Event{Kind: engine.Scored, Seat: s.winner, N: 1})
	log.Add(engine.Event{Kind: engine.Scored, Seat: s.winner ^ 1, N: -1})
}

func (s *state) Key(seat engine.Seat) uint64 {
	return engine.Mix(0, uint64(s.bids)<<24|uint64(uint8(s.turn))<<16|uint64(seat)<<8|uint64(s.dice[seat&1]))
}

func (s *state) Score(seat engine.Seat) int {
	switch {
	case s.turn != engine.Nobody:
		return 0
	case seat == s.winner:
		return 1
	}
	return -1
}

func (s *state) Result() (engine.SeatSet, int) {
	if s.turn != engine.Nobody {
		return 0, 0
	}
	return engine.Only(s.winner), int(s.ending)
}
