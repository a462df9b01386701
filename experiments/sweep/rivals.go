package sweep

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/experiments/internal/grid"
	"github.com/bluffsim/bluffsim/results"
)

// With --against the rivals are the first axis. The lone agent's win rate is set
// against the fair share of one seat, or its mean score against that of its rivals.

// payoff returns the position of the first agent's payoff among the measures.
func (s *sweep) payoff() int {
	name := s.plan.Cells[0].PayoffMeasure(0).Name
	return slices.IndexFunc(s.measures, func(m results.Measure) bool { return m.Name == name })
}

func (s *sweep) hasRivals() bool { return s.grid[0].Flag == againstOption }

// onlyRivalsDiffer reports whether cells are compared with the same setting
// against another rival, or with nothing, and nobody asked for that.
func (s *sweep) onlyRivalsDiffer() bool {
	return s.hasRivals() && len(s.config.Base) == 0 &&
		!slices.ContainsFunc(s.grid, func(a grid.Axis) bool { return a.Flag == "vary" && a.Key != grid.Players && len(a.Values) > 1 })
}

// perRival counts the settings that each rival is met in.
func (s *sweep) perRival() int { return s.grid[1:].Size() }

func fairShare(c Cell) string { return fmt.Sprintf("%.3g%%", 100/float64(c.Players)) }

// againstRivals says how the lone agent did in one cell.
func (s *sweep) againstRivals(c Cell) string {
	if c.ScoreLead == nil {
		rate, ci := c.means[s.measures[s.payoff()].Name].Percent()
		return fmt.Sprintf("wins %s of games (95%% interval %s) where a fair share is %s", rate, ci, fairShare(c))
	}
	lead, more := *c.ScoreLead, "more"
	if lead.Mean < 0 {
		lead, more = lead.Negated(), "less"
	}
	mean, ci := lead.Score()
	return fmt.Sprintf("scores %s %s a game than each rival (95%% interval %s)", mean, more, ci)
}

func (s *sweep) rivalVerdict(cells []Cell) (verdict []string) {
	if !s.hasRivals() {
		return nil
	}
	fair := "its fair share"
	if s.plan.Cells[0].ScoreIsPayoff {
		fair = "its rivals' score"
	}
	for v, rival := range s.grid[0].Values {
		own, start := cells[v*s.perRival():][:s.perRival()], fmt.Sprintf("Against %s, %s", rival, cells[0].Agents[0].Name)
		counts := map[int]int{}
		for _, c := range own {
			counts[c.standing]++
		}
		if c := own[0]; len(own) == 1 && c.Games > 0 {
			gap := map[int]string{1: "Its lead is real.", -1: "Its shortfall is real.", 0: "It would take more games to be sure of a gap."}[c.standing]
			verdict = append(verdict, fmt.Sprintf("%s %s. %s", start, s.againstRivals(c), gap))
		} else if counts[1] == len(own) || counts[-1] == len(own) {
			side := map[int]string{1: "above", -1: "below"}[c.standing]
			verdict = append(verdict, fmt.Sprintf("%s is clearly %s %s in all %d settings.", start, side, fair, len(own)))
		} else if len(own) > 1 {
			verdict = append(verdict, fmt.Sprintf("%s is clearly above %s in %d of %d settings, and clearly below it in %d.", start, fair, counts[1], len(own), counts[-1]))
		}
	}
	return verdict
}

// rivalTables has the lone agent's payoffs a row a cell and, for a paper, a row a rival.
func (s *sweep) rivalTables(cells []Cell) []results.Table {
	const mostColumns = 8
	l, payoff := &s.plan.Cells[0].Layout, s.measures[s.payoff()].Name
	title, beside := fmt.Sprintf("Win rate of one %s at a table of each rival", l.Agents[0]), []string{"fair share"}
	if l.ScoreIsPayoff {
		title, beside = fmt.Sprintf("Mean score of one %s at a table of each rival", l.Agents[0]), []string{"lead", interval}
	}
	long := results.Table{Title: title, Columns: slices.Concat(s.grid.SettingKeys(), []string{l.PayoffName(), interval}, beside, []string{"games"}), Long: len(cells) > longTable}
	for _, c := range cells {
		if e, ok := c.means[payoff]; ok {
			mean, ci := l.PayoffWords(e)
			beside := []string{fairShare(c)}
			if c.ScoreLead != nil {
				lead, ci := c.ScoreLead.Score()
				beside = []string{lead, ci}
			}
			long.Rows = append(long.Rows, slices.Concat(s.settingRow(c), []string{mean, ci}, beside, []string{results.Count(c.Games)}))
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
			if e, ok := c.means[payoff]; ok {
				mean, ci := l.PayoffWords(e)
				text = fmt.Sprintf("%s (%s)", mean, ci)
			}
			row = append(row, text)
		}
		wide.Rows = append(wide.Rows, row)
	}
	if !l.ScoreIsPayoff {
		wide.Rows = append(wide.Rows, fair)
	}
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
