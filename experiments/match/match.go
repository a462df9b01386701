// Package match is the plainest experiment: some agents play one game many times.
package match

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/metrics"
	"github.com/bluffsim/bluffsim/sim"
)

var method = runner.Method{
	Name: runner.Match, Help: help, Revision: 1,
	New: func(p *runner.Plan) (runner.Experiment, error) {
		return &match{runner.OneRound{N: p.Spec.N}, p}, nil
	},
}

type match struct {
	runner.OneRound
	plan *runner.Plan
}

func (m *match) Conclude(tallies []*results.Tally) *results.Finding {
	t := tallies[0]
	l, r := t.Layout, newResult(t)
	s := &r.Summary
	f := &results.Finding{
		Title:    fmt.Sprintf("%s, %d players: %s", l.Title, l.Players, strings.Join(l.Agents, " against ")),
		Facts:    Facts(&m.plan.Spec, &m.plan.Cells[0], s.Games, s.Digest),
		Notes:    slices.Concat(l.Notes, metrics.Notes(l)),
		Steps:    metrics.Steps(l),
		Warnings: s.Warnings,
		Sheet:    sheet(l, s),
		Data:     r,
	}
	if len(l.Agents) > 2 {
		f.Title = fmt.Sprintf("%s, %d players: %s", l.Title, l.Players, results.List(l.Agents))
	}
	if s.Games == 0 {
		f.Verdict = []string{"No game was finished."}
		return f
	}
	f.Verdict, f.Details = r.verdict(l)
	f.Tables = tables(l, s)
	f.Charts = charts(t, s)
	return f
}

// Facts says what was played in a cell. The short answer has the rules that were
// changed, and the details have every parameter, as a paper would.
func Facts(s *runner.Spec, c *sim.Cell, games int64, digest string) []results.Fact {
	var agents []string
	for _, e := range c.Entries {
		if text := e.Labelled(); !slices.Contains(agents, text) {
			agents = append(agents, text)
		}
	}
	return append(ChangedRules(s),
		results.Fact{Name: "game", Value: strings.TrimSpace(c.Game + " " + results.Setting(c.Rules)), Detail: true},
		results.Fact{Name: "agents", Value: strings.Join(agents, ", "), Detail: true},
		results.Fact{Name: "games", Value: fmt.Sprintf("%s, seed %d", results.Count(games), c.Seed)},
		results.Fact{Name: "digest", Value: digest, Detail: true})
}

// ChangedRules returns a fact with the rules that were given, if any were.
func ChangedRules(s *runner.Spec) []results.Fact {
	if len(s.Rules) == 0 {
		return nil
	}
	return []results.Fact{{Name: "rules", Value: results.Setting(s.Rules)}}
}
