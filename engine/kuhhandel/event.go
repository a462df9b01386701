package kuhhandel

import (
	"fmt"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/internal/english"
)

// The kinds of event. Detail is an Animal or Money. A round is one seat's
// turn, and the Detail of engine.Scored is the animal whose set is complete.
const (
	auctionEvent = engine.FirstKind + iota // Seat holds an auction
	drawEvent                              // Seat turns up the animal
	donkeyEvent                            // every seat gets the money
	passEvent                              // Seat does not bid
	bidEvent                               // Seat bids N
	sellEvent                              // Seat takes Other's bid of N
	buyEvent                               // Seat matches Other's bid of N
	payEvent                               // Seat gives Other the money, owing N
	showEvent                              // Seat cannot pay N and shows its money
	takeEvent                              // Seat gets the animal, having paid N
	tradeEvent                             // Seat challenges Other for N of the animal
	offerEvent                             // Seat offers Other the money, N cards, which only Seat sees
	acceptEvent                            // Seat keeps Other's offer, N cards, which both see
	counterEvent                           // Seat answers Other with the money, N cards, which both see
	revealEvent                            // Seat's offer, N cards, is then seen by Other too
	tieEvent                               // the offers of Seat and Other are equal for the Nth time
	limitEvent                             // Seat's single of the animal takes both of Other's
	winEvent                               // Seat takes N of the animal from Other
)

var eventTypes = []engine.EventType{
	engine.RoundBegan: {Name: "turn", Seconds: 3},
	engine.Scored:     {Name: "score", Seconds: 4},
	auctionEvent:      {Name: "auction", Seconds: 1},
	drawEvent:         {Name: "draw", Seconds: 3},
	donkeyEvent:       {Name: "donkey", Seconds: 15},
	passEvent:         {Name: "pass", Seconds: 1},
	bidEvent:          {Name: "bid", Seconds: 3},
	sellEvent:         {Name: "sell", Seconds: 3},
	buyEvent:          {Name: "buy", Seconds: 4},
	payEvent:          {Name: "pay", Seconds: 7},
	showEvent:         {Name: "show", Seconds: 15},
	takeEvent:         {Name: "take", Seconds: 2},
	tradeEvent:        {Name: "trade", Seconds: 6},
	offerEvent:        {Name: "offer", Seconds: 12},
	acceptEvent:       {Name: "accept", Seconds: 8},
	counterEvent:      {Name: "counter", Seconds: 12},
	revealEvent:       {Name: "reveal", Seconds: 5},
	tieEvent:          {Name: "tie", Seconds: 4},
	limitEvent:        {Name: "swap-limit", Seconds: 4},
	winEvent:          {Name: "win", Seconds: 2},
}

func (*rules) Narrate(e engine.Event, names []string) string {
	who, other := names[e.Seat], names[e.Other]
	a, cards := Animal(e.Detail), Money(e.Detail)
	switch e.Kind {
	case engine.Scored:
		return fmt.Sprintf("%s has all four %s and now scores %d.", who, a.plural(), e.N)
	case auctionEvent:
		return who + " holds an auction."
	case drawEvent:
		return fmt.Sprintf("%s turns up %s.", who, a.counted(1))
	case donkeyEvent:
		return fmt.Sprintf("The donkey pays everyone %s.", cards)
	case passEvent:
		return who + " passes."
	case bidEvent:
		return fmt.Sprintf("%s bids %d.", who, e.N)
	case sellEvent:
		return fmt.Sprintf("%s sells to %s for %d.", who, other, e.N)
	case buyEvent:
		return fmt.Sprintf("%s matches the bid of %d to keep the card.", who, e.N)
	case payEvent:
		if over := cards.Total() - int(e.N); over > 0 {
			return fmt.Sprintf("%s pays %s with %s, and gets no change for the %d over.", who, other, cards, over)
		}
		return fmt.Sprintf("%s pays %s with %s.", who, other, cards)
	case showEvent:
		return fmt.Sprintf("%s cannot pay, shows %s, and is out of this auction, which starts again.", who, spelled(cards))
	case takeEvent:
		if e.N == 0 {
			return fmt.Sprintf("With no bid, %s keeps the %s for nothing.", who, a)
		}
		return fmt.Sprintf("%s takes the %s.", who, a)
	case tradeEvent:
		return fmt.Sprintf("%s challenges %s to a trade for %s.", who, other, a.counted(int(e.N)))
	case offerEvent:
		return fmt.Sprintf("%s offers %s.", who, laid(e, " face down"))
	case acceptEvent:
		if e.N == 0 {
			return who + " accepts."
		}
		return fmt.Sprintf("%s accepts and pockets %s.", who, laid(e, ""))
	case counterEvent:
		return fmt.Sprintf("%s counters with %s.", who, laid(e, ""))
	case revealEvent:
		if e.Hidden() {
			return "They compare the offers in secret."
		}
		return fmt.Sprintf("They compare the offers, and %s finds %s.", other, spelled(cards))
	case tieEvent:
		if e.N == 1 {
			return "It is a tie: both take their money back and start again."
		}
		return "It is a tie again: both take their money back, and the challenger wins."
	case limitEvent:
		return fmt.Sprintf("The %s have reached the swap limit, so the single takes the whole pair.", a.plural())
	case winEvent:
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
		return english.Count(int(e.N), "card") + how
	}
	return fmt.Sprintf("%s%s (%s)", english.Count(int(e.N), "card"), how, spelled(Money(e.Detail)))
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
	case drawEvent:
		return map[string]any{"animal": animal}
	case donkeyEvent:
		return map[string]any{"money": money}
	case bidEvent:
		return map[string]any{"bid": e.N}
	case sellEvent, buyEvent:
		return map[string]any{"other": other, "bid": e.N}
	case payEvent:
		return map[string]any{"other": other, "bid": e.N, "money": money}
	case showEvent:
		return map[string]any{"bid": e.N, "money": money}
	case takeEvent:
		return map[string]any{"animal": animal, "paid": e.N}
	case tradeEvent, winEvent:
		return map[string]any{"other": other, "animal": animal, "stake": e.N}
	case offerEvent, acceptEvent, counterEvent, revealEvent:
		fields := map[string]any{"other": other, "cards": e.N}
		if !e.Hidden() {
			fields["money"] = money
		}
		return fields
	case tieEvent:
		return map[string]any{"other": other, "ties": e.N}
	case limitEvent:
		return map[string]any{"other": other, "animal": animal}
	}
	return map[string]any{}
}
