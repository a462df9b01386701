package kuhhandel

import (
	"fmt"
	"slices"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/internal/english"
	"github.com/bluffsim/bluffsim/engine/tabletop"
)

// Layout says what lies on the table, given a name for each seat.
func (v *View) Layout(names []string) tabletop.Layout {
	l := tabletop.Layout{Viewer: v.Seat(), Turn: v.turn}
	for seat := range engine.Seat(v.Players()) {
		money := tabletop.Zone{Name: "money", Piece: tabletop.Money, Held: true}
		if seat == v.Seat() {
			money.Cards = v.money.cards()
		}
		l.Seats = append(l.Seats, tabletop.Place{
			Said: v.said(seat), Zones: []tabletop.Zone{money},
			Counters: []tabletop.Counter{{Name: "score", Value: v.Score(seat)}, {Name: "money cards", Value: v.MoneyCards(seat)}},
		})
	}
	l.Centre.TallyName = "Left in the deck, and what a set of four is worth"
	for a := v.rules.firstAnimal(); a < NumAnimals; a++ {
		l.Centre.Tally = append(l.Centre.Tally, tabletop.Count{Card: a.String(), N: v.deck.Count(a), Worth: v.Worth(a)})
		for seat := range l.Seats {
			n := v.herds[seat].Count(a)
			l.Seats[seat].Tally = append(l.Seats[seat].Tally, tabletop.Count{Card: a.String(), N: n, Complete: n == setSize})
		}
	}
	v.layCentre(&l, names)
	return l
}

// cards lists the money from low to high.
func (m Money) cards() (cards []any) {
	for c := range NumCards {
		cards = append(cards, slices.Repeat([]any{c.Value()}, m.Count(c))...)
	}
	return cards
}

func (a Animal) zone(n int) tabletop.Zone {
	return tabletop.Zone{Cards: slices.Repeat([]any{a.String()}, n), Open: true}
}

// said returns a seat's part in this turn.
func (v *View) said(seat engine.Seat) string {
	switch {
	case v.phase == Choosing || v.phase == Over:
		return ""
	case seat == v.active && v.phase < Offering:
		return "auctions"
	case seat == v.active:
		return "challenges"
	case seat == v.rival && v.phase >= Offering:
		return "defends"
	}
	for _, e := range slices.Backward(v.Seen()) {
		switch {
		case e.Kind == engine.RoundBegan || e.Kind == showEvent:
			return ""
		case e.Kind == bidEvent && e.Seat == seat:
			return fmt.Sprint("bids ", e.N)
		case e.Kind == passEvent && e.Seat == seat:
			return "pass"
		}
	}
	return ""
}

func (v *View) layCentre(l *tabletop.Layout, names []string) {
	deck := []tabletop.Zone{{Cards: []any{nil}}}
	switch v.phase {
	case Drawing:
		l.Title, l.Centre.Zones = names[v.active]+" holds an auction", deck
	case Bidding, Selling:
		l.Title, l.Centre.Zones, l.Note = names[v.active]+" auctions", []tabletop.Zone{v.animal.zone(1)}, "No bid yet"
		if v.bid > 0 {
			l.Figure, l.Note = fmt.Sprint(v.bid), "From "+names[v.rival]
		}
	case Offering, Answering:
		l.Title, l.Centre.Zones = names[v.active]+" challenges "+names[v.rival], []tabletop.Zone{v.animal.zone(v.pairStake())}
		if v.phase == Answering {
			offer := tabletop.Zone{Piece: tabletop.Money, Cards: make([]any, v.offered)}
			copy(offer.Cards, v.offer.cards())
			l.Centre.Zones, l.Note = append(l.Centre.Zones, offer), "The offer has "+english.Count(v.Offered(), "card")
		}
	default:
		l.Title, l.Centre.Zones, l.Note = "The deck", deck, "It has "+english.Count(v.DeckSize(), "card")
		for _, e := range slices.Backward(v.Seen()) {
			switch e.Kind {
			case takeEvent:
				l.Title, l.Note = "Last auction", fmt.Sprintf("To %s for %d", names[e.Seat], e.N)
				l.Centre.Zones = []tabletop.Zone{Animal(e.Detail).zone(1)}
				return
			case winEvent:
				l.Title, l.Note = "Last trade", fmt.Sprintf("To %s from %s", names[e.Seat], names[e.Other])
				l.Centre.Zones = []tabletop.Zone{Animal(e.Detail).zone(int(e.N))}
				return
			}
		}
	}
}

