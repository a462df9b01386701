package kuhhandel

import (
	"slices"

	"github.com/bluffsim/bluffsim/engine"
)

// slots opens every move of a turn or a sale, and a selection of the bids and
// offers, which run to thousands.
func (w *observer) slots() {
	at := w.at
	switch w.phase {
	case Choosing:
		w.open(at.auction, Auction)
		for i := 1; i < w.Players(); i++ {
			seat := w.seatAfter(i)
			for left := w.shared(seat); left != 0; left &= left - 1 {
				w.o.Open(at.trade+(i-1)*int(NumAnimals)+int(left.first()), Trade(seat, left.first()))
			}
		}
	case Bidding:
		w.o.Open(at.pass, Pass)
		w.bidSlots()
	case Selling:
		w.o.Open(at.sell, Sell)
		w.open(at.buy, Buy)
	case Offering:
		w.offerSlots(at.offers, offerVerb)
		if zeros := Zero.Times(w.own.Count(Zero)); zeros != 0 {
			for _, plain := range w.o.Options {
				w.o.Open(at.padded+int(plain.Slot)-at.offers, Offer(Money(argOf(plain.Move))+zeros))
			}
		}
	case Answering:
		w.o.Open(at.accept, Accept)
		w.offerSlots(at.counters, counterVerb)
	}
}

// open gives a slot its move, if that is legal and has no slot yet.
func (w *observer) open(slot int, m engine.Move) {
	if w.allows(w.own, m) && !slices.ContainsFunc(w.o.Options, func(o engine.Option) bool { return o.Move == m }) {
		w.o.Open(slot, m)
	}
}

func (w *observer) bidSlots() {
	top, cash := w.TopBid(), w.own.Total()
	if top >= cash {
		w.open(w.at.bids+bidPastOwnCash, Bid(top+10))
		return
	}
	bid := func(slot, amount int) {
		if amount <= cash {
			w.open(w.at.bids+slot, Bid(amount/10*10))
		}
	}
	bid(bidAll, cash)
	bid(bidPastSeller, w.cash[w.active].mean()+10)
	if top > 0 {
		bid(bidRivalsCash, w.cash[w.rival].mean())
	}
	for i, raise := range raises {
		bid(firstRaise+i, top+max(raise.least, top*raise.percent/100))
	}
	bid(bidWholeCards, w.own.Cover(top+10).Total())
}

func (w *observer) offerSlots(first int, v verb) {
	cash := w.own.Total()
	if past := w.cash[w.partner()].most + 10; past <= cash {
		w.open(first+offerPastRival, v.with(uint64(w.own.Cover(past))))
	}
	w.open(first+offerAll, v.with(uint64(w.own.Cover(cash))))
	// From the top, so that cards stand in the highest slot that they reach.
	for i, total := range slices.Backward(offerTotals[:]) {
		if total < cash {
			w.open(first+i, v.with(uint64(w.own.Cover(total))))
		}
	}
}
