// Package corgisolver is the abstraction of Corgi Butt and Skull for two seats,
// under any rules. Importing it offers it to the solver.
//
// Rounds are the stages. A seat remembers the round under way, its own cards,
// the bones that each seat still needs, and what each has let on about its
// cards. Keys speak of "me" and "the rival", so both seats share what is learned.
//
// notes.go and keys.go serve the general trainers: every best reply, and the
// strategy for a large deck. Strategies for up to six cards come from the far
// less noisy method of method.go: a coach finds situations, a study holds the
// round of one, passes solve it, and values join it to the rounds that follow.
package corgisolver

import (
	"math/bits"

	"github.com/bluffsim/bluffsim/agents/cfr/abstraction"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/corgi"
)

func init() { abstraction.Offer(offer) }

func offer(g *engine.Game) *abstraction.Abstraction {
	s, ok := g.NewState().(*corgi.State)
	// Its situations know nothing of rounds, fines and the like.
	if !ok || g.Players != abstraction.Seats || len(g.HouseRules()) > 0 {
		return nil
	}
	start := notes{rules: s.Rules()}
	start.Reset()
	a := &abstraction.Abstraction{
		Name:       "rounds-1",
		Finest:     abstraction.Fine,
		NewNotes:   func() abstraction.Notes { n := start; return &n },
		NewGuide:   func() abstraction.Guide { return newGuide(start) },
		ReplyGames: 40_000,
		Games:      50_000,
	}
	if start.rules.Deck.Len() <= mostCards {
		a.Name, a.Method, a.Games = "solved-rounds-1", newMethod(g, start), 120_000
	}
	return a
}

type notes struct {
	rules corgi.Rules
	seats [abstraction.Seats]seatNotes
	// public, by seat, is as it was when the round began. Only the method reads
	// it, and it is true only of the decks that the method takes.
	public situation
	round
}

type seatNotes struct {
	need  uint16      // bones
	cards corgi.Cards // a secret
	owned uint8
	from  corgi.Cards // a secret: its cards before the last loss
	// What the table knows of those cards.
	shown  corgi.Cards // the most of each kind in one round since the last loss
	butt   buttNews
	opened buttNews // as it was when the round began
}

// buttNews is what the table knows about whether a seat owns a butt. Between
// hasButt and doubtful it counts reasons to doubt it, since one was last shown:
// cards lost, and rounds in which the seat's cards were flipped without one.
type buttNews uint8

const (
	hasButt  buttNews = 0
	doubtful buttNews = 4
	buttless buttNews = 5 // it has shown all its cards in one round
)

func (b buttNews) afterLoss() buttNews {
	if b < doubtful {
		return b + 1
	}
	return b
}

// afterFlips returns the news once some of a seat's cards, or all, were flipped.
func (b buttNews) afterFlips(butt, all bool) buttNews {
	switch {
	case butt:
		return hasButt
	case all:
		return buttless
	case b == hasButt:
		return b
	}
	return b.afterLoss()
}

// brief tells only little doubt from much. With few cards it grows faster.
func (b buttNews) brief(owned uint8) uint8 {
	switch {
	case b == hasButt || b == buttless:
		return uint8(b)
	case b == 1 || b == 2 && owned > 3:
		return 1
	}
	return 2
}

// A ladder holds the bets of a round, one bit each.
type ladder uint32

func (l ladder) with(bet int) ladder { return l | 1<<(bet-1) }

func (l ladder) top() int { return bits.Len32(uint32(l)) }

func (l ladder) rungs() int { return bits.OnesCount32(uint32(l)) }

type round struct {
	piles   [abstraction.Seats]corgi.Pile // secrets
	laid    [abstraction.Seats]corgi.Pile // the same before any flip
	flipped [abstraction.Seats]corgi.Cards
	heights [abstraction.Seats]uint8
	bids    [abstraction.Seats]uint8 // each seat's latest

	ladder              ladder
	starter, lastPlacer engine.Seat
	opening, bet        uint8
	found               uint8
	flipping, lost      bool
	stolen              bool
}

