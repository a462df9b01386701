package solve

import (
	"context"
	"fmt"

	"github.com/bluffsim/bluffsim/agents/cfr"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/reply"
	"github.com/bluffsim/bluffsim/results"
)

// A Result says how good the strategy is, and what it does. The Bound is nil
// where the figures are Exact.
type Result struct {
	results.Outcome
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
	*reply.Bound
	Curve    []Point `json:"curve"`
	Strategy []Table `json:"strategy"`
}

// A Point is the exploitability after some iterations.
type Point struct {
	Iterations     int64   `json:"iterations"`
	Exploitability float64 `json:"exploitability"`
}

// conclude measures the trained strategy, and says what it does.
func (j *job) conclude(ctx context.Context) (*results.Finding, error) {
	s, g := j.solver.Info(), j.trainer.Game
	r := &Result{
		Game: g.Spec.Name, Rules: g.Rules, Algorithm: s.Algorithm, Abstraction: s.Abstraction,
		InfoSets: j.solver.InfoSets(), Iterations: s.Iterations,
	}
	f := &results.Finding{Title: fmt.Sprintf("%s, 2 players: a strategy by %s", reply.Title(g), s.Algorithm), Data: r}
	value, err := j.watch(ctx, f, r)
	if err != nil {
		return nil, err
	}
	if j.solver.Tree != nil {
		err = j.measureExactly(f, r)
	} else if r.Bound, err = j.trainer.Run(ctx, "the strategy", j.solver.NewAgent); err == nil {
		r.Value, r.ValueCI, r.Exploitability = value.Mean, &value.CI, r.Payoff.Mean
		mean, interval := value.Number()
		f.Verdict = append(r.Verdict(g, "the strategy"), fmt.Sprintf("When it plays itself, seat 1's mean payoff is %s (%s).", mean, interval))
		f.Facts, f.Warnings = r.Facts(), append(reply.Unabstracted(g), r.Warnings...)
		err = j.plotQuickBound(ctx)
	}
	if err != nil {
		return nil, err
	}
	j.present(f, r)
	return f, nil
}

func (j *job) measureExactly(f *results.Finding, r *Result) error {
	e, err := j.solver.Evaluate()
	if err != nil {
		return err
	}
	r.Exact, r.Terminals = true, j.solver.Tree.Terminals()
	r.Value, r.Exploitability = results.RoundTo(e.Value, reply.Digits), results.RoundTo(e.Exploitability, reply.Digits)
	f.Verdict = []string{
		fmt.Sprintf("The strategy's exploitability is exactly %.10g.", r.Exploitability),
		reply.ExactWins(j.trainer.Game, r.Exploitability),
		fmt.Sprintf("When it plays itself, seat 1's mean payoff is %.10g. The game's value lies between %.6g and %.6g.",
			r.Value, 0-e.BestReply[1], e.BestReply[0]),
	}
	j.plot(results.Estimate{Mean: r.Exploitability})
	return nil
}

func (j *job) present(f *results.Finding, r *Result) {
	s, g := j.solver.Info(), j.trainer.Game
	trained := fmt.Sprintf("%s of %s", results.Plural(r.Iterations, "iteration"), r.Algorithm)
	if r.Algorithm == cfr.MonteCarlo {
		trained += fmt.Sprint(", seed ", s.Seed)
	}
	f.Facts = append([]results.Fact{
		reply.GameFact(g), {Name: "training", Value: trained},
		{Name: "size", Value: fmt.Sprintf("%s (%s)", results.Plural(int64(r.InfoSets), "information set"), r.Abstraction)},
	}, f.Facts...)
	f.Notes = append([]string{reply.Meaning(g)}, f.Notes...)
	if j.full {
		f.Warnings = append(f.Warnings, fmt.Sprintf("Training stopped after %s of %s, because the strategy reached its limit of %d MB.",
			results.Count(r.Iterations), results.Plural(j.until, "iteration"), cfr.MaxBytes>>20))
	}
	f.Sheet = [][]any{{"iterations", "exploitability", "exact", "ci95_low", "ci95_high", "budget"}}
	for _, p := range j.curve {
		r.Curve = append(r.Curve, Point{int64(p.X), p.Mean})
		row := []any{int64(p.X), p.Mean, fmt.Sprint(r.Exact), nil, nil, nil}
		if !r.Exact {
			row[3], row[4], row[5] = p.CI[0], p.CI[1], j.quickBudget()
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
		chart.Note = "Lower bounds from trained replies, with 95% intervals. A larger budget finds more."
		chart.Curves = []results.Curve{
			{Label: "reply trained on " + results.Plural(j.quickBudget(), "game"), Points: j.curve},
			{Label: "trained on " + results.Count(r.Budget), Points: []results.Point{{X: float64(r.Iterations), Estimate: r.Payoff}}},
		}
		f.Sheet = append(f.Sheet, []any{r.Iterations, r.Exploitability, "false", r.CI[0], r.CI[1], r.Budget})
		chart.Marks = []results.Mark{{Label: "break-even", OnY: true}}
	}
	f.Charts = []results.Chart{chart}
}
