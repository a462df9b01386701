package tabletop

import "github.com/bluffsim/bluffsim/engine"

// A Prompt asks a player for a move. Every legal move is among its options, or can be
// made with Amount or Offer.
type Prompt struct {
	Ask, Help string
	Options   []Option
	Amount    Amount
	Offer     Offer
}

// An Option is a legal move as a thing to tap. Group and Label together say what the
// player does, and never what comes of it: "Raise to", "3".
type Option struct {
	Move  engine.Move
	Group string // options of one group that follow each other stand in one row
	Label string
	Hint  string // a word or two more
	Card  string // a card to picture on it
	Quiet bool   // it declines, as a pass does
	// Tap, if not nil, is a card of the player's hand that stands in for the option's
	// button, or an engine.Seat whose stack can be tapped as well as the button.
	Tap any
}

// An Amount is a move whose number is typed, if it has a Verb.
type Amount struct {
	Verb            string
	Low, High, Step int
}

// An Offer is a move of any money from the player's hand, if it has a Verb. It is written
// as "offer 50+10" or "offer none".
type Offer struct {
	Verb, Label string
}
