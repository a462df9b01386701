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

// Watch counts the game's metrics and each seat's bluffs, forced offers included.
func (r *rules) Watch(events []engine.Event, metrics []int32, bluffs []engine.Bluffs) {
	var unused [maxSeats]engine.Outcomes
	r.watch(events, metrics, bluffs, unused[:], true)
}

// Judge leaves out the empty offer of a challenger who has no money card.
func (r *rules) Judge(events []engine.Event, metrics []int32, bluffs []engine.Bluffs, outcomes []engine.Outcomes) {
	r.watch(events, metrics, bluffs, outcomes, false)
}

func (*rules) JudgedBluff() string {
	return "an offer padded with a 0, out of the offers of challengers who had a money card; " +
		"it pays when that offer takes the stake, and costs when it loses the stake"
}

func (r *rules) watch(events []engine.Event, metrics []int32, bluffs []engine.Bluffs, outcomes []engine.Outcomes, countForced bool) {
	var (
		money                = r.headStart
		wealth               [maxSeats]int32 // what the money is worth
		offer, counter       Money
		chosen               bool // the offer was a chance to bluff
		challenger, defender engine.Seat
	)
	payEveryone := func(cards Money) {
		for seat := range r.players {
			money[seat] += cards
			wealth[seat] = int32(money[seat].Total())
		}
	}
	payEveryone(r.start)
	for i := range events {
		e := &events[i]
		if e.Kind == bidEvent || e.Kind == passEvent { // most are, and a pass has an N of 0
			if e.N > wealth[e.Seat] {
				metrics[overbids]++
			}
			continue
		}
		switch cards := Money(e.Detail); e.Kind {
		case donkeyEvent:
			payEveryone(cards)
		case buyEvent:
			metrics[auctioneerBuys]++
		case showEvent:
			metrics[overbidsCaught]++
		case payEvent:
			paid := int32(cards.Total())
			metrics[changeLost] += paid - e.N
			money.move(e.Seat, e.Other, cards)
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
			challenger, defender = e.Seat, e.Other
			metrics[trades]++
			if metrics[auctions] < setSize*int32(r.animals) {
				metrics[earlyTrades]++
			}
		case offerEvent:
			offer, counter, chosen = cards, 0, countForced || money[e.Seat] != 0
			if chosen {
				bluffs[e.Seat].Chances++
			}
			if offer.padded() {
				bluffs[e.Seat].Made++
			}
		case acceptEvent:
			metrics[tradesAccepted]++
		case counterEvent:
			counter = cards
		case tieEvent:
			counter = offer // no money moves
			if e.N == 1 {
				metrics[tradeTies]++
			}
		case winEvent:
			lead := int32(offer.Total() - counter.Total())
			price := max(lead, -lead)
			money.move(challenger, defender, offer-counter)
			metrics[tradePrice] += price
			wealth[e.Seat] -= price
			wealth[e.Other] += price
			switch {
			case e.Seat != challenger:
				metrics[tradesDefended]++
				if offer.padded() {
					outcomes[challenger].BluffsCost++
				}
			case offer.padded():
				bluffs[challenger].Paid++
			case chosen:
				outcomes[challenger].HonestPaid++
			}
		}
	}
}

// padded reports whether an offer has a 0 in it.
func (m Money) padded() bool { return m.Count(Zero) > 0 }
