package tournament

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/bluffsim/bluffsim/experiments/internal/rating"
	"github.com/bluffsim/bluffsim/results"
)

const interval = "95% interval"

func (s *Result) ratingTable() results.Table {
	t := results.Table{Title: "Ratings", Columns: []string{"agent", s.ratingName(), interval, "lead over next", interval, "games"}}
	if !s.forScore() {
		t.Columns = append(t.Columns, "won")
	}
	for _, a := range s.Ratings {
		own, overNext := a.rating()
		mean, ci := own.Score()
		var lead, leadCI string
		if overNext != nil {
			lead, leadCI = overNext.Score()
			if a.LeadOpen {
				low, _, _ := strings.Cut(leadCI, " to ")
				leadCI = low + " to any"
			}
		}
		won := fmt.Sprintf("%.1f%%", 100*a.Wins/float64(a.Games))
		t.Rows = append(t.Rows, []string{a.Name, mean, ci, lead, leadCI, results.Count(a.Games), won}[:len(t.Columns)])
	}
	return t
}

// meaning says what a square of the cross-table holds.
func (s *Result) meaning() string {
	if s.forScore() {
		return "how much more the row scores a game than the column"
	}
	if s.Players == 2 {
		return "the row's win rate against the column"
	}
	return "of the games won by the row or the column, the row's share"
}

func square(d rating.Duel) string {
	text := "-"
	if d.Lead != nil {
		text, _ = d.Lead.Score()
	} else if d.Share != nil {
		text = fmt.Sprintf("%.1f%%", 100*d.Share.Mean)
	}
	if d.Real() {
		text += "*"
	}
	return text
}

// crossTable numbers its columns, because labels can be long. It is a detail
// unless there is a cycle, which the ratings cannot show.
func (s *Result) crossTable() results.Table {
	const mostColumns = 16 // in a terminal
	t := results.Table{Title: "Cross-table: " + s.meaning(), Columns: []string{"agent"}, Detail: len(s.Cycles) == 0, Long: len(s.agents) > mostColumns}
	for i, a := range s.agents {
		t.Columns = append(t.Columns, fmt.Sprint(i+1))
		row := []string{fmt.Sprintf("%d. %s", i+1, a.Name)}
		for _, d := range s.table[i] {
			row = append(row, square(d))
		}
		t.Rows = append(t.Rows, row)
	}
	return t
}

func (s *Result) duelTable() results.Table {
	t := results.Table{Title: "Pairs", Columns: []string{"agent", "opponent", "games", "share", interval, "after Holm's correction"}, Long: true}
	if s.forScore() {
		t.Columns[3] = "lead in score"
	}
	for i, row := range s.table {
		for j, d := range row {
			if j > i && d.Counted() {
				mean, ci := results.Metric{Share: d.Lead == nil}.Words(*cmp.Or(d.Lead, d.Share))
				t.Rows = append(t.Rows, []string{s.agents[i].Name, s.agents[j].Name, results.Count(d.Games), mean, ci, results.Test{P: d.Holm}.String()})
			}
		}
	}
	return t
}

// sheet has one estimate a row, so that every row has the same columns.
func (s *Result) sheet() [][]any {
	rows := [][]any{{"measure", "agent", "opponent", "value", "ci95_low", "ci95_high", "games", "p_holm"}}
	for _, a := range s.Ratings {
		rows = append(rows, []any{"elo", a.Name, nil, a.Elo, a.CI[0], a.CI[1], a.Games, nil})
		if a.MeanScore != nil {
			rows = append(rows, []any{"mean_score", a.Name, nil, *a.MeanScore, a.ScoreCI[0], a.ScoreCI[1], a.Games, nil})
		}
	}
	for _, d := range s.Cross {
		var holm any = d.Holm
		if lead := d.ScoreLead; lead != nil {
			rows, holm = append(rows, []any{"score_lead", d.Agent, d.Opponent, lead.Mean, lead.CI[0], lead.CI[1], d.Games, holm}), nil
		}
		rows = append(rows, []any{"win_rate", d.Agent, d.Opponent, d.WinRate, d.CI[0], d.CI[1], d.Games, holm})
	}
	return rows
}

func (s *Result) ratingChart(played string) results.Chart {
	c := results.Chart{
		Name: "ratings", Title: "Ratings", Note: played + "; whiskers are 95% intervals",
		X: results.Axis{Label: s.ratingName()},
	}
	if !s.forScore() {
		c.Marks = []results.Mark{{Label: "mean of the pool"}}
	}
	for _, a := range s.Ratings {
		own, _ := a.rating()
		c.Bars = append(c.Bars, results.Bar{Label: a.Name, Estimate: own})
	}
	return c
}

func (s *Result) heatMap(played string) results.Chart {
	heat := &results.Heat{Scale: results.Axis{Label: "share of the pair's wins", Percent: true}, Mid: new(0.5)}
	if s.forScore() {
		heat.Scale, heat.Mid = results.Axis{Label: "lead in score"}, new(0.0)
	}
	var names []string
	for i, a := range s.agents {
		names = append(names, a.Name)
		row := make([]results.HeatCell, len(s.agents))
		for j, d := range s.table[i] {
			if row[j].Empty = !d.Counted(); !row[j].Empty {
				row[j] = results.HeatCell{Value: cmp.Or(d.Lead, d.Share).Mean, Text: square(d), Strong: d.Real()}
			}
		}
		heat.Cells = append(heat.Cells, row)
	}
	return results.Chart{
		Name: "cross-table", Title: "Who beats whom", Note: played + "; * marks a real difference", Heat: heat,
		X: results.Axis{Label: "opponent", Names: names}, Y: results.Axis{Label: "agent", Names: names},
	}
}