func (n *notes) Reset() {
	deck := n.rules.Deck
	seat := seatNotes{need: n.rules.Target, cards: deck, owned: uint8(deck.Len())}
	if deck.Count(corgi.Butt) == 0 {
		seat.butt, seat.opened = buttless, buttless
	}
	public := standing{could: only(deck), need: seat.need, cards: seat.owned}
	n.seats, n.public, n.round = [...]seatNotes{seat, seat}, situation{public, public}, round{}
}

func (n *notes) CopyFrom(other abstraction.Notes) { *n = *other.(*notes) }

func (n *notes) Observe(events []engine.Event) (roundEnded bool) {
	for i := range events {
		e := &events[i]
		seat := e.Seat & 1
		switch e.Kind {
		case engine.RoundBegan:
			n.starter = seat
		case corgi.Placed:
			n.piles[seat] = n.piles[seat].Push(corgi.Card(e.Detail))
			n.heights[seat]++
			n.lastPlacer, n.laid[seat] = seat, n.piles[seat]
		case corgi.Opened:
			n.opening, n.bet, n.bids[seat] = uint8(e.N), uint8(e.N), uint8(e.N)
			n.ladder = n.ladder.with(int(e.N))
		case corgi.Raised:
			n.bet, n.bids[seat] = uint8(e.N), uint8(e.N)
			n.ladder = n.ladder.with(int(e.N))
		case corgi.Flipped:
			n.flip(e.Other&1, corgi.Card(e.N))
		case corgi.Stole:
			n.stolen = true
		case engine.Scored:
			n.seats[seat].need = n.rules.Target - min(n.rules.Target, uint16(e.N))
			roundEnded = n.endRound(seat, true)
		case corgi.Discarded:
			n.seats[seat].lose(e)
			roundEnded = n.endRound(seat, false)
		}
	}
	return roundEnded
}

func (n *notes) endRound(holder engine.Seat, made bool) bool {
	n.public = n.after(holder, made)
	n.round = round{}
	for i := range n.seats {
		n.seats[i].opened = n.seats[i].butt
	}
	return true
}

// after returns the standings, by seat, that the round leaves.
func (n *notes) after(holder engine.Seat, made bool) situation {
	o := outcome{holder: int(holder), made: made, flipped: n.flipped}
	for seat, pile := range n.laid {
		o.hints[seat] = hint(pile, n.flipped[seat])
	}
	return n.public.after(&o, &n.rules)
}

// brought returns the hand that a seat's standing speaks of.
func (n *notes) brought(seat engine.Seat) corgi.Cards {
	if n.public[seat].owes == 1 {
		return n.seats[seat].from
	}
	return n.seats[seat].cards
}

func (n *notes) flip(owner engine.Seat, card corgi.Card) {
	n.piles[owner] = n.piles[owner].Pop()
	n.heights[owner]--
	n.flipped[owner] += corgi.One(card)
	n.flipping = true
	s := &n.seats[owner]
	if n.flipped[owner].Count(card) > s.shown.Count(card) {
		s.shown += corgi.One(card)
	}
	if card == corgi.Face {
		n.found++
	}
	n.lost = card == corgi.Butt
	s.butt = s.opened.afterFlips(n.lost, n.flipped[owner].Len() == int(s.owned))
}

func (s *seatNotes) lose(e *engine.Event) {
	if s.from = s.cards; !e.Hidden() {
		s.cards -= corgi.One(corgi.Card(e.Detail))
	}
	s.owned, s.shown, s.butt = s.owned-1, 0, s.butt.afterLoss()
}

// Minor is true of flips.
func (n *notes) Minor() bool { return n.flipping && !n.lost }

// Arrange puts a flip of the seat's own pile first.
func (*notes) Arrange(seat engine.Seat, moves []engine.Move) {
	if len(moves) == 2 && moves[1] == corgi.Flip(seat) {
		moves[0], moves[1] = moves[1], moves[0]
	}
}
