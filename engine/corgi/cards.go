package corgi

import "math/bits"

// A Card is a face, a butt or a cat.
type Card uint8

// The kinds of card.
const (
	Face Card = iota
	Butt
	Cat
)

var cardNames = []string{Face: "face", Butt: "butt", Cat: "cat"}

func (c Card) String() string { return cardNames[c] }

// Cards counts cards of each kind, in four bits a kind. They can be added to
// each other, and a part subtracted from the whole.
type Cards uint16

// CardsOf returns so many of each kind.
func CardsOf(faces, butts, cats int) Cards { return Cards(faces | butts<<4 | cats<<8) }

// One returns a single card.
func One(card Card) Cards { return 1 << (4 * (card & 3)) }

// Count returns how many there are of one kind.
func (c Cards) Count(card Card) int { return int(c >> (4 * (card & 3)) & 15) }

// Len counts the cards.
func (c Cards) Len() int { return int((c + c>>4 + c>>8) & 15) }

// Contains reports whether part is among the cards.
func (c Cards) Contains(part Cards) bool {
	return c.Count(Face) >= part.Count(Face) && c.Count(Butt) >= part.Count(Butt) && c.Count(Cat) >= part.Count(Cat)
}

// kinds returns the kinds that are present, one bit each.
func (c Cards) kinds() uint8 {
	// Adding 15 to a count carries into the next four bits unless it is 0.
	return uint8((c&0xf+0xf)>>4 | (c&0xf0+0xf0)>>8<<1 | (c&0xf00+0xf00)>>12<<2)
}

// at returns card i, counting faces first and cats last.
func (c Cards) at(i int) Card {
	switch {
	case i < c.Count(Face):
		return Face
	case i < c.Count(Face)+c.Count(Butt):
		return Butt
	}
	return Cat
}

// A Pile is a stack of cards, in two bits a card with the top card lowest.
// Zero is the empty pile.
type Pile uint32

// Push returns the pile with one more card on top.
func (p Pile) Push(card Card) Pile { return p<<2 | Pile(card+1) }

// Pop returns the pile without its top card.
func (p Pile) Pop() Pile { return p >> 2 }

// Top returns the top card of a pile that is not empty.
func (p Pile) Top() Card { return Card(p&3) - 1 }

// Len counts the cards.
func (p Pile) Len() int { return (bits.Len32(uint32(p)) + 1) / 2 }

// Cards counts the cards of each kind.
func (p Pile) Cards() Cards {
	return CardsOf(bits.OnesCount32(p.places(Face)), bits.OnesCount32(p.places(Butt)), bits.OnesCount32(p.places(Cat)))
}

// places has the low bit set at each place that holds such a card. Counting
// these takes no branch, where a walk down the pile would be mispredicted.
func (p Pile) places(card Card) uint32 {
	const low = 0x55555555
	differ := uint32(p) ^ low*uint32(card+1)
	return low &^ (differ | differ>>1)
}

// Secrets are the cards of one seat that no other can see.
type Secrets struct {
	Hand Cards
	Pile Pile // face down on the table
}
