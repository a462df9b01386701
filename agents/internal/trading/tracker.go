package trading

import (
	"math"
	"slices"

	"github.com/bluffsim/bluffsim/engine"
	kh "github.com/bluffsim/bluffsim/engine/kuhhandel"
)

// A Tracker values cards as greedy does, and takes its rivals for greedy
// players who hold the money that its view guesses.
type Tracker struct {
	Style
	appraisal Appraisal
	guesses   []kh.Money
	totals    []int
}

// NewTracker returns a tracker with the default parameters.
func NewTracker() *Tracker {
	return &Tracker{Style: Style{Price: 0.95, spite: 0.15, reserve: 0.05, pace: 0.15, nerve: 0.6, offer: 2.8}}
}

// Move implements agents.Agent.
func (t *Tracker) Move(v engine.View, r *engine.Rand) (engine.Move, error) {
	view, p := v.(*kh.View), &t.appraisal
	p.Board = &view.Board
	own := view.Money()
	switch p.Phase() {
	case kh.Choosing:
		var cash wealth
		for seat := range engine.Seat(p.Players()) {
			cash[seat] = t.Cash(view, seat)
		}
		return t.choose(p, &cash), nil
	case kh.Bidding:
		return t.bid(p, own, t.OutOfReach(view)), nil
	case kh.Selling:
		return t.sellOrBuy(p, own), nil
	}
	t.guesses = view.Guesses(OtherTrader(p, view.Seat()), t.guesses[:0])
	return Lay(p, t.Outbid(p, view.Seat(), own, t.guesses, r)), nil
}

// Cash returns the mean of the guesses at a seat's money.
func (t *Tracker) Cash(v *kh.View, seat engine.Seat) (sum int) {
	t.guesses = v.Guesses(seat, t.guesses[:0])
	for _, hand := range t.guesses {
		sum += hand.Total()
	}
	return sum / len(t.guesses)
}

// OutOfReach returns a bid that no rival can beat, nor the auctioneer match.
func (t *Tracker) OutOfReach(v *kh.View) int {
	most := t.Cash(v, v.Active()) + 10
	for seat := range engine.Seat(v.Players()) {
		if seat != v.Seat() && v.Bidders().Has(seat) {
			most = max(most, t.Cash(v, seat))
		}
	}
	return most
}

// Outbid imagines what the other trader lays down from each of some hands that
// it may hold, and tops as many of those as is worth the cost, since win or lose
// the other keeps the money.
func (t *Tracker) Outbid(p *Appraisal, me engine.Seat, own kh.Money, hands []kh.Money, r *engine.Rand) (best kh.Money) {
	rival := OtherTrader(p, me)
	t.totals = t.totals[:0]
	for _, hand := range hands {
		cards := Imagine(p, rival, hand, func() kh.Money { return Greedy.Sealed(p, rival, hand, math.MaxInt, r) })
		t.totals = append(t.totals, cards.Total())
	}
	slices.Sort(t.totals)

	prize, most := t.offer*t.stakeWorth(p, me, rival, own.Total(), p.Animal()), 0.0
	for i, total := range t.totals {
		if total >= own.Total() {
			break
		}
		cards := own.Cover(total + 10)
		if gain := prize*float64(i+1)/float64(len(hands)) - float64(cards.Total()); gain > most {
			best, most = cards, gain
		}
	}
	return best
}

// OtherTrader returns whom a seat is trading with.
func OtherTrader(p *Appraisal, seat engine.Seat) engine.Seat { return p.Active() + p.Rival() - seat }

// Imagine returns what a trader might lay down from a hand, given a way to draw
// that. If its offer is already on the table, a few draws look for one with as
// many cards, and the last is padded or cut down at the low end.
func Imagine(p *Appraisal, seat engine.Seat, hand kh.Money, draw func() kh.Money) kh.Money {
	cards, n := draw(), p.Offered()
	if p.Phase() == kh.Offering || seat != p.Active() {
		return cards
	}
	for try := 0; try < 2 && cards.Len() != n; try++ {
		cards = draw()
	}
	if cards.Len() > n {
		return cards - cards.Lowest(cards.Len()-n)
	}
	return cards + (hand - cards).Lowest(n-cards.Len())
}
