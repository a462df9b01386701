package sim

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/fault"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/sim/record"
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
	switch cause := recover().(type) {
	case nil:
	case *engine.Mistake:
		*err = cause
	default:
		*err = fault.New(fault.Panicked, fmt.Errorf("it panicked%s: %v", panicSite(), cause))
	}
}

// catchMistake, when deferred, turns the panic of a game file into its error.
func (s *Session) catchMistake(err *error) {
	switch cause := recover().(type) {
	case nil:
	case *engine.Mistake:
		*err = s.blameFile(cause)
	default:
		panic(cause)
	}
}

// blameFile reports a mistake in a game file, with the moves that led to it.
func (s *Session) blameFile(mistake *engine.Mistake) error {
	moves := s.moves
	if s.making == len(moves)+1 {
		moves = append(slices.Clip(moves), s.made)
	}
	played, where := record.Of(s.game, moves), fmt.Sprint("It was game ", s.row.Index)
	if s.asked != engine.Nobody {
		where += ", while " + s.cell.Agents[s.row.Lineup[s.asked]] + " was thinking ahead"
	}
	return usage.Errorf("%w\n%s %s.", mistake, played.Circumstances(), where)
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

// settle deals with an error of a game or an agent. It returns nil if the agent
// forfeits the game instead.
func (s *Session) settle(err error) error {
	if err == nil {
		return nil
	}
	known, _ := errors.AsType[*fault.Error](err)
	mistake, _ := errors.AsType[*engine.Mistake](err)
	switch {
	case s.ctx.Err() != nil: // an agent that was stopped is not at fault
		return context.Canceled
	case mistake != nil: // nor is one whose search met it
		return s.blameFile(mistake)
	case s.asked == engine.Nobody:
		return fmt.Errorf("%s failed in game %d, at move %d: %w", s.cell.Game, s.row.Index, len(s.moves)+1, err)
	case !s.Forfeit || known != nil && known.Fatal:
		return s.blame(err)
	case s.over: // the game stands, so there is nothing left to forfeit
		return nil
	}
	switch moves, failed := s.everMoves(); {
	case failed != nil:
		return failed
	case !moves:
		return s.blame(fmt.Errorf("%w\nIt made no move in the first %d games either, so there is nothing to measure", err, trialGames))
	}
	return s.settle(s.forfeit(err))
}

func (s *Session) blame(err error) *Fault {
	return &Fault{s.cell.Agents[s.row.Lineup[s.asked]], s.asked, s.row.Index, len(s.moves) + 1, err}
}

// askAgain repeats a request that a bot may have failed only because of an
// earlier game, as when it crashed on that one's last message. Which games share
// a process depends on the workers, so a result must not.
func (s *Session) askAgain(view engine.View, stream engine.Rand, failure error) (engine.Move, error) {
	if known, ok := errors.AsType[*fault.Error](failure); !ok || !known.Inherited || s.ctx.Err() != nil {
		return 0, failure
	}
	s.rands[s.asked] = stream
	move, err := s.seated[s.asked].Agent.Move(view, &s.rands[s.asked])
	if err == nil && !s.Forfeit {
		err = fmt.Errorf("%w\nA new process answers the same request, so the cause lies in an earlier game, perhaps in its end message", failure)
	}
	return move, err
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
