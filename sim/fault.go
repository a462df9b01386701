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

// guard turns a panic in a step of Play into an error.
func (r *Referee) guard(step func(*Referee, *results.Row) error, row *results.Row) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("it panicked%s: %v", panicSite(), cause)
		}
	}()
	return step(r, row)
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

// blame says whose error ended a game. It returns nil if the game is to be
// forfeited instead.
func (r *Referee) blame(err error, row *results.Row) error {
	switch {
	case r.ctx.Err() != nil: // an agent that was stopped is not at fault
		return context.Canceled
	case r.asked == engine.Nobody:
		return fmt.Errorf("%s failed in game %d, at move %d: %w", r.cell.Game, row.Index, len(r.moves)+1, err)
	case r.Forfeit:
		return nil
	}
	return &Fault{r.cell.Agents[row.Lineup[r.asked]], r.asked, row.Index, len(r.moves) + 1, err}
}

// forfeit ends the game where it stands. The seats of the other agents share
// the win or, if one agent fills the table, its other seats.
func (r *Referee) forfeit(row *results.Row) {
	row.Forfeits, row.Winners, row.Ending = engine.Only(r.asked), 0, uint8(len(r.cell.Endings)-1)
	for seat, agent := range row.Lineup[:r.cell.Players] {
		if agent != row.Lineup[r.asked] {
			row.Winners |= engine.Only(engine.Seat(seat))
		}
	}
	if row.Winners == 0 {
		row.Winners = engine.FirstSeats(r.cell.Players) &^ row.Forfeits
	}
}

// name writes a value that may be no move of the game at all.
func (r *Referee) name(move engine.Move) (text string) {
	defer func() {
		if recover() != nil {
			text = fmt.Sprintf("%#x", uint64(move))
		}
	}()
	return fmt.Sprintf("%q (%#x)", r.Game.Format(move), uint64(move))
}
