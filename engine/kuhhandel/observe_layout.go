package kuhhandel

import (
	"fmt"
	"sync"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/internal/feature"
)

// A layout says where each entry, slot and secret stands. Seats are counted
// clockwise from the observer.
type layout struct {
	engine.Description

	finalPass, noOverbid, players, phase int
	deckSize, supply, openSets           feature.Scale
	donkeysLeft                          int
	animals                              [NumAnimals]struct{ worth, inDeck int }

	// The animal at auction or at stake.
	animal, inDeck, holders, tied int
	worth, swapsLeft              feature.Scale

	topBid, bidOfCash, bidOfTheirs feature.Scale
	overpay, cannotPay, nextBid    int
	offered                        feature.Scale
	offer                          [3]feature.Scale // at least, on average and at most
	money                          [NumCards]feature.Scale

	seats [maxSeats]struct {
		seatLayout
		active, rival, passed, excluded int
		herd                            [NumAnimals]int
	}
	// The seat that the observer deals with stands a second time, so that what is
	// learned against one seat holds against all.
	partner   seatLayout
	cashRatio feature.Scale

	// The slots.
	auction, trade, pass, sell, buy, accept int
	bids, offers, padded, counters          int
}

type seatLayout struct {
	cash, cards, score, prospect feature.Scale
	share, doubt, sets, lead     int
	holds, gain                  int
}

// The slots for bids. Each of the first stands for a total, and each of the rest
// for a raise that grows with the top bid.
const (
	bidAll         = iota
	bidPastSeller  // more than the auctioneer seems to have
	bidRivalsCash  // all that the top bidder seems to have
	bidWholeCards  // all that the cards are worth which the least raise would cost
	bidPastOwnCash // the least raise, when the bidder cannot pay it
	firstRaise
)

var (
	bidNames = []string{"all", "past_seller", "rivals_cash", "whole_cards", "past_own_cash"}
	raises   = [...]struct{ least, percent int }{{10, 10}, {20, 25}, {50, 50}, {100, 100}, {200, 200}}
	// offerTotals has slots for totals that are just above round ones, to break ties.
	offerTotals = [...]int{0, 10, 20, 40, 50, 60, 100, 110, 150, 200, 210, 300, 400, 500, 510, 700, 900, 1200, 1700}
	// The secrets say whether the offer that lies face down reaches these totals.
	secretTotals = [...]int{10, 50, 100, 200, 300, 500, 700, 1000}
)

// After the totals come two more slots for offers.
const (
	offerAll = len(offerTotals) + iota
	offerPastRival
)

var theLayout = sync.OnceValue(func() *layout {
	l := new(layout)
	var n, slots, secrets feature.Names
	cash := []float32{0, 10, 50, 100, 200, 350, 500, 750, 1000, 1500, 2200, 4000}
	ratio := []float32{0, 0.1, 0.25, 0.5, 0.75, 1, 1.5, 3}

	l.finalPass, l.noOverbid = n.Add("rule.raising=final-pass"), n.Add("rule.overbid=forbid")
	l.players = n.OneOf("seats", feature.Numbers(3, maxSeats)...)
	l.phase = n.OneOf("phase", phaseNames[:]...)
	l.deckSize = n.Scale("deck", 0, 1, 4, 10, 16, 24, 32, 40)
	l.supply = n.Scale("money_per_seat", 0, 90, 140, 240, 440, 940, 2000)
	l.openSets = n.Scale("open_sets", 1, 2, 3, 4, 6, 10)
	l.donkeysLeft = n.OneOf("donkeys_in_deck", feature.Numbers(0, setSize)...)
	for a, name := range animalNames {
		l.animals[a].worth, l.animals[a].inDeck = n.Add(name+".worth_off_default"), n.Add(name+".in_deck")
	}

	l.animal = n.OneOf("lot", animalNames...)
	l.inDeck, l.holders = n.OneOf("lot.in_deck", feature.Numbers(0, 3)...), n.OneOf("lot.holders", feature.Numbers(0, setSize)...)
	l.worth, l.swapsLeft = n.Scale("lot.worth", 0, 100, 250, 500, 1000, 2000), n.Scale("lot.swaps_left", 0, 1, 5, 20)
	l.tied = n.Add("tied")
	l.topBid = n.Scale("top_bid", 10, 20, 40, 70, 100, 150, 200, 300, 450, 700, 1000, 2000)
	l.bidOfCash, l.bidOfTheirs = n.Scale("top_bid_over_own_cash", ratio...), n.Scale("top_bid_over_bidders_cash", ratio...)
	l.overpay, l.cannotPay, l.nextBid = n.Add("own.change_lost"), n.Add("own.cannot_pay"), n.Add("own.share_to_pay")
	l.offered = n.Scale("offer.cards", 0, 1, 2, 3, 4, 6, 9, 15)
	for i, name := range [...]string{"least", "mean", "most"} {
		l.offer[i] = n.Scale("offer."+name, cash...)
	}
	for c := range NumCards {
		l.money[c] = n.Scale("own.cards_of_"+c.String(), 1, 2, 4, 10)
	}

	seat := func(name string) seatLayout {
		return seatLayout{
			cash: n.Scale(name+"cash", cash...), cards: n.Scale(name+"money_cards", 0, 3, 6, 10, 20),
			score: n.Scale(name+"score", 1, 500, 1500, 3000, 6000, 12000), prospect: n.Scale(name+"prospect", 0, 500, 1500, 3000, 6000, 12000),
			share: n.Add(name + "share_of_money"), doubt: n.Add(name + "cash_doubt"),
			sets: n.OneOf(name+"sets", feature.Numbers(1, 5)...), lead: n.Add(name + "lead"),
			holds: n.OneOf(name+"holds_of_lot", feature.Numbers(0, 3)...), gain: n.Add(name + "gain_from_lot"),
		}
	}
	l.partner, l.cashRatio = seat("partner."), n.Scale("partner.cash_over_own", ratio...)
	for i := range l.seats {
		s, name := &l.seats[i], feature.Seat(i)+"."
		s.seatLayout = seat(name)
		s.active, s.rival = n.Add(name+"active"), n.Add(name+"rival")
		s.passed, s.excluded = n.Add(name+"passed"), n.Add(name+"excluded")
		for a, animal := range animalNames {
			s.herd[a] = n.OneOf(name+animal, feature.Numbers(1, setSize)...)
		}
	}

	l.auction, l.pass, l.sell, l.buy, l.accept = slots.Add("auction"), slots.Add("pass"), slots.Add("sell"), slots.Add("buy"), slots.Add("accept")
	l.trade = len(slots)
	for i := 1; i < maxSeats; i++ {
		slots.OneOf("trade."+feature.Seat(i), animalNames...)
	}
	l.bids = slots.OneOf("bid", bidNames...)
	for _, r := range raises {
		slots.Add(fmt.Sprintf("raise_by=%d_or_%d%%", r.least, r.percent))
	}
	var totals []string
	for _, total := range offerTotals {
		totals = append(totals, fmt.Sprint(total))
	}
	totals = append(totals, "all", "past_rival")
	l.offers, l.padded, l.counters = slots.OneOf("offer", totals...), slots.OneOf("offer_with_zeros", totals...), slots.OneOf("counter", totals...)
	for _, total := range secretTotals {
		secrets.Add(fmt.Sprint("offer>=", total))
	}
	l.Description = engine.Description{Revision: 1, Entries: n, Slots: slots, Secrets: secrets}
	return l
})
