// Package agents defines what a player is.
//
// An [Agent] gets a view and a random stream, and returns a move. For a run to
// repeat it must use no other source of chance, count its budget in steps and
// not in time, and remember nothing between games. The view holds all that the
// seat has seen, so most agents need no memory at all.
//
// A [Spec] declares an agent, and [Spec.Make] makes one with parameters, to play
// or to wrap. [Parse] reads an agent as it is typed. The packages below this one
// hold the built-in agents.
package agents

import (
	"context"
	"io"

	"github.com/bluffsim/bluffsim/engine"
)

// An Agent plays one seat at a time, on one goroutine, for many games. If it
// is an io.Closer, it is closed after the last.
type Agent interface {
	// Move returns a legal move. It is not called for a forced move. The view
	// belongs to the caller and is valid until Move returns.
	Move(v engine.View, r *engine.Rand) (engine.Move, error)
}

// Func makes an Agent of a function that cannot fail.
type Func func(v engine.View, r *engine.Rand) engine.Move

// Move calls f.
func (f Func) Move(v engine.View, r *engine.Rand) (engine.Move, error) { return f(v, r), nil }

// A Listener is an Agent that hears when a game starts and ends.
type Listener interface {
	Start(seat engine.Seat) error
	// End gets the seat's last view, the winners and every seat's score.
	End(v engine.View, winners engine.SeatSet, scores []int) error
}

// A Mixer is an Agent that knows the odds of its own moves, which lets its
// exploitability be worked out exactly.
type Mixer interface {
	// Odds appends to buf the moves that Move may return for this view, with
	// chances that sum to 1. They depend on the view alone.
	Odds(v engine.View, buf []Odds) []Odds
}

// Odds is the chance of one move.
type Odds struct {
	Move   engine.Move
	Chance float64
}

// An Interruptible is an Agent that can think for long. Once ctx is done, its
// Move should return ctx.Err() within a fraction of a second. Asking ctx.Err()
// is cheap enough to do once a simulation.
type Interruptible interface {
	SetContext(ctx context.Context)
}

// An Explainer is an Agent that can tell how it came to its last move.
type Explainer interface {
	// Explain is valid until the next Move.
	Explain() Decision
}

// A Decision is what an agent knows of one of its moves. It leaves empty what
// does not apply.
type Decision struct {
	Odds []Odds // from which the move was drawn
	// Value, if Valued, is the payoff that the agent expects: its share of the
	// win, or its score in a game that is played for the score.
	Value       float64
	Valued      bool
	Simulations int
	Evaluations int // of a network
}

// A Learner gets better by playing. A best reply is a learner with fixed rivals.
type Learner interface {
	// Train plays until the learner has had so many games in all, and calls
	// progress, which may be nil, with the number of games since its last call.
	// After an error from ctx, the learner keeps what it had learned.
	Train(ctx context.Context, until int64, progress func(games int64)) error
	// NewAgent returns an agent that plays what has been learned. It must not
	// play while the learner trains.
	NewAgent() (Agent, error)
	// WriteTo writes the file that the agent policy plays.
	io.WriterTo
}
