package kuhhandel

import (
	"math"
	"strconv"
	"strings"

	"github.com/bluffsim/bluffsim/engine"
)

// A Card is a kind of money card.
type Card uint8

// The money cards.
const (
	Zero Card = iota
	Ten
	Fifty
	Hundred
	TwoHundred
	FiveHundred
	NumCards
)

var cardValues = [NumCards]int{0, 10, 50, 100, 200, 500}

// Value returns what the card is worth.
func (c Card) Value() int { return cardValues[c] }

func (c Card) String() string { return strconv.Itoa(c.Value()) }

// Times returns n such cards, for n up to 511.
func (c Card) Times(n int) Money { return Money(n) << (lane * c & 63) }

// Money is a handful of money cards, and its zero value is no cards. Use + to
// join two, and - to take out cards that it Has. Its bits are private.
type Money uint64

// Each kind of card is counted in a lane of ten bits, the dearest kind highest.
// A lane's top bit stays clear, so that Has can compare all lanes at once.
const (
	lane       = 10
	mostOfKind = 1<<(lane-1) - 1
	lowBits    = Money(1 | 1<<10 | 1<<20 | 1<<30 | 1<<40 | 1<<50)
	topBits    = lowBits << (lane - 1)
)

// Count returns how many cards of one kind there are.
func (m Money) Count(c Card) int { return int(m>>(lane*c&63)) & mostOfKind }

// Len returns how many cards there are.
func (m Money) Len() int { return int(m*lowBits>>(5*lane)) & (1<<lane - 1) }

// Total returns what the cards are worth.
func (m Money) Total() int {
	return 10*m.Count(Ten) + 50*m.Count(Fifty) + 100*m.Count(Hundred) + 200*m.Count(TwoHundred) + 500*m.Count(FiveHundred)
}

// Has reports whether all of part is among these cards.
func (m Money) Has(part Money) bool {
	return part&topBits == 0 && ((m|topBits)-part)&topBits == topBits
}

// Cover returns the cards that pay a price without change: the smallest total
// that reaches it, then the fewest cards, then the largest. If the price is out
// of reach it returns every card but the zeros.
func (m Money) Cover(price int) Money {
	if price <= 0 {
		return 0
	}
	best, total := m-Zero.Times(m.Count(Zero)), m.Total()
	if total <= price {
		return best
	}
	lowest := math.MaxInt // of what is overpaid, and then of the number of cards
	consider := func(cards Money, over int) {
		if cost := over<<lane | cards.Len(); cost < lowest {
			best, lowest = cards, cost
		}
	}
	// Below 500 each card's value divides the next, so the best way is to take
	// the largest cards that fit, and at some point perhaps one too many.
	small := total - 500*m.Count(FiveHundred)
	for large := min(m.Count(FiveHundred), (price+499)/500); large >= 0 && 500*large+small >= price; large-- {
		cards, owed := FiveHundred.Times(large), price-500*large
		if owed <= 0 {
			consider(cards, -owed)
			continue
		}
		take := func(c Card, value int) {
			n := min(m.Count(c), owed/value)
			cards, owed = cards+c.Times(n), owed-n*value
			if n < m.Count(c) {
				consider(cards+c.Times(1), value-owed)
			}
		}
		take(TwoHundred, 200)
		take(Hundred, 100)
		take(Fifty, 50)
		take(Ten, 10)
		if owed == 0 {
			consider(cards, 0)
		}
	}
	return best
}

// String writes the cards from high to low, as 50+10+0, or none.
func (m Money) String() string {
	var words []string
	for _, value := range m.values() {
		words = append(words, strconv.Itoa(value))
	}
	if words == nil {
		return "none"
	}
	return strings.Join(words, "+")
}

// values lists the cards from high to low.
func (m Money) values() []int {
	values := []int{}
	for c := NumCards; c > 0; c-- {
		for range m.Count(c - 1) {
			values = append(values, (c - 1).Value())
		}
	}
	return values
}

// subsets counts the different handfuls that can be taken from m, none included.
func (m Money) subsets() int64 {
	n := int64(1)
	for c := range NumCards {
		n *= int64(m.Count(c) + 1)
	}
	return n
}

// subset returns handful i of those, reading i as a number with one digit for
// each kind of card.
func (m Money) subset(i int) (part Money) {
	for c := range NumCards {
		base := m.Count(c) + 1
		part += c.Times(i % base)
		i /= base
	}
	return part
}

// beyond returns the cards of m that are not in other.
func (m Money) beyond(other Money) (rest Money) {
	for c := range NumCards {
		rest += c.Times(max(m.Count(c)-other.Count(c), 0))
	}
	return rest
}

// at returns card i, counting from the lowest and from 0.
func (m Money) at(i int) Card {
	c := Zero
	for ; i >= m.Count(c); c++ {
		i -= m.Count(c)
	}
	return c
}

// Lowest returns the n lowest cards, or all if there are fewer.
func (m Money) Lowest(n int) (part Money) {
	for c := range NumCards {
		take := min(n, m.Count(c))
		part, n = part+c.Times(take), n-take
	}
	return part
}

// highest returns the n highest cards.
func (m Money) highest(n int) Money { return m - m.Lowest(m.Len()-n) }

// pick returns n of the cards, drawn blind.
func (m Money) pick(n int, r *engine.Rand) Money {
	size := m.Len()
	if 2*n > size {
		return m - m.pick(size-n, r)
	}
	rest := m
	for i := range n {
		rest -= rest.at(r.Below(size - i)).Times(1)
	}
	return m - rest
}
