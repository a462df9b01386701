// Package agents defines what a player is.
//
// An [Agent] gets a view and a random stream, and returns a move. For a run to
// repeat it must use no other source of chance, count its budget in steps and
// not in time, and remember nothing between games. The view holds all that the
// seat has seen, so most agents need no memory at all.
package agents

import "github.com/bluffsim/bluffsim/engine"

// An Agent plays one seat at a time, on one goroutine, for many games. If it
// is an io.Closer, it is closed after the last.
type Agent interface {
	// Move returns a legal move. It is not called for a forced move. The view
	// belongs to the referee and is valid until Move returns.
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

// A Spec declares an agent. Every agent also takes the parameters noise and as.
type Spec struct {
	Name string
	Help string
	// Revision goes up whenever the same view and stream would give another
	// move, so that stored runs are never mixed.
	Revision int
	Params   []engine.Param
	// Outside marks a person or another program, whose games cannot be played
	// again from the seed and so are always stored as moves.
	Outside bool
	// New returns an agent for a game, given filled parameters. It is called
	// for each seat of each worker, on several goroutines at once.
	New func(g *engine.Game, params engine.Values) (Agent, error)
}
