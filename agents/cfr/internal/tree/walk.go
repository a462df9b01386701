package tree

import (
	"github.com/bluffsim/bluffsim/agents/cfr/internal/abstraction"
	"github.com/bluffsim/bluffsim/engine"
)

// A stack holds a state and a list of moves for each depth of a search.
type stack []*frame

type frame struct {
	state engine.State
	moves []engine.Move
}

// branches returns the distinct moves at a depth, and makes room below it.
func (k *stack) branches(g *engine.Game, depth int) []engine.Move {
	if len(*k) == depth+1 {
		*k = append(*k, &frame{state: g.NewState()})
	}
	f := (*k)[depth]
	f.moves = f.moves[:0]
	if f.state.Turn() == engine.Chance {
		f.moves = f.state.Menu(f.moves)
		return f.moves
	}
	for i := range f.state.NumMoves() {
		f.moves = append(f.moves, f.state.MoveAt(i))
	}
	return f.moves
}

// descend makes the state below a depth the one that a move leads to.
func (k stack) descend(depth int, m engine.Move, log *engine.Log) {
	next := k[depth+1].state
	next.CopyFrom(k[depth].state)
	next.Play(m, log)
}

// Fits reports whether a game is within the limits.
func Fits(g *engine.Game) bool {
	if plainlyOver(g, MaxPositions) {
		return false
	}
	k, left := stack{{state: g.NewState()}}, MaxPositions
	var count func(depth int) bool
	count = func(depth int) bool {
		if left--; left < 0 || depth > maxDepth {
			return false
		}
		for _, m := range k.branches(g, depth) {
			if k.descend(depth, m, nil); !count(depth + 1) {
				return false
			}
		}
		return true
	}
	return count(0)
}

// plainlyOver spares the count of a large tree. Along a random game, the product of
// the numbers of moves has the number of leaves as its mean (Knuth 1975), so in a
// tree of this size it is a million times larger at most once in a million.
func plainlyOver(g *engine.Game, positions int) bool {
	const games, margin = 8, 1e6
	s, r := g.NewState(), engine.NewRand(1)
	var moves []engine.Move
	for range games {
		s.Reset()
		for product, depth := 1.0, 0; s.Turn() != engine.Nobody; depth++ {
			if s.Turn() == engine.Chance {
				moves = s.Menu(moves[:0])
				product *= float64(len(moves))
				s.Play(moves[r.Below(len(moves))], nil)
			} else {
				product *= float64(s.NumMoves())
				s.Play(engine.RandomMove(s, r), nil)
			}
			if product > margin*float64(positions) || depth > maxDepth {
				return true
			}
		}
	}
	return false
}

// A path is what the moves to a position amount to.
type path struct {
	recall abstraction.Recall
	last   [abstraction.Seats]int32 // each seat's latest sequence
	chance float64
}

// A walker visits every position of a game.
type walker struct {
	game   *engine.Game
	decide func(engine.State, path) (firstSequence int32, err error)
	finish func(engine.State, path) error
	stack  stack
	log    engine.Log // the events that lead to the position being visited
}

func (w *walker) run() error {
	w.stack = stack{{state: w.game.NewState()}}
	return w.visit(0, path{chance: 1})
}

func (w *walker) visit(depth int, at path) (err error) {
	s, first := w.stack[depth].state, int32(0)
	turn, logged := s.Turn(), len(w.log)
	if turn == engine.Nobody {
		return w.finish(s, at)
	}
	if turn != engine.Chance {
		if first, err = w.decide(s, at); err != nil {
			return err
		}
	}
	for i, m := range w.stack.branches(w.game, depth) {
		next := at
		if turn == engine.Chance {
			next.chance *= abstraction.Odds(s, m)
		} else {
			next.last[turn] = first + int32(i)
		}
		w.log = w.log[:logged]
		w.stack.descend(depth, m, &w.log)
		next.recall.Observe(w.log[logged:])
		if err := w.visit(depth+1, next); err != nil {
			return err
		}
	}
	return nil
}
