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
	f.moves = distinctMoves(f.state, f.moves[:0])
	return f.moves
}

func distinctMoves(s engine.State, buf []engine.Move) []engine.Move {
	if s.Turn() == engine.Chance {
		return s.Menu(buf)
	}
	for i := range s.NumMoves() {
		buf = append(buf, s.MoveAt(i))
	}
	return buf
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

// plainlyOver spares the count of a large tree. It goes down level by level, keeps an
// even sample of each, and lets the sample stand for the rest (Chen 1992).
func plainlyOver(g *engine.Game, positions int) bool {
	const sample, margin = 512, 4
	type child struct {
		parent engine.State
		move   engine.Move
	}
	var (
		children []child
		moves    []engine.Move
		pools    [2][]engine.State // for this level and the next
	)
	level, r := []engine.State{g.NewState()}, engine.NewRand(1)
	for depth, weight, total := 0, 1.0, 1.0; len(level) > 0; depth++ {
		children = children[:0]
		for _, s := range level {
			moves = distinctMoves(s, moves[:0])
			for _, m := range moves {
				children = append(children, child{s, m})
			}
		}
		if total += float64(weight * float64(len(children))); total > margin*float64(positions) || depth > maxDepth {
			return true
		}
		kept, pool := min(len(children), sample), &pools[depth%2]
		for len(*pool) < kept {
			*pool = append(*pool, g.NewState())
		}
		level = (*pool)[:kept]
		for i, s := range level {
			from, to := i*len(children)/kept, (i+1)*len(children)/kept
			c := children[from+r.Below(to-from)]
			s.CopyFrom(c.parent)
			s.Play(c.move, nil)
		}
		weight *= float64(len(children)) / float64(max(kept, 1))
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