// Prompt asks the seat for its move, on its turn.
func (v *View) Prompt(names []string) tabletop.Prompt {
	switch v.phase {
	case Choosing:
		return v.choicePrompt(names)
	case Bidding, Selling:
		return v.auctionPrompt(names)
	}
	return v.tradePrompt(names)
}

func (v *View) choicePrompt(names []string) (p tabletop.Prompt) {
	for _, m := range v.Menu(nil) {
		if a := animalOf(m).String(); m == Auction {
			p.Options = append(p.Options, tabletop.Option{Move: m, Label: "Auction the top card"})
		} else {
			p.Options = append(p.Options, tabletop.Option{Move: m, Group: "Trade for", Label: a, Card: a, Hint: names[seatOf(m)], Quiet: true})
		}
	}
	switch {
	case v.deckSize == 0:
		p.Ask, p.Help = "The deck is empty, so you must trade", "Challenge a player who has an animal that you have too."
	case len(p.Options) == 1:
		p.Ask, p.Help = "Start an auction", "You can trade once another player has an animal that you have too."
	default:
		p.Ask, p.Help = "Auction a card, or trade", "A trade is a secret offer for an animal that you both have."
	}
	return p
}

func (v *View) auctionPrompt(names []string) (p tabletop.Prompt) {
	const listedBids = 5
	a := v.animal
	p.Help = fmt.Sprintf("You have %d of 4; the set is worth %d.", v.Holds(v.Seat(), a), v.Worth(a))
	if v.phase == Selling {
		p.Ask = fmt.Sprintf("%s bids %d for your %s", names[v.rival], v.bid, a)
		p.Options = []tabletop.Option{{Move: Sell, Label: fmt.Sprint("Sell for ", v.bid)}}
		if !v.Allows(Buy) {
			p.Help += fmt.Sprintf(" With %d, you cannot match the bid.", v.money.Total())
			return p
		}
		p.Help += " To keep the card, you pay the bidder instead."
		p.Options = append(p.Options, tabletop.Option{Move: Buy, Label: fmt.Sprintf("Pay %d and keep it", v.bid), Quiet: true})
		return p
	}
	if p.Ask = fmt.Sprintf("Bid for the %s?", a); v.bid > 0 {
		p.Ask = fmt.Sprintf("%s bids %d for the %s. More?", names[v.rival], v.bid, a)
	}
	p.Options = []tabletop.Option{{Move: Pass, Label: "Pass", Quiet: true}}
	for _, m := range v.Menu(nil) {
		if m != Pass && len(p.Options) <= listedBids {
			p.Options = append(p.Options, tabletop.Option{Move: m, Group: "Bid", Label: fmt.Sprint(argOf(m))})
		}
	}
	if v.NumMoves() > len(p.Options) {
		p.Amount = tabletop.Amount{Verb: "bid", Low: v.TopBid() + 10, High: v.mostBid(v.money), Step: 10}
	}
	return p
}

func (v *View) tradePrompt(names []string) (p tabletop.Prompt) {
	stake := v.animal.String()
	if v.pairStake() == 2 {
		stake = "two " + v.animal.plural()
	}
	if v.phase == Offering {
		p.Ask = fmt.Sprintf("Pick your offer for %s’s %s", names[v.rival], stake)
		p.Help = "They see only how many cards you lay down, so a 0 makes an offer look bigger."
		p.Offer = tabletop.Offer{Verb: "offer", Label: "Offer"}
	} else {
		p.Ask = fmt.Sprintf("%s offers %s for your %s", names[v.active], english.Count(v.Offered(), "card"), stake)
		p.Help = "Accept to take the money unseen. Or pick a counter: the offers are swapped, and the higher wins."
		p.Offer, p.Options = tabletop.Offer{Verb: "counter", Label: "Counter with"}, []tabletop.Option{{Move: Accept, Label: "Accept", Quiet: true}}
	}
	if v.stake(v.active, v.rival, v.animal)+v.stake(v.rival, v.active, v.animal) == 3 {
		p.Help += " The swap limit is reached: the single would take both."
	}
	if v.tied {
		p.Help += " You have tied once: a second tie goes to the challenger."
	}
	return p
}
