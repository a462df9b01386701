package mcts

import (
	"context"
	"math"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
)

// A search runs simulations. Its buffers are reused from move to move.
type search struct {
	Options
	guide       Guide
	forScore    bool
	ctx         context.Context
	simulations int // for the move in hand

	seat    engine.Seat
	stake   float64 // the range of payoffs met so far, and at least 1
	tree    tree
	world   engine.State
	path    []step
	menu    []engine.Move
	payoffs []float64
}

// A step is an edge that a simulation took, and whose choice it was.
type step struct {
	edge int32
	seat engine.Seat
}

func newSearch(g *engine.Game, o Options, guide Guide) *search {
	return &search{
		ctx: context.Background(), Options: o, guide: guide, forScore: g.Spec.ScoreIsPayoff,
		tree: newTree(o.Sims), world: g.NewState(), payoffs: make([]float64, g.Players),
	}
}

// SetContext implements [agents.Interruptible].
func (s *search) SetContext(ctx context.Context) { s.ctx = ctx }

// Explain implements [agents.Explainer].
func (s *search) Explain() agents.Decision { return agents.Decision{Simulations: s.simulations} }

func (s *search) begin(seat engine.Seat) {
	s.seat, s.stake = seat, 1
	s.tree.clear()
}

// simulate plays on from world, which is so many moves past the view, and
// leaves the result in payoffs. It adds at most one node to the tree.
func (s *search) simulate(moves int, r *engine.Rand) {
	world, inTree := s.world, true
	s.path = s.path[:0]
	for ; ; moves++ {
		seat := world.Turn()
		if seat == engine.Nobody {
			s.settle()
			break
		}
		if moves > 0 && s.guide.Evaluate(world, moves, s.payoffs, r) {
			break
		}
		var m engine.Move
		switch {
		case seat == engine.Chance:
			m = engine.RandomMove(world, r)
		case inTree:
			m, inTree = s.descend(seat, moves, r)
		default:
			m = s.guide.Policy(world, r)
		}
		world.Play(m, nil)
	}
	s.credit()
}

// credit adds the payoffs to the edges on the path.
func (s *search) credit() {
	s.simulations++
	for _, step := range s.path {
		s.tree.edges[step.edge].credit(s.payoffs[step.seat])
	}
}

// descend picks a move in the tree, and reports whether the tree goes on.
func (s *search) descend(seat engine.Seat, depth int, r *engine.Rand) (m engine.Move, inTree bool) {
	s.menu = s.guide.Menu(s.world, s.menu[:0])
	switch {
	case len(s.menu) == 0:
		return s.guide.Policy(s.world, r), true
	case len(s.menu) == 1 && depth > 0:
		return s.menu[0], true
	}
	// The depth keeps a position that repeats from closing a loop in the tree.
	n := s.tree.node(s.world.Key(seat) + uint64(depth))
	if n == nil {
		return s.guide.Policy(s.world, r), false
	}
	var edge int32
	patience := s.Patience
	if seat != s.seat {
		patience += s.RivalPatience
	}
	switch n.visits++; {
	case patience == 0:
		edge = s.tree.choose(n, s.menu, s.Scale*s.stake, r)
	case r.Below(patience+int(n.visits)-1) < patience:
		edge = s.tree.edge(n, s.guide.Policy(s.world, r), 0)
	default:
		edge = s.tree.proven(n, s.Scale*s.stake/16)
	}
	s.path = append(s.path, step{edge, seat})
	return s.tree.edges[edge].move, n.visits > 1
}

// settle sets the payoffs of a finished game.
func (s *search) settle() {
	if s.forScore {
		payoffs := s.payoffs
		for seat := range payoffs {
			payoffs[seat] = float64(s.world.Score(engine.Seat(seat)))
			if gap := math.Abs(payoffs[seat] - payoffs[0]); gap > s.stake {
				s.stake = gap
			}
		}
		return
	}
	winners, _ := s.world.Result()
	for seat := range s.payoffs {
		s.payoffs[seat] = 0
		if winners.Has(engine.Seat(seat)) {
			s.payoffs[seat] = 1 / float64(winners.Len())
		}
	}
}
