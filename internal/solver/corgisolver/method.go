package corgisolver

import (
	"sync"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/corgi"
	"github.com/bluffsim/bluffsim/internal/solver/abstraction"
	"github.com/bluffsim/bluffsim/internal/solver/rows"
	"github.com/bluffsim/bluffsim/internal/solver/strategy"
)

// A method samples the situations in which rounds start, and searches each such
// round whole: for every hand and pile of both seats at once, with perfect
// recall of the bets. That costs about as much as a few sampled lines, and has
// none of their noise.
type method struct {
	game  *engine.Game
	start notes
	deck  func() *deck
}

func newMethod(g *engine.Game, start notes) *method {
	return &method{g, start, sync.OnceValue(func() *deck { return newDeck(g, start.rules.Deck) })}
}

// A situation is what is public when a round starts, by role: first the seat
// that starts it.
type situation [2]struct {
	need  uint16
	owned uint8
	butt  buttNews
	// chose is 1 if the seat has just picked a card to lose. That choice is as
	// secret as those of the round, and is searched with them.
	chose uint8
	// picked is 1 from then on, as such a hand is no random one.
	picked uint8
}

func (n *notes) situation(starter engine.Seat) (s situation) {
	for role := range s {
		seat := &n.seats[(int(starter)^role)&1]
		s[role].picked = seat.picked
		s[role].need, s[role].owned, s[role].butt, s[role].chose = seat.need, seat.owned, seat.opened, seat.chose
	}
	return s
}

// hash makes a key of the situation with its needs packed in some way. The
// lowest byte of a key counts the decisions in its row.
func (s *situation) hash(purpose uint64, needs word) uint64 {
	w := needs.nibble(s[0].owned).nibble(s[1].owned).nibble(s[0].butt.brief(s[0].owned)).nibble(s[1].butt.brief(s[1].owned)).nibble(s[0].picked<<3 | s[1].picked<<2 | s[0].chose<<1 | s[1].chose)
	return engine.Mix(purpose, uint64(w)) &^ 0xff
}

// brings returns the size of the hand that a role brings to the round.
func (s *situation) brings(role int) uint8 { return s[role].owned + s[role].chose }

func (s *situation) bands() word { return word(0).nibble(band(s[0].need)).nibble(band(s[1].need)) }

// key is shared by the situations that are played alike.
func (s *situation) key() uint64 { return s.hash(situationKey, s.bands()) }

// A node is a public moment of a round at which a role lays a card, bets,
// passes, or picks a style of flipping.
type node struct {
	table  int // the cards laid
	ladder ladder
	stands bool // the top bet
}

func (n node) mover() int {
	if n.stands {
		return n.bettor()
	}
	return n.bettor() ^ 1
}

// bettor returns the role that spoke last.
func (n node) bettor() int { return (n.table + n.ladder.rungs() + 1) & 1 }

// moves counts the places in a row for each spot. While cards are laid they are
// the kinds of card and then the bets. Later they are a pass and the raises.
func (n node) moves() int {
	if n.stands {
		return styles
	}
	return n.firstBet() + n.table - n.ladder.top()
}

func (n node) firstBet() int {
	if n.ladder == 0 {
		return kinds
	}
	return 1
}

// key finds the node's row: the regrets of every spot, and then their sums.
func (n node) key(situation uint64, spots int) uint64 {
	return engine.Mix(situation, uint64(word(n.ladder).byte(uint8(n.table)).flag(n.stands)))&^0xff | uint64(spots)
}

// discards finds the row for the card that a role chose to lose: the regrets
// of every hand, and then their sums.
func discards(situation uint64, hands int) uint64 {
	return node{table: 2*mostCards + 1}.key(situation, hands)
}

func (*method) InfoSets(key uint64) int { return int(key & 0xff) }

// match makes chances proportional to weights, which are never negative, and
// reports whether any is positive.
func match(weights, chances []float64) bool {
	total := 0.0
	for _, w := range weights {
		total += w
	}
	if total == 0 {
		return false
	}
	scale := 1 / total
	for i, w := range weights {
		chances[i] = w * scale
	}
	return true
}

