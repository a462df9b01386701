package sim

import (
	"context"
	"fmt"
	"runtime"
	"strings"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/results"
)

// A Fault is an agent's error, panic or illegal move.
type Fault struct {
	Agent string
	Seat  engine.Seat
	Game  int64 // its index
	Move  int   // from 1
	Err   error
}

func (f *Fault) Error() string {
	return fmt.Sprintf("agent %s in seat %d failed in game %d, at move %d: %v", f.Agent, f.Seat+1, f.Game, f.Move, f.Err)
}

func (f *Fault) Unwrap() error { return f.Err }

// catch, when deferred, turns a panic into an error.
func catch(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("it panicked%s: %v", panicSite(), cause)
	}
}

// panicSite names the line that panicked, when called while recovering.
func panicSite() string {
	var callers [16]uintptr
	const own = 3 // Callers, panicSite and the deferred function
	frames := runtime.CallersFrames(callers[:runtime.Callers(own, callers[:])])
	for more := true; more; {
		var frame runtime.Frame
		if frame, more = frames.Next(); !strings.HasPrefix(frame.Function, "runtime.") {
			return fmt.Sprintf(" at %s:%d", frame.File, frame.Line)
		}
	}
	return ""
}

// settle deals with an error of a game or an agent.
func (s *Session) settle(err error) error {
	if err == nil {
		return nil
	}
	if err = s.blame(err, s.row); err != nil || s.over {
		return err
	}
	s.forfeit(s.row)
	if err := func() (err error) { defer catch(&err); return s.finish() }(); err != nil {
		return s.blame(err, s.row)
	}
	return nil
}

// blame says whose error ended a game. It returns nil if the game is to be
// forfeited instead.
func (s *Session) blame(err error, row *results.Row) error {
	switch {
	case s.ctx.Err() != nil: // an agent that was stopped is not at fault
		return context.Canceled
	case s.asked == engine.Nobody:
		return fmt.Errorf("%s failed in game %d, at move %d: %w", s.cell.Game, row.Index, len(s.moves)+1, err)
	case s.Forfeit:
		return nil
	}
	return &Fault{s.cell.Agents[row.Lineup[s.asked]], s.asked, row.Index, len(s.moves) + 1, err}
}

// forfeit ends the game where it stands. The seats of the other agents share
// the win or, if one agent fills the table, its other seats.
func (s *Session) forfeit(row *results.Row) {
	row.Forfeits, row.Winners, row.Ending = engine.Only(s.asked), 0, uint8(len(s.cell.Endings)-1)
	for seat, agent := range row.Lineup[:s.cell.Players] {
		if agent != row.Lineup[s.asked] {
			row.Winners |= engine.Only(engine.Seat(seat))
		}
	}
	if row.Winners == 0 {
		row.Winners = engine.FirstSeats(s.cell.Players) &^ row.Forfeits
	}
}

// name writes a value that may be no move of the game at all.
func (s *Session) name(move engine.Move) (text string) {
	defer func() {
		if recover() != nil {
			text = fmt.Sprintf("%#x", uint64(move))
		}
	}()
	return fmt.Sprintf("%q (%#x)", s.game.Format(move), uint64(move))
}
