package cfr

import (
	"cmp"
	"context"
	"errors"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/cfr/internal/abstraction"
	"github.com/bluffsim/bluffsim/agents/cfr/internal/corgisolver"
	"github.com/bluffsim/bluffsim/agents/cfr/internal/mccfr"
	"github.com/bluffsim/bluffsim/agents/cfr/internal/strategy"
	"github.com/bluffsim/bluffsim/agents/cfr/internal/tree"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// The algorithms. All but MonteCarlo pass over the whole tree in each iteration.
const (
	Auto       = "auto"          // Plus if the tree fits, and MonteCarlo otherwise
	Vanilla    = tree.CFR        // Zinkevich et al. 2007
	Plus       = tree.CFRPlus    // Tammelin 2014
	Discounted = tree.DCFR       // Brown and Sandholm 2019
	MonteCarlo = mccfr.Algorithm // Lanctot et al. 2009; an iteration is one sampled game
)

// ErrFull says that training stopped because the table reached [MaxBytes].
var ErrFull = mccfr.ErrFull

// Options say how to solve. The result is the same for any number of workers.
type Options struct {
	Algorithm string // Auto if empty
	Seed      uint64 // for MonteCarlo
	Workers   int
	// From is a strategy of the game to go on with, by its own algorithm and seed.
	From *Strategy
}

// A Solver trains its strategy by self-play.
type Solver struct {
	*Strategy
	Tree *Tree // nil if the game is too large

	passes  *tree.Solver // one of these two is set
	samples *mccfr.Trainer
}

var _ agents.Learner = (*Solver)(nil)

// NewSolver returns a solver for a game, or says why it cannot be solved so.
func NewSolver(g *engine.Game, o Options) (*Solver, error) {
	whole, err := NewTree(g)
	if err != nil && !errors.Is(err, ErrTooLarge) {
		return nil, err
	}
	if rules := g.HouseRules(); whole == nil && corgisolver.Covers(g) && len(rules) > 0 {
		return nil, usage.Advise(usage.Errorf("the solver cannot take %s with the house rule %s: the tree is too large, and its abstraction of the game "+
			"does not know that rule. Use a smaller deck", g.Spec.Name, rules[0]), "To train a network instead", "train")
	}
	s := &Solver{Strategy: o.From, Tree: whole}
	switch algorithm := cmp.Or(o.Algorithm, Auto); {
	case o.From != nil:
	case algorithm == MonteCarlo, algorithm == Auto && whole == nil:
		s.Strategy = &Strategy{strategy.New(g, corgisolver.Abstraction(g), MonteCarlo, o.Seed)}
	case algorithm == Auto:
		s.Strategy = &Strategy{strategy.New(g, abstraction.Exact, Plus, 0)}
	default:
		s.Strategy = &Strategy{strategy.New(g, abstraction.Exact, algorithm, 0)}
	}
	switch s.s.Algorithm {
	case MonteCarlo:
		s.samples = mccfr.NewTrainer(s.s, o.Workers)
	case Vanilla, Plus, Discounted:
		if whole == nil || s.s.Abstraction != abstraction.Exact {
			return nil, usage.Errorf("the tree of %s under these rules is too large for %s: it has over %d million positions. Use {algorithm} %s",
				g.Spec.Name, s.s.Algorithm, MaxPositions/1_000_000, MonteCarlo)
		}
		s.passes = whole.t.NewSolver(s.s)
	default:
		return nil, usage.Unknown("algorithm", s.s.Algorithm, "", []string{Vanilla, Plus, Discounted, MonteCarlo})
	}
	return s, nil
}

// Usual returns the number of iterations that the game usually needs.
func (s *Solver) Usual() int64 {
	if s.samples != nil {
		return s.s.Abstraction.Games
	}
	return 1000
}

// Train goes on until the strategy has had so many iterations in all. Stopping
// and going on, even from a file, gives the same as not stopping.
func (s *Solver) Train(ctx context.Context, until int64, progress func(iterations int64)) error {
	if progress == nil {
		progress = func(int64) {}
	}
	if s.samples != nil {
		return s.samples.Train(ctx, until, progress)
	}
	defer s.passes.Store()
	for ; s.s.Iterations < until && ctx.Err() == nil; progress(1) {
		s.passes.Iterate()
	}
	return ctx.Err()
}

// Evaluate measures the strategy exactly, or returns [ErrTooLarge].
func (s *Solver) Evaluate() (Evaluation, error) {
	switch {
	case s.Tree == nil:
		return Evaluation{}, ErrTooLarge
	case s.passes != nil:
		return s.Tree.evaluate(s.passes.Average()), nil
	}
	return s.Tree.Evaluate(s.player())
}

// InfoSets counts the information sets: the game's, if its tree is known and
// the strategy is exact, and otherwise those that training has come to.
func (s *Solver) InfoSets() int {
	if s.Tree != nil && s.s.Abstraction == abstraction.Exact {
		return s.Tree.t.InfoSets()
	}
	return s.s.InfoSets()
}
