// Package corgisolver is the abstraction of Corgi Butt and Skull for two seats,
// under any rules but house rules.
//
// Rounds are the stages. A seat remembers the round under way, its own cards,
// the bones that each seat still needs, and what each has let on about its
// cards: the hands that it could have, and three degrees of doubt about a butt.
// Keys speak of "me" and "the rival", so both seats share what is learned.
//
// tracker.go and keys.go serve the general trainers: every best reply, and the
// strategy for a large deck. Strategies for up to six cards come from a far less
// noisy method, which solves each round as a subgame with estimated values at
// its ends. Read it in this order:
//
//   - situation.go: what is public when a round starts. Role 0 starts the round.
//   - sampler.go: games of self-play find the situations that come up.
//   - buckets.go and schedule.go: rare ones share a bucket; which is solved when.
//   - subgame.go and search.go: CFR+ over one round, for all hands and piles at once.
//   - values.go: what each situation is worth, which joins a round to the next.
package corgisolver

import (
	"math/bits"

	"github.com/bluffsim/bluffsim/agents/cfr/internal/abstraction"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/corgi"
)

// Covers reports whether a game is Corgi Butt or Skull.
func Covers(g *engine.Game) bool {
	_, ok := g.NewState().(*corgi.State)
	return ok
}

// Abstraction returns this package's abstraction of a game or, if there is none,
// the exact one.
func Abstraction(g *engine.Game) *abstraction.Abstraction {
	// Its situations know nothing of house rules, such as round limits and fines.
	if !Covers(g) || g.Players != abstraction.Seats || len(g.HouseRules()) > 0 {
		return abstraction.Exact
	}
	start := tracker{rules: g.NewState().(*corgi.State).Rules()}
	start.Reset()
	a := &abstraction.Abstraction{
		Name:       "rounds-1",
		Finest:     abstraction.Fine,
		NewTracker: func() abstraction.Tracker { n := start; return &n },
		NewSurvey:  func() abstraction.Survey { return newSurvey(start) },
		ReplyGames: 40_000,
		Games:      50_000,
	}
	if start.rules.Deck.Len() <= mostCards {
		a.Name, a.Method, a.Games = "solved-rounds-1", newMethod(g, start), 120_000
	}
	return a
}

type tracker struct {
	rules corgi.Rules
	seats [abstraction.Seats]seatState
	// public, by seat, is as it was when the round began. Only the method reads
	// it, and it is true only of the decks that the method takes.
	public situation
	round
}

type seatState struct {
	need  uint16      // bones
	cards corgi.Cards // a secret
	owned uint8
	from  corgi.Cards // a secret: its cards before the last loss
	// What the table knows of those cards.
	shown  corgi.Cards // the most of each kind in one round since the last loss
	butt   buttEvidence
	opened buttEvidence // as it was when the round began
}

// buttEvidence is what the table knows about whether a seat owns a butt. Between
// hasButt and doubtful it counts reasons to doubt it, since one was last shown:
// cards lost, and rounds in which the seat's cards were flipped without one.
type buttEvidence uint8

const (
	hasButt  buttEvidence = 0
	doubtful buttEvidence = 4
	buttless buttEvidence = 5 // it has shown all its cards in one round
)

func (b buttEvidence) afterLoss() buttEvidence {
	if b < doubtful {
		return b + 1
	}
	return b
}

// afterFlips returns the news once some of a seat's cards, or all, were flipped.
func (b buttEvidence) afterFlips(butt, all bool) buttEvidence {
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
func (b buttEvidence) brief(owned uint8) uint8 {
	switch {
	case b == hasButt || b == buttless:
		return uint8(b)
	case b == 1 || b == 2 && owned > 3:
		return 1
	}
	return 2
}

// bets holds those made in a round, one bit each.
type bets uint32

func (l bets) with(bet int) bets { return l | 1<<(bet-1) }

func (l bets) top() int { return bits.Len32(uint32(l)) }

func (l bets) count() int { return bits.OnesCount32(uint32(l)) }

type round struct {
	piles   [abstraction.Seats]corgi.Pile // secrets
	laid    [abstraction.Seats]corgi.Pile // the same before any flip
	flipped [abstraction.Seats]corgi.Cards
	heights [abstraction.Seats]uint8
	bids    [abstraction.Seats]uint8 // each seat's latest

	bets                bets
	starter, lastPlacer engine.Seat
	opening, bet        uint8
	found               uint8
	flipping, lost      bool
	stolen              bool
}

func (n *tracker) Reset() {
	deck := n.rules.Deck
	seat := seatState{need: n.rules.Target, cards: deck, owned: uint8(deck.Len())}
	if deck.Count(corgi.Butt) == 0 {
		seat.butt, seat.opened = buttless, buttless
	}
	public := standing{could: only(deck), need: seat.need, cards: seat.owned}
	n.seats, n.public, n.round = [...]seatState{seat, seat}, situation{public, public}, round{}
}

func (n *tracker) CopyFrom(other abstraction.Tracker) { *n = *other.(*tracker) }

func (n *tracker) Observe(events []engine.Event) (roundEnded bool) {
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
			n.bets = n.bets.with(int(e.N))
		case corgi.Raised:
			n.bet, n.bids[seat] = uint8(e.N), uint8(e.N)
			n.bets = n.bets.with(int(e.N))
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

func (n *tracker) endRound(holder engine.Seat, made bool) bool {
	n.public = n.after(holder, made)
	n.round = round{}
	for i := range n.seats {
		n.seats[i].opened = n.seats[i].butt
	}
	return true
}

// after returns the standings, by seat, that the round leaves.
func (n *tracker) after(holder engine.Seat, made bool) situation {
	o := outcome{holder: int(holder), made: made, flipped: n.flipped}
	for seat, pile := range n.laid {
		o.hints[seat] = hint(pile, n.flipped[seat])
	}
	return n.public.after(&o, &n.rules)
}

// brought returns the hand that a seat's standing speaks of.
func (n *tracker) brought(seat engine.Seat) corgi.Cards {
	if n.public[seat].owes == 1 {
		return n.seats[seat].from
	}
	return n.seats[seat].cards
}

func (n *tracker) flip(owner engine.Seat, card corgi.Card) {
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

func (s *seatState) lose(e *engine.Event) {
	if s.from = s.cards; !e.Hidden() {
		s.cards -= corgi.One(corgi.Card(e.Detail))
	}
	s.owned, s.shown, s.butt = s.owned-1, 0, s.butt.afterLoss()
}

// Minor is true of flips.
func (n *tracker) Minor() bool { return n.flipping && !n.lost }

// Arrange puts a flip of the seat's own pile first.
func (*tracker) Arrange(seat engine.Seat, moves []engine.Move) {
	if len(moves) == 2 && moves[1] == corgi.Flip(seat) {
		moves[0], moves[1] = moves[1], moves[0]
	}
}
