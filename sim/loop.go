package sim

import (
	"context"
	"fmt"
	"math/bits"

	"github.com/bluffsim/bluffsim/agents/random"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/fault"
	"github.com/bluffsim/bluffsim/results"
)

// start seats the agents and clears the table for a game that will fill row.
func (s *Session) start(index int64, outside engine.SeatSet, row *results.Row) (err error) {
	defer s.catchMistake(&err)
	s.seating.arrange(index, &row.Lineup, &s.chance, s.rands[:s.cell.Players])
	var taken [engine.MaxSeats]uint8
	for seat, agent := range row.Lineup[:s.cell.Players] {
		s.seated[seat] = &s.bench[agent][taken[agent]]
		taken[agent]++
		if s.people && isPerson(s.seated[seat].Agent) {
			outside |= engine.Only(engine.Seat(seat))
		}
	}
	// The index starts the hash, so that no game stands in for another in a digest.
	row.Index, row.Hash = index, uint64(index)
	row.Forfeits, row.Faults = 0, [engine.MaxSeats]uint8{}
	s.row, s.outside, s.over = row, outside, false
	s.moves, s.making, s.asked = s.moves[:0], 0, engine.Nobody
	s.table.Reset()
	for seat := engine.Seat(0); s.listened && !s.over && int(seat) < s.cell.Players; seat++ {
		if err := s.settle(s.tellStart(seat)); err != nil {
			return err
		}
	}
	return nil
}

// advance plays until the game has so many moves, an outside seat has a choice,
// or it is over.
func (s *Session) advance(until int) error {
	for !s.over {
		err := s.playUntil(until)
		if err == nil {
			break
		}
		if err := s.settle(err); err != nil {
			return err
		}
	}
	return nil
}

// playUntil is the loop through which every game goes.
func (s *Session) playUntil(until int) (err error) {
	defer catch(&err)
	s.asked = engine.Nobody
	state := s.table.State()
	for seat := state.Turn(); seat != engine.Nobody; seat = state.Turn() {
		if len(s.moves) >= until {
			if len(s.moves) > MaxMoves {
				return fmt.Errorf("it did not end within %s moves", results.Count(MaxMoves))
			}
			return nil
		}
		var move engine.Move
		switch n := state.NumMoves(); {
		case seat == engine.Chance:
			move = state.MoveAt(s.chance.Below(n))
		case n == 1:
			move = state.MoveAt(0)
		case s.halt.Load():
			return context.Canceled
		case s.outside.Has(seat):
			return nil
		default:
			agent := s.seated[seat].Agent
			if _, isRandom := agent.(*random.Agent); isRandom {
				// It would look at nothing, and a view costs as much as the move.
				move = state.MoveAt(s.rands[seat].Below(n))
				break
			}
			view, stream := s.table.View(seat), s.rands[seat]
			s.asked = seat
			if move, err = agent.Move(view, &s.rands[seat]); err != nil {
				if move, err = s.askAgain(view, stream, err); err != nil {
					return err
				}
			}
			if !state.Allows(move) {
				return fault.New(fault.Illegal, fmt.Errorf("it played the illegal move %s", s.name(move)))
			}
			s.asked = engine.Nobody
		}
		s.makeMove(move)
	}
	winners, ending := state.Result()
	s.row.Winners, s.row.Ending = winners, s.endings[ending]
	if s.row.Forfeits != 0 {
		s.row.Winners, s.row.Ending = s.winnersAfterForfeits(winners), uint8(len(s.cell.Endings)-1)
	}
	return s.finish()
}

// makeMove plays a legal move, and adds it to the game's record and to its hash.
func (s *Session) makeMove(move engine.Move) {
	s.making, s.made = len(s.moves)+1, move
	s.table.Play(move)
	s.row.Hash = (bits.RotateLeft64(s.row.Hash, 23)^0x2545f4914f6cdd1d)*0x9e3779b97f4a7c15 + uint64(move)
	s.moves = append(s.moves, move)
}

// finish measures a game that has its winners, and tells the listeners.
func (s *Session) finish() error {
	row := s.row
	s.asked, s.over = engine.Nobody, true
	for seat := range s.cell.Players {
		row.Scores[seat] = int32(s.table.State().Score(engine.Seat(seat)))
	}
	row.Hash = engine.Mix(row.Hash, uint64(len(s.moves)))
	if n := len(s.cell.Metrics); len(row.Metrics) != n {
		row.Metrics = make([]int32, n)
	}
	s.meter.Measure(s.table.Events(), len(s.moves), row)
	row.Moves = ""
	if s.KeepMoves {
		s.text = s.text[:0]
		for _, move := range s.moves {
			s.text = append(append(s.text, s.game.Format(move)...), '\n')
		}
		row.Moves = string(s.text[:max(len(s.text)-1, 0)])
	}
	if s.listened {
		return s.tellEnd()
	}
	return nil
}

func (s *Session) tellStart(seat engine.Seat) (err error) {
	defer catch(&err)
	if listener := s.seated[seat].Listener; listener != nil && !s.outside.Has(seat) {
		s.asked = seat
		return listener.Start(seat)
	}
	return nil
}

func (s *Session) tellEnd() error {
	for seat, player := range s.seated[:s.cell.Players] {
		if s.asked = engine.Seat(seat); player.Listener == nil || s.outside.Has(s.asked) {
			continue
		}
		s.scores = s.scores[:0]
		for _, score := range s.row.Scores[:s.cell.Players] {
			s.scores = append(s.scores, int(score))
		}
		// The game stands, so there is nothing left to forfeit.
		if err := player.Listener.End(s.table.View(s.asked), s.row.Winners, s.scores); err != nil && !s.Forfeit {
			return err
		}
	}
	return nil
}
