package corgisolver

import (
	"maps"
	"slices"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/corgi"
)

// mostCards is the largest deck whose rounds are searched whole.
const mostCards = 6

const kinds = 3 // of card

// A deck lists all that a seat can hold, and how each pair of piles turns out.
type deck struct {
	hands [mostCards + 1][]hand                // by size
	piles [mostCards + 1][]corgi.Pile          // by height
	spots [mostCards + 1][mostCards + 1][]spot // by size and height

	// By the cards on the table, the bet, and the role that made it.
	showdowns [2*mostCards + 1][2*mostCards + 1][2]showdown
}

// A hand is all the cards that a seat owns.
type hand struct {
	cards   corgi.Cards
	chance  float64    // among hands of its size, after random losses
	without [kinds]int // the hand that is left after the loss of a card
}

// A spot is a hand and a pile: all that a seat can keep to itself.
type spot struct {
	hand, pile int
	next       [kinds]int // after laying a card, or -1 if none of the kind is left
}

// A showdown says how a bet ends for each pair of piles.
type showdown struct {
	outcomes []outcome
	// By role, then by its pile and the other's: an index into outcomes.
	grid [2][][]uint8
}

// An outcome is how a round ends. Role 0 started the round.
type outcome struct {
	holder, starter int // the last of this round, the first of the next
	made            bool
	butt, bare      [2]bool // whose butt was flipped; whose whole pile was, without one
}

func newDeck(g *engine.Game, all corgi.Cards) *deck {
	d, size := new(deck), all.Len()
	d.hands[size] = []hand{{cards: all, chance: 1}}
	for n := size; n > 0; n-- {
		d.loseCard(n)
	}
	d.piles[0] = []corgi.Pile{0}
	for n := size; n > 0; n-- {
		for h := range d.hands[n] {
			d.spots[n][0] = append(d.spots[n][0], spot{hand: h})
		}
		for height := range n + 1 {
			d.layCard(n, height)
		}
	}

	// No bet may end the game in which the outcomes are tried.
	rules := maps.Clone(g.Rules)
	rules["bones"] = 1000
	book, _ := g.Spec.New(g.Players, rules) // the same cards have been accepted before
	s := book.NewState().(*corgi.State)
	for table := 2; table <= 2*size; table++ {
		for bet := 1; bet <= table; bet++ {
			d.tryBet(s, table, bet, table&1)
			if bet > 1 {
				d.tryBet(s, table, bet, table&1^1)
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

// layCard lists the spots of a seat with n cards that lays one more.
func (d *deck) layCard(n, height int) {
	for i := range d.spots[n][height] {
		s := &d.spots[n][height][i]
		pile := d.piles[height][s.pile]
		for card := range corgi.Card(kinds) {
			if s.next[card] = -1; (d.hands[n][s.hand].cards - pile.Cards()).Count(card) == 0 {
				continue
			}
			if !slices.Contains(d.piles[height+1], pile.Push(card)) {
				d.piles[height+1] = append(d.piles[height+1], pile.Push(card))
			}
			s.next[card] = len(d.spots[n][height+1])
			d.spots[n][height+1] = append(d.spots[n][height+1], spot{hand: s.hand, pile: slices.Index(d.piles[height+1], pile.Push(card))})
		}
	}
}

func (d *deck) hand(cards corgi.Cards) int {
	return slices.IndexFunc(d.hands[cards.Len()], func(h hand) bool { return h.cards == cards })
}

func (d *deck) spot(cards corgi.Cards, pile corgi.Pile) int {
	if pile == 0 {
		return d.hand(cards)
	}
	return d.spots[cards.Len()][pile.Len()-1][d.spot(cards, pile.Pop())].next[pile.Top()]
}

// height returns how many of the cards on the table a role has laid.
func height(table, role int) int { return (table + 1 - role) / 2 }

func (d *deck) tryBet(s *corgi.State, table, bet, bettor int) {
	show := &d.showdowns[table][bet][bettor]
	first, second := d.piles[height(table, 0)], d.piles[height(table, 1)]
	show.grid = [2][][]uint8{make([][]uint8, len(first)), make([][]uint8, len(second))}
	for i, a := range first {
		for j, b := range second {
			o := playOut(s, [2]corgi.Pile{a, b}, bet, bettor)
			if !slices.Contains(show.outcomes, o) {
				show.outcomes = append(show.outcomes, o)
			}
			at := uint8(slices.Index(show.outcomes, o))
			show.grid[0][i], show.grid[1][j] = append(show.grid[0][i], at), append(show.grid[1][j], at)
		}
	}
}

// playOut has the engine play a first round, so that the rules are written once.
func playOut(s *corgi.State, piles [2]corgi.Pile, bet, bettor int) (o outcome) {
	s.Reset()
	for i := range piles[0].Len() + piles[1].Len() {
		pile := piles[i&1]
		s.Play(corgi.Place((pile >> (2 * (pile.Len() - 1 - i/2))).Top()), nil)
	}
	if s.Turn() != engine.Seat(bettor) {
		s.Play(corgi.Bet(1), nil)
	}
	if s.Turn() == engine.Chance { // which can only ask the other seat
		s.Play(s.MoveAt(0), nil)
	}
	s.Play(corgi.Bet(bet), nil)
	for s.Phase() == corgi.Bidding {
		s.Play(s.MoveAt(0), nil)
	}
	for s.Phase() == corgi.Flipping {
		holder, owner := s.Holder(), s.Holder()
		if !s.Allows(corgi.Flip(holder)) || s.NumMoves() > 1 && !flipsOwn(s.Secrets(holder).Pile, bet-s.Found()) {
			owner ^= 1
		}
		o.butt[owner] = s.Secrets(owner).Pile.Top() == corgi.Butt
		o.bare[owner] = s.Height(owner) == 1 && !o.butt[owner]
		o.holder = int(holder)
		s.Play(corgi.Flip(owner), nil)
	}
	if o.made = s.Phase() != corgi.Discarding; !o.made {
		o.holder = int(s.Holder())
		s.Play(s.MoveAt(0), nil)
	}
	o.starter = max(0, int(s.Turn()))
	return o
}

// flipsOwn is the rule for a free flip. A holder whose own pile can finish the
// bet takes it. Otherwise the rival's comes first: it has to be faced anyway,
// and a cat in it may take a bad bet away.
func flipsOwn(own corgi.Pile, wanted int) bool {
	for ; own != 0 && own.Top() != corgi.Butt; own = own.Pop() {
		if own.Top() == corgi.Face {
			wanted--
		}
	}
	return wanted <= 0
}
