package sweep

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/experiments/internal/grid"
	"github.com/bluffsim/bluffsim/results"
)

// With --against the rivals are the first axis, and the lone agent's win rate is
// the first measure. It is set against the fair share of one seat.

func (s *sweep) hasRivals() bool { return s.grid[0].Flag == againstOption }

// onlyRivalsDiffer reports whether cells are compared with the same setting
// against another rival, or with nothing, and nobody asked for that.
func (s *sweep) onlyRivalsDiffer() bool {
	return s.hasRivals() && len(s.plan.Spec.Options["base"]) == 0 &&
		!slices.ContainsFunc(s.grid, func(a grid.Axis) bool { return a.Flag == "vary" && a.Key != grid.Players && len(a.Values) > 1 })
}

// perRival counts the settings that each rival is met in.
func (s *sweep) perRival() int { return s.grid[1:].Size() }

func fairShare(c Cell) string { return fmt.Sprintf("%.3g%%", 100/float64(c.Players)) }

// standing returns 1 if the lone agent is really above its fair share, -1 if it
// is really below, and else 0. The error rate is shared out over the cells.
func standing(t *results.Tally, cells int) int {
	switch e, fair := t.WinRate(0, results.Alpha/float64(cells)), 1/float64(t.Layout.Players); {
	case e.CI[0] > fair:
		return 1
	case e.CI[1] < fair:
		return -1
	}
	return 0
}

func (s *sweep) rivalVerdict(cells []Cell) (verdict []string) {
	if !s.hasRivals() {
		return nil
	}
	for v, rival := range s.grid[0].Values {
		own, start := cells[v*s.perRival():][:s.perRival()], fmt.Sprintf("Against %s, %s", rival, cells[0].Agents[0].Name)
		counts := map[int]int{}
		for _, c := range own {
			counts[c.standing]++
		}
		if c := own[0]; len(own) == 1 && c.Games > 0 {
			rate, ci := c.means[s.measures[0].Name].Percent()
			gap := map[int]string{1: "Its lead is real.", -1: "Its shortfall is real.", 0: "It would take more games to be sure of a gap."}[c.standing]
			verdict = append(verdict, fmt.Sprintf("%s wins %s of games (95%% interval %s) where a fair share is %s. %s", start, rate, ci, fairShare(c), gap))
		} else if counts[1] == len(own) || counts[-1] == len(own) {
			side := map[int]string{1: "above", -1: "below"}[c.standing]
			verdict = append(verdict, fmt.Sprintf("%s is clearly %s its fair share in all %d settings.", start, side, len(own)))
		} else if len(own) > 1 {
			verdict = append(verdict, fmt.Sprintf("%s is clearly above its fair share in %d of %d settings, and clearly below it in %d.", start, counts[1], len(own), counts[-1]))
		}
	}
	return verdict
}

// rivalTables has the lone agent's win rates a row a cell and, for a paper, a row a rival.
func (s *sweep) rivalTables(cells []Cell) []results.Table {
	const mostColumns = 8
	title, rate := fmt.Sprintf("Win rate of one %s at a table of each rival", cells[0].Agents[0].Name), s.measures[0].Name
	long := results.Table{Title: title, Columns: append(s.grid.SettingKeys(), "win rate", interval, "fair share", "games"), Long: len(cells) > longTable}
	for _, c := range cells {
		if e, ok := c.means[rate]; ok {
			mean, ci := e.Percent()
			long.Rows = append(long.Rows, append(s.settingRow(c), mean, ci, fairShare(c), results.Count(c.Games)))
		}
	}
	if s.perRival() == 1 || s.perRival() > mostColumns {
		return []results.Table{long}
	}
	wide, fair := results.Table{Title: title + ", with 95% intervals", Columns: []string{againstOption}, Long: true}, []string{"fair share"}
	for i, c := range cells[:s.perRival()] {
		wide.Columns, fair = append(wide.Columns, s.grid.Name(i, 0)), append(fair, fairShare(c))
	}
	for v, rival := range s.grid[0].Values {
		row := []string{rival}
		for _, c := range cells[v*s.perRival():][:s.perRival()] {
			text := "-"
			if e, ok := c.means[rate]; ok {
				mean, ci := e.Percent()
				text = fmt.Sprintf("%s (%s)", mean, ci)
			}
			row = append(row, text)
		}
		wide.Rows = append(wide.Rows, row)
	}
	wide.Rows = append(wide.Rows, fair)
	return []results.Table{wide, long}
}

// rivalFact lists the rivals with every parameter.
func (s *sweep) rivalFact() results.Fact {
	var rivals []string
	for v, label := range s.grid[0].Values {
		entry := s.plan.Cells[v*s.perRival()].Entries[1]
		entry.Label = label
		rivals = append(rivals, entry.Labelled())
	}
	return results.Fact{Name: "rivals", Value: strings.Join(rivals, ", ")}
}
