package mcts

import "github.com/bluffsim/bluffsim/engine"

// A textbook search has no guide, and tells decisions apart by what the
// searching seat knows, not by what the seat that faces them knows.
type textbook struct {
	*search
	root edge // leads to the first decision
}

// Move draws a fresh world for every simulation, and then plays the move that
// was tried most often.
func (s *textbook) Move(v engine.View, r *engine.Rand) (engine.Move, error) {
	s.begin(v.Seat())
	s.root, s.simulations = edge{}, 0
	for range s.Sims {
		if err := s.ctx.Err(); err != nil {
			return 0, err
		}
		v.Sample(s.world, r)
		for turn := s.walk(r); turn != engine.Nobody; turn = s.world.Turn() {
			s.world.Play(engine.RandomMove(s.world, r), nil)
		}
		s.settle()
		s.credit()
	}
	return s.tree.favourite(), nil
}

// walk plays down the tree, until it has made a decision that is new to the
// tree, and returns whose turn it is then.
func (s *textbook) walk(r *engine.Rand) engine.Seat {
	world := s.world
	s.path = s.path[:0]
	last := &s.root // the edge just taken, or nil after chance
	for depth := uint64(0); ; depth++ {
		seat := world.Turn()
		switch seat {
		case engine.Nobody:
			return seat
		case engine.Chance:
			world.Play(engine.RandomMove(world, r), nil)
			last = nil
			continue
		}
		if s.menu = world.Menu(s.menu[:0]); len(s.menu) == 1 && depth > 0 {
			world.Play(s.menu[0], nil)
			continue
		}
		// The depth keeps a position that repeats from closing a loop in the tree.
		n := s.tree.follow(last, world.Key(s.seat)+depth)
		if n == nil {
			return seat
		}
		n.visits++
		edge := s.tree.choose(n, s.menu, s.Scale*s.stake, r)
		s.path = append(s.path, step{edge, seat})
		last = &s.tree.edges[edge]
		world.Play(last.move, nil)
		if n.visits == 1 {
			return world.Turn()
		}
	}
}

// follow is node for the decision after an edge, which may be nil. That is
// mostly the same as the last time, and then need not be looked up.
func (t *tree) follow(e *edge, key uint64) *node {
	if e == nil {
		return t.node(key)
	}
	if e.next == nil || e.next.key != key {
		e.next = t.node(key)
	}
	return e.next
}
