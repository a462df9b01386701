package metagame

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/bluffsim/bluffsim/results"
)

const interval = "95% interval"

func (r *Result) invasionTable(l *results.Layout) results.Table {
	const mostRows = 200 // in a terminal
	t := results.Table{
		Title: "One seat at a table of another agent", Columns: []string{"agent", "among", "win rate", interval, "games", "verdict"},
		Detail: len(r.AlphaRank) > 0, Long: len(r.Invasions) > mostRows,
	}
	if l.ScoreIsPayoff {
		t.Columns[2] = "lead in score"
	}
	for _, i := range r.Invasions {
		mean, ci := l.PayoffWords(i.payoff())
		t.Rows = append(t.Rows, []string{i.Agent, i.Among, mean, ci, results.Count(i.Games), string(i.Verdict)})
	}
	return t
}

func (r *Result) rankTable() results.Table {
	t := results.Table{Title: "Agents", Columns: []string{"agent", "stable", "alpha-rank", interval}}
	if len(r.Nash) > 0 {
		t.Columns = append(t.Columns, "Nash mixture", interval)
	}
	for _, rank := range r.AlphaRank {
		stable := "no"
		if slices.Contains(r.Stable, rank.Name) {
			stable = "yes"
		} else if slices.Contains(r.Undecided, rank.Name) {
			stable = "open"
		}
		mass, ci := rank.words()
		row := []string{rank.Name, stable, mass, ci}
		if i := slices.IndexFunc(r.Nash, func(share Rank) bool { return share.Name == rank.Name }); i >= 0 {
			mass, ci = r.Nash[i].words()
			row = append(row, mass, ci)
		}
		t.Rows = append(t.Rows, row)
	}
	return t
}

func (r *Result) lineupTable(l *results.Layout) results.Table {
	t := results.Table{Title: "Every line-up", Columns: []string{"agent", "seats", "among", "won by those seats", interval, "games"}, Long: true}
	if l.ScoreIsPayoff {
		t.Columns[3] = "mean score of those seats"
	}
	for _, played := range r.Lineups {
		mean, ci := l.PayoffWords(*cmp.Or(played.Score, &results.Estimate{Mean: played.WinRate, CI: played.CI}))
		t.Rows = append(t.Rows, []string{played.Agent, fmt.Sprint(played.Seats), played.Among, mean, ci, results.Count(played.Games)})
	}
	return t
}

func (r *Result) sheet() [][]any {
	rows := [][]any{{"measure", "agent", "among", "value", "ci95_low", "ci95_high", "games", "verdict"}}
	for _, i := range r.Invasions {
		rows = append(rows, []any{"win_rate", i.Agent, i.Among, i.WinRate, i.CI[0], i.CI[1], i.Games, string(i.Verdict)})
		if lead := i.ScoreLead; lead != nil {
			rows = append(rows, []any{"score_lead", i.Agent, i.Among, lead.Mean, lead.CI[0], lead.CI[1], i.Games, string(i.Verdict)})
		}
	}
	add := func(measure string, ranks []Rank) {
		for _, rank := range ranks {
			rows = append(rows, []any{measure, rank.Name, nil, rank.Mass, rank.CI[0], rank.CI[1], r.Games, nil})
		}
	}
	add("mass", r.AlphaRank)
	add("nash", r.Nash)
	return rows
}
