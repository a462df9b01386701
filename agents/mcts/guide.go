package mcts

import (
	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
)

// A Guide tells the search what it knows about one game. Embed [Plain] and
// replace the methods that you can do better. None may allocate once warm.
//
// Payoffs are shares of the win, from 0 to 1, or scores if the game is played
// for its score.
type Guide interface {
	// Begin starts a decision. It appends to buf the moves worth considering,
	// each with a positive prior weight, and says how much to mix them: a move
	// is played with odds of weight * e^(payoff/temperature), so temperature 0
	// plays the best. A single move is played without a search; for none, the
	// search takes the view's Menu.
	Begin(v engine.View, buf []agents.Odds) (moves []agents.Odds, temperature float64)
	// Sample makes world a state that agrees with the view, the likelier ones
	// more often. Every move under consideration is then tried in it. spread is
	// a random number from 0 to 1 whose successive values cover that range
	// evenly: use it for the draw that matters most.
	Sample(v engine.View, world engine.State, spread float64, r *engine.Rand)
	// Menu appends the moves that the seat to move should search among at a
	// later decision. They may depend only on what State.Key covers for that
	// seat. With none, the seat plays by Policy.
	Menu(world engine.State, buf []engine.Move) []engine.Move
	// Policy returns a quick legal move for the seat to move, which should use
	// only what that seat knows. It is never called for chance.
	Policy(world engine.State, r *engine.Rand) engine.Move
	// Evaluate is called after each move of a simulation unless the game is
	// over; moves counts them, from 1. To end the simulation it sets every
	// seat's payoff and returns true, and may then have changed world.
	Evaluate(world engine.State, moves int, payoffs []float64, r *engine.Rand) bool
}

// Plain is the guide that knows nothing about the game.
type Plain struct{}

// Begin considers the view's whole menu, and mixes between close moves.
func (Plain) Begin(_ engine.View, buf []agents.Odds) ([]agents.Odds, float64) { return buf, 0.02 }

// Sample leaves the draw to the view.
func (Plain) Sample(v engine.View, world engine.State, _ float64, r *engine.Rand) { v.Sample(world, r) }

// Menu is the game's own.
func (Plain) Menu(world engine.State, buf []engine.Move) []engine.Move { return world.Menu(buf) }

// Policy plays at random.
func (Plain) Policy(world engine.State, r *engine.Rand) engine.Move {
	return engine.RandomMove(world, r)
}

// Evaluate never ends a simulation before the game does.
func (Plain) Evaluate(engine.State, int, []float64, *engine.Rand) bool { return false }
