package kuhhandel

import (
	"fmt"

	"github.com/bluffsim/bluffsim/engine"
)

// The kinds of event. Detail is an [Animal] or [Money]. A round is one seat's
// turn, and the Detail of engine.Scored is the animal whose set is complete.
const (
	Auctioned    = engine.FirstKind + iota // Seat holds an auction
	Drew                                   // Seat turns up the animal
	DonkeyPaid                             // every seat gets the money
	Passed                                 // Seat does not bid
	Raised                                 // Seat bids N
	Sold                                   // Seat takes Other's bid of N
	Bought                                 // Seat matches Other's bid of N
	Paid                                   // Seat gives Other the money, owing N
	Showed                                 // Seat cannot pay N and shows its money
	Took                                   // Seat gets the animal, having paid N
	Challenged                             // Seat challenges Other for N of the animal
	Offered                                // Seat offers Other the money, N cards, which only Seat sees
	Accepted                               // Seat keeps Other's offer, N cards, which both see
	Countered                              // Seat answers Other with the money, N cards, which both see
	Revealed                               // Seat's offer, N cards, is then seen by Other too
	Tied                                   // the offers of Seat and Other are equal for the Nth time
	LimitReached                           // Seat's single of the animal takes both of Other's
	Won                                    // Seat takes N of the animal from Other
)

var eventTypes = []engine.EventType{
	engine.RoundBegan: {Name: "turn", Seconds: 3},
	engine.Scored:     {Name: "scored", Seconds: 4},
	Auctioned:         {Name: "auction", Seconds: 1},
	Drew:              {Name: "draw", Seconds: 3},
	DonkeyPaid:        {Name: "donkey", Seconds: 15},
	Passed:            {Name: "pass", Seconds: 1},
	Raised:            {Name: "bid", Seconds: 3},
	Sold:              {Name: "sell", Seconds: 3},
	Bought:            {Name: "buy", Seconds: 4},
	Paid:              {Name: "pay", Seconds: 7},
	Showed:            {Name: "show", Seconds: 15},
	Took:              {Name: "take", Seconds: 2},
	Challenged:        {Name: "trade", Seconds: 6},
	Offered:           {Name: "offer", Seconds: 12},
	Accepted:          {Name: "accept", Seconds: 8},
	Countered:         {Name: "counter", Seconds: 12},
	Revealed:          {Name: "reveal", Seconds: 5},
	Tied:              {Name: "tie", Seconds: 4},
	LimitReached:      {Name: "swap-limit", Seconds: 4},
	Won:               {Name: "win", Seconds: 2},
}

func (*rules) Narrate(e engine.Event, names []string) string {
	who, other := names[e.Seat], names[e.Other]
	a, cards := Animal(e.Detail), Money(e.Detail)
	switch e.Kind {
	case engine.Scored:
		return fmt.Sprintf("%s has all four %s and now scores %d.", who, a.plural(), e.N)
	case Auctioned:
		return who + " holds an auction."
	case Drew:
		return fmt.Sprintf("%s turns up %s.", who, a.counted(1))
	case DonkeyPaid:
		return fmt.Sprintf("The donkey pays everyone %s.", cards)
	case Passed:
		return who + " passes."
	case Raised:
		return fmt.Sprintf("%s bids %d.", who, e.N)
	case Sold:
		return fmt.Sprintf("%s sells to %s for %d.", who, other, e.N)
	case Bought:
		return fmt.Sprintf("%s matches the bid of %d to keep the card.", who, e.N)
	case Paid:
		if over := cards.Total() - int(e.N); over > 0 {
			return fmt.Sprintf("%s pays %s with %s, and gets no change for the %d over.", who, other, cards, over)
		}
		return fmt.Sprintf("%s pays %s with %s.", who, other, cards)
	case Showed:
		return fmt.Sprintf("%s cannot pay, shows %s, and is out of this auction, which starts again.", who, spelled(cards))
	case Took:
		if e.N == 0 {
			return fmt.Sprintf("With no bid, %s keeps the %s for nothing.", who, a)
		}
		return fmt.Sprintf("%s takes the %s.", who, a)
	case Challenged:
		return fmt.Sprintf("%s challenges %s to a trade for %s.", who, other, a.counted(int(e.N)))
	case Offered:
		return fmt.Sprintf("%s offers %s.", who, laid(e, " face down"))
	case Accepted:
		if e.N == 0 {
			return who + " accepts."
		}
		return fmt.Sprintf("%s accepts and pockets %s.", who, laid(e, ""))
	case Countered:
		return fmt.Sprintf("%s counters with %s.", who, laid(e, ""))
	case Revealed:
		if e.Hidden() {
			return "They compare the offers in secret."
		}
		return fmt.Sprintf("They compare the offers, and %s finds %s.", other, spelled(cards))
	case Tied:
		if e.N == 1 {
			return "It is a tie: both take their money back and start again."
		}
		return "It is a tie again: both take their money back, and the challenger wins."
	case LimitReached:
		return fmt.Sprintf("The %s have reached the swap limit, so the single takes the whole pair.", a.plural())
	case Won:
		return fmt.Sprintf("%s takes %s from %s.", who, a.counted(int(e.N)), other)
	}
	return ""
}

// laid writes the cards of an offer: their number, and for those who see them, which.
func laid(e engine.Event, how string) string {
	switch {
	case e.N == 0:
		return "nothing"
	case e.Hidden():
		return cardCount(int(e.N)) + how
	}
	return fmt.Sprintf("%s%s (%s)", cardCount(int(e.N)), how, spelled(Money(e.Detail)))
}

func cardCount(n int) string {
	if n == 1 {
		return "1 card"
	}
	return fmt.Sprint(n, " cards")
}

// spelled writes cards with their total, as 50+10 = 60.
func spelled(cards Money) string {
	switch cards.Len() {
	case 0:
		return "nothing"
	case 1:
		return cards.String()
	}
	return fmt.Sprintf("%s = %d", cards, cards.Total())
}

func (*rules) Describe(e engine.Event) map[string]any {
	other, animal, money := int(e.Other)+1, Animal(e.Detail).String(), Money(e.Detail).values()
	switch e.Kind {
	case engine.Scored:
		return map[string]any{"score": e.N, "animal": animal}
	case Drew:
		return map[string]any{"animal": animal}
	case DonkeyPaid:
		return map[string]any{"money": money}
	case Raised:
		return map[string]any{"bid": e.N}
	case Sold, Bought:
		return map[string]any{"other": other, "bid": e.N}
	case Paid:
		return map[string]any{"other": other, "bid": e.N, "money": money}
	case Showed:
		return map[string]any{"bid": e.N, "money": money}
	case Took:
		return map[string]any{"animal": animal, "paid": e.N}
	case Challenged, Won:
		return map[string]any{"other": other, "animal": animal, "stake": e.N}
	case Offered, Accepted, Countered, Revealed:
		fields := map[string]any{"other": other, "cards": e.N}
		if !e.Hidden() {
			fields["money"] = money
		}
		return fields
	case Tied:
		return map[string]any{"other": other, "ties": e.N}
	case LimitReached:
		return map[string]any{"other": other, "animal": animal}
	}
	return map[string]any{}
}
