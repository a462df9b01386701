package cfr

import (
	"errors"

	"github.com/bluffsim/bluffsim/agents/cfr/internal/abstraction"
	"github.com/bluffsim/bluffsim/agents/cfr/internal/strategy"
	"github.com/bluffsim/bluffsim/agents/cfr/internal/tree"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// SolveSmall returns a strategy that a best reply gains at most 0.001 a game from,
// or as near to that as a fixed amount of work comes. It returns nil unless the
// game has two seats, a tree that [Fits], and payoffs that sum to 0.
func SolveSmall(g *engine.Game) (_ *Strategy, err error) {
	defer engine.Catch(&err)
	if g.Players != Seats {
		return nil, nil
	}
	whole, err := tree.New(g)
	if errors.Is(err, ErrTooLarge) || usage.Is(err) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	const (
		goal, between = 0.001, 25 // iterations between looks
		mostLeaves    = 1e9       // visited in all
		mostLooks     = 200
	)
	s := strategy.New(g, abstraction.Exact, Discounted, 0)
	solver := whole.NewSolver(s)
	for range min(mostLeaves/between/whole.Terminals(), mostLooks) {
		for range between {
			solver.Iterate()
		}
		if whole.Exploitability(solver.Average()) <= goal {
			break
		}
	}
	solver.Store()
	return &Strategy{s}, nil
}
