package solve

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/agents/cfr"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/reply"
	"github.com/bluffsim/bluffsim/results"
)

// A Table says what the strategy does in some situations.
type Table struct {
	Title      string      `json:"title"`
	Situations []Situation `json:"situations"`
}

// A Situation is a row of a Table.
type Situation struct {
	Name    string             `json:"name"`
	PerGame float64            `json:"per_game"` // how often it comes up
	Choices map[string]float64 `json:"choices"`  // the share of each
}

// watchingStream keeps the watched games apart from all others of the seed.
const watchingStream = 1 << 32

// fewest is how often a situation must come up for its counted shares to be shown.
const fewest = 100

// watch has the strategy play itself. It adds tables of what it does to the
// finding, and returns seat 1's payoff.
func (j *job) watch(ctx context.Context, f *results.Finding, r *Result) (results.Estimate, error) {
	var payoffs results.Ratio
	games := j.trainer.Games
	j.trainer.Progress.Step("watching the strategy", "game", games)
	tables, err := j.solver.Describe(ctx, games, engine.Mix(j.trainer.Seed, watchingStream), func(payoff float64) {
		payoffs.Add(int64(payoff), 1)
		j.trainer.Progress.Played(1)
	})
	if err != nil {
		return results.Estimate{}, err
	}
	r.Strategy = []Table{}
	for _, t := range tables {
		if t.Choices != nil {
			t.Situations = slices.DeleteFunc(t.Situations, func(s cfr.Situation) bool { return s.Times < fewest })
		}
		if len(t.Situations) > 0 {
			f.Tables, r.Strategy = append(f.Tables, inWords(t)), append(r.Strategy, inNumbers(t, games))
		}
	}
	if err := j.addWhole(ctx, f, r, tables[0].Choices == nil); err != nil {
		return results.Estimate{}, err
	}
	if tables[0].Choices != nil {
		f.Notes = append(f.Notes, fmt.Sprintf("The tables count the strategy's choices in %s against itself. A share is good to 10 points "+
			"at %d times, and to 1 point at 10,000. Rarer situations are left out.", results.Plural(games, "game"), fewest))
	}
	if j.trainer.Game.Spec.ScoreIsPayoff {
		return payoffs.Mean(1, results.Alpha, true), nil
	}
	return payoffs.Lead(1, results.Alpha), nil
}

// mostListed is the most information sets that a result lists.
const mostListed = 100_000

// addWhole adds every information set to the result, where the tree fits. With
// replace it takes the place of the table of the most common.
func (j *job) addWhole(ctx context.Context, f *results.Finding, r *Result, replace bool) error {
	if j.solver.Tree == nil {
		return nil
	}
	if j.solver.InfoSets() > mostListed {
		f.Notes = append(f.Notes, fmt.Sprintf("The strategy has over %s information sets, so only its file holds them all.", results.Count(mostListed)))
		return nil
	}
	decisions, err := j.solver.Decisions(ctx)
	whole := Table{Title: "Every decision"}
	for _, d := range decisions {
		shares := map[string]float64{}
		for i, choice := range d.Choices {
			shares[choice] = results.RoundTo(d.Shares[i], reply.Digits)
		}
		whole.Situations = append(whole.Situations, Situation{d.Name, results.RoundTo(d.PerGame, reply.Digits), shares})
	}
	if replace {
		r.Strategy = nil
	}
	r.Strategy = append(r.Strategy, whole)
	return err
}

func inNumbers(t cfr.Table, games int64) Table {
	data := Table{Title: t.Title}
	for _, s := range t.Situations {
		shares := map[string]float64{}
		for i, choice := range s.Choices {
			shares[choice] = results.Round(s.Shares[i])
		}
		data.Situations = append(data.Situations, Situation{s.Name, results.Round(float64(s.Times) / float64(games)), shares})
	}
	return data
}

func inWords(t cfr.Table) results.Table {
	table := results.Table{Title: t.Title, Columns: []string{"what the mover knows", "what it plays"}}
	if t.Choices != nil {
		table.Columns = slices.Concat([]string{"situation"}, t.Choices, []string{"times"})
	}
	for _, s := range t.Situations {
		var shares, plays []string
		for i, share := range s.Shares {
			if shares = append(shares, fmt.Sprintf("%.0f%%", 100*share)); share >= 0.005 {
				plays = append(plays, s.Choices[i]+" "+shares[i])
			}
		}
		row := []string{s.Name, strings.Join(plays, ", ")}
		if t.Choices != nil {
			row = slices.Concat(row[:1], shares, []string{results.Count(s.Times)})
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}
