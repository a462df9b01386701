package kuhhandel

import "github.com/bluffsim/bluffsim/engine"

// Words implements [engine.Advisable].
func (*rules) Words() *engine.Words {
	w := &engine.Words{Deed: deed}
	number := func(name string, count func(v *View) int) {
		w.Number(name, func(v engine.View) int { return count(v.(*View)) })
	}
	ofAnimal := func(name string, count func(v *View, a Animal) int) {
		number(name, func(v *View) int {
			if v.phase == Choosing {
				return 0
			}
			return count(v, v.animal)
		})
	}
	number("your money", func(v *View) int { return v.money.Total() })
	number("the top bid", (*View).TopBid)
	number("the deck has {} card(s)", (*View).DeckSize)
	number("your rival's offer has {} card(s)", (*View).Offered)
	ofAnimal("the value of the animal at stake", (*View).Worth)
	ofAnimal("you own {} card(s) of the animal at stake", func(v *View, a Animal) int { return v.Holds(v.Seat(), a) })

	ofTrade := func(most, least string, of func(v *View, rival engine.Seat, a Animal) int) {
		w.Trait(most, least, func(v engine.View, m engine.Move) int {
			if verbOf(m) != tradeVerb {
				return 0
			}
			return of(v.(*View), seatOf(m), animalOf(m))
		})
	}
	ofTrade("the dearest animal", "the cheapest animal", func(v *View, _ engine.Seat, a Animal) int { return v.Worth(a) })
	ofTrade("the animal of which you own most", "the animal of which you own fewest", func(v *View, _ engine.Seat, a Animal) int { return v.Holds(v.Seat(), a) })
	ofTrade("the rival with the most money cards", "the rival with the fewest money cards", func(v *View, rival engine.Seat, _ Animal) int { return v.MoneyCards(rival) })
	return w
}

func deed(_ engine.View, m engine.Move) engine.Deed {
	d := engine.Deed{Verb: verbNames[verbOf(m)]}
	switch cards := Money(argOf(m)); verbOf(m) {
	case bidVerb:
		d.Number, d.Numbered = int(argOf(m)), true
	case offerVerb, counterVerb:
		d.Number, d.Numbered, d.Bluff = cards.Total(), true, verbOf(m) == offerVerb && cards.padded()
	}
	return d
}

// Impression implements [engine.Intuitive].
func (v *View) Impression(m engine.Move) engine.Impression {
	cash := v.Money().Total()
	share := func(amount int) float64 { return float64(amount) / float64(max(cash, 10)) }
	switch {
	case m == Auction || m == Pass || m == Sell || m == Accept:
		return engine.Impression{Obvious: 1}
	case m == Buy:
		return engine.Impression{Risk: share(v.TopBid())}
	case v.Phase() == Choosing:
		return engine.Impression{Risk: 0.5}
	case v.Phase() == Bidding:
		bid := int(m - Bid(0))
		return engine.Impression{Obvious: float64(v.TopBid()+10) / float64(bid), Risk: share(bid), Senseless: bid > cash}
	case v.Phase() == Answering:
		return engine.Impression{Risk: share(Money(m - Counter(0)).Total())}
	}
	cards := Money(m - Offer(0))
	return engine.Impression{Risk: share(cards.Total()), Bluff: float64(min(cards.Count(Zero), 1))}
}
