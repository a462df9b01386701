// Package match is the plainest experiment: some agents play one game many times.
package match

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/metrics"
	"github.com/bluffsim/bluffsim/sim"
)

var method = runner.Method{
	Name:     runner.Match,
	Revision: 1,
	Plan: func(_ context.Context, catalog *sim.Catalog, s runner.Spec) (*runner.Plan, error) {
		cell, err := runner.NewCell(catalog, s)
		s.Game, s.Players = cell.Game, cell.Players
		return &runner.Plan{Spec: s, Cells: []sim.Cell{cell}}, err
	},
	New: func(p *runner.Plan) (runner.Experiment, error) {
		return &match{runner.OneRound{N: p.Spec.N}, &p.Cells[0]}, nil
	},
}

type match struct {
	runner.OneRound
	cell *sim.Cell
}

func (m *match) Conclude(tallies []*results.Tally) *results.Finding {
	t := tallies[0]
	l, s := t.Layout, t.Summary()
	f := &results.Finding{
		Title:    fmt.Sprintf("%s, %d players: %s", l.Title, l.Players, strings.Join(l.Agents, " against ")),
		Facts:    Facts(m.cell, s.Games, s.Digest),
		Notes:    slices.Concat(l.Notes, metrics.Notes(l)),
		Warnings: s.Warnings,
		Sheet:    sheet(l, s),
		Data:     &Result{Summary: *s},
	}
	if len(l.Agents) > 2 {
		f.Title = fmt.Sprintf("%s, %d players: %s", l.Title, l.Players, results.List(l.Agents))
	}
	if s.Games == 0 {
		f.Verdict = []string{"No game was finished."}
		return f
	}
	f.Verdict = verdict(t, s)
	f.Tables = tables(l, s)
	f.Charts = charts(t, s)
	return f
}

// Facts says what was played in a cell, with every parameter, as a paper would.
func Facts(c *sim.Cell, games int64, digest string) []results.Fact {
	facts := []results.Fact{{Name: "game", Value: strings.TrimSpace(c.Game + " " + results.Setting(c.Rules))}}
	var agents []string
	for _, e := range c.Entries {
		if text := e.Labelled(); !slices.Contains(agents, text) {
			agents = append(agents, text)
		}
	}
	return append(facts,
		results.Fact{Name: "agents", Value: strings.Join(agents, ", ")},
		results.Fact{Name: "games", Value: fmt.Sprintf("%s, seed %d, digest %s", results.Count(games), c.Seed, digest)})
}
