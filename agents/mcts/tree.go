package mcts

import (
	"math"
	"math/bits"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/portable"
)

// maxNodes bounds a search's memory. Beyond it the tree stops growing.
const maxNodes = 1 << 17

// A tree holds a node for each decision met, found by its key.
type tree struct {
	slots []int32 // open addressing; an index into nodes plus 1, or 0
	nodes []node
	edges []edge
}

// A node is one decision. Its edges lie side by side.
type node struct {
	key                uint64
	visits             int32
	first, count, room int32
}

// An edge is one move at a decision.
type edge struct {
	move engine.Move
	// offered counts the visits to the node at which the move was open. Under
	// a single observer that differs from move to move.
	offered, visits int32
	mean            float64
	doubt           float64 // 1 / sqrt(visits)
	next            *node   // the decision that followed last time; see follow
}

func newTree(sims int) tree {
	most := min(sims, maxNodes)
	return tree{slots: make([]int32, 2<<bits.Len(uint(most))), nodes: make([]node, 0, most)}
}

func (t *tree) clear() {
	clear(t.slots)
	t.nodes, t.edges = t.nodes[:0], t.edges[:0]
}

// node finds or adds the node for a key. It returns nil if there is no room.
func (t *tree) node(key uint64) *node {
	mask := uint64(len(t.slots) - 1)
	slot := key * 0x9e3779b97f4a7c15 >> 32 & mask // a game's keys need not be well mixed
	for ; t.slots[slot] != 0; slot = (slot + 1) & mask {
		if n := &t.nodes[t.slots[slot]-1]; n.key == key {
			return n
		}
	}
	if len(t.nodes) == cap(t.nodes) {
		return nil
	}
	t.nodes = append(t.nodes, node{key: key})
	t.slots[slot] = int32(len(t.nodes))
	return &t.nodes[len(t.nodes)-1]
}

// edge finds or adds a node's edge for a move, making room for spare more if
// the edges have to move. Adding moves no edge on the current path, as a
// simulation meets each node once.
func (t *tree) edge(n *node, m engine.Move, spare int32) int32 {
	for i := n.first; i < n.first+n.count; i++ {
		if t.edges[i].move == m {
			return i
		}
	}
	if n.count == n.room {
		old := t.edges[n.first : n.first+n.count]
		n.first, n.room = int32(len(t.edges)), 2*n.count+1+spare
		t.edges = append(t.edges, old...)
		for range n.room - n.count {
			t.edges = append(t.edges, edge{})
		}
	}
	t.edges[n.first+n.count].move = m
	n.count++
	return n.first + n.count - 1
}

// choose returns the edge of an untried move, at random, or else the one with
// the highest UCB1 bound: mean + scale * sqrt(ln offered / visits).
func (t *tree) choose(n *node, menu []engine.Move, scale float64, r *engine.Rand) int32 {
	if edges := t.edges[n.first : n.first+n.count]; alike(edges, menu) {
		return n.first + highestBound(edges, scale*rootLog(edges[0].offered+1))
	}
	best, highest, untried := int32(0), math.Inf(-1), 0
	for i, m := range menu {
		at := n.first + int32(i) // where the edge is if the menu has not changed
		if int32(i) >= n.count || t.edges[at].move != m {
			at = t.edge(n, m, int32(len(menu)-i-1))
		}
		e, place := &t.edges[at], at-n.first
		e.offered++
		if e.visits == 0 {
			if untried++; untried == 1 || r.Below(untried) == 0 {
				best, highest = place, math.Inf(1)
			}
		} else if bound := e.mean + float64(scale*rootLog(e.offered)*e.doubt); bound > highest {
			best, highest = place, bound
		}
	}
	return n.first + best
}

// alike reports the usual case: the edges are the menu, and all have been tried
// and were offered equally often.
func alike(edges []edge, menu []engine.Move) bool {
	if len(edges) != len(menu) {
		return false
	}
	for i := range edges {
		if e := &edges[i]; e.move != menu[i] || e.visits == 0 || e.offered != edges[0].offered {
			return false
		}
	}
	return true
}

// highestBound is choose for edges that are alike.
func highestBound(edges []edge, width float64) (best int32) {
	highest := math.Inf(-1)
	for i := range edges {
		e := &edges[i]
		e.offered++
		if bound := e.mean + float64(width*e.doubt); bound > highest {
			best, highest = int32(i), bound
		}
	}
	return best
}

// proven returns the tried edge whose mean is highest after a penalty for
// having been tried little.
func (t *tree) proven(n *node, penalty float64) int32 {
	best, highest := n.first, math.Inf(-1)
	for i := n.first; i < n.first+n.count; i++ {
		if bound := t.edges[i].mean - float64(penalty*t.edges[i].doubt); bound > highest {
			best, highest = i, bound
		}
	}
	return best
}

func (e *edge) credit(payoff float64) {
	e.visits++
	share := 1 / float64(e.visits)
	e.mean += float64((payoff - e.mean) * share)
	e.doubt = math.Sqrt(share)
}

// favourite returns the most visited move of the first node; the better mean
// breaks a tie.
func (t *tree) favourite() engine.Move {
	root := t.nodes[0]
	best := t.edges[root.first]
	for _, e := range t.edges[root.first : root.first+root.count] {
		if e.visits > best.visits || e.visits == best.visits && e.mean > best.mean {
			best = e
		}
	}
	return best.move
}

// rootLog returns sqrt(ln n).
func rootLog(n int32) float64 {
	if int(n) < len(rootLogs) {
		return rootLogs[n]
	}
	return math.Sqrt(portable.Log(float64(n)))
}

var rootLogs = func() (table [2048]float64) {
	for n := 1; n < len(table); n++ {
		table[n] = math.Sqrt(portable.Log(float64(n)))
	}
	return table
}()
