package trading

import (
	"math"

	"github.com/bluffsim/bluffsim/engine"
	kh "github.com/bluffsim/bluffsim/engine/kuhhandel"
)

// A Style is a way to play from the board and one's own money alone. The
// scripted agents differ in its numbers, and the search uses it to play a turn out.
type Style struct {
	// These are parameters, which Knobs explains.
	Price, reserve, nerve, offer, counter, pad, bluff, push float64

	spite  float64 // the weight of a rival's gain beside its own
	pace   float64 // the share of the way to its highest bid that one raise goes
	quit   float64 // it gives up a trade that would take this many times its money
	spread float64 // how far its sealed offers stray at random, either way
}

// Move decides for the seat to move, which holds own.
func (s *Style) Move(p *Appraisal, own kh.Money, r *engine.Rand) engine.Move {
	switch p.Phase() {
	case kh.Choosing:
		cash := evenCash(p, own)
		return s.choose(p, &cash)
	case kh.Bidding:
		m := s.bid(p, own, math.MaxInt)
		if m == kh.Pass && s.push > 0 && r.Float64() < s.push {
			return s.bidUp(p, own)
		}
		return m
	case kh.Selling:
		return s.sellOrBuy(p, own)
	case kh.Offering:
		return kh.Offer(s.disguise(s.Sealed(p, p.Active(), own, math.MaxInt, r), own, r))
	}
	return Lay(p, s.Sealed(p, p.Rival(), own, EnoughToBeat(p), r))
}

// wealth is what a seat takes everyone's money to be worth.
type wealth [engine.MaxSeats]int

// evenCash shares evenly what the seat to move does not hold itself.
func evenCash(p *Appraisal, own kh.Money) (cash wealth) {
	each := (p.Supply() - own.Total()) / (p.Players() - 1)
	for seat := range cash {
		cash[seat] = each
	}
	cash[p.Turn()] = own.Total()
	return cash
}

// To choose a trade, a seat wants this share of the money that it and the
// rival hold, by how many cards it has. A single has least to lose.
var hurdles = [4]float64{1: 0.13, 2: 0.3, 3: 0.35}

// Circles reports whether a trade would keep a pair going back and forth. After
// a few swaps the pair is left alone, unless its own holder must trade; the two
// singles then meet, which ends the circle.
func Circles(p *Appraisal, rival engine.Seat, a kh.Animal) bool {
	const patience = 3
	mine, theirs := p.Holds(p.Turn(), a), p.Holds(rival, a)
	return mine+theirs == 3 && p.Swaps(a) >= patience && (mine == 1 || p.DeckSize() > 0)
}

// choose picks the trade with the most to gain: a large stake against a poorer
// seat, or failing that a small one. While the deck lasts it must beat an
// auction. Rivals are tried clockwise, so that ties favour no seat.
func (s *Style) choose(p *Appraisal, cash *wealth) engine.Move {
	me, best, most, doubt := p.Turn(), kh.Auction, math.Inf(-1), 0.0
	if p.DeckSize() > 0 {
		doubt = 1 - s.nerve
		most = doubt * p.averageCash() / 2
	}
	seats := engine.FirstSeats(p.Players())
	for rival := seats.After(me); rival != me; rival = seats.After(rival) {
		edge := float64(cash[me]+1)/float64(cash[me]+cash[rival]+2) - doubt
		for a := range p.Herd(me).Shared(p.Herd(rival)) {
			lead := edge - hurdles[p.Holds(me, a)]
			if lead <= 0 && most >= 0 || Circles(p, rival, a) {
				continue
			}
			if gain := lead * s.stakeWorth(p, me, rival, cash[me], a); gain > most {
				best, most = kh.Trade(rival, a), gain
			}
		}
	}
	return best
}

