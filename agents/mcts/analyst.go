package mcts

import (
	"cmp"
	"slices"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/neural"
	"github.com/bluffsim/bluffsim/engine"
)

// An Analyst judges positions and moves for the review of a game, supposing that
// every seat plays on as expert would. It is for one goroutine.
type Analyst struct{ simulator *simulator }

// NewAnalyst returns an analyst with the shipped network, or an error if the game
// has none that can search.
func NewAnalyst(g *engine.Game) (*Analyst, error) {
	network, err := neural.Shipped(g)
	if err != nil {
		return nil, err
	}
	return NewAnalystWith(g, network)
}

// NewAnalystWith returns an analyst that goes by the given network.
func NewAnalystWith(g *engine.Game, network *neural.Network) (*Analyst, error) {
	s, err := newSimulator(g, network)
	return &Analyst{s}, err
}

// Chances returns each seat's chance of winning, given the true state and any
// seat's view of it. Each of the simulations goes on until every seat has had a
// decision, and with it a value.
func (a *Analyst) Chances(v engine.View, truth engine.State, simulations int, r *engine.Rand) []float64 {
	s := a.simulator
	s.origin = v
	chances, out := make([]float64, s.game.Players), knockedOut(v.Seen())
	for range simulations {
		s.start(truth, r.Uint64())
		values, waiting := [engine.MaxSeats]float64{}, engine.FirstSeats(s.game.Players)&^out
		for seat := s.toDecision(); seat != engine.Nobody && waiting&^knockedOut(s.log) != 0; seat = s.toDecision() {
			e := s.evaluate()
			values[seat], waiting = max(e.Value+s.fairShare(), 0), waiting&^engine.Only(seat)
			s.play(e.Odds)
		}
		for seat := range engine.Seat(len(chances)) {
			if s.state.Turn() == engine.Nobody {
				chances[seat] += s.game.Payoff(s.state, seat) + s.fairShare()
			} else if !s.isOut(seat) {
				chances[seat] += values[seat]
			}
		}
	}
	total := 0.0
	for _, chance := range chances {
		total += chance
	}
	for seat := range chances {
		chances[seat] /= max(total, 1e-9)
	}
	return chances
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
