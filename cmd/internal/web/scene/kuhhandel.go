package scene

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/kuhhandel"
)

// market draws Kuhhandel.
type market struct {
	*sight
	*kuhhandel.Board
	// What the board does not say, from the events of this turn.
	stake int
	offer []Card
	said  [engine.MaxSeats]string
	last  Centre // how the latest auction or trade ended
}

func (s *sight) kuhhandel(f *Frame) {
	t := &market{sight: s, Board: &s.public.(*kuhhandel.View).Board}
	t.follow()
	for i := range f.Seats {
		t.seat(engine.Seat(i), &f.Seats[i])
	}
	f.Centre = t.centre()
	f.Centre.Stock, f.Centre.StockLabel = t.pens(t.Deck()), "Left in the deck, and what a set of four is worth"
	if view, ok := s.own.(*kuhhandel.View); ok {
		f.Dock.Hand, f.Dock.HandLabel = moneyStacks(view.Money()), fmt.Sprint("Your money: ", view.Money().Total())
		if s.menu != nil {
			t.ask(&f.Dock, view.Money().Total())
		}
		if f.Dock.Offer.Move != "" {
			f.Dock.Hand = moneyCards(view.Money())
		}
	}
}

// follow reads the events by their names, as a bot does.
func (t *market) follow() {
	for _, e := range t.events {
		switch t.game.Spec.Events[e.Kind].Name {
		case "turn", "show":
			t.said, t.offer = [engine.MaxSeats]string{}, nil
		case "bid":
			t.said[e.Seat] = fmt.Sprint("bids ", e.N)
		case "pass":
			t.said[e.Seat] = "pass"
		case "trade":
			t.stake = int(e.N)
		case "offer":
			if t.offer = make([]Card, e.N); !e.Hidden() {
				t.offer = moneyCards(kuhhandel.Money(e.Detail))
				for i := range t.offer {
					t.offer[i].Down = true
				}
			}
		case "take":
			t.last = Centre{Title: "Last auction", Cards: animals(kuhhandel.Animal(e.Detail), 1), Note: fmt.Sprintf("to %s for %d", t.name(e.Seat), e.N)}
		case "win":
			t.last = Centre{
				Title: "Last trade", Cards: animals(kuhhandel.Animal(e.Detail), int(e.N)),
				Note: fmt.Sprintf("to %s from %s", t.name(e.Seat), t.name(e.Other)),
			}
		}
	}
}

func animals(a kuhhandel.Animal, n int) []Card {
	return slices.Repeat([]Card{animalCard(a.String())}, n)
}

func moneyCards(money kuhhandel.Money) (cards []Card) {
	for c := range kuhhandel.NumCards {
		cards = append(cards, slices.Repeat([]Card{{Label: c.String(), Money: true}}, money.Count(c))...)
	}
	return cards
}

// moneyStacks is moneyCards for where room is short.
func moneyStacks(money kuhhandel.Money) (stacks []Card) {
	for c := range kuhhandel.NumCards {
		if n := money.Count(c); n > 0 {
			stacks = append(stacks, Card{Label: c.String(), Money: true, Times: n})
		}
	}
	return stacks
}

func (t *market) pens(herd kuhhandel.Herd) (pens []Pen) {
	for a := kuhhandel.NumAnimals - kuhhandel.Animal(t.Animals()); a < kuhhandel.NumAnimals; a++ {
		pens = append(pens, Pen{Animal: a.String(), N: herd.Count(a), Worth: t.Worth(a)})
	}
	return pens
}

func (t *market) seat(seat engine.Seat, s *Seat) {
	s.Counts = []Count{{"star", fmt.Sprint(s.Score), "score"}, {"purse", fmt.Sprint(t.MoneyCards(seat)), "money cards"}}
	s.Herd, s.Said = t.pens(t.Herd(seat)), t.said[seat]
	for i, pen := range s.Herd {
		s.Herd[i].Complete, s.Herd[i].Worth = pen.N == 4, 0
	}
	switch phase := t.Phase(); {
	case phase == kuhhandel.Choosing || phase == kuhhandel.Over:
	case seat == t.Active() && phase < kuhhandel.Offering:
		s.Said = "auctions"
	case seat == t.Active():
		s.Said = "challenges"
	case seat == t.Rival() && phase >= kuhhandel.Offering:
		s.Said = "defends"
	}
	if view, ok := t.known[seat].(*kuhhandel.View); ok && t.own == nil {
		s.Hand, s.Note = moneyStacks(view.Money()), fmt.Sprint("Holds ", view.Money().Total())
	}
}

