package kuhhandel

import (
	"math"
	"slices"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
	kh "github.com/bluffsim/bluffsim/engine/kuhhandel"
)

// Tracker declares the agent that counts money.
var Tracker = agents.Spec{
	Name:     "tracker",
	Help:     "also counts money: bids to what rivals can pay, and makes the smallest offer likely to win",
	Revision: 1,
	Params:   declare(newTracker().knobs()),
	New: func(_ *engine.Game, params engine.Values) (agents.Agent, error) {
		t := newTracker()
		set(t.knobs(), params)
		return t, nil
	},
}

// A tracker values cards as greedy does, and takes its rivals for greedy
// players who hold the money that its view guesses.
type tracker struct {
	style
	appraisal appraisal
	guesses   []kh.Money
	totals    []int
}

func newTracker() *tracker {
	return &tracker{style: style{price: 0.95, spite: 0.15, reserve: 0.05, pace: 0.15, nerve: 0.6, offer: 2.8}}
}

func (t *tracker) knobs() []knob {
	return append(t.auctionKnobs(),
		knob{"offer", "the most that it stakes on a sure win, as a multiple of what it thinks the stake is worth", 10, &t.offer},
	)
}

func (t *tracker) Move(v engine.View, r *engine.Rand) (engine.Move, error) {
	view, p := v.(*kh.View), &t.appraisal
	p.Board = &view.Board
	own := view.Money()
	switch p.Phase() {
	case kh.Choosing:
		var cash wealth
		for seat := range engine.Seat(p.Players()) {
			cash[seat] = t.cash(view, seat)
		}
		return t.choose(p, &cash), nil
	case kh.Bidding:
		return t.bid(p, own, t.outOfReach(view)), nil
	case kh.Selling:
		return t.sellOrBuy(p, own), nil
	}
	t.guesses = view.Guesses(otherTrader(p, view.Seat()), t.guesses[:0])
	return lay(p, t.outbid(p, view.Seat(), own, t.guesses, r)), nil
}

// cash returns the mean of the guesses at a seat's money.
func (t *tracker) cash(v *kh.View, seat engine.Seat) (sum int) {
	t.guesses = v.Guesses(seat, t.guesses[:0])
	for _, hand := range t.guesses {
		sum += hand.Total()
	}
	return sum / len(t.guesses)
}

// outOfReach returns a bid that no rival can beat, nor the auctioneer match.
func (t *tracker) outOfReach(v *kh.View) int {
	most := t.cash(v, v.Active()) + 10
	for seat := range engine.Seat(v.Players()) {
		if seat != v.Seat() && v.Bidders().Has(seat) {
			most = max(most, t.cash(v, seat))
		}
	}
	return most
}

// outbid imagines what the other trader lays down from each of some hands that
// it may hold, and tops as many of those as is worth the cost, since win or lose
// the other keeps the money.
func (t *tracker) outbid(p *appraisal, me engine.Seat, own kh.Money, hands []kh.Money, r *engine.Rand) (best kh.Money) {
	rival := otherTrader(p, me)
	t.totals = t.totals[:0]
	for _, hand := range hands {
		cards := imagine(p, rival, hand, func() kh.Money { return greedy.sealed(p, rival, hand, math.MaxInt, r) })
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

func otherTrader(p *appraisal, seat engine.Seat) engine.Seat { return p.Active() + p.Rival() - seat }

// imagine returns what a trader might lay down from a hand, given a way to draw
// that. If its offer is already on the table, a few draws look for one with as
// many cards, and the last is padded or cut down at the low end.
func imagine(p *appraisal, seat engine.Seat, hand kh.Money, draw func() kh.Money) kh.Money {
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
