package kuhhandel

import "github.com/bluffsim/bluffsim/engine"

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

// follow moves the money as the clue says, drawing what was not seen. If the
// clue rules these purses out, it leaves them alone and reports false.
func (p *purses) follow(c *clue, players int, r *engine.Rand) bool {
	if !p.fit(c) {
		return false
	}
	p.settle(c, players, r)
	return true
}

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
		return from.highest(c.n).Total() >= to.Lowest(c.nBack).Total() && to.highest(c.nBack).Total() >= from.Lowest(c.n).Total()
	}
	return true
}

func (p *purses) settle(c *clue, players int, r *engine.Rand) {
	cards, back := c.cards, c.back
	switch c.kind {
	case gift:
		for seat := range players {
			p[seat] += cards
		}
		return
	case shownHand, seenTie, honestBid, blindTie:
		return
	case blindGift:
		cards = p[c.from].pick(c.n, r)
	case blindTrade:
		cards, back = winningPair(p[c.from], p[c.to], c.n, c.nBack, r)
	}
	p.move(c.from, c.to, cards)
	p.move(c.to, c.from, back)
}

// winningPair draws n of the winner's cards and m of the loser's, the first
// worth more. Where luck does not find such a pair, the extremes are one.
func winningPair(winner, loser Money, n, m int, r *engine.Rand) (high, low Money) {
	for range 12 {
		if high, low = winner.pick(n, r), loser.pick(m, r); high.Total() > low.Total() {
			return high, low
		}
	}
	return winner.highest(n), loser.Lowest(m)
}

// clueAt returns the clue, if any, that the last of these events completes.
func (r *rules) clueAt(events []engine.Event) (clue, bool) {
	e := events[len(events)-1]
	c := clue{from: e.Seat, to: e.Other, cards: Money(e.Detail), price: int(e.N)}
	switch e.Kind {
	case DonkeyPaid:
		c.kind = gift
	case Paid:
		c.kind = payment
	case Showed:
		c.kind = shownHand
	case Raised:
		c.kind = honestBid
		return c, r.noOverbid
	case Accepted:
		c = clue{kind: seenTrade, from: e.Other, to: e.Seat, cards: c.cards, n: int(e.N)}
		if e.Hidden() {
			c.kind = blindGift
		}
		return c, e.N > 0
	case Tied, LimitReached, Won:
		if events[len(events)-2].Kind != Revealed {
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
	switch tie := result.Kind == Tied; {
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
