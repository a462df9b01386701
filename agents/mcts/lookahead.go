package mcts

import (
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/portable"
)

// This file is the tree below the move in hand. A node is a decision as the seat that
// faces it knows it, so the network is asked about each only once. The searcher's
// own nodes gather payoffs and improve on the network. The rivals' nodes do not:
// every world has the searcher's true cards, which they would come to know.

const (
	mostDecisions = 1 << 16 // in a tree; beyond that it stops growing
	// ripe is how often a decision of the searcher ends a simulation with the
	// network's value, before simulations go on through it.
	ripe = 3
	// trust is how many simulations of a move weigh as much as that value.
	trust = 4.0
	// lambda is the weight of what a simulation finds below a decision, beside what
	// was known there. Below 1 it trades noise for some of the network's error.
	lambda = 0.7
	// longestSimulation, in decisions, ends one in which the rivals stall.
	longestSimulation = 2000
)

type lookahead struct {
	byKey     map[uint64]int32
	decisions []decision
	branches  []branch
	path      []visit
}

type decision struct {
	value      float64 // the network's
	visits     int32
	first, end int32 // of its branches
}

type branch struct {
	move   engine.Move
	prior  float64
	weight float64 // its chance at the latest visit, up to a factor
	total  float64 // of its payoffs
	visits int32
}

// A visit is one of the searcher's moves in a simulation, with what was expected of
// it and of the decision before the simulation.
type visit struct {
	branch       int32
	worth, value float64
}

func (t *lookahead) clearTree() {
	clear(t.byKey)
	t.decisions, t.branches = t.decisions[:0], t.branches[:0]
}

func (b *branch) worth(d *decision) float64 {
	return (b.total + float64(trust*d.value)) / (float64(b.visits) + trust)
}

// simulate returns the payoff of a move in a world, for the seat that makes it.
func (s *simulator) simulate(world engine.State, move engine.Move, luck uint64) float64 {
	s.start(world, luck)
	s.state.Play(move, &s.log)
	s.path = s.path[:0]
	payoff := s.descend()
	for i := len(s.path) - 1; i >= 0; i-- {
		v := s.path[i]
		s.branches[v.branch].total += payoff
		s.branches[v.branch].visits++
		if s.values {
			payoff = v.value + float64(lambda*(payoff-v.worth))
		}
	}
	return payoff
}

// descend plays on until the game is over for the searcher, or it faces a decision
// that is not ripe.
func (s *simulator) descend() (payoff float64) {
	me := s.origin.Seat()
	for range longestSimulation {
		seat := s.toDecision()
		switch {
		case seat == engine.Nobody:
			return s.game.Payoff(s.state, me)
		case s.outIsLost && s.isOut(me):
			return -s.fairShare()
		case !s.priors && (seat != me || !s.values):
			s.state.Play(engine.RandomMove(s.state, &s.luck[seat+1]), &s.log)
			continue
		}
		d, stored := s.decision(seat)
		d.visits++
		if seat == me && s.values && d.visits <= ripe {
			return d.value
		}
		s.state.Play(s.choose(d, seat, seat == me && stored), &s.log)
	}
	return s.rootValue
}

// decision finds or adds the node for the seat to move. In a full tree the last node
// stands for every new decision in turn, and is not stored.
func (s *simulator) decision(seat engine.Seat) (d *decision, stored bool) {
	key := engine.Mix(s.state.Key(seat), uint64(seat))
	for _, e := range s.log {
		e = e.For(seat)
		key = engine.Mix(key^e.Detail, uint64(e.Kind)|uint64(uint8(e.Seat))<<8|uint64(uint8(e.Other))<<16|uint64(uint32(e.N))<<32)
	}
	if i, ok := s.byKey[key]; ok {
		return &s.decisions[i], true
	}
	if last := len(s.decisions) - 1; last == mostDecisions {
		s.branches, s.decisions = s.branches[:s.decisions[last].first], s.decisions[:last]
	}
	e, first := s.evaluate(), int32(len(s.branches))
	for _, o := range e.Odds {
		s.branches = append(s.branches, branch{move: o.Move, prior: o.Chance})
	}
	at := len(s.decisions)
	s.decisions = append(s.decisions, decision{value: e.Value, first: first, end: int32(len(s.branches))})
	if at < mostDecisions {
		s.byKey[key] = int32(at)
	}
	return &s.decisions[at], at < mostDecisions
}

// choose draws a move by the network's odds. If the decision learns, they are first
// shifted toward the moves that have paid, by the same bounded step as at the root.
func (s *simulator) choose(d *decision, seat engine.Seat, learns bool) engine.Move {
	branches := s.branches[d.first:d.end]
	step, total, value := s.step(int(d.visits)/2), 0.0, 0.0
	for i := range branches {
		b := &branches[i]
		if b.weight = b.prior; learns && b.visits > 0 {
			b.weight = float64(b.prior * portable.Exp(bounded(step*(b.worth(d)-d.value))))
		}
		total += b.weight
		value += float64(b.weight * b.worth(d))
	}
	x, i := float64(s.luck[seat+1].Float64()*total), 0
	for ; i < len(branches)-1 && x >= branches[i].weight; i++ {
		x -= branches[i].weight
	}
	if !s.state.Allows(branches[i].move) { // the game's Key leaves something out
		return engine.RandomMove(s.state, &s.luck[seat+1])
	}
	if learns {
		s.path = append(s.path, visit{d.first + int32(i), branches[i].worth(d), value / total})
	}
	return branches[i].move
}
