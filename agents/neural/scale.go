package neural

import (
	"math"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
)

// A Pilot is what a few games tell of a setting.
type Pilot struct {
	Decisions float64 // that one seat makes in a game, at least 0.1
	Moves     float64 // of a game, chance's and forced ones included
	Entries   float64 // that an observation sets
	// The mean and the standard deviation of a seat's payoff.
	mean, deviation float64
}

// NewPilot plays up to so many games with a network in every seat, or at random if
// it is nil or does not fit. The result is the same every time.
func NewPilot(g *engine.Game, n *Network, mostGames int) (_ Pilot, err error) {
	defer engine.Catch(&err)
	var agent agents.Agent = agents.Func(func(v engine.View, r *engine.Rand) engine.Move { return engine.RandomMove(v, r) })
	if n != nil {
		if player, err := n.NewPlayer(g); err == nil {
			agent = player
		}
	}
	book, _ := g.Rulebook.(engine.Observable)
	table, r := engine.NewTable(g), engine.NewRand(1)
	var games, moves, decisions, entries int
	var o engine.Observation
	var sum, squares float64
	for mostMoves := 1000 * mostGames; games < mostGames && moves < mostMoves; games++ {
		table.Reset()
		s := table.State()
		for limit := moves + longestGame; s.Turn() != engine.Nobody && moves < limit; moves++ {
			move := engine.RandomMove(s, r)
			if s.Turn() != engine.Chance && s.NumMoves() > 1 {
				move, _ = agent.Move(table.View(s.Turn()), r) // neither can fail
				if decisions++; book != nil {
					book.Observe(table.View(s.Turn()), &o)
					entries += len(o.Entries)
				}
			}
			table.Play(move)
		}
		for seat := range engine.Seat(g.Players) {
			payoff := g.Payoff(s, seat)
			sum, squares = sum+payoff, squares+float64(payoff*payoff)
		}
	}
	seats := float64(games * g.Players)
	mean := sum / seats
	return Pilot{
		Decisions: max(float64(decisions)/seats, 0.1), Moves: float64(moves) / float64(games), Entries: float64(entries) / float64(max(decisions, 1)),
		mean: mean, deviation: math.Sqrt(max(squares/seats-float64(mean*mean), 0)),
	}, nil
}

// A scale fits the learning rule to a game.
type scale struct {
	// stake is how much rides on a decision, beside one in a game of two seats and
	// usualLength. The temperature and the magnet shrink with it.
	stake float64
	// A payoff is offset + unit * shares of a win.
	offset, unit float64
}

// shortness is above 1 in a short game. That has few positions, which the network soon
// knows one by one. There it takes more to keep self-play from circling, and a move
// from dying out too early.
func (s scale) shortness() float64 { return max(s.stake/1.5, 1) }

// newScale looks at a few of the settings, spread evenly.
func newScale(settings []Setting, from *Network) (scale, error) {
	const usualLength, mostSettings, games = 50, 16, 256
	var s scale
	n := min(len(settings), mostSettings)
	for i := range n {
		g := settings[i*len(settings)/n].Game
		p, err := NewPilot(g, from, games/n)
		if err != nil {
			return s, err
		}
		s.stake += math.Sqrt(2/float64(g.Players)*usualLength/p.Decisions) / float64(n)
		s.offset += p.mean / float64(n)
		s.unit += 2 * p.deviation / float64(n) // a win at two seats has a deviation of a half
	}
	if !settings[0].Game.Spec.ScoreIsPayoff || s.unit == 0 {
		s.offset, s.unit = 0, 1
	}
	return s, nil
}
