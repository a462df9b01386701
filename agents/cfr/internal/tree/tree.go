// Package tree solves two-seat games that are small enough to list.
//
// The tree is kept flat, in sequence form (von Stengel 1996). Each seat has a
// list of its information sets, parents first, and each move at a set is a
// sequence. A leaf names the last sequence of each seat. So every pass over the
// game is a few loops over arrays.
package tree

import (
	"errors"
	"fmt"
	"slices"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/cfr/internal/abstraction"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// Limits on a tree. Within them it takes about a gigabyte at most.
const (
	MaxPositions = 10_000_000
	maxDepth     = 10_000
)

// ErrTooLarge says that a game is over the limits.
var ErrTooLarge = errors.New("the game tree is too large")

// A Tree is a whole game.
type Tree struct {
	game   *engine.Game
	seats  [abstraction.Seats]decisions
	leaves []leaf
}

type decisions struct {
	sets      []set
	byKey     map[uint64]int32
	sequences int32 // sequence 0 is the empty one
}

// A set is an information set, whose moves are the sequences first to end-1.
type set struct {
	key                uint64
	parent, first, end int32
}

type leaf struct {
	last   [abstraction.Seats]int32
	weight float64 // seat 1's payoff, times the chance of the deal
}

// A Profile holds, for each seat, the chance of each move at each of its sets.
type Profile [abstraction.Seats][]float64

// New lists a game for two seats. It counts the positions first, so that a
// game that is too large costs no memory.
func New(g *engine.Game) (*Tree, error) {
	if !Fits(g) {
		return nil, ErrTooLarge
	}
	t := &Tree{game: g}
	for seat := range t.seats {
		t.seats[seat] = decisions{byKey: map[uint64]int32{}, sequences: 1}
	}
	w := walker{game: g, decide: t.addSet, finish: t.addLeaf}
	if err := w.run(); err != nil {
		return nil, err
	}
	return t, nil
}

func (t *Tree) addSet(s engine.State, at path) (int32, error) {
	seat, moves := s.Turn(), int32(s.NumMoves())
	d, key := &t.seats[seat], at.recall.Key(seat, abstraction.Ordinary)
	i, known := d.byKey[key]
	if !known {
		i = int32(len(d.sets))
		d.byKey[key] = i
		d.sets = append(d.sets, set{key, at.last[seat], d.sequences, d.sequences + moves})
		d.sequences += moves
	}
	if set := d.sets[i]; set.parent != at.last[seat] || set.end-set.first != moves {
		return 0, usage.Errorf("%s cannot be solved: its events do not tell seat %d all of its own moves and choices",
			t.game.Spec.Name, seat+1)
	}
	return d.sets[i].first, nil
}

func (t *Tree) addLeaf(s engine.State, at path) error {
	first, second := abstraction.Payoff(t.game, s, 0), abstraction.Payoff(t.game, s, 1)
	if first != -second {
		return usage.Errorf("%s cannot be solved: what one seat wins the other must lose, but a game can pay %g and %g",
			t.game.Spec.Name, first, second)
	}
	t.leaves = append(t.leaves, leaf{at.last, at.chance * first})
	return nil
}

// InfoSets counts the information sets of both seats, forced moves included.
func (t *Tree) InfoSets() int { return len(t.seats[0].sets) + len(t.seats[1].sets) }

// Terminals counts the ways in which the game can go.
func (t *Tree) Terminals() int { return len(t.leaves) }

func (t *Tree) newProfile() (p Profile) {
	for seat := range p {
		p[seat] = make([]float64, t.seats[seat].sequences)
	}
	return p
}

// ProfileOf returns the profile of an agent that plays both seats.
func (t *Tree) ProfileOf(agent agents.Mixer) (Profile, error) {
	p := t.newProfile()
	views := [...]engine.View{t.game.NewView(0), t.game.NewView(1)}
	var (
		asked [abstraction.Seats]int32 // sets come up in the order of their list
		seen  []engine.Event
		odds  []agents.Odds
	)
	w := walker{game: t.game, finish: func(engine.State, path) error { return nil }}
	w.decide = func(s engine.State, at path) (int32, error) {
		seat := s.Turn()
		i := t.seats[seat].byKey[at.recall.Key(seat, abstraction.Ordinary)]
		set := t.seats[seat].sets[i]
		if i < asked[seat] {
			return set.first, nil
		}
		asked[seat]++
		chances := p[seat][set.first:set.end]
		if len(chances) == 1 {
			chances[0] = 1
			return set.first, nil
		}
		seen = seen[:0]
		for _, e := range w.log {
			seen = append(seen, e.For(seat))
		}
		views[seat].Update(s, seen, 0)
		odds = agent.Odds(views[seat], odds[:0])
		total := 0.0
		for i := range chances {
			for _, o := range odds {
				if o.Move == s.MoveAt(i) && o.Chance > 0 {
					chances[i] += o.Chance
				}
			}
			total += chances[i]
		}
		if total < 1-1e-6 || total > 1+1e-6 {
			return 0, fmt.Errorf("the agent's odds for its legal moves sum to %g, not 1", total)
		}
		return set.first, nil
	}
	return p, w.run()
}

// plan sets reach to the realisation plan:
// the chance that the seat's own moves follow each sequence.
func (d *decisions) plan(chances, reach []float64) {
	reach[0] = 1
	for _, set := range d.sets {
		for i := set.first; i < set.end; i++ {
			reach[i] = reach[set.parent] * chances[i]
		}
	}
}

// leafValues sets values to what the leaves at the end of each of a seat's
// sequences pay it, weighted by the chance that all else leads there.
func (t *Tree) leafValues(seat int, rivalReach, values []float64) {
	clear(values)
	seat &= 1
	sign := float64(1 - 2*seat)
	for i := range t.leaves {
		l := &t.leaves[i]
		values[l.last[seat]] += float64(sign * l.weight * rivalReach[l.last[1-seat]])
	}
}

// against returns the values of a seat's sequences against the other's part of p.
func (t *Tree) against(seat int, p Profile) []float64 {
	scratch := t.newProfile()
	t.seats[1-seat].plan(p[1-seat], scratch[1-seat])
	t.leafValues(seat, scratch[1-seat], scratch[seat])
	return scratch[seat]
}

// Value returns seat 1's expected payoff.
func (t *Tree) Value(p Profile) float64 {
	values := t.against(0, p)
	reach := make([]float64, len(values))
	t.seats[0].plan(p[0], reach)
	return dot(reach, values)
}

// BestReply returns the most that a seat can expect against the other's part
// of the profile.
func (t *Tree) BestReply(seat int, p Profile) float64 {
	values, sets := t.against(seat, p), t.seats[seat].sets
	for i := len(sets) - 1; i >= 0; i-- {
		values[sets[i].parent] += slices.Max(values[sets[i].first:sets[i].end])
	}
	return values[0]
}

// Exploitability returns the mean over both seats of a best reply's payoff.
func (t *Tree) Exploitability(p Profile) float64 {
	return max(0, (t.BestReply(0, p)+t.BestReply(1, p))/2)
}

func dot(a, b []float64) (sum float64) {
	for i := range a {
		sum += float64(a[i] * b[i])
	}
	return sum
}