// untrained sets the chances for a spot that has no regrets. It ends the round
// soon, so that only lines that have once paid take time and memory.
func (n node) untrained(s *spot, chances []float64) {
	clear(chances)
	switch {
	case n.ladder != 0:
		chances[0] = 1
	case n.table >= 2:
		chances[kinds] = 1
	default:
		for card, next := range s.next {
			chances[card] = float64(min(next+1, 1))
		}
		match(chances, chances)
	}
}

// trim is the chance below which a move is taken for a leftover of early training.
const trim = 0.005

func (m *method) Chances(t *rows.Table, n abstraction.Notes, seat engine.Seat, chances []float64) {
	m.chances(t, n.(*notes), seat, true, chances)
	for i, chance := range chances {
		if chance < trim {
			chances[i] = 0
		}
	}
	strategy.Normalise(chances, chances)
}

// chances gives the odds of the legal moves, by the average or the current strategy.
func (m *method) chances(t *rows.Table, n *notes, seat engine.Seat, average bool, chances []float64) {
	var buf [kinds + 2*mostCards]float64
	d, me, pile := m.deck(), &n.seats[seat], n.piles[seat]
	// read fills all from place i of a row for so many spots or hands.
	read := func(key uint64, i, of int, all []float64) bool {
		row := t.Row(key, 2*of*len(all))
		return row != nil && (average && match(row[(of+i)*len(all):][:len(all)], all) || match(row[i*len(all):][:len(all)], all))
	}
	switch {
	case n.lost:
		next, hands := n.afterChoice(seat), len(d.hands[me.owned])
		if !read(discards(next.key(), hands), d.hand(me.cards), hands, buf[:kinds]) {
			byChance(me.cards, buf[:kinds])
		}
		copy(chances, onlyHeld(me.cards, buf[:kinds]))
	case n.flipping:
		// The first free flip picks the style, and a second own face shows which it was.
		byStyle := buf[:styles]
		switch at := (node{n.laid[0].Len() + n.laid[1].Len(), n.ladder, true}); {
		case n.stolen || n.flipped[seat^1] != 0:
		case n.found > 1:
			byStyle[shedCat] = 1
		default:
			situation, spots := n.situation(n.starter), len(d.spots[me.owned][n.laid[seat].Len()])
			read(at.key(situation.key(), spots), d.spot(me.cards, n.laid[seat]), spots, byStyle)
		}
		byStyle[keepCat], chances[0] = 1-byStyle[shedCat], 0
		for style, chance := range byStyle {
			if flipsOwn(pile, int(n.bet-n.found), int(n.heights[seat^1]), style) {
				chances[0] += chance
			}
		}
		chances[1] = 1 - chances[0]
	default:
		at := node{table: int(n.heights[0] + n.heights[1]), ladder: n.ladder}
		situation := n.situation(seat ^ engine.Seat(at.mover()))
		spots, i, all := d.spots[me.owned][pile.Len()], d.spot(me.cards, pile), buf[:at.moves()]
		if !read(at.key(situation.key(), len(spots)), i, len(spots), all) {
			at.untrained(&spots[i], all)
		}
		if at.ladder == 0 {
			all = onlyHeld(me.cards-pile.Cards(), all)
		}
		copy(chances, all)
	}
}

// afterChoice returns the situation once a seat has picked a card to lose.
func (n *notes) afterChoice(seat engine.Seat) situation {
	after, starter := *n, n.lastPlacer
	if n.rules.BettorStarts {
		starter = seat
	}
	after.Observe([]engine.Event{{Kind: corgi.Discarded, Seat: seat, HiddenFrom: engine.Everyone}})
	return after.situation(starter)
}

// byChance sets chances to the odds of drawing each kind of card.
func byChance(cards corgi.Cards, chances []float64) {
	for card := range corgi.Card(kinds) {
		chances[card] = float64(cards.Count(card)) / float64(cards.Len())
	}
}

// onlyHeld takes the kinds that are not among the cards off the front of a list.
func onlyHeld(cards corgi.Cards, all []float64) []float64 {
	held := all[:0]
	for i, x := range all {
		if i >= kinds || cards.Count(corgi.Card(i)) > 0 {
			held = append(held, x)
		}
	}
	return held
}
