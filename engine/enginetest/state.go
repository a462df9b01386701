package enginetest

import (
	"math"
	"slices"

	"github.com/bluffsim/bluffsim/engine"
)

// mostListed bounds how many legal moves are looked at in one position.
const mostListed = 200

// listed returns the legal moves, or an even spread of them if they are many.
func listed(c engine.Choices) []engine.Move {
	n := c.NumMoves()
	moves := make([]engine.Move, min(n, mostListed))
	for i := range moves {
		moves[i] = c.MoveAt(i * (n - 1) / max(len(moves)-1, 1))
	}
	return moves
}

// glance hashes what a state says about itself.
func (s *suite) glance(state engine.State) uint64 {
	winners, _ := state.Result()
	hash := engine.Mix(engine.Mix(uint64(state.Turn()), uint64(winners)), uint64(state.NumMoves()))
	for seat := range engine.Seat(s.Players) {
		hash = engine.Mix(engine.Mix(hash, state.Key(seat)), uint64(state.Score(seat)))
	}
	return hash
}

// fingerprint hashes a state and how it plays on, which brings out what no
// seat knows. Comparing the fields instead would trip over unused ones.
func (s *suite) fingerprint(state engine.State) uint64 {
	const lookahead = 40
	hash := s.glance(state)
	future, r := s.NewState(), engine.NewRand(1)
	future.CopyFrom(state)
	for i := 0; i < lookahead && future.Turn() != engine.Nobody; i++ {
		m := engine.RandomMove(future, r)
		future.Play(m, nil)
		hash = engine.Mix(hash, uint64(m))
	}
	return engine.Mix(hash, s.glance(future))
}

func (s *suite) checkPosition(state engine.State) {
	if s.invariant != nil {
		if err := s.invariant(state); err != nil {
			fail("the invariant fails: %v", err)
		}
	}
	winners, ending := state.Result()
	if turn := state.Turn(); turn != engine.Nobody {
		require(turn == engine.Chance || s.isSeat(turn), "the turn is with no seat of this table")
		require(state.NumMoves() > 0, "the game is not over, but there is no legal move")
		require(winners == 0, "there are winners before the game is over")
		return
	}
	require(state.NumMoves() == 0, "the game is over, but there are legal moves")
	require(winners != 0 && winners&^engine.FirstSeats(s.Players) == 0, "the winners are the seats %08b", winners)
	require(ending >= 0 && ending < len(s.Spec.Endings), "ending %d is not declared", ending)
}

// playOut plays a state to its end, checking each position.
func (s *suite) playOut(state engine.State) {
	for moves := 0; ; moves++ {
		s.checkPosition(state)
		if state.Turn() == engine.Nobody {
			return
		}
		if moves == longestGame {
			fail("a copied or sampled game does not end")
		}
		state.Play(engine.RandomMove(state, s.rand), nil)
	}
}

func (s *suite) checkMove(c engine.Choices, m engine.Move) {
	text := s.Format(m)
	require(c.Allows(m), "%q is listed but not allowed", text)
	back, err := s.ReadMove(text)
	require(err == nil && back == m, "%q does not parse back to the same move: %#x became %#x, error %v", text, m, back, err)
}

func (s *suite) checkChoices(state engine.State) {
	moves, legal := listed(state), map[engine.Move]bool{}
	for _, m := range moves {
		s.checkMove(state, m)
		require(!legal[m] || state.Turn() == engine.Chance, "MoveAt lists %q twice", s.Format(m))
		legal[m] = true
	}

	const kept = engine.Move(math.MaxUint64)
	menu := state.Menu([]engine.Move{kept})
	require(len(menu) > 0 && menu[0] == kept, "Menu does not append to its buffer")
	menu = menu[1:]
	require(len(menu) > 0 == (len(moves) > 0), "Menu has %d moves where NumMoves is %d", len(menu), state.NumMoves())
	for i, m := range menu {
		s.checkMove(state, m)
		require(slices.Index(menu, m) == i, "Menu lists %q twice", s.Format(m))
	}

	var view engine.View
	if seat := state.Turn(); s.isSeat(seat) {
		view = s.table.View(seat)
		require(view.NumMoves() == state.NumMoves() && slices.Equal(listed(view), moves), "the view lists other legal moves than the state")
		require(slices.Equal(view.Menu(nil), menu), "the view has another Menu than the state")
	}
	for _, m := range append(s.oddMoves(), menu...) {
		allowed := state.Allows(m)
		if allowed && !legal[m] {
			if len(moves) == state.NumMoves() {
				fail("the move %#x is allowed but not listed", m)
			}
			s.checkMove(state, m)
		}
		if view != nil && view.Allows(m) != allowed {
			fail("the view and the state differ on whether the move %#x is allowed", m)
		}
	}
}

// oddMoves returns values that a faulty agent might give: moves from other
// moments of the game, near misses and noise.
func (s *suite) oddMoves() []engine.Move {
	moves := []engine.Move{0, math.MaxUint64, math.MaxInt64}
	near := s.moves[min(s.at, len(s.moves)-1)]
	for bit := range 64 {
		moves = append(moves, near^1<<bit, near+engine.Move(bit),
			s.moves[s.rand.Below(len(s.moves))], engine.Move(s.rand.Uint64()>>bit))
	}
	return moves
}

func (s *suite) checkCopy(state engine.State) {
	want := s.glance(state)
	first, second := s.NewState(), s.NewState()
	first.CopyFrom(state)
	second.CopyFrom(first)
	future := s.fingerprint(first)
	require(s.glance(first) == want && s.glance(second) == want, "a copy differs from its original, or shares with it")
	s.playOut(first)
	require(s.glance(state) == want && s.fingerprint(second) == future, "playing on a copy changes a state that it shares with")
	first.CopyFrom(state)
	require(s.fingerprint(first) == future, "a copy keeps something of the state that it replaced")
}
