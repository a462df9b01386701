package check

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim/record"
)

func (result *Result) finding(title string) *results.Finding {
	f := &results.Finding{
		Title: fmt.Sprintf("%s, %d players: check", title, result.Players),
		Data:  result,
		Sheet: [][]any{{"agent", "passed", "kind", "decisions", "mean_ms", "median_ms", "max_ms"}},
	}
	for _, r := range result.Agents {
		f.Verdict = append(f.Verdict, r.verdict())
		if r.Decisions == 0 {
			f.Sheet = append(f.Sheet, []any{r.Name, fmt.Sprint(r.Passed), "all", 0, nil, nil, nil})
			continue
		}
		table := results.Table{Title: r.Name, Columns: []string{"decision", "times", "mean ms", "median ms", "longest ms"}}
		for _, k := range append(r.Kinds[:len(r.Kinds):len(r.Kinds)], Kind{"all", r.Timing}) {
			table.Rows = append(table.Rows, []string{
				k.Name, results.Count(int64(k.Decisions)),
				fmt.Sprintf("%.3f", k.Mean), fmt.Sprintf("%.3f", k.Median), fmt.Sprintf("%.3f", k.Longest),
			})
			f.Sheet = append(f.Sheet, []any{r.Name, fmt.Sprint(r.Passed), k.Name, k.Decisions, k.Mean, k.Median, k.Longest})
		}
		f.Tables = append(f.Tables, table)
	}
	return f
}

func (r Report) verdict() string {
	if r.Passed {
		return fmt.Sprintf("%s passes: its %s in %s were all legal and repeatable.",
			r.Name, results.Plural(int64(r.Decisions), "move"), results.Plural(int64(r.Games), "game"))
	}
	reason, _, _ := strings.Cut(r.Problem.Text, "\n")
	if r.Legal {
		return fmt.Sprintf("%s fails: its moves are legal but not repeatable. In seat %d %s.", r.Name, r.Problem.Seat, reason)
	}
	return fmt.Sprintf("%s fails: in seat %d %s.", r.Name, r.Problem.Seat, strings.TrimRight(reason, "."))
}

// Failure returns nil if the check passed. For each agent that failed it has what
// mending takes: the position as a record, and a bot's standard error.
func (result *Result) Failure() error {
	if result.Passed {
		return nil
	}
	text := "the check failed"
	for _, r := range result.Agents {
		if r.Passed {
			continue
		}
		position, _ := json.Marshal(record.Record{Game: result.Game, GameDigest: result.digest, Players: result.Players, Rules: result.Rules, Moves: r.Problem.Moves})
		text += fmt.Sprintf("\n\n%s failed at the end of this record, which can be replayed:\n%s", r.Name, position)
		if _, rest, more := strings.Cut(r.Problem.Text, "\n"); more {
			text += "\n" + rest
		}
	}
	return errors.New(text)
}
