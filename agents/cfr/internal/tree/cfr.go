package tree

import (
	"math"

	"github.com/bluffsim/bluffsim/agents/cfr/internal/rows"
	"github.com/bluffsim/bluffsim/agents/cfr/internal/strategy"
)

// The kinds of counterfactual regret minimisation. In each, an iteration
// updates seat 1 and then seat 2.
const (
	// CFR averages its iterations evenly (Zinkevich et al. 2007).
	CFR = "cfr"
	// CFRPlus floors regrets at zero, and weights iteration t by t (Tammelin 2014).
	CFRPlus = "cfr+"
	// DCFR discounts with alpha 1.5, beta 0 and gamma 2 (Brown and Sandholm 2019).
	DCFR = "dcfr"
)

// A Solver improves a strategy, one pass over the tree at a time.
type Solver struct {
	tree *Tree
	from *strategy.Strategy

	regrets, sums  Profile
	chances, reach Profile // of the current strategy
	values         Profile
}

// NewSolver goes on from a strategy, which may be new, by its algorithm.
func (t *Tree) NewSolver(from *strategy.Strategy) *Solver {
	s := &Solver{
		tree: t, from: from, regrets: t.newProfile(), sums: t.newProfile(),
		chances: t.newProfile(), reach: t.newProfile(), values: t.newProfile(),
	}
	for seat, d := range t.seats {
		for _, set := range d.sets {
			row := from.Decision(set.key, int(set.end-set.first))
			if row != nil {
				copy(s.regrets[seat][set.first:], row.Regrets())
				copy(s.sums[seat][set.first:], row.Sums())
			}
		}
		d.match(s.regrets[seat], s.chances[seat])
		d.plan(s.chances[seat], s.reach[seat])
	}
	return s
}

// Iterate makes one iteration.
func (s *Solver) Iterate() {
	s.from.Iterations++
	t := float64(s.from.Iterations)
	weight, keepGains, keepLosses := 1.0, 1.0, 1.0
	switch s.from.Algorithm {
	case CFRPlus:
		weight, keepLosses = t, 0
	case DCFR:
		power := float64(t * math.Sqrt(t))
		weight, keepGains, keepLosses = t*t, power/(power+1), 0.5
	}
	for seat := range s.tree.seats {
		d, values, regrets := &s.tree.seats[seat], s.values[seat], s.regrets[seat]
		s.tree.leafValues(seat, s.reach[1-seat], values)
		for i := len(d.sets) - 1; i >= 0; i-- {
			set := d.sets[i]
			value := dot(s.chances[seat][set.first:set.end], values[set.first:set.end])
			values[set.parent] += value
			for m := set.first; m < set.end; m++ {
				regret := regrets[m] + (values[m] - value)
				regrets[m] = float64(max(regret, 0)*keepGains) + float64(min(regret, 0)*keepLosses)
				s.sums[seat][m] += float64(weight * s.reach[seat][m])
			}
		}
		d.match(regrets, s.chances[seat])
		d.plan(s.chances[seat], s.reach[seat])
	}
}

// match makes the chances at each set proportional to the positive weights.
func (d *decisions) match(weights, chances []float64) {
	for _, set := range d.sets {
		strategy.Normalise(weights[set.first:set.end], chances[set.first:set.end])
	}
}

// Average returns the average strategy, which is the one that converges.
func (s *Solver) Average() Profile {
	p := s.tree.newProfile()
	for seat := range p {
		s.tree.seats[seat].match(s.sums[seat], p[seat])
	}
	return p
}

// Store writes what the solver has learned into the strategy that it was given.
func (s *Solver) Store() {
	s.from.Table = new(rows.Table)
	for seat, d := range s.tree.seats {
		for _, set := range d.sets {
			if moves := int(set.end - set.first); moves > 1 {
				row := strategy.Decision(s.from.Table.Make(strategy.DecisionKey(set.key), strategy.DecisionWidth(moves)))
				copy(row.Regrets(), s.regrets[seat][set.first:])
				copy(row.Sums(), s.sums[seat][set.first:])
			}
		}
	}
}
