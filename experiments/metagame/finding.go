package metagame

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/experiments/internal/grid"
	"github.com/bluffsim/bluffsim/experiments/match"
	"github.com/bluffsim/bluffsim/results"
)

func (m *metagame) Conclude(tallies []*results.Tally) *results.Finding {
	t, ranks := m.invasions(), m.rank()
	r := m.result(t, ranks)
	r.Games, r.Digest = grid.Total(tallies)
	all := m.plan.Cells[0]
	all.Entries, all.Seed = m.pool, r.Seed
	f := &results.Finding{
		Title:    fmt.Sprintf("%s, %d players: who can invade whom, among %d agents", all.Title, r.Players, len(m.pool)),
		Facts:    match.Facts(&m.plan.Spec, &all, r.Games, r.Digest),
		Verdict:  m.verdict(r, t),
		Warnings: m.warnings(tallies),
		Data:     r,
		Sheet:    r.sheet(),
		Notes: append(slices.Clone(all.Notes), fmt.Sprintf(
			"An agent invades another if one seat of it wins more than the fair share of %s at a table of that other. "+
				"The win rates' intervals hold all together, and allow for the games having gone where the doubt was.", percent(r.FairShare))),
	}
	if r.Players > 2 {
		f.Notes = append(f.Notes, "No table held more than two kinds of agent.")
	}
	played := fmt.Sprintf("%s, %d players, %s.", all.Title, r.Players, results.Plural(r.Games, "game"))
	if len(r.Invasions) > 0 {
		f.Tables = append(f.Tables, r.invasionTable())
		f.Charts = append(f.Charts, m.heatMap(t, played), m.graph(t, ranks, played))
	}
	if len(ranks) > 0 {
		f.Tables, f.Charts = append(f.Tables, r.rankTable(), r.lineupTable()), append(f.Charts, r.rankChart(played))
		f.Notes = append(f.Notes, fmt.Sprintf("Mass is the share of the time that a population of %d, copying its winners with intensity %v, plays an agent. "+
			"It depends on those two numbers and on who is in the pool, which its interval leaves out.", r.Population, r.Alpha))
	}
	return f
}

func percent(share float64) string {
	return strings.TrimSuffix(fmt.Sprintf("%.1f", 100*share), ".0") + "%"
}

func (m *metagame) verdict(r *Result, t table) (said []string) {
	say := func(format string, args ...any) { said = append(said, fmt.Sprintf(format, args...)) }
	switch {
	case len(r.Stable) == 1:
		say("%s is stable: no other agent here can invade a table of it.", r.Stable[0])
	case len(r.Stable) > 1:
		say("%s are stable: no other agent here can invade a table of any of them.", results.List(r.Stable))
	case len(r.Undecided) == 0:
		say("No agent is stable: each can be invaded by another.")
	default:
		say("These games show no agent to be stable.")
	}
	const most = 5 // sentences of one kind
	for _, name := range r.Undecided[:min(len(r.Undecided), most)] {
		agent := slices.IndexFunc(m.pool, func(e agents.Entry) bool { return e.Label == name })
		say("%s may be stable: it is still open whether %s can invade it.", name, results.List(t.against(agent, Open)))
	}
	for _, cycle := range r.Cycles[:min(len(r.Cycles), most)] {
		say("A cycle: %s invades %s, which invades %s.", cycle[0], strings.Join(cycle[1:], ", which invades "), cycle[0])
	}
	for _, pair := range r.Mutual[:min(len(r.Mutual), most)] {
		say("%s and %s invade each other, so each does well when it is rare.", pair[0], pair[1])
	}
	if max(len(r.Undecided), len(r.Cycles), len(r.Mutual)) > most {
		say("The JSON summary has more.")
	}
	if len(r.Cycles) == 0 && len(m.pool) > 2 {
		say("The invasions that are shown form no cycle.")
	}
	if len(r.AlphaRank) > 0 {
		top := r.AlphaRank[0]
		mass, interval := top.words()
		doubt := ""
		if slices.ContainsFunc(r.AlphaRank[1:], func(other Rank) bool { return other.CI[1] >= top.CI[0] }) {
			doubt = ", but its lead could be chance"
		}
		say("%s has the highest alpha-rank, with a mass of %s (95%% interval %s)%s.", top.Name, mass, interval, doubt)
	}
	return said
}

func (m *metagame) warnings(tallies []*results.Tally) (warnings []string) {
	const fewBlocks = 30
	if m.first < fewBlocks {
		warnings = append(warnings, fmt.Sprintf("With only %s a line-up, the intervals are rough. Play at least %d.",
			results.Plural(m.first*int64(m.players), "game"), fewBlocks*m.players))
	}
	forfeits, reasons := make([]int64, len(m.pool)), make([]results.Reasons, len(m.pool))
	for cell, l := range m.lineups {
		for entry := range m.players {
			agent := l.agents[min(entry/l.seats, 1)]
			forfeits[agent] += tallies[cell].Forfeits(entry)
			reasons[agent] = reasons[agent].Plus(tallies[cell].Reasons(entry))
		}
		for _, warning := range m.plan.Cells[cell].Warnings {
			if !slices.Contains(warnings, warning) {
				warnings = append(warnings, warning)
			}
		}
	}
	for agent, n := range forfeits {
		if n > 0 {
			warnings = append(warnings, reasons[agent].Warning(m.pool[agent].Label, n))
		}
	}
	return warnings
}

const interval = "95% interval"

func (r *Result) invasionTable() results.Table {
	const screenful = 42
	t := results.Table{
		Title: "One seat at a table of another agent", Columns: []string{"agent", "among", "win rate", interval, "games", "verdict"},
		Long: len(r.Invasions) > screenful,
	}
	for _, i := range r.Invasions {
		rate, ci := i.estimate().Percent()
		t.Rows = append(t.Rows, []string{i.Agent, i.Among, rate, ci, results.Count(i.Games), string(i.Verdict)})
	}
	return t
}

func (r *Result) rankTable() results.Table {
	t := results.Table{Title: "Alpha-rank", Columns: []string{"agent", "mass", interval, "stable"}}
	for _, rank := range r.AlphaRank {
		mass, ci := rank.words()
		stable := "no"
		if slices.Contains(r.Stable, rank.Name) {
			stable = "yes"
		} else if slices.Contains(r.Undecided, rank.Name) {
			stable = "open"
		}
		t.Rows = append(t.Rows, []string{rank.Name, mass, ci, stable})
	}
	return t
}

func (r *Result) lineupTable() results.Table {
	t := results.Table{Title: "Every line-up", Columns: []string{"agent", "seats", "among", "won by those seats", interval, "games"}, Long: true}
	for _, l := range r.Lineups {
		rate, ci := results.Estimate{Mean: l.WinRate, CI: l.CI}.Percent()
		t.Rows = append(t.Rows, []string{l.Agent, fmt.Sprint(l.Seats), l.Among, rate, ci, results.Count(l.Games)})
	}
	return t
}

func (r *Result) sheet() [][]any {
	rows := [][]any{{"measure", "agent", "among", "value", "ci95_low", "ci95_high", "games", "verdict"}}
	for _, i := range r.Invasions {
		rows = append(rows, []any{"win_rate", i.Agent, i.Among, i.WinRate, i.CI[0], i.CI[1], i.Games, string(i.Verdict)})
	}
	for _, rank := range r.AlphaRank {
		rows = append(rows, []any{"mass", rank.Name, nil, rank.Mass, rank.CI[0], rank.CI[1], r.Games, nil})
	}
	return rows
}
