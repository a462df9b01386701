package kuhhandel

import "github.com/bluffsim/bluffsim/engine"

// The game's own metrics. Each animal has a price and a count of auctions.
const (
	auctions = iota
	freeCards
	auctioneerBuys
	changeLost
	overbids
	overbidsCaught
	trades
	earlyTrades
	tradesAccepted
	tradesDefended
	tradeTies
	tradePrice
	firstPrice
	firstAuctions = firstPrice + int(NumAnimals)
)

func metricTypes() []engine.Metric {
	list := make([]engine.Metric, firstAuctions+int(NumAnimals))
	copy(list, []engine.Metric{
		auctions:       {Name: "auctions", Help: "cards auctioned", Hidden: true},
		freeCards:      {Name: "free_cards", Help: "the share of auctions that ended with no bid", Per: "auctions", Share: true},
		auctioneerBuys: {Name: "auctioneer_buys", Help: "the share of auctions in which the auctioneer bought the card", Per: "auctions", Share: true},
		changeLost:     {Name: "change_lost", Help: "money paid above the bid for want of change, per auction", Per: "auctions"},
		overbids:       {Name: "overbids", Help: "bids above the bidder's money"},
		overbidsCaught: {Name: "overbids_caught", Help: "times a top bidder could not pay and showed their money"},
		trades:         {Name: "trades", Help: "cow trades"},
		earlyTrades:    {Name: "early_trades", Help: "cow trades made by choice, while the deck had cards"},
		tradesAccepted: {Name: "trades_accepted", Help: "the share of trades that the defender accepted", Per: "trades", Share: true},
		tradesDefended: {Name: "trades_defended", Help: "the share of trades that the defender won", Per: "trades", Share: true},
		tradeTies:      {Name: "trade_ties", Help: "the share of trades with a tie", Per: "trades", Share: true},
		tradePrice:     {Name: "trade_price", Help: "what the winner of a trade gave, less what it got back", Per: "trades"},
	})
	for a := range NumAnimals {
		count := "auctions." + a.String()
		list[firstAuctions+int(a)] = engine.Metric{Name: count, Help: a.plural() + " auctioned", Hidden: true}
		list[firstPrice+int(a)] = engine.Metric{
			Name: "price." + a.String(), Help: "money paid at auction for " + a.counted(1) + ", a free one counting as 0", Per: count,
		}
	}
	return list
}

func (r *rules) Watch(events []engine.Event, metrics []int32, bluffs []engine.Bluffs) {
	var (
		wealth     [maxSeats]int32 // beside what every seat was given
		given      = int32(r.start.Total())
		challenger engine.Seat
		lead       int32 // of the offer over the counter
		padded     bool
	)
	for seat, extra := range r.headStart[:r.players] {
		wealth[seat] = int32(extra.Total())
	}
	for i := range events {
		e := &events[i]
		cards := Money(e.Detail)
		switch e.Kind {
		case donkeyEvent:
			given += int32(cards.Total())
		case bidEvent:
			if e.N > given+wealth[e.Seat] {
				metrics[overbids]++
			}
		case buyEvent:
			metrics[auctioneerBuys]++
		case showEvent:
			metrics[overbidsCaught]++
		case payEvent:
			paid := int32(cards.Total())
			metrics[changeLost] += paid - e.N
			wealth[e.Seat] -= paid
			wealth[e.Other] += paid
		case takeEvent:
			metrics[auctions]++
			metrics[firstAuctions+int(e.Detail)]++
			metrics[firstPrice+int(e.Detail)] += e.N
			if e.N == 0 {
				metrics[freeCards]++
			}
		case tradeEvent:
			challenger = e.Seat
			metrics[trades]++
			if metrics[auctions] < setSize*int32(r.animals) {
				metrics[earlyTrades]++
			}
		case offerEvent:
			lead, padded = int32(cards.Total()), cards.Count(Zero) > 0
			bluffs[e.Seat].Chances++
			if padded {
				bluffs[e.Seat].Made++
			}
		case acceptEvent:
			metrics[tradesAccepted]++
		case counterEvent:
			lead -= int32(cards.Total())
		case tieEvent:
			if e.N == 1 {
				metrics[tradeTies]++
			}
		case winEvent:
			price := max(lead, -lead)
			metrics[tradePrice] += price
			wealth[e.Seat] -= price
			wealth[e.Other] += price
			if e.Seat != challenger {
				metrics[tradesDefended]++
			} else if padded {
				bluffs[e.Seat].Paid++
			}
		}
	}
}
