// Package solve trains a strategy, measures it on the way, and says what it does.
package solve

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/experiments/exploit"
	"github.com/bluffsim/bluffsim/internal/results"
	"github.com/bluffsim/bluffsim/internal/roster"
	"github.com/bluffsim/bluffsim/internal/solver/abstraction"
	"github.com/bluffsim/bluffsim/internal/solver/mccfr"
	"github.com/bluffsim/bluffsim/internal/solver/strategy"
	"github.com/bluffsim/bluffsim/internal/solver/tree"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// Auto picks CFR+ if the tree fits, and MCCFR otherwise.
const Auto = "auto"

// Algorithms lists what can be asked for.
var Algorithms = []string{Auto, tree.CFR, tree.CFRPlus, tree.DCFR, mccfr.Algorithm}

// treeIterations is the default for the algorithms that pass over the whole tree.
const treeIterations = 1000

// A Job is a request that has been checked.
type Job struct {
	Strategy *strategy.Strategy
	// Iterations is how many the strategy is to have had in all.
	Iterations int64

	trainer exploit.Trainer
	tree    *tree.Tree // nil if the game is too large
	curve   []results.Point
	full    bool
}

// New plans to solve the trainer's game. The trainer also measures the strategy
// if the game is too large to do that exactly. from, if not nil, is a strategy
// to go on with, and iterations may be 0 for the default.
func New(t exploit.Trainer, algorithm string, iterations int64, from *strategy.Strategy) (*Job, error) {
	j := &Job{Strategy: from, trainer: t}
	var err error
	if j.tree, err = tree.New(t.Game); err != nil && !errors.Is(err, tree.ErrTooLarge) {
		return nil, err
	}
	switch {
	case from != nil:
	case algorithm == mccfr.Algorithm, algorithm == Auto && j.tree == nil:
		j.Strategy = strategy.New(t.Game, abstraction.Of(t.Game), mccfr.Algorithm, t.Seed)
	case algorithm == Auto:
		j.Strategy = strategy.New(t.Game, abstraction.Exact, tree.CFRPlus, 0)
	default:
		j.Strategy = strategy.New(t.Game, abstraction.Exact, algorithm, 0)
	}
	s, byDefault := j.Strategy, int64(treeIterations)
	switch s.Algorithm {
	case mccfr.Algorithm:
		byDefault = s.Abstraction.Games
	case tree.CFR, tree.CFRPlus, tree.DCFR:
		if j.tree == nil || s.Abstraction != abstraction.Exact {
			return nil, usage.Errorf("the tree of %s under these rules is too large for %s: it has over %s positions. Use --algorithm %s",
				t.Game.Spec.Name, s.Algorithm, results.Count(tree.MaxPositions), mccfr.Algorithm)
		}
	default:
		return nil, usage.Unknown("algorithm", s.Algorithm, "", Algorithms[1:])
	}
	if j.Iterations = cmp.Or(iterations, max(byDefault, s.Iterations)); j.Iterations < s.Iterations {
		return nil, usage.Errorf("the strategy has had %s already, and --iterations counts those too; ask for more than that",
			results.Plural(s.Iterations, "iteration"))
	}
	return j, nil
}

// Train trains the strategy, which is fit to be saved after any error.
func (j *Job) Train(ctx context.Context) error {
	s, progress := j.Strategy, j.trainer.Progress
	var advance func(stop int64) error
	var profile func() (tree.Profile, error)
	if s.Algorithm == mccfr.Algorithm {
		trainer := mccfr.NewTrainer(s, j.trainer.Workers)
		advance = func(stop int64) error { return trainer.Train(ctx, stop, progress.Played) }
		profile = j.profile
	} else {
		solver := j.tree.NewSolver(s)
		defer solver.Store()
		advance = func(stop int64) error {
			for ; s.Iterations < stop && ctx.Err() == nil; progress.Played(1) {
				solver.Iterate()
			}
			return ctx.Err()
		}
		profile = func() (tree.Profile, error) { return solver.Average(), nil }
	}

	progress.Step("solving", "iteration", j.Iterations-s.Iterations)
	for _, stop := range j.stops() {
		if err := advance(stop); err != nil || stop == j.Iterations {
			if j.full = errors.Is(err, mccfr.ErrFull); j.full {
				return nil
			}
			return err
		}
		if j.tree != nil {
			p, err := profile()
			if err != nil {
				return err
			}
			j.plot(results.Estimate{Mean: results.RoundTo(j.tree.Exploitability(p), exploit.Digits)})
			continue
		}
		// A young strategy has wide holes, which a small budget finds.
		quick := j.trainer
		quick.Budget, quick.Games = max(1, quick.TrainingGames()/20), max(2, quick.Games/4&^1)
		bound, err := j.bound(ctx, quick)
		if err != nil {
			return err
		}
		j.plot(bound.Payoff)
		progress.Step("solving", "iteration", j.Iterations-s.Iterations)
	}
	return nil
}

// stops lists the iterations after which the strategy is measured, the last included.
func (j *Job) stops() (stops []int64) {
	steps, first := []int64{1, 2, 5}, j.Strategy.Iterations+1
	if j.tree == nil {
		steps, first = steps[:1], max(first, j.Iterations/1000)
	}
	for power := int64(1); power < j.Iterations; power *= 10 {
		for _, step := range steps {
			if stop := power * step; stop >= first && stop < j.Iterations {
				stops = append(stops, stop)
			}
		}
	}
	return append(stops, j.Iterations)
}

func (j *Job) plot(e results.Estimate) {
	j.curve = append(j.curve, results.Point{X: float64(j.Strategy.Iterations), Estimate: e})
}

func (j *Job) player() *strategy.Player {
	return strategy.NewPlayer(j.Strategy, j.Strategy.Abstraction)
}

