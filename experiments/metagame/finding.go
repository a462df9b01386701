package metagame

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/experiments/internal/grid"
	"github.com/bluffsim/bluffsim/experiments/match"
	"github.com/bluffsim/bluffsim/results"
)

func (m *metagame) Conclude(tallies []*results.Tally) *results.Finding {
	all := m.plan.Cells[0]
	m.byScore = all.ScoreIsPayoff
	m.see(tallies)
	t, ranks := m.invasions(), m.rank()
	r := m.result(t, ranks)
	r.Games, r.Digest = grid.Total(tallies)
	all.Entries, all.Seed = m.pool, r.Seed
	invades := fmt.Sprintf("wins more than the fair share of %s at a table of that other", percent(r.FairShare))
	if m.byScore {
		invades = "scores more at a table of that other than the other would in its place"
	}
	// Earlier releases stored a note that only wins count.
	notes := slices.DeleteFunc(slices.Clone(all.Notes), func(note string) bool { return m.byScore && strings.Contains(note, "counts wins") })
	f := &results.Finding{
		Title:       fmt.Sprintf("%s, %d players: who can invade whom, among %d agents", all.Title, r.Players, len(m.pool)),
		Facts:       match.Facts(&m.plan.Spec, &all, r.Games, r.Digest),
		Warnings:    m.warnings(tallies),
		Data:        r,
		Sheet:       r.sheet(),
		Notes:       append(notes, "An agent invades another if one seat of it "+invades+"."),
		DetailNotes: []string{"The invasions' intervals hold all together, and allow for the games having gone where the doubt was."},
	}
	f.Verdict, f.Details = r.verdict()
	if r.Players > 2 {
		f.DetailNotes = append(f.DetailNotes, "No table held more than two kinds of agent.")
	}
	played := fmt.Sprintf("%s, %d players, %s.", all.Title, r.Players, results.Plural(r.Games, "game"))
	if len(r.Invasions) > 0 {
		f.Tables = append(f.Tables, r.invasionTable(&all.Layout))
		f.Charts = append(f.Charts, m.heatMap(t, played), m.graph(t, ranks, played))
	}
	if len(ranks) > 0 {
		f.Tables, f.Charts = append(f.Tables, r.rankTable(), r.lineupTable(&all.Layout)), append(f.Charts, r.rankChart(played))
		f.DetailNotes = append(f.DetailNotes, fmt.Sprintf("Alpha-rank is the share of the time that a population of %d, copying its winners with intensity %v, plays an agent. "+
			"It depends on those two numbers and on who is in the pool, which its interval leaves out.", r.Population, r.Alpha))
	}
	return f
}

func percent(share float64) string {
	return strings.TrimSuffix(fmt.Sprintf("%.1f", 100*share), ".0") + "%"
}

func (r *Result) verdict() (short, details []string) {
	var open, cycles, mutual []string
	for _, name := range r.Undecided {
		var invaders []string
		for _, i := range r.Invasions {
			if i.Among == name && i.Verdict == Open {
				invaders = append(invaders, i.Agent)
			}
		}
		open = append(open, fmt.Sprintf("%s may be stable: it is still open whether %s can invade it.", name, cmp.Or(results.List(invaders), "others")))
	}
	for _, cycle := range r.Cycles {
		cycles = append(cycles, fmt.Sprintf("A cycle: %s invades %s, which invades %s.", cycle[0], strings.Join(cycle[1:], ", which invades "), cycle[0]))
	}
	for _, pair := range r.Mutual {
		mutual = append(mutual, fmt.Sprintf("%s and %s invade each other, so each does well when it is rare.", pair[0], pair[1]))
	}
	const mostShort, most = 2, 10 // sentences of one kind
	short = []string{r.stability()}
	for _, kind := range [][]string{open, cycles, mutual} {
		cut := min(len(kind), mostShort)
		short, details = append(short, kind[:cut]...), append(details, kind[cut:min(len(kind), most)]...)
		if len(kind) > most {
			details = append(details, fmt.Sprintf("The JSON summary has %d more like these.", len(kind)-most))
		}
	}
	if len(r.Cycles) == 0 && len(r.AlphaRank) > 2 {
		details = append(details, "The invasions that are shown form no cycle.")
	}
	if len(r.AlphaRank) > 0 {
		short = append(short, r.favourite())
	}
	if len(r.Nash) > 0 {
		short = append(short, r.mixture())
	}
	return short, details
}

func (r *Result) stability() string {
	switch {
	case len(r.Stable) == 1:
		return r.Stable[0] + " is stable: no other agent here can invade a table of it."
	case len(r.Stable) > 1:
		return results.List(r.Stable) + " are stable: no other agent here can invade a table of any of them."
	case len(r.Undecided) == 0:
		return "No agent is stable: each can be invaded by another."
	}
	return "These games show no agent to be stable."
}

func (r *Result) favourite() string {
	top, doubt := r.AlphaRank[0], ""
	mass, interval := top.words()
	if slices.ContainsFunc(r.AlphaRank[1:], func(other Rank) bool { return other.CI[1] >= top.CI[0] }) {
		doubt = ", but its lead could be chance"
	}
	return fmt.Sprintf("Players who copy whoever does well would play %s most, %s of the time (95%% interval %s)%s.", top.Name, mass, interval, doubt)
}

func (r *Result) mixture() string {
	var parts []string
	for _, share := range r.Nash {
		if share.Mass > 0 {
			parts = append(parts, percent(share.Mass)+" "+share.Name)
		}
	}
	doubt := ""
	if slices.ContainsFunc(r.Nash, func(share Rank) bool { return share.CI[1]-share.CI[0] > 0.25 }) {
		doubt = " More games could change that a lot."
	}
	return fmt.Sprintf("The Nash mixture, to which no agent here is a better reply, is %s.%s", results.List(parts), doubt)
}

func (m *metagame) warnings(tallies []*results.Tally) (warnings []string) {
	const fewBlocks = 30
	if m.first < fewBlocks {
		warnings = append(warnings, fmt.Sprintf("With only %s a line-up, the intervals are rough. Play at least %d.",
			results.Plural(m.first*int64(m.players), "game"), fewBlocks*m.players))
	}
	forfeits, reasons := make([]int64, len(m.pool)), make([]results.Reasons, len(m.pool))
	for cell, l := range m.lineups {
		for entry := range m.plan.Cells[cell].Agents {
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
