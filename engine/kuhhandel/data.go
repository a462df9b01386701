package kuhhandel

import "github.com/bluffsim/bluffsim/engine"

// The view as outside bots get it. Seats count from 1, and money is a list of
// card values from high to low.
type (
	viewData struct {
		Seat    int            `json:"seat"`
		Phase   string         `json:"phase"`
		Active  int            `json:"active"`
		Money   []int          `json:"money"`
		Supply  int            `json:"supply"`
		Deck    map[string]int `json:"deck"`
		Swaps   map[string]int `json:"swaps"`
		Seats   []seatData     `json:"seats"`
		Auction *auctionData   `json:"auction,omitempty"`
		Trade   *tradeData     `json:"trade,omitempty"`
	}
	seatData struct {
		Seat       int            `json:"seat"`
		Animals    map[string]int `json:"animals"`
		Score      int            `json:"score"`
		MoneyCards int            `json:"money_cards"`
		KnownMoney []int          `json:"known_money"`
	}
	auctionData struct {
		Animal   string `json:"animal"`
		Bid      int    `json:"bid"`
		Bidder   int    `json:"bidder,omitempty"`
		Passed   []int  `json:"passed"`
		Excluded []int  `json:"excluded"`
	}
	tradeData struct {
		Animal     string `json:"animal"`
		Defender   int    `json:"defender"`
		Stake      int    `json:"stake"`
		Tied       bool   `json:"tied"`
		OfferCards int    `json:"offer_cards"`
		Offer      []int  `json:"offer,omitempty"`
	}
)

// Data returns the view as a value for encoding/json.
func (v *View) Data() any {
	d := viewData{
		Seat: int(v.Seat()) + 1, Phase: v.phase.String(), Active: int(v.active) + 1,
		Money: v.money.values(), Supply: v.Supply(), Deck: byAnimal(v.deck.Count), Swaps: byAnimal(v.Swaps),
	}
	for seat := range engine.Seat(v.Players()) {
		d.Seats = append(d.Seats, seatData{
			Seat: int(seat) + 1, Animals: byAnimal(v.herds[seat].Count), Score: v.Score(seat),
			MoneyCards: v.MoneyCards(seat), KnownMoney: v.Known(seat).values(),
		})
	}
	switch v.phase {
	case Bidding, Selling:
		d.Auction = &auctionData{
			Animal: v.animal.String(), Bid: v.TopBid(), Bidder: max(int(v.rival)+1, 0),
			Passed: numbers(v.passed), Excluded: numbers(v.excluded),
		}
	case Offering, Answering:
		d.Trade = &tradeData{
			Animal: v.animal.String(), Defender: int(v.rival) + 1, Stake: v.pairStake(),
			Tied: v.tied, OfferCards: v.Offered(), Offer: v.offer.values(),
		}
	}
	return d
}

// byAnimal names the counts that are not 0.
func byAnimal(count func(Animal) int) map[string]int {
	counts := map[string]int{}
	for a := range NumAnimals {
		if n := count(a); n > 0 {
			counts[a.String()] = n
		}
	}
	return counts
}

func numbers(seats engine.SeatSet) []int {
	list := make([]int, seats.Len())
	for i := range list {
		list[i] = int(seats.At(i)) + 1
	}
	return list
}
