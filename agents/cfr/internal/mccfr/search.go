package mccfr

import (
	"github.com/bluffsim/bluffsim/agents/cfr/internal/abstraction"
	"github.com/bluffsim/bluffsim/agents/cfr/internal/strategy"
	"github.com/bluffsim/bluffsim/engine"
)

// A learner is what differs between training a strategy and training a reply.
// Each worker has its own.
type learner interface {
	// ownPolicy sets the chances of the traverser's moves, and marks the pruned ones.
	ownPolicy(p *position)
	// learn takes, for each move that was tried, how much better it did than
	// the chances did.
	learn(p *position)
	// opponentPolicy sets the chances of the other seat's moves. probing says that the
	// search only wants a payoff from this line.
	opponentPolicy(p *position, probing bool)
}

// A position is one level of a search.
type position struct {
	state   engine.State
	tracker abstraction.Tracker
	seat    engine.Seat // to move

	moves   []engine.Move
	chances []float64
	gains   []float64
	pruned  []bool
	tried   []bool
}

func (p *position) copyFrom(other *position) {
	p.state.CopyFrom(other.state)
	p.tracker.CopyFrom(other.tracker)
}

func (p *position) listMoves(c engine.Choices) {
	p.moves = abstraction.Moves(p.tracker, p.seat, c, p.moves[:0])
	n := len(p.moves)
	if cap(p.chances) < n {
		p.chances, p.gains, p.pruned, p.tried = make([]float64, n), make([]float64, n), make([]bool, n), make([]bool, n)
	}
	p.chances, p.gains, p.pruned, p.tried = p.chances[:n], p.gains[:n], p.pruned[:n], p.tried[:n]
}

const (
	// fullBreadth is how many lines of the traverser's own moves a search learns from.
	fullBreadth = 1024
	// A pruned move is tried in one search out of so many.
	retry = 12
)

// One search in so many looks into minor decisions.
const minorOdds = 8

// draws holds the random streams that decide the next sampled moves of a line.
// All lines of a search start with the same ones (common random numbers), so the
// comparison between the traverser's moves is far less noisy.
type draws struct {
	chance, rival, traverser uint64
	thorough                 bool // minor decisions are searched too
}

func draw(stream *uint64) float64 {
	*stream = engine.Mix(0, *stream)
	return float64(float64(*stream>>11) / (1 << 53))
}

// search returns the traverser's payoff from the position at a depth, which it uses
// up. It samples the rival's moves and tries each of the traverser's, to the end of
// the stage (external sampling: Lanctot et al. 2009). Once the lines would
// exceed the breadth, only one of them goes on learning, and the others are
// probed with a single sample (Gibson et al. 2012).
func (w *worker) search(depth, breadth int, l draws) float64 {
	p := w.at(depth)
	for {
		var m engine.Move
		switch p.seat = p.state.Turn(); {
		case p.state.NumMoves() == 1:
			m = p.state.MoveAt(0)
		case p.seat == engine.Chance:
			m = p.state.MoveAt(int(draw(&l.chance) * float64(p.state.NumMoves())))
		case p.seat != w.traverser:
			p.listMoves(p.state)
			w.learner.opponentPolicy(p, breadth == 0)
			m = p.moves[strategy.Pick(p.chances, draw(&l.rival))]
		default:
			p.listMoves(p.state)
			if w.learner.ownPolicy(p); breadth > 0 && (l.thorough || !p.tracker.Minor()) {
				return w.branch(depth, breadth, l)
			}
			m = p.moves[strategy.Pick(p.chances, draw(&l.traverser))]
		}
		if w.play(p, m) {
			return w.stageValue(p)
		}
	}
}

// try searches what follows a move, and leaves the position as it was.
func (w *worker) try(depth int, m engine.Move, breadth int, l draws) float64 {
	next := w.at(depth + 1)
	next.copyFrom(w.at(depth))
	defer w.rewind(len(w.log))
	if w.play(next, m) {
		return w.stageValue(next)
	}
	return w.search(depth+1, breadth, l)
}

// branch tries the traverser's moves, and learns from how they did.
func (w *worker) branch(depth, breadth int, l draws) (payoff float64) {
	p, lines := w.at(depth), 0
	for i := range p.moves {
		if p.tried[i] = p.chances[i] > 0 || !p.pruned[i] || w.rand.Below(retry) == 0; p.tried[i] {
			lines++
		}
	}
	continued := -1 // the one line that goes on learning, if there is no breadth for all
	if breadth < lines {
		if continued = w.rand.Below(len(p.moves)); w.rand.Below(2) == 0 {
			continued = strategy.Pick(p.chances, w.rand.Float64())
		}
	}
	for i, m := range p.moves {
		if !p.tried[i] {
			continue
		}
		share := breadth / lines
		if i == continued {
			share = 1
		}
		p.gains[i] = w.try(depth, m, share, l)
		payoff += float64(p.chances[i] * p.gains[i])
	}
	for i := range p.gains {
		p.gains[i] -= payoff
	}
	w.learner.learn(p)
	return payoff
}

func (w *worker) at(depth int) *position {
	if depth == len(w.stack) {
		w.stack = append(w.stack, &position{state: w.game.NewState(), tracker: w.abstraction.NewTracker()})
	}
	return w.stack[depth]
}

// play makes a move, and reports whether it ended the stage or the game.
func (w *worker) play(p *position, m engine.Move) bool {
	logged := len(w.log)
	p.state.Play(m, &w.log)
	return p.tracker.Observe(w.log[logged:]) || p.state.Turn() == engine.Nobody
}

// rewind forgets all but the first events.
func (w *worker) rewind(events int) {
	w.log = w.log[:events]
	for seat, seen := range w.seen {
		w.seen[seat] = seen[:min(events, len(seen))]
	}
}

// seenBy returns the events of the line being searched, as a seat saw them.
func (w *worker) seenBy(seat engine.Seat) []engine.Event {
	for _, e := range w.log[len(w.seen[seat]):] {
		w.seen[seat] = append(w.seen[seat], e.For(seat))
	}
	return w.seen[seat]
}