func (t *market) centre() Centre {
	a := t.Animal()
	switch t.Phase() {
	case kuhhandel.Drawing:
		return Centre{Title: t.name(t.Active()) + " holds an auction", Cards: []Card{{}}}
	case kuhhandel.Bidding, kuhhandel.Selling:
		c := Centre{Title: t.name(t.Active()) + " auctions", Cards: animals(a, 1), Note: "No bid yet"}
		if t.TopBid() > 0 {
			c.Figure, c.Note = fmt.Sprint(t.TopBid()), "bid by "+t.name(t.Rival())
		}
		return c
	case kuhhandel.Offering, kuhhandel.Answering:
		c := Centre{Title: t.name(t.Active()) + " challenges " + t.name(t.Rival()), Cards: animals(a, t.stake)}
		if t.Phase() == kuhhandel.Answering {
			c.Cards, c.Note = append(c.Cards, t.offer...), "The offer has "+count(t.Offered(), "card")
		}
		return c
	}
	if t.last.Title == "" {
		return Centre{Title: "The deck", Cards: []Card{{}}, Note: count(t.DeckSize(), "animal")}
	}
	return t.last
}

func (t *market) ask(d *Dock, money int) {
	a, me := t.Animal(), t.own.Seat()
	holding := fmt.Sprintf("You have %d of 4; the set is worth %d.", t.Holds(me, a), t.Worth(a))
	switch t.Phase() {
	case kuhhandel.Choosing:
		t.askChoice(d)
	case kuhhandel.Bidding:
		bids := Group{Label: "Bid"}
		for _, m := range t.menu {
			if amount, ok := strings.CutPrefix(t.game.Format(m), "bid "); ok && len(bids.Actions) < 5 {
				bids.Actions = append(bids.Actions, Action{Label: amount, Move: t.game.Format(m)})
			}
		}
		d.Ask, d.Help = fmt.Sprintf("Bid for the %s?", a), holding
		if t.TopBid() > 0 {
			d.Ask = fmt.Sprintf("%s bids %d for the %s. More?", t.name(t.Rival()), t.TopBid(), a)
		}
		d.Groups = []Group{{Actions: []Action{{Label: "Pass", Move: t.offers(kuhhandel.Pass), Quiet: true}}}}
		if bids.Actions != nil {
			// All moves but the pass are bids, in steps of 10.
			d.Groups, d.Typed = append(d.Groups, bids), Action{Label: "Bid", Move: "bid", Hint: "Other bid"}
			d.Low, d.High, d.Step = t.TopBid()+10, t.TopBid()+10*(t.own.NumMoves()-1), 10
		}
	case kuhhandel.Selling:
		d.Ask = fmt.Sprintf("%s bids %d for your %s", t.name(t.Rival()), t.TopBid(), a)
		d.Help = fmt.Sprintf("%s With %d, you cannot match the bid.", holding, money)
		moves := Group{Actions: []Action{{Label: fmt.Sprint("Sell for ", t.TopBid()), Move: t.offers(kuhhandel.Sell)}}}
		if move := t.offers(kuhhandel.Buy); move != "" {
			d.Help = holding + " To keep the card, you pay the bidder instead."
			moves.Actions = append(moves.Actions, Action{Label: fmt.Sprintf("Pay %d and keep it", t.TopBid()), Move: move, Quiet: true})
		}
		d.Groups = []Group{moves}
	case kuhhandel.Offering:
		d.Ask = fmt.Sprintf("Pick your offer for %s’s %s", t.name(t.Rival()), a)
		d.Help = "They see only how many cards you lay down, so a 0 makes an offer look bigger."
		d.Offer = Action{Label: "Offer", Move: "offer"}
	case kuhhandel.Answering:
		d.Ask = fmt.Sprintf("%s offers %s for your %s", t.name(t.Active()), count(t.Offered(), "card"), a)
		d.Help = "Accept to take the money unseen. Or pick a counter: the offers are swapped, and the higher wins the animal."
		d.Offer = Action{Label: "Counter with", Move: "counter"}
		d.Groups = []Group{{Actions: []Action{{Label: "Accept", Move: t.offers(kuhhandel.Accept), Quiet: true}}}}
	}
	if t.Tied() && t.Phase() >= kuhhandel.Offering {
		d.Help += " You have tied once: a second tie goes to the challenger."
	}
}

func (t *market) askChoice(d *Dock) {
	d.Ask, d.Help = "The deck is empty, so you must trade", "Challenge a player who has an animal that you have too."
	if move := t.offers(kuhhandel.Auction); move != "" {
		d.Ask, d.Help = "Auction a card, or trade", "A trade is a secret offer for an animal that you both have."
		d.Groups = []Group{{Actions: []Action{{Label: "Auction the top card", Move: move}}}}
	}
	trades := Group{Label: "Trade for"}
	for seat := range engine.Seat(t.game.Players) {
		for a := range kuhhandel.NumAnimals {
			if move := t.offers(kuhhandel.Trade(seat, a)); move != "" {
				trades.Actions = append(trades.Actions, Action{Label: a.String(), Art: a.String(), Hint: t.name(seat), Move: move, Quiet: true})
			}
		}
	}
	if trades.Actions == nil {
		d.Ask, d.Help = "Start an auction", "You can trade once another player has an animal that you have too."
		return
	}
	d.Groups = append(d.Groups, trades)
}
