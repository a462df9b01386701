package poker

import (
	"fmt"
	"math/bits"
	"strings"

	"github.com/bluffsim/bluffsim/engine"
)

// A View is what one seat knows.
type View struct {
	engine.Memory
	betting
	card Card
}

// Card returns the seat's own card.
func (v *View) Card() Card { return v.card }

// Board returns the public card, or NoCard.
func (v *View) Board() Card { return v.board }

// Staked returns the chips that a seat has put in, the ante included.
func (v *View) Staked(seat engine.Seat) int { return int(v.staked[seat]) }

// Update implements [engine.View].
func (v *View) Update(s engine.State, seen []engine.Event, _ int) {
	truth := s.(*state)
	v.Memory = engine.Remember(v.Seat(), seen)
	v.betting, v.card = truth.betting, truth.cards[v.Seat()&1]
}

// Sample implements [engine.View].
func (v *View) Sample(world engine.State, r *engine.Rand) {
	s := world.(*state)
	me := v.Seat() & 1
	s.betting, s.payoff, s.ending = v.betting, 0, showdown
	s.cards[me], s.cards[me^1] = v.card, NoCard
	s.deck = v.rules.deck() &^ (1<<uint8(v.card) | 1<<uint8(v.board))
	// The first two events are the deals, to seat 1 and to seat 2.
	if other := me ^ 1; len(v.Seen()) > int(other) {
		s.cards[other] = s.cardAt(r.Below(bits.OnesCount8(s.deck)))
		if v.turn == engine.Nobody {
			v.settle(s)
		}
		s.deck &^= 1 << uint8(s.cards[other])
	}
}

// settle copies what the end of the game made public.
func (v *View) settle(s *state) {
	for _, e := range v.Seen() {
		switch e.Kind {
		case Shown:
			s.cards[e.Seat] = Card(e.Detail)
		case Folded:
			s.ending = folded
		case engine.Scored:
			s.payoff = int8(e.N) * int8(1-2*e.Seat)
		}
	}
}

// moves lists the seats' moves so far.
func (v *View) moves() []string {
	moves := []string{}
	for _, e := range v.Seen() {
		if e.Kind >= Checked && e.Kind <= Raised {
			moves = append(moves, moveNames[e.Kind-Checked])
		}
	}
	return moves
}

// Data implements [engine.View].
func (v *View) Data() any {
	return struct {
		Card   string   `json:"card,omitempty"`
		Board  string   `json:"board,omitempty"`
		Staked [2]int8  `json:"staked"`
		Moves  []string `json:"moves"`
	}{v.rules.name(v.card), v.rules.name(v.board), v.staked, v.moves()}
}

// Picture implements [engine.View].
func (v *View) Picture(names []string) string {
	var b strings.Builder
	for seat, name := range names {
		card := "?"
		if engine.Seat(seat) == v.Seat() && v.card != NoCard {
			card = v.rules.name(v.card)
		}
		fmt.Fprintf(&b, "%s: [%s], %d in the pot\n", name, card, v.staked[seat])
	}
	if v.board != NoCard {
		fmt.Fprintf(&b, "Board: [%s]\n", v.rules.name(v.board))
	}
	if moves := v.moves(); len(moves) > 0 {
		fmt.Fprintf(&b, "So far: %s\n", strings.Join(moves, ", "))
	}
	return b.String()
}
