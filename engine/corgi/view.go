package corgi

import "github.com/bluffsim/bluffsim/engine"

// A View is what one seat knows: the board, its own cards, and what it has
// seen of the others'.
type View struct {
	engine.Memory
	Board
	choices
	own    Secrets
	recall recall
	// For a learner: the game so far, and as a search has imagined it to go on.
	history, imagined history
}

// Update is for the referee. It copies from s what the seat may know.
func (v *View) Update(s engine.State, seen []engine.Event, from int) {
	state, seat := s.(*State), v.Seat()
	v.Memory, v.Board, v.own = engine.Remember(seat, seen), state.Board, state.Secrets(seat)
	v.choices = state.choices
	if state.turn != seat {
		v.choices = choices{} // they would tell what the mover holds
	}
	if from == 0 {
		v.recall.started, v.history.read = false, 0
	}
}

// Own returns the seat's own hand and pile.
func (v *View) Own() Secrets { return v.own }

// Sample makes world a random state that agrees with the view. Others own
// cards by the odds of [View.Holdings], and have laid them down at random.
func (v *View) Sample(world engine.State, r *engine.Rand) {
	s := world.(*State)
	*s = State{Board: v.Board, choices: v.choices, headStart: s.headStart}
	for seat := range engine.Seat(v.rules.Players) {
		secrets := v.own
		if seat != v.Seat() {
			secrets = Secrets{Hand: draw(v.Holdings(seat), r) - v.flipped[seat].Cards()}
			for range v.height[seat] {
				card := secrets.Hand.at(r.Below(secrets.Hand.Len()))
				secrets = Secrets{secrets.Hand - One(card), secrets.Pile.Push(card)}
			}
		}
		s.Suppose(seat, secrets)
	}
	if v.turn != v.Seat() {
		s.askAgain()
	}
}

// askAgain works out the legal moves while raising or flipping, from the board.
func (s *State) askAgain() {
	switch {
	case s.phase == Bidding && s.turn == engine.Chance:
		s.nextSpeaker()
	case s.phase == Bidding:
		s.askToRaise(s.turn)
	case s.phase == Flipping:
		s.askToFlip(s.ownFirst)
	}
}

func draw(holdings []Holding, r *engine.Rand) Cards {
	x := r.Float64()
	for _, h := range holdings[1:] {
		if x -= h.Chance; x < 0 {
			return h.Cards
		}
	}
	return holdings[0].Cards
}
