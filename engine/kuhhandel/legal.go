package kuhhandel

import (
	"math/bits"
	"slices"

	"github.com/bluffsim/bluffsim/engine"
)

// The legal moves follow from the board and the mover's own money, so a State
// and a View share these methods.

// shortMenu is the most bids or offers that a menu lists in full.
const shortMenu = 12

// mostBid returns the highest bid that a seat with this money may make.
func (b *Board) mostBid(own Money) int {
	if b.rules.noOverbid {
		return own.Total()
	}
	return b.Supply()
}

func (b *Board) numMoves(own Money) int {
	switch b.phase {
	case Choosing:
		n := min(b.DeckSize(), 1)
		for seat := range engine.Seat(b.rules.players) {
			n += bits.OnesCount64(uint64(b.shared(seat)))
		}
		return n
	case Drawing:
		return b.DeckSize()
	case Bidding:
		return 1 + max(b.mostBid(own)-b.TopBid(), 0)/10
	case Selling:
		if own.Total() >= b.TopBid() {
			return 2
		}
		return 1
	case Offering:
		return int(own.subsets())
	case Answering:
		return 1 + int(own.subsets())
	}
	return 0
}

func (b *Board) moveAt(own Money, i int) engine.Move {
	switch {
	case b.phase == Choosing && b.deckSize == 0:
		return b.tradeAt(i)
	case b.phase == Drawing:
		a := Rooster
		for ; i >= b.deck.Count(a); a++ {
			i -= b.deck.Count(a)
		}
		return drawMove(a)
	case b.phase == Offering:
		return Offer(own.subset(i))
	case i == 0:
		return [Over + 1]engine.Move{Choosing: Auction, Bidding: Pass, Selling: Sell, Answering: Accept}[b.phase]
	case b.phase == Choosing:
		return b.tradeAt(i - 1)
	case b.phase == Bidding:
		return Bid(b.TopBid() + 10*i)
	case b.phase == Selling:
		return Buy
	}
	return Counter(own.subset(i - 1))
}

func (b *Board) tradeAt(i int) engine.Move {
	for seat := engine.Seat(0); ; seat++ {
		for left := b.shared(seat); left != 0; left &= left - 1 {
			if i == 0 {
				return Trade(seat, left.first())
			}
			i--
		}
	}
}

func (b *Board) allows(own Money, m engine.Move) bool {
	arg, seat, a := argOf(m), seatOf(m), animalOf(m)
	switch b.phase {
	case Choosing:
		if m == Auction {
			return b.deckSize > 0
		}
		return m == Trade(seat, a) && seat >= 0 && int(seat) < b.rules.players && a < NumAnimals && b.shared(seat).Count(a) > 0
	case Drawing:
		return m == drawMove(a) && a < NumAnimals && b.deck.Count(a) > 0
	case Bidding:
		return m == Pass || verbOf(m) == bidVerb && arg%10 == 0 && arg > uint64(b.bid) && arg <= uint64(b.mostBid(own))
	case Selling:
		return m == Sell || m == Buy && own.Total() >= b.TopBid()
	case Offering:
		return verbOf(m) == offerVerb && own.Has(Money(arg))
	case Answering:
		return m == Accept || verbOf(m) == counterVerb && own.Has(Money(arg))
	}
	return false
}

func (b *Board) menu(own Money, buf []engine.Move) []engine.Move {
	switch n := b.numMoves(own); {
	case b.phase == Drawing:
		for a := range NumAnimals {
			if b.deck.Count(a) > 0 {
				buf = append(buf, drawMove(a))
			}
		}
	case n <= shortMenu || b.phase == Choosing:
		for i := range n {
			buf = append(buf, b.moveAt(own, i))
		}
	case b.phase == Bidding:
		buf = b.bidMenu(own, buf)
	default:
		buf = b.offerMenu(own, buf)
	}
	return buf
}

// bidMenu lists a pass, the least raise, and raises that double up to all of
// the seat's money.
func (b *Board) bidMenu(own Money, buf []engine.Move) []engine.Move {
	bid, all := b.TopBid()+10, own.Total()
	buf = append(buf, Pass, Bid(bid))
	for step := max(all/320*10, 10); bid < all; step *= 2 {
		bid = min(bid+step, all)
		buf = append(buf, Bid(bid))
	}
	return buf
}

// offerMenu lists totals from nothing to all of the seat's money. Only the
// challenger, whose cards are counted before the answer, pads some with zeros.
func (b *Board) offerMenu(own Money, buf []engine.Move) []engine.Move {
	start, v, zeros := len(buf), offerVerb, Zero.Times(own.Count(Zero))
	if b.phase == Answering {
		buf, v, zeros = append(buf, Accept), counterVerb, 0
	}
	add := func(cards Money) {
		if m := v.with(uint64(cards)); !slices.Contains(buf[start:], m) {
			buf = append(buf, m)
		}
	}
	add(0)
	add(zeros)
	add(own.Cover(10))
	for _, sixteenths := range [...]int{1, 2, 4, 6, 8, 12, 16} {
		cards := own.Cover(own.Total() * sixteenths / 16)
		add(cards)
		if sixteenths == 1 || sixteenths == 4 {
			add(cards + zeros)
		}
	}
	return buf
}

// mover returns the money of the seat to move.
func (s *State) mover() Money {
	if s.turn < 0 {
		return 0
	}
	return s.money[s.turn]
}

// NumMoves counts the legal moves, or the cards that chance may draw.
func (s *State) NumMoves() int { return s.numMoves(s.mover()) }

// MoveAt returns move i of those.
func (s *State) MoveAt(i int) engine.Move { return s.moveAt(s.mover(), i) }

// Allows reports whether m is legal.
func (s *State) Allows(m engine.Move) bool { return s.allows(s.mover(), m) }

// Menu appends the legal moves or, of many bids and offers, about a dozen.
func (s *State) Menu(buf []engine.Move) []engine.Move { return s.menu(s.mover(), buf) }

// NumMoves counts the seat's legal moves.
func (v *View) NumMoves() int { return v.numMoves(v.money) }

// MoveAt returns move i of those.
func (v *View) MoveAt(i int) engine.Move { return v.moveAt(v.money, i) }

// Allows reports whether m is legal.
func (v *View) Allows(m engine.Move) bool { return v.allows(v.money, m) }

// Menu appends the legal moves or, of many bids and offers, about a dozen.
func (v *View) Menu(buf []engine.Move) []engine.Move { return v.menu(v.money, buf) }
