package critique

import (
	"fmt"
	"slices"

	"github.com/bluffsim/bluffsim/results"
)

// figureTables have a column for each seat count: the main figures, and then the details.
func figureTables(seats []Figures) (tables []results.Table) {
	for _, t := range []results.Table{{Title: "Among good players"}, {Title: "Further figures", Detail: true}} {
		t.Columns = []string{""}
		for i, f := range seats {
			t.Columns = append(t.Columns, fmt.Sprint(f.Players, " players"))
			for _, r := range f.rows() {
				if r.detail != t.Detail {
					continue
				}
				at := slices.IndexFunc(t.Rows, func(cells []string) bool { return cells[0] == r.label })
				if at < 0 {
					at, t.Rows = len(t.Rows), append(t.Rows, append([]string{r.label}, make([]string, len(seats))...))
				}
				t.Rows[at][1+i] = r.value
			}
		}
		if t.Rows != nil {
			tables = append(tables, t)
		}
	}
	return tables
}

func banTables(seats []Figures) (tables []results.Table) {
	for _, f := range seats {
		t := results.Table{
			Title: fmt.Sprintf("Doing without, with %d players", f.Players), Detail: true,
			Columns: []string{"without", "chosen in", "loses", "with practice"},
		}
		for _, b := range f.Bans {
			t.Rows = append(t.Rows, []string{b.Without, fmt.Sprintf("%.1f%%", 100*b.Used), f.payoff(b.Loss), map[bool]string{true: "yes", false: "no"}[b.Learned]})
		}
		if t.Rows != nil {
			tables = append(tables, t)
		}
	}
	return tables
}

func sheet(seats []Figures) [][]any {
	rows := [][]any{{"players", "figure", "mean", "ci95_low", "ci95_high"}}
	for _, f := range seats {
		for _, r := range f.rows() {
			rows = append(rows, []any{f.Players, r.label, r.Mean, r.CI[0], r.CI[1]})
		}
	}
	return rows
}

func charts(seats []Figures) (all []results.Chart) {
	const intervals = "Bars and bands are 95% intervals."
	payoff := func(label string) results.Axis {
		if seats[0].forScore {
			return results.Axis{Label: "score " + label}
		}
		return results.Axis{Label: "share of wins " + label, Percent: true}
	}
	skill := results.Chart{Name: "skill", Title: "What a better player gains", Note: intervals, X: payoff("above the table's mean"), Marks: []results.Mark{{}}}
	decided := results.Chart{
		Name: "decided", Title: "When the game is decided", Note: intervals, Detail: true,
		X: results.Axis{Label: "share of the game played", Percent: true}, Y: results.Axis{Label: "the best placed goes on to win", Percent: true},
	}
	var bans []results.Chart
	for _, f := range seats {
		label := fmt.Sprint(f.Players, " players")
		for _, s := range f.Skill {
			skill.Bars = append(skill.Bars, results.Bar{Label: fmt.Sprintf("%s: %s among %s", label, s.Player, s.Among), Estimate: s.Gain})
		}
		curve := results.Curve{Label: label}
		for i, e := range f.LeaderWins {
			curve.Points = append(curve.Points, results.Point{X: float64(i+1) / stages, Estimate: e})
		}
		if curve.Points != nil {
			decided.Curves = append(decided.Curves, curve)
		}
		without := results.Chart{
			Name: fmt.Sprint("without-", f.Players), Title: "What it costs to do without, with " + label, Note: intervals, Detail: true,
			X: payoff("lost"), Marks: []results.Mark{{}},
		}
		for _, b := range f.Bans {
			without.Bars = append(without.Bars, results.Bar{Label: b.Without, Estimate: b.Loss})
		}
		bans = append(bans, without)
	}
	return slices.DeleteFunc(append([]results.Chart{skill, decided}, bans...), func(c results.Chart) bool { return c.Bars == nil && c.Curves == nil })
}
