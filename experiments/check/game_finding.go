package check

import (
	"fmt"
	"strings"

	"github.com/bluffsim/bluffsim/results"
)

func (result *Result) gameFinding(title string) *results.Finding {
	report := result.Report
	f := &results.Finding{
		Title: title + ": check",
		Data:  result,
		Sheet: [][]any{{"players", "games", "median_moves", "most_moves", "unfinished"}},
	}
	table, games := results.Table{Title: "Random play", Columns: []string{"seats", "games", "typical moves", "most moves"}}, 0
	for _, s := range report.Seats {
		f.Sheet = append(f.Sheet, []any{s.Players, s.Games, s.MedianMoves, s.MostMoves, s.Unfinished})
		if games += s.Games; s.Refused != "" {
			f.Notes = append(f.Notes, fmt.Sprintf("It does not take %d seats: %s.", s.Players, s.Refused))
			continue
		}
		table.Rows = append(table.Rows, []string{fmt.Sprint(s.Players), results.Count(int64(s.Games)), results.Count(int64(s.MedianMoves)), results.Count(int64(s.MostMoves))})
		if s.Unfinished > 0 && report.Problem == nil {
			f.Warnings = append(f.Warnings, fmt.Sprintf("At %d seats, %d of %d random games were cut off at the limit on moves.", s.Players, s.Unfinished, s.Games))
		}
	}
	if p := report.Problem; p != nil {
		f.Verdict = []string{title + " has a mistake.", withStop(p.Text), p.Record.Circumstances()}
		return f
	}
	f.Verdict = []string{fmt.Sprintf("%s is sound: in %s of random play no secret leaked, no card was lost, and every seat always had a move.", title, results.Plural(int64(games), "game"))}
	f.Tables = []results.Table{table}
	if p := report.OtherRules; p != nil {
		f.Warnings = append(f.Warnings, "Some values of its rules do not work. "+withStop(p.Text)+" "+p.Record.Circumstances()+" Narrow the rules' ranges, or refuse such values with fail(...).")
	}
	if len(report.Unreached) > 0 {
		lines := strings.Fields(strings.Trim(fmt.Sprint(report.Unreached), "[]"))
		f.Notes = append(f.Notes, fmt.Sprintf("No game reached the code at line %s, so that is untested.", results.List(lines)))
	}
	return f
}

func withStop(text string) string {
	if strings.HasSuffix(text, "?") {
		return text
	}
	return strings.TrimSuffix(text, ".") + "."
}
