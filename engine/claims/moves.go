package claims

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// An Animal is a kind of card, from 0 to NumAnimals-1.
type Animal uint8

// none stands for a card that is not dealt or not known, or for no claim.
const none Animal = NumAnimals

var animals = []string{"rooster", "goose", "cat", "dog", "sheep", "goat", "donkey", "pig", "cow", "horse"}

// String returns the animal's name, or "?" for a card that is not known.
func (a Animal) String() string {
	if a >= none {
		return "?"
	}
	return animals[a]
}

// The moves are the two answers, then a claim and a deal for each animal.
const (
	Accept engine.Move = iota
	Challenge
	firstClaim
	firstDeal = firstClaim + NumAnimals
)

// Claim returns the move that says the top card is a.
func Claim(a Animal) engine.Move { return firstClaim + engine.Move(a) }

func deal(a Animal) engine.Move { return firstDeal + engine.Move(a) }

func (rules) Format(m engine.Move) string {
	switch {
	case m == Accept:
		return "accept"
	case m == Challenge:
		return "challenge"
	case m < firstDeal:
		return "claim " + Animal(m-firstClaim).String()
	}
	return "deal " + Animal(min(m-firstDeal, NumAnimals)).String()
}

func (rules) Parse(text string) (engine.Move, error) {
	verb, name, _ := strings.Cut(text, " ")
	a := slices.Index(animals, name)
	switch {
	case text == "accept":
		return Accept, nil
	case text == "challenge":
		return Challenge, nil
	case verb != "claim" && verb != "deal" || name == "":
		return 0, fmt.Errorf("%s is not a move; they are: claim ANIMAL, accept, challenge, deal ANIMAL", usage.Quote(text))
	case a < 0:
		return 0, usage.Unknown("animal", name, "", animals)
	case verb == "claim":
		return Claim(Animal(a)), nil
	}
	return deal(Animal(a)), nil
}
