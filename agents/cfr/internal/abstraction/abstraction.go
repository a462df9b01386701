// Package abstraction says which decisions a strategy treats as the same.
//
// Any game has its exact information sets: all that a seat has seen. A game
// that is too large for those needs something coarser, as package corgisolver
// gives Corgi Butt.
package abstraction

import (
	"github.com/bluffsim/bluffsim/agents/cfr/internal/rows"
	"github.com/bluffsim/bluffsim/engine"
)

// An Abstraction groups the decisions of one game under one set of rules.
type Abstraction struct {
	// Name is recorded in a policy file. It changes whenever a key does.
	Name string
	// Finest is the last level that Tracker.Key tells apart.
	Finest Level
	// NewTracker returns the tracker of a game that has not begun.
	NewTracker func() Tracker
	// NewSurvey, which may be nil, returns an empty survey of the game.
	NewSurvey func() Survey
	// Method, if not nil, trains and plays strategies in place of the general way.
	Method Method
	// The default budgets: games of self-play for a strategy, and games against
	// an agent for a best reply.
	Games, ReplyGames int64
}

// A Method is a game's own way of learning from sampled games, with rows of its
// own layout. Many goroutines use it at once.
type Method interface {
	// NewSampler returns a sampler for one goroutine.
	NewSampler(*rows.Table) Sampler
	// Chances sets chances to the odds of the moves, as the tracker arranges them.
	Chances(t *rows.Table, n Tracker, seat engine.Seat, chances []float64)
	// InfoSets counts the decisions that a row holds.
	InfoSets(key uint64, row []float64) int
}

// A Sampler learns from self-play.
type Sampler interface {
	// Play plays one game, when about so many have been played, and notes what
	// it teaches.
	Play(r *engine.Rand, games float64, updates *rows.Journal)
}

// A Level says how much detail a key holds. A level that has seen little
// borrows from the one before it.
type Level int

// The levels of detail.
const (
	Coarse   Level = iota // what a strategy falls back on
	Ordinary              // what a strategy is trained at
	Fine                  // what only a best reply looks at
)

// A Tracker follows the events of a game and reduces them to keys.
//
// A player gives it the events that its seat saw. A trainer gives it all
// events with their secrets, so that one tracker serves every seat. A
// seat's keys must be the same either way.
type Tracker interface {
	Reset()
	CopyFrom(Tracker)
	// Observe takes the next events, and reports whether they ended a stage.
	Observe(events []engine.Event) (stageEnded bool)
	// Key identifies the decision of the seat to move. Equal keys have equally
	// many moves.
	Key(seat engine.Seat, level Level) uint64
	// Minor reports whether the decision at hand is so simple, and its keys so
	// widely shared, that a trainer need look at it only now and then.
	Minor() bool
	// Arrange puts the legal moves in an order in which each place means the
	// same for all decisions of a key.
	Arrange(seat engine.Seat, moves []engine.Move)
}

// A Staged is a Tracker that cuts a game into stages, such as rounds. A trainer then
// searches one stage at a time, and learns what each start of a stage is worth.
//
// Both methods are for the start of a stage, and may use every seat's secrets.
type Staged interface {
	Tracker
	// Stage identifies the position, as seen from the seat that starts.
	Stage(starter engine.Seat) uint64
	// Estimate returns a key that like positions share, and a first guess at
	// the starter's payoff.
	Estimate(starter engine.Seat) (bucket uint64, guess float64)
}

// Moves returns the legal moves of the seat to move, as its keys order them.
func Moves(n Tracker, seat engine.Seat, c engine.Choices, buf []engine.Move) []engine.Move {
	for i := range c.NumMoves() {
		buf = append(buf, c.MoveAt(i))
	}
	n.Arrange(seat, buf)
	return buf
}

// Payoff returns what a finished game pays a seat: its score, or else 1 for a
// win, -1 for a loss and 0 for a tie.
func Payoff(g *engine.Game, s engine.State, seat engine.Seat) float64 {
	if g.Spec.ScoreIsPayoff {
		return float64(s.Score(seat))
	}
	winners, _ := s.Result()
	if !winners.Has(seat) {
		return -1
	}
	return 2/float64(winners.Len()) - 1
}

// Seats is the number of seats that the solvers take.
const Seats = 2

// Opponent returns the other of the two seats.
func Opponent(seat engine.Seat) engine.Seat { return 1 - seat }

// Odds returns the chance of a move on chance's turn.
func Odds(s engine.State, m engine.Move) float64 {
	ways, all := 0, s.NumMoves()
	for i := range all {
		if s.MoveAt(i) == m {
			ways++
		}
	}
	return float64(ways) / float64(all)
}
