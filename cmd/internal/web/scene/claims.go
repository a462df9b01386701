package scene

import (
	"fmt"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/claims"
)

func animalCard(name string) Card { return Card{Art: name, Label: name} }

// claims draws Claims. Its events tell each stack, as far as the viewer knows it.
func (s *sight) claims(f *Frame) {
	stacks := make([][]Card, len(f.Seats)) // top first
	var claim engine.Event
	var held Card
	f.Centre = Centre{Title: "No claim yet", Cards: []Card{{Blank: true}}}
	for _, e := range s.events {
		switch e.Kind {
		case claims.Dealt:
			var card Card
			if !e.Hidden() {
				card = animalCard(claims.Animal(e.Detail).String())
				card.Down = true
			}
			stacks[e.Seat] = append(stacks[e.Seat], card)
		case claims.Claimed:
			claim, held, stacks[e.Seat] = e, stacks[e.Seat][0], stacks[e.Seat][1:]
			said := animalCard(claims.Animal(e.N).String())
			said.Caption, held.Caption = "said", "played"
			f.Centre = Centre{Title: fmt.Sprintf("%s claims a %s", s.name(e.Seat), said.Label), Cards: []Card{said, held}}
		case claims.Accepted:
			f.Centre.Note = s.name(e.Seat) + " accepted."
		case claims.Challenged:
			f.Centre.Note = s.name(e.Seat) + " challenged."
		case claims.WasTrue, claims.WasFalse:
			f.Centre.Title = s.name(e.Seat) + " told the truth"
			if e.Kind == claims.WasFalse {
				f.Centre.Title = s.name(e.Seat) + " lied"
			}
			f.Centre.Cards[1] = animalCard(claims.Animal(e.N).String())
			f.Centre.Cards[1].Caption = "played"
		}
	}
	for i, stack := range stacks {
		seat := &f.Seats[i]
		seat.Counts = []Count{{"star", fmt.Sprint(seat.Score), "score"}, {"cards", fmt.Sprint(len(stack)), "cards to play"}}
		for j := range stack {
			seat.Pile = append(seat.Pile, stack[len(stack)-1-j])
		}
	}
	if view, ok := s.own.(*claims.View); ok {
		f.Centre.StockLabel = "Cards that you have not seen"
		for a := range claims.Animal(claims.NumAnimals) {
			f.Centre.Stock = append(f.Centre.Stock, Pen{Animal: a.String(), N: view.Unseen(a)})
		}
		if s.menu != nil {
			s.askClaims(&f.Dock, view, claim.Seat)
		}
	}
}

func (s *sight) askClaims(d *Dock, view *claims.View, claimer engine.Seat) {
	tricks := s.game.Rules.Text("scoring") == "tricks"
	d.Help = "After a challenge, whoever was wrong draws a penalty card, and here each one scores a point."
	if claim, ok := view.Claim(); ok {
		d.Ask = fmt.Sprintf("%s claims a %s. Do you believe it?", s.name(claimer), claim)
		if tricks {
			d.Help = "A lie that you accept scores for them. After a challenge, whoever was wrong loses a point."
		}
		d.Help += fmt.Sprintf(" You have seen %d of the %d.", claims.Copies-view.Unseen(claim), claims.Copies)
		d.Groups = []Group{{Actions: []Action{
			{Label: "Accept", Move: s.offers(claims.Accept), Quiet: true},
			{Label: "Challenge!", Move: s.offers(claims.Challenge)},
		}}}
		return
	}
	d.Ask = fmt.Sprintf("You play a %s. Claim what?", view.Top())
	if tricks {
		d.Help = "A lie that is accepted wins a point. One that is challenged loses a point."
	}
	var animals Group
	for a := range claims.Animal(claims.NumAnimals) {
		action := Action{Label: a.String(), Art: a.String(), Move: s.offers(claims.Claim(a)), Quiet: true}
		if a == view.Top() {
			action.Hint, action.Quiet = "true", false
		}
		animals.Actions = append(animals.Actions, action)
	}
	d.Groups = []Group{animals}
}
