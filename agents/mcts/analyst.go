package mcts

import (
	"cmp"
	"slices"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/neural"
	"github.com/bluffsim/bluffsim/engine"
)

// An Analyst judges moves for the review of a game, supposing that
// every seat plays on as expert would. It is for one goroutine.
type Analyst struct{ simulator *simulator }

// NewAnalyst returns an analyst that goes by the given network.
func NewAnalyst(g *engine.Game, network *neural.Network) (*Analyst, error) {
	s, err := newSimulator(g, network)
	return &Analyst{s}, err
}

// A Worth is what a move is expected to bring.
type Worth struct {
	agents.Odds         // the move, and how often expert plays it
	Win         float64 // the mover's chance of winning after it
}

// Worths judges the move that was played, which comes first, and the moves that
// expert would most likely have played. It knows only what the mover knew, and
// tries each move in the same so many worlds.
func (a *Analyst) Worths(v engine.View, played engine.Move, simulations int, r *engine.Rand) []Worth {
	const likely = 0.05
	s, worths := a.simulator, []Worth{{Odds: agents.Odds{Move: played}}}
	root := s.begin(v)
	top := slices.MaxFunc(root.Odds, byChance).Chance
	for _, o := range root.Odds {
		if o.Move == played {
			worths[0].Odds = o
		} else if o.Chance >= min(likely, top) {
			worths = append(worths, Worth{Odds: o})
		}
	}
	s.drawWorlds(root, simulations, r)
	for range simulations {
		world, luck := s.nextWorld(), r.Uint64()
		for i := range worths {
			worths[i].Win += (s.simulate(world, worths[i].Move, luck) + s.fairShare()) / float64(simulations)
		}
	}
	for i := range worths {
		worths[i].Win = max(0, min(worths[i].Win, 1))
	}
	return worths
}

func byChance(a, b agents.Odds) int { return cmp.Compare(a.Chance, b.Chance) }