func (j *Job) profile() (tree.Profile, error) { return j.tree.Ask(j.player()) }

func (j *Job) bound(ctx context.Context, t exploit.Trainer) (*exploit.Bound, error) {
	return t.Run(ctx, "the strategy", func() (roster.Player, error) { return roster.Player{Agent: j.player()}, nil })
}

// Result is the JSON summary.
type Result struct {
	Game           string        `json:"game"`
	Rules          engine.Values `json:"rules"`
	Algorithm      string        `json:"algorithm"`
	Abstraction    string        `json:"abstraction"`
	InfoSets       int           `json:"infosets"`
	Terminals      int           `json:"terminals,omitempty"`
	Iterations     int64         `json:"iterations"`
	Value          float64       `json:"value"`
	ValueCI        *[2]float64   `json:"value_ci95,omitempty"`
	Exploitability float64       `json:"exploitability"`
	Exact          bool          `json:"exact"`
	*exploit.Bound
	Curve    []point  `json:"curve"`
	Strategy []lesson `json:"strategy"`
}

type point struct {
	Iterations     int64   `json:"iterations"`
	Exploitability float64 `json:"exploitability"`
}

// Conclude measures the trained strategy, and says what it does.
func (j *Job) Conclude(ctx context.Context) (*results.Finding, error) {
	s, g := j.Strategy, j.Strategy.Game
	r := &Result{
		Game: g.Spec.Name, Rules: g.Rules, Algorithm: s.Algorithm, Abstraction: s.Abstraction.Name,
		InfoSets: s.InfoSets(), Iterations: s.Iterations,
	}
	f := &results.Finding{Title: fmt.Sprintf("%s, 2 players: a strategy by %s", exploit.Title(g), s.Algorithm), Data: r}
	value, err := j.watch(ctx, f, r)
	if err != nil {
		return nil, err
	}
	if j.tree != nil {
		err = j.measureExactly(f, r)
	} else if r.Bound, err = j.bound(ctx, j.trainer); err == nil {
		r.Value, r.ValueCI, r.Exploitability = value.Mean, &value.CI, r.Payoff.Mean
		mean, interval := value.Number()
		f.Verdict = append(r.Verdict(g, "the strategy"), fmt.Sprintf("When it plays itself, seat 1's mean payoff is %s (%s).", mean, interval))
		f.Facts, f.Warnings = r.Facts(), append(exploit.Unabstracted(g), r.Warnings...)
		j.plot(r.Payoff)
	}
	if err != nil {
		return nil, err
	}
	j.present(f, r)
	return f, nil
}

func (j *Job) measureExactly(f *results.Finding, r *Result) error {
	p, err := j.profile()
	if err != nil {
		return err
	}
	r.Exact, r.Terminals = true, j.tree.Terminals()
	r.Value, r.Exploitability = results.RoundTo(j.tree.Value(p), exploit.Digits), results.RoundTo(j.tree.Exploitability(p), exploit.Digits)
	if j.Strategy.Abstraction == abstraction.Exact {
		r.InfoSets = j.tree.InfoSets()
	}
	f.Verdict = []string{
		fmt.Sprintf("The strategy's exploitability is exactly %.10g.", r.Exploitability),
		exploit.ExactWins(j.Strategy.Game, r.Exploitability),
		fmt.Sprintf("When it plays itself, seat 1's mean payoff is %.10g. The game's value lies between %.6g and %.6g.",
			r.Value, 0-j.tree.BestReply(1, p), j.tree.BestReply(0, p)),
	}
	j.plot(results.Estimate{Mean: r.Exploitability})
	return nil
}

func (j *Job) present(f *results.Finding, r *Result) {
	s, g := j.Strategy, j.Strategy.Game
	trained := fmt.Sprintf("%s of %s", results.Plural(r.Iterations, "iteration"), r.Algorithm)
	if r.Algorithm == mccfr.Algorithm {
		trained += fmt.Sprint(", seed ", s.Seed)
	}
	f.Facts = append([]results.Fact{
		exploit.GameFact(g), {Name: "training", Value: trained},
		{Name: "size", Value: fmt.Sprintf("%s (%s)", results.Plural(int64(r.InfoSets), "information set"), r.Abstraction)},
	}, f.Facts...)
	f.Notes = append([]string{exploit.Meaning(g)}, f.Notes...)
	if j.full {
		f.Warnings = append(f.Warnings, fmt.Sprintf("Training stopped after %s of %s, because the strategy reached its limit of %d MB.",
			results.Count(r.Iterations), results.Plural(j.Iterations, "iteration"), strategy.MaxBytes>>20))
	}
	f.Sheet = [][]any{{"iterations", "exploitability", "exact", "ci95_low", "ci95_high"}}
	for _, p := range j.curve {
		r.Curve = append(r.Curve, point{int64(p.X), p.Mean})
		row := []any{int64(p.X), p.Mean, fmt.Sprint(r.Exact), nil, nil}
		if !r.Exact {
			row[3], row[4] = p.CI[0], p.CI[1]
		}
		f.Sheet = append(f.Sheet, row)
	}
	chart := results.Chart{
		Name: "exploitability", Title: "Exploitability during training",
		Note: "Exact: what a best reply gains a game.",
		X:    results.Axis{Label: "iterations", Log: true}, Y: results.Axis{Label: "exploitability", Log: r.Exact && r.Exploitability > 0},
		Curves: []results.Curve{{Label: r.Algorithm, Points: j.curve}},
	}
	if !r.Exact {
		chart.Note = "Lower bounds from trained replies, with 95% intervals. All but the last had a twentieth of the budget."
		chart.Marks = []results.Mark{{Label: "unbeatable", OnY: true}}
	}
	f.Charts = []results.Chart{chart}
}
