package match

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/results"
)

const interval = "95% interval"

// tables leads with the agents or, if there is only one, with the seats.
func tables(l *results.Layout, s *results.Summary) []results.Table {
	seats := results.Table{Title: "Seats", Columns: []string{"seat", l.PayoffName(), interval}, Detail: len(s.Agents) > 1}
	for _, seat := range s.Seats {
		mean, ci := l.PayoffWords(seatPayoff(seat))
		seats.Rows = append(seats.Rows, []string{fmt.Sprint(seat.Seat), mean, ci})
	}
	endings := results.Table{Title: "Endings", Columns: []string{"ending", "games", interval}, Detail: true}
	play := results.Table{Title: "Games", Columns: []string{"metric", "mean", interval, "p10", "median", "p90"}, Detail: true}
	for _, m := range l.Reported() {
		summary, ok := s.Metrics[m.Name]
		if !ok {
			continue
		}
		mean, ci := m.Words(summary.Estimate)
		if ending, ok := strings.CutPrefix(m.Name, results.EndingPrefix); ok {
			endings.Rows = append(endings.Rows, []string{ending, mean, ci})
			continue
		}
		row := []string{m.Name, mean, ci, "", "", ""}
		if m.Assumed {
			row[0] += " (assumed)"
		}
		if p := summary.Percentiles; p != nil && !m.Share {
			for i, x := range []float64{p.P10, p.P50, p.P90} {
				row[3+i] = strings.TrimSuffix(fmt.Sprintf("%.1f", x), ".0")
			}
		}
		play.Rows = append(play.Rows, row)
	}
	return slices.Concat([]results.Table{agentTable(l, s), seats}, PlaytestTable(l), []results.Table{endings, play, styleTable(l, s), Glossary(l)})
}

// PlaytestTable sets the playtests beside the model, if minutes were fitted to any.
// For one setting the verdict says as much.
func PlaytestTable(l *results.Layout) []results.Table {
	if l.Playtests == nil {
		return nil
	}
	t := l.Playtests.Table()
	t.Detail = len(t.Rows) < 2
	return []results.Table{t}
}

// styleTable has the figures that agentTable has no room for.
func styleTable(l *results.Layout, s *results.Summary) results.Table {
	t := results.Table{Title: "Scores and bluffs", Columns: []string{"agent", "measure", "mean", interval}, Detail: true}
	for _, a := range s.Agents {
		if l.ScoreIsPayoff {
			rate, ci := results.Estimate{Mean: a.WinRate, CI: a.CI}.Percent()
			t.Rows = append(t.Rows, []string{a.Name, "win_rate", rate, ci})
		} else {
			score, ci := results.Estimate{Mean: a.MeanScore, CI: a.ScoreCI}.Number()
			t.Rows = append(t.Rows, []string{a.Name, "mean_score", score, ci})
		}
		names := []string{results.BluffRate, results.BluffPaid, results.BluffCost, results.HonestPaid}
		for i, e := range []*results.Estimate{a.BluffRate, a.BluffPaid, a.BluffCost, a.HonestPaid} {
			if e != nil {
				share, ci := e.Percent()
				t.Rows = append(t.Rows, []string{a.Name, names[i], share, ci})
			}
		}
	}
	return t
}

// Glossary explains the metrics, for a reader of the report who lacks the program.
func Glossary(l *results.Layout) results.Table {
	t := results.Table{Title: "What the metrics mean", Columns: []string{"metric", "meaning"}, Long: true}
	for _, m := range l.Reported() {
		t.Rows = append(t.Rows, []string{m.Name, m.Help})
	}
	return t
}

func agentTable(l *results.Layout, s *results.Summary) results.Table {
	t := results.Table{Title: "Agents", Columns: []string{"agent", l.PayoffName(), interval}, Detail: len(s.Agents) == 1}
	if l.Bluff != "" {
		t.Columns = append(t.Columns, "bluffs", "bluffs that pay")
	}
	forfeits := slices.ContainsFunc(s.Agents, func(a results.AgentSummary) bool { return a.Forfeits > 0 })
	if forfeits {
		t.Columns = append(t.Columns, "forfeits")
	}
	percent := func(e *results.Estimate) string {
		if e == nil {
			return "-"
		}
		return fmt.Sprintf("%.1f%%", 100*e.Mean)
	}
	for _, a := range s.Agents {
		mean, ci := l.PayoffWords(agentPayoff(l, a))
		row := []string{a.Name, mean, ci}
		if l.Bluff != "" {
			row = append(row, percent(a.BluffRate), percent(a.BluffPaid))
		}
		if forfeits {
			row = append(row, results.Count(a.Forfeits))
		}
		t.Rows = append(t.Rows, row)
	}
	return t
}

// sheet has one estimate a row, so that every row has the same columns.
func sheet(l *results.Layout, s *results.Summary) [][]any {
	rows := [][]any{{"kind", "name", "measure", "value", "ci95_low", "ci95_high", "games"}}
	add := func(kind string, name any, measure string, e *results.Estimate) {
		if e != nil {
			rows = append(rows, []any{kind, name, measure, e.Mean, e.CI[0], e.CI[1], s.Games})
		}
	}
	for _, a := range s.Agents {
		add("agent", a.Name, "win_rate", &results.Estimate{Mean: a.WinRate, CI: a.CI})
		add("agent", a.Name, "mean_score", &results.Estimate{Mean: a.MeanScore, CI: a.ScoreCI})
		add("agent", a.Name, results.BluffRate, a.BluffRate)
		add("agent", a.Name, results.BluffPaid, a.BluffPaid)
		add("agent", a.Name, results.BluffCost, a.BluffCost)
		add("agent", a.Name, results.HonestPaid, a.HonestPaid)
		rows = append(rows, []any{"agent", a.Name, "forfeits", a.Forfeits, nil, nil, s.Games})
	}
	for _, seat := range s.Seats {
		add("seat", seat.Seat, "win_rate", &results.Estimate{Mean: seat.WinRate, CI: seat.CI})
		if l.ScoreIsPayoff {
			add("seat", seat.Seat, "mean_score", new(seatPayoff(seat)))
		}
	}
	for _, m := range l.Reported() {
		if summary, ok := s.Metrics[m.Name]; ok {
			add("metric", m.Name, "mean", &summary.Estimate)
		}
	}
	return rows
}