// limit returns the most that a seat would pay to keep the card at auction from
// a rival. An auctioneer who buys also forgoes the sale, and so pays double.
func (s *Style) limit(p *Appraisal, seat, rival engine.Seat, cash int) int {
	worth := s.Price * s.cardWorth(p, seat, rival, cash)
	if seat == p.Active() {
		worth /= 2
	}
	return int(min(worth, (1-s.reserve)*float64(cash)))
}

// bid raises part of the way to its limit, but not past enough. As no change is
// given, it bids all that it would have to hand over.
func (s *Style) bid(p *Appraisal, own kh.Money, enough int) engine.Move {
	least, rival := p.TopBid()+10, p.Rival()
	if rival == engine.Nobody {
		rival = p.Active()
	}
	if own.Total() >= least {
		if limit := s.limit(p, p.Turn(), rival, own.Total()); limit >= least {
			aim := max(min(least+int(s.pace*float64(limit-least)), enough), least)
			paid := own.Cover(aim).Total()
			if paid > limit && aim > least {
				paid = own.Cover(least).Total()
			}
			if paid <= limit {
				return kh.Bid(paid)
			}
		}
	}
	return kh.Pass
}

// bidUp raises for a card that it would rather pass on, while the top bidder
// seems able and keen to go higher. It goes further with a bid that it cannot
// pay, since it cannot be left with the card.
func (s *Style) bidUp(p *Appraisal, own kh.Money) engine.Move {
	top, raise := p.Rival(), p.TopBid()+10+p.TopBid()/100*10
	if top == engine.Nobody {
		return kh.Pass
	}
	cash := min(int(float64(p.MoneyCards(top))*p.averageCard()), p.Supply())
	keen := s.limit(p, top, p.Turn(), cash)
	if raise <= own.Total() {
		keen = keen * 3 / 4
	}
	if raise >= keen {
		return kh.Pass
	}
	return kh.Bid(raise)
}

func (s *Style) sellOrBuy(p *Appraisal, own kh.Money) engine.Move {
	if own.Total() >= p.TopBid() && own.Cover(p.TopBid()).Total() <= s.limit(p, p.Active(), p.Rival(), own.Total()) {
		return kh.Buy
	}
	return kh.Sell
}

// Sealed returns a trader's offer or counter, aiming no higher than enough. A
// seat that is hopelessly short lays down nothing, and takes the other's money
// to its other trades.
func (s *Style) Sealed(p *Appraisal, seat engine.Seat, own kh.Money, enough int, r *engine.Rand) kh.Money {
	multiple := s.offer
	if seat != p.Active() {
		multiple = s.counter
	}
	aim := multiple * s.stakeWorth(p, seat, OtherTrader(p, seat), own.Total(), p.Animal())
	aim *= 1 + float64(s.spread*(float64(2*r.Float64())-1))
	if aim > s.quit*float64(own.Total()) && p.outlook(seat).inReach.sets > 1 {
		return 0
	}
	return own.Cover(min(int(aim), enough))
}

// EnoughToBeat returns a counter that should beat the offer, from its number of cards.
func EnoughToBeat(p *Appraisal) int {
	const respect = 7 // the most that one card is taken for, in average money cards
	return 10 + int(respect*float64(p.Offered())*p.averageCard())
}

// disguise makes an offer look like more than it is.
func (s *Style) disguise(cards, own kh.Money, r *engine.Rand) kh.Money {
	zeros := kh.Zero.Times(own.Count(kh.Zero))
	switch {
	case s.bluff > 0 && r.Float64() < s.bluff:
		return own.Lowest(zeros.Len() + min(own.Count(kh.Ten), 2))
	case s.pad > 0 && r.Float64() < s.pad:
		return cards + zeros
	}
	return cards
}

// Lay returns the move with which the trader to move lays down these cards.
func Lay(p *Appraisal, cards kh.Money) engine.Move {
	switch {
	case p.Phase() == kh.Offering:
		return kh.Offer(cards)
	case cards == 0:
		return kh.Accept
	}
	return kh.Counter(cards)
}
