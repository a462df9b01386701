package kuhhandel

import (
	"math"
	"math/bits"

	"github.com/bluffsim/bluffsim/engine"
)

// A clue is something that a seat saw and that bears on who has which money.
type clue struct {
	kind     clueKind
	from, to engine.Seat
	cards    Money // seen in from's hand
	back     Money // seen in to's hand
	price    int
	n, nBack int // how many cards each gave unseen
}

type clueKind uint8

const (
	gift       clueKind = iota // every seat got cards
	payment                    // from paid price with cards
	shownHand                  // cards are all that from has
	seenTrade                  // cards and back changed hands
	seenTie                    // cards and back stayed where they were
	honestBid                  // from has at least price
	blindGift                  // from's offer was accepted
	blindTrade                 // from's offer was higher than to's
	blindTie                   // the offers were equal
)

// blind reports whether money changed hands unseen.
func (c *clue) blind() bool { return c.kind == blindGift || c.kind == blindTrade }

// fit reports whether the money could lie so when the clue was seen.
func (p *purses) fit(c *clue) bool {
	from, to := p[c.from], p[c.to]
	switch c.kind {
	case payment:
		return from.Has(c.cards) && from.Cover(c.price) == c.cards
	case shownHand:
		return from == c.cards
	case seenTrade, seenTie:
		return from.Has(c.cards) && to.Has(c.back)
	case honestBid:
		return from.Total() >= c.price
	case blindTrade:
		return from.highest(c.n).Total() > to.Lowest(c.nBack).Total()
	case blindTie:
		return from.highest(c.n).Total() >= to.Lowest(c.nBack).Total() && to.highest(c.nBack).Total() >= from.Lowest(c.n).Total() &&
			from.residues(c.n)&to.residues(c.nBack) != 0
	}
	return true
}

// residues returns the totals that n of the cards can have, in tens and modulo
// 64, as a set of bits. Two offers can be equal only if they share one.
func (m Money) residues(n int) uint64 {
	sets := [16]uint64{1} // by number of cards
	if n >= len(sets) {
		return math.MaxUint64
	}
	for c := range NumCards {
		for range min(m.Count(c), n) {
			for k := n; k > 0; k-- {
				sets[k] |= bits.RotateLeft64(sets[k-1], c.Value()/10)
			}
		}
	}
	return sets[n]
}

// settle moves the money that was seen to move.
func (p *purses) settle(c *clue, players int) {
	switch c.kind {
	case gift:
		for seat := range players {
			p[seat] += c.cards
		}
	case payment, seenTrade:
		p.swap(c, c.cards, c.back)
	}
}

func (p *purses) swap(c *clue, cards, back Money) {
	p.move(c.from, c.to, cards)
	p.move(c.to, c.from, back)
}

// offers draws the offers of a blind trade that fits, around the cards that are
// given. Where luck finds no pair with the right winner, the extremes are one.
func (p *purses) offers(c *clue, cards, back Money, r *engine.Rand) (Money, Money) {
	from, to := p[c.from], p[c.to]
	cards, back = cards-cards.beyond(from), back-back.beyond(to)
	for try := range 14 {
		if try == 2 {
			cards, back = 0, 0
		}
		high, low := cards+(from-cards).pick(c.n-cards.Len(), r), back+(to-back).pick(c.nBack-back.Len(), r)
		if c.kind == blindGift || high.Total() > low.Total() {
			return high, low
		}
	}
	return from.highest(c.n), to.Lowest(c.nBack)
}

// clueAt returns the clue, if any, that the last of these events completes.
func (r *rules) clueAt(events []engine.Event) (clue, bool) {
	e := events[len(events)-1]
	c := clue{from: e.Seat, to: e.Other, cards: Money(e.Detail), price: int(e.N)}
	switch e.Kind {
	case donkeyEvent:
		c.kind = gift
	case payEvent:
		c.kind = payment
	case showEvent:
		c.kind = shownHand
	case bidEvent:
		c.kind = honestBid
		return c, r.noOverbid
	case acceptEvent:
		c = clue{kind: seenTrade, from: e.Other, to: e.Seat, cards: c.cards, n: int(e.N)}
		if e.Hidden() {
			c.kind = blindGift
		}
		return c, e.N > 0
	case tieEvent, limitEvent, winEvent:
		if events[len(events)-2].Kind != revealEvent {
			return c, false
		}
		return counterClue(events[len(events)-2], events[len(events)-3], e), true
	default:
		return c, false
	}
	return c, true
}

// counterClue sums up an offer, its counter, and the event that tells who won.
func counterClue(offer, counter, result engine.Event) clue {
	if result.Seat != offer.Seat {
		offer, counter = counter, offer
	}
	c := clue{
		from: offer.Seat, cards: Money(offer.Detail), n: int(offer.N),
		to: counter.Seat, back: Money(counter.Detail), nBack: int(counter.N),
	}
	switch tie := result.Kind == tieEvent; {
	case tie && offer.Hidden():
		c.kind = blindTie
	case tie:
		c.kind = seenTie
	case offer.Hidden():
		c.kind = blindTrade
	default:
		c.kind = seenTrade
	}
	return c
}
