// Package fault carries the reason for an agent's failure from where it is
// noticed to the session that deals with it.
package fault

// The reasons, as results show them.
const (
	Exited   = "exited"
	TimedOut = "timed out"
	NotAMove = "not a move"
	Illegal  = "illegal move"
	Stray    = "stray output"
	Panicked = "panicked"
	Other    = "error"
)

// Reasons lists them all.
var Reasons = []string{Exited, TimedOut, NotAMove, Illegal, Stray, Panicked, Other}

// An Error is a failure with its reason.
type Error struct {
	Reason string
	Err    error
	// Inherited marks a bot's first failure in a game whose process had played
	// others. One of those may have caused it, so the bot is worth asking again.
	Inherited bool
	// Fatal marks a failure for which no game may be forfeited, as the bot had
	// no chance to play it.
	Fatal bool
}

// New gives an error its reason.
func New(reason string, err error) *Error { return &Error{Reason: reason, Err: err} }

func (e *Error) Error() string { return e.Err.Error() }
func (e *Error) Unwrap() error { return e.Err }

// A Bot is an agent that may never have got going, unlike one in this program.
type Bot interface {
	// HasMoved reports whether it has ever answered with a legal move.
	HasMoved() bool
}
