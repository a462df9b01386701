package corgisolver

import (
	"maps"
	"slices"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/corgi"
)

// mostCards is the largest deck whose rounds are searched whole.
const mostCards = 6

// mostHands is the most hands of one size that such a deck can leave.
const mostHands = 7

const kinds = 3 // of card

// A deck lists all that a seat can hold, and how each pair of piles turns out.
type deck struct {
	hands   [mostCards + 1][]hand                  // by size
	piles   [mostCards + 1][]corgi.Pile            // by height
	secrets [mostCards + 1][mostCards + 1][]secret // by size and height

	// By size: all the hands, and a layout for each set of them.
	sets    [mostCards + 1]handSet
	layouts [mostCards + 1]map[handSet]*layout

	// By the cards on the table, the bet, and the role that made it.
	showdowns [2*mostCards + 1][2*mostCards + 1][2]showdown
	outcomes  []outcome
}

// A hand is all the cards that a seat owns.
type hand struct {
	cards   corgi.Cards
	chance  float64    // among hands of its size, after random losses
	without [kinds]int // the hand that is left after the loss of a card
}

// A secret is a seat's private state: its hand and its pile. A vector over secrets
// is what poker solvers call a range.
type secret struct {
	hand, pile int
	slot       int        // its place among the secrets of all hands
	next       [kinds]int // after laying a card, or -1 if none of the kind is left
}

// A layout lists the secrets of a set of hands, so that a search skips the others.
type layout struct {
	secrets [mostCards + 2][]secret // by height
	// losses are the secrets with no pile, leading to those that a lost card leaves.
	losses []secret
}

func (d *deck) layout(s standing) *layout { return d.layouts[s.cards][s.could] }

func newDeck(g *engine.Game, all corgi.Cards) *deck {
	d, size := new(deck), all.Len()
	d.hands[size] = []hand{{cards: all, chance: 1}}
	for n := size; n > 0; n-- {
		d.loseCard(n)
	}
	d.piles[0] = []corgi.Pile{0}
	for n := size; n > 0; n-- {
		for h := range d.hands[n] {
			d.secrets[n][0] = append(d.secrets[n][0], secret{hand: h, slot: h})
		}
		for height := range n + 1 {
			d.layCard(n, height)
		}
	}
	for n := range size + 1 {
		for _, h := range d.hands[n] {
			d.sets[n] |= only(h.cards)
		}
		d.layouts[n] = map[handSet]*layout{}
		for could := d.sets[n]; could != 0; could = (could - 1) & d.sets[n] {
			d.layouts[n][could] = d.newLayout(n, could)
		}
	}

	// No bet may end the game in which the outcomes are tried.
	rules := maps.Clone(g.Rules)
	rules["bones"] = 1000
	book, _ := g.Spec.New(g.Players, rules) // the same cards have been accepted before
	s, known := book.NewState().(*corgi.State), map[outcome]uint16{}
	for table := 2; table <= 2*size; table++ {
		for bet := 1; bet <= table; bet++ {
			d.tryBet(s, known, table, bet, table&1)
			if bet > 1 {
				d.tryBet(s, known, table, bet, table&1^1)
			}
		}
	}
	return d
}

// loseCard lists the hands of one card less than n.
func (d *deck) loseCard(n int) {
	for i := range d.hands[n] {
		h := &d.hands[n][i]
		for card := range corgi.Card(kinds) {
			if h.cards.Count(card) == 0 {
				continue
			}
			left := h.cards - corgi.One(card)
			if d.hand(left) < 0 {
				d.hands[n-1] = append(d.hands[n-1], hand{cards: left})
			}
			h.without[card] = d.hand(left)
			d.hands[n-1][d.hand(left)].chance += float64(h.chance*float64(h.cards.Count(card))) / float64(n)
		}
	}
}

// layCard lists the secrets of a seat with n cards that lays one more.
func (d *deck) layCard(n, height int) {
	for i := range d.secrets[n][height] {
		s := &d.secrets[n][height][i]
		pile := d.piles[height][s.pile]
		for card := range corgi.Card(kinds) {
			if s.next[card] = -1; (d.hands[n][s.hand].cards - pile.Cards()).Count(card) == 0 {
				continue
			}
			if !slices.Contains(d.piles[height+1], pile.Push(card)) {
				d.piles[height+1] = append(d.piles[height+1], pile.Push(card))
			}
			s.next[card] = len(d.secrets[n][height+1])
			d.secrets[n][height+1] = append(d.secrets[n][height+1], secret{hand: s.hand, slot: s.next[card], pile: slices.Index(d.piles[height+1], pile.Push(card))})
		}
	}
}

func (d *deck) newLayout(n int, could handSet) *layout {
	l := new(layout)
	// lead returns a secret whose cards lead to some slots of a list.
	lead := func(s secret, slots [kinds]int, list []secret) secret {
		for card, slot := range slots {
			if s.next[card] >= 0 {
				s.next[card] = slices.IndexFunc(list, func(to secret) bool { return to.slot == slot })
			}
		}
		return s
	}
	for height := n; height >= 0; height-- {
		for _, s := range d.secrets[n][height] {
			if could&only(d.hands[n][s.hand].cards) != 0 {
				l.secrets[height] = append(l.secrets[height], lead(s, s.next, l.secrets[height+1]))
			}
		}
	}
	for _, s := range l.secrets[0] {
		left := d.layouts[n-1][could.afterLoss(uint8(n-1))]
		l.losses = append(l.losses, lead(s, d.hands[n][s.hand].without, left.secrets[0]))
	}
	return l
}

func (d *deck) hand(cards corgi.Cards) int {
	return slices.IndexFunc(d.hands[cards.Len()], func(h hand) bool { return h.cards == cards })
}

func (d *deck) secret(cards corgi.Cards, pile corgi.Pile) int {
	if pile == 0 {
		return d.hand(cards)
	}
	return d.secrets[cards.Len()][pile.Len()-1][d.secret(cards, pile.Pop())].next[pile.Top()]
}

// height returns how many of the cards on the table a role has laid.
func height(table, role int) int { return (table + 1 - role) / 2 }
