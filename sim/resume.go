package sim

import (
	"fmt"

	"github.com/bluffsim/bluffsim/engine"
)

// Resume starts a game and plays all the given moves, the agents' and chance's
// too, without asking any agent. So it reaches the same position whatever has
// become of the agents. They go on with fresh random streams; chance goes on as
// it would have.
func (s *Session) Resume(index int64, outside engine.SeatSet, moves []engine.Move) (err error) {
	defer s.catchMistake(&err)
	if err := s.Start(index, outside); err != nil {
		return err
	}
	state := s.table.State()
	for i, move := range moves {
		seat := s.Turn()
		switch {
		case seat == engine.Nobody || !state.Allows(move):
			return fmt.Errorf("move %d, %s, is illegal there", i+1, s.name(move))
		case seat == engine.Chance:
			s.chance.Uint64()
		}
		s.makeMove(move)
	}
	for seat := range s.cell.Players {
		s.rands[seat].Seed(engine.Mix(s.rands[seat].Uint64(), uint64(len(moves))))
	}
	return s.advance(len(s.moves)) // no further, but the game may be over
}
