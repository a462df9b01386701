package kuhhandel

import (
	"fmt"
	"iter"
	"math/bits"
)

// An Animal is a kind of animal card.
type Animal uint8

// The animals, from the cheapest set to the dearest at the default values.
const (
	Rooster Animal = iota
	Goose
	Cat
	Dog
	Sheep
	Goat
	Donkey
	Pig
	Cow
	Horse
	NumAnimals
)

const setSize = 4

var animalNames = []string{"rooster", "goose", "cat", "dog", "sheep", "goat", "donkey", "pig", "cow", "horse"}

func (a Animal) String() string {
	if a >= NumAnimals {
		return fmt.Sprintf("animal(%d)", uint8(a))
	}
	return animalNames[a]
}

func (a Animal) plural() string {
	switch a {
	case Goose:
		return "geese"
	case Sheep:
		return "sheep"
	}
	return a.String() + "s"
}

// counted writes "a cow" or "2 cows".
func (a Animal) counted(n int) string {
	if n == 1 {
		return "a " + a.String()
	}
	return fmt.Sprint(n, " ", a.plural())
}

// A Herd is a collection of animal cards. Its bits are private to this module.
type Herd uint64

// A herd counts each animal in four bits, the rooster in the lowest. The
// built-in agents rely on that to find what has moved.
const oneOfEach Herd = 0x1111111111

// oneOfEachFrom has one card of first and of each animal after it.
func oneOfEachFrom(first Animal) Herd { return oneOfEach &^ (first.times(1) - 1) }

func (a Animal) times(n int) Herd { return Herd(n) << (4 * a & 63) }

// Count returns how many cards of an animal there are.
func (h Herd) Count(a Animal) int { return int(h>>(4*a&63)) & 7 }

// Shared yields the animals that the owners of two herds could trade.
func (h Herd) Shared(other Herd) iter.Seq[Animal] {
	return func(yield func(Animal) bool) {
		for left := h.partial() & other.partial(); left != 0 && yield(left.first()); {
			left &= left - 1
		}
	}
}

// partial has one card of each animal of which h has one to three.
func (h Herd) partial() Herd { return (h | h>>1) & oneOfEach }

// complete has one card of each animal of which h has all four.
func (h Herd) complete() Herd { return h >> 2 & oneOfEach }

// first returns the cheapest kind of animal in a herd.
func (h Herd) first() Animal { return Animal(bits.TrailingZeros64(uint64(h)) / 4) }
