package poker

import (
	"github.com/bluffsim/bluffsim/engine"
)

// A View is what one seat knows.
type View struct {
	engine.Memory
	position
	rules       Rules
	card, board Card
}

// Card returns the seat's own card.
func (v *View) Card() Card { return v.card }

// Board returns the public card, or NoCard.
func (v *View) Board() Card { return v.board }

// Staked returns the chips that a seat has put in, the ante included.
func (v *View) Staked(seat engine.Seat) int { return int(v.at.staked[seat]) }

// Update implements [engine.View].
func (v *View) Update(s engine.State, seen []engine.Event, _ int) {
	truth := s.(*state)
	v.Memory = engine.Remember(v.Seat(), seen)
	v.at, v.card, v.board = truth.at, truth.cards[v.Seat()&1], truth.cards[board]
}

// Sample implements [engine.View].
func (v *View) Sample(world engine.State, r *engine.Rand) {
	s := world.(*state)
	me := v.Seat() & 1
	other, deck := NoCard, v.rules.deck()&^(1<<uint8(v.card)|1<<uint8(v.board))
	if v.at.dealt > int8(me^1) {
		other = decks[deck].cards[r.Below(int(decks[deck].size))]
	}
	s.at, s.payoff = v.at, 0
	s.cards[me], s.cards[me^1], s.cards[board] = v.card, other, v.board
	if v.at.turn == engine.Nobody {
		v.showDown(s)
	}
	s.deck = deck &^ (1 << uint8(s.cards[me^1]))
}

// showDown copies what the end of the game made public.
func (v *View) showDown(s *state) {
	for _, e := range v.Seen() {
		if e.Kind == Shown {
			s.cards[e.Seat] = Card(e.Detail)
		}
	}
	s.settle(nil)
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
	}{v.rules.name(v.card), v.rules.name(v.board), v.at.staked, v.moves()}
}
