package scene

import (
	"fmt"
	"slices"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/corgi"
)

// corgiTable draws Corgi Butt and Skull.
type corgiTable struct {
	*sight
	*corgi.Board
	look string
}

func (s *sight) corgi(f *Frame) {
	t := corgiTable{s, &s.public.(*corgi.View).Board, f.Look}
	for i := range f.Seats {
		t.seat(engine.Seat(i), &f.Seats[i])
	}
	f.Centre = t.centre()
	if s.own != nil {
		t.dock(&f.Dock)
	}
}

func (t corgiTable) words(format string, args ...any) string {
	return Words(t.look, fmt.Sprintf(format, args...))
}

func (t corgiTable) card(c corgi.Card) Card {
	name := t.words("%s", c)
	return Card{Art: name, Label: name}
}

func (t corgiTable) cards(cards corgi.Cards, move func(corgi.Card) engine.Move) (list []Card) {
	for _, c := range []corgi.Card{corgi.Face, corgi.Butt, corgi.Cat} {
		card := t.card(c)
		card.Move = t.offers(move(c))
		list = append(list, slices.Repeat([]Card{card}, cards.Count(c))...)
	}
	return list
}

func (t corgiTable) seat(seat engine.Seat, s *Seat) {
	s.Out = !t.Live().Has(seat)
	s.Counts = []Count{
		{t.words("bone"), fmt.Sprintf("%d/%d", t.Score(seat), t.Rules().Target), t.words("bones")},
		{"cards", fmt.Sprint(t.Owned(seat)), "cards owned"},
	}
	switch {
	case s.Out:
		s.Said = "out"
	case t.Phase() == corgi.Over:
	case t.Phase() > corgi.Bidding && t.Holder() == seat:
		s.Said = fmt.Sprint("holds ", t.Bet())
	case t.Phase() > corgi.Bidding:
	case t.Passed().Has(seat):
		s.Said = "pass"
	case t.BetOf(seat) > 0:
		s.Said = fmt.Sprint("bets ", t.BetOf(seat))
	}
	s.Pile = make([]Card, t.Height(seat))
	if view, ok := t.known[seat].(*corgi.View); ok {
		pile := view.Own().Pile
		for i := len(s.Pile) - 1; i >= 0; i, pile = i-1, pile.Pop() {
			s.Pile[i] = t.card(pile.Top())
			s.Pile[i].Down = true
		}
		if t.own == nil {
			s.Hand = t.cards(view.Own().Hand, corgi.Place)
		}
	}
	if move := t.offers(corgi.Flip(seat)); move != "" {
		s.Tap = Action{Label: "Flip " + s.Name + "’s top card", Move: move}
	}
}

func (t corgiTable) centre() Centre {
	flips, ended := t.lastFlips()
	switch t.Phase() {
	case corgi.Placing:
		if flips != nil && t.OnTable() < t.Live().Len() {
			return Centre{Title: "Last round", Cards: flips, Note: ended}
		}
		return Centre{Title: "Cards on the table", Figure: fmt.Sprint(t.OnTable()), Note: "No bet yet"}
	case corgi.Bidding:
		return Centre{
			Title: t.name(t.Holder()) + " bets", Figure: fmt.Sprint(t.Bet()),
			Note: "of " + count(t.OnTable(), "card") + " on the table",
		}
	case corgi.Flipping:
		var cards []Card
		if ended == "" { // or they are the last round's
			cards = flips
		}
		return Centre{
			Title: t.name(t.Holder()) + " is flipping",
			Cards: append(cards, slices.Repeat([]Card{{Blank: true}}, t.Bet()-t.Found())...),
			Note:  t.words("Found %d of %s", t.Found(), count(t.Bet(), "face")),
		}
	case corgi.Discarding:
		return Centre{Title: "The bet fails", Cards: flips, Note: t.name(t.Holder()) + " loses a card"}
	}
	return Centre{Title: "The last round", Cards: flips, Note: ended}
}

// lastFlips returns the cards of the latest round in which any was turned over
// and, if that round is done, how it ended. They come from the events, since
// the move that ends a round also clears the board.
func (t corgiTable) lastFlips() (cards []Card, ended string) {
	for _, e := range t.events {
		switch {
		case e.Kind == corgi.Flipped:
			if ended != "" {
				cards, ended = nil, ""
			}
			card := t.card(corgi.Card(e.N))
			card.Caption = t.name(e.Other)
			cards = append(cards, card)
		case e.Kind == engine.Scored && e.Detail > 0:
			ended = fmt.Sprintf("%s made the bet of %d", t.name(e.Seat), e.Detail)
		case e.Kind == corgi.Discarded:
			ended = t.name(e.Seat) + " failed and lost a card"
		case e.Kind == corgi.Spared:
			ended = t.name(e.Seat) + " failed"
		}
	}
	return cards, ended
}

func (t corgiTable) dock(d *Dock) {
	me, own := t.own.Seat(), t.own.(*corgi.View).Own()
	d.Hand, d.HandLabel = t.cards(own.Hand, corgi.Place), "Your hand"
	if t.menu == nil {
		return
	}
	bets := Group{Label: "Bet"}
	for n := 1; n <= t.OnTable(); n++ {
		if move := t.offers(corgi.Bet(n)); move != "" {
			bets.Actions = append(bets.Actions, Action{Label: fmt.Sprint(n), Move: move})
		}
	}
	switch t.Phase() {
	case corgi.Placing:
		d.Ask, d.Help = "Lay a card face down", t.words("A face keeps your own bet safe. A butt spoils the bet of whoever flips it.")
		if bets.Actions != nil {
			d.Ask, d.Groups = "Lay another card, or bet", []Group{bets}
			d.Help = t.words("A bet says how many faces you can flip without a butt, starting with your own pile.")
		}
		if own.Hand.Len() == 0 {
			d.Ask = "Your hand is empty, so you must bet"
		}
	case corgi.Bidding:
		bets.Label = "Raise to"
		d.Ask = fmt.Sprintf("%s bets %d. Raise or pass?", t.name(t.Holder()), t.Bet())
		d.Help = t.words("The highest bettor must flip that many faces, starting with their own pile.")
		d.Groups = []Group{{Actions: []Action{{Label: "Pass", Move: t.offers(corgi.Pass), Quiet: true}}}, bets}
	case corgi.Flipping:
		piles := Group{Label: "Flip"}
		for seat := range engine.Seat(t.game.Players) {
			if move := t.offers(corgi.Flip(seat)); move != "" && seat == me {
				piles.Actions = append(piles.Actions, Action{Label: "Your own", Move: move})
			} else if move != "" {
				piles.Actions = append(piles.Actions, Action{Label: t.name(seat), Move: move})
			}
		}
		d.Hand = nil // it plays no part, and the piles need the room
		d.Ask = t.words("Find %s", count(t.Bet()-t.Found(), "more face"))
		d.Help, d.Groups = t.words("Tap a pile to turn over its top card. A butt fails your bet."), []Group{piles}
		if len(piles.Actions) == 1 && t.offers(corgi.Flip(me)) != "" {
			d.Help = t.words("Your own pile comes first. A butt fails your bet.")
		}
	case corgi.Discarding:
		d.Ask, d.Help = "Choose a card to lose", "It is gone for good, and nobody sees which."
		d.Hand = t.cards(own.Hand+own.Pile.Cards()+t.Flipped(me).Cards(), corgi.Discard)
	}
}
