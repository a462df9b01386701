package balance

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/bluffsim/bluffsim/experiments/match"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/metrics"
)

func (b *search) Conclude(tallies []*results.Tally) *results.Finding {
	b.look(tallies)
	r := b.result()
	f := &results.Finding{
		Title: b.plan.Cells[0].Title + ": a search for balance",
		Facts: b.facts(r), Data: r, Sheet: b.sheet(),
		Notes: b.grid.Gather(func(i int) []string { return b.plan.Cells[i].Notes }),
	}
	if r.Games == 0 {
		f.Verdict, f.Warnings = []string{"No game was finished."}, b.doubts()
		return f
	}
	f.Verdict = append([]string{b.headline()}, b.sureness()...)
	for _, c := range b.seats {
		if f.Verdict = append(f.Verdict, c.story()...); c.answer() != nil {
			f.ExampleCells = append(f.ExampleCells, c.answer().index)
		}
	}
	f.Verdict = slices.Concat(f.Verdict, b.dropped(), b.asIs(), b.leftOpen())
	signs := b.pointOut(filter(r.Pointers, func(p Pointer) bool { return !p.Poor }))
	if slices.ContainsFunc(r.Pointers, b.spoilsAnswer) {
		f.Verdict = append(signs, f.Verdict...)
		f.Warnings = []string{"Meeting the goals does not mend a broken game. Change its rules first."}
	} else {
		f.Verdict = append(f.Verdict, signs...)
	}
	for _, sign := range b.pointOut(filter(r.Pointers, func(p Pointer) bool { return p.Poor })) {
		f.Warnings = append(f.Warnings, "It may be a poor game. "+sign)
	}
	f.Tables = filter([]results.Table{b.answers(), b.character(r), b.paceTable(), b.overview(), b.everySetting(), match.Glossary(&b.grid.Fullest(b.plan.Cells).Layout)},
		func(t results.Table) bool { return len(t.Rows) > 0 })
	f.Charts = b.charts()
	f.Notes = append(slices.Concat(b.skillPays(), f.Notes, b.forWhom()), "A setting's intervals hold together with 95% confidence, however often they were looked at. "+
		"A setting that could not have become the pick gets few games, and may stay undecided.")
	f.Warnings = append(f.Warnings, b.doubts()...)
	return f
}

func (b *search) forWhom() []string {
	switch {
	case b.together > 1:
		return []string{"The casual and regular players are models of people. The intervals cover chance only, and the gaps between the tables show how much the players matter."}
	case len(b.tables) == 1:
		return []string{"The answer holds for the " + b.tables[0] + " table, and was checked at no other."}
	}
	return nil
}

func (b *search) facts(r *Result) []results.Fact {
	facts := b.grid.Facts(b.grid.Fullest(b.plan.Cells))
	if b.together > 1 {
		facts = slices.Insert(facts, 2, results.Fact{Name: "tables", Value: strings.Join(b.tables, ", ")})
	}
	if b.skilled >= b.together {
		facts = slices.Insert(facts, 2, results.Fact{Name: "skilled", Value: b.skilledAgent()})
	}
	var goals []string
	for _, g := range b.goals {
		goals = append(goals, g.String())
	}
	return append(facts,
		results.Fact{Name: "goals", Value: strings.Join(goals, "; ")},
		results.Fact{Name: "games", Value: fmt.Sprintf("%s of a budget of %s (%s skilled), seed %d, digest %s",
			results.Count(r.Games), results.Count(b.budget), results.Count(r.GamesBy[skilledRole]+r.GamesBy[skillRole]), r.Seed, r.Digest)})
}

// newTable returns a table whose last columns are those of row.
func (b *search) newTable(title string, first ...string) results.Table {
	t := results.Table{Title: title, Columns: append(first, "games")}
	for _, g := range b.goals {
		t.Columns = append(t.Columns, g.Name, "interval")
	}
	t.Columns = append(t.Columns, "verdict")
	return t
}

func (b *search) row(t *trial, first ...string) []string {
	cell := b.cell(t)
	row := append(slices.Clone(first), results.Count(cell.Games))
	for _, g := range b.goals {
		mean, interval := "-", ""
		if e := cell.Goals[g.Name].Estimate; e != nil {
			mean, interval = g.Words(*e)
		}
		row = append(row, mean, interval)
	}
	return append(row, string(cell.Verdict))
}

// A line is a trial that bears on a seat count's answer.
type line struct {
	*trial
	rules, as, table string
}

func (c *seatCount) lines() (all []line) {
	b, answer := c.search, c.answer()
	if answer == nil {
		return nil
	}
	as := "pick"
	if c.pick() == nil {
		as = "nearest"
	} else if c.unconfirmed() {
		as = "unconfirmed pick"
	}
	all = []line{{answer.evidence(), b.rules(answer), as, b.tables[0]}}
	for table := 1; table < len(b.tables); table++ {
		all = append(all, line{answer.at[table], b.rules(answer), as, b.tables[table]})
	}
	for table := 1; table < len(b.tables); table++ {
		if other := c.alternative(table); other != nil {
			all = append(all, line{other.at[table], b.rules(other), "instead", b.tables[table]})
		}
	}
	if rule := c.houseRule(); rule != nil {
		all = append(all, line{rule.lead(), "+ " + results.Setting(c.pattern(rule).Setting), "house rule", b.tables[0]})
	}
	if c.current != nil && c.current != answer {
		all = append(all, line{c.current.lead(), b.rules(c.current), "current", b.tables[0]})
	}
	return filter(all, func(l line) bool { return l.looked > 0 })
}

func (b *search) answers() results.Table {
	table := b.newTable("Answers", "seats", "setting", "as", "table")
	for _, c := range b.seats {
		seats, above := strconv.Itoa(c.players), line{}
		for _, l := range c.lines() {
			row := b.row(l.trial, seats, l.rules, l.as, l.table)
			if l.rules == above.rules && l.as == above.as {
				row[1], row[2] = "", ""
			}
			table.Rows, seats, above = append(table.Rows, row), "", l
		}
	}
	return table
}

// character says what the game is like at each answer: its bad evenings, its
// race, and all that the game counts as a share.
func (b *search) character(r *Result) results.Table {
	table := results.Table{Title: "What the game is like there (" + b.tables[0] + " table)", Columns: []string{""}}
	answers := slices.Concat(r.Recommended, r.Nearest)
	slices.SortStableFunc(answers, func(x, y Answer) int { return x.ExampleCell - y.ExampleCell })
	if len(answers) == 0 {
		return table
	}
	for _, a := range answers {
		table.Columns = append(table.Columns, fmt.Sprintf("%d players", a.Players))
	}
	add := func(name string, write func(results.MetricSummary) string, metric string) {
		row := []string{name}
		for _, a := range answers {
			text := "-"
			if m, ok := a.Metrics[metric]; ok {
				text = write(m)
			}
			row = append(row, text)
		}
		table.Rows = append(table.Rows, row)
	}
	for _, m := range b.plan.Cells[0].Metrics {
		if m.Hidden || !m.Share && !slices.Contains([]string{metrics.Minutes, "rounds", "lead_changes", metrics.LongestWait}, m.Name) {
			continue
		}
		add(m.Name, func(s results.MetricSummary) string {
			if m.Share {
				return fmt.Sprintf("%.0f%%", 100*s.Mean)
			}
			return fmt.Sprintf("%.1f", s.Mean)
		}, m.Name)
		if m.Name == metrics.Minutes || m.Name == metrics.LongestWait {
			add("  in 8 games of 10", func(s results.MetricSummary) string { return fmt.Sprintf("%.0f to %.0f", s.P10, s.P90) }, m.Name)
		}
	}
	return table
}

// overview lists the values that pass, fail and are undecided, along the longest axis.
func (b *search) overview() results.Table {
	if len(b.grid) == 0 {
		return results.Table{}
	}
	across := b.grid.Across()
	axis, lines := b.grid[across], b.grid.Lines(across)
	table := results.Table{
		Title:   fmt.Sprintf("Verdicts by %s (%s table)", axis.Key, b.tables[0]),
		Columns: []string{"", "pass", "undecided", "fail"}, Long: len(lines) > 12,
	}
	for _, start := range lines {
		positions := map[Verdict][]int{}
		for v := range axis.Values {
			verdict := b.settings[b.grid.With(start, across, v)].verdict()
			positions[verdict] = append(positions[verdict], v)
		}
		table.Rows = append(table.Rows, []string{b.grid.Name(start, across), axis.Words(positions[Pass]), axis.Words(positions[Undecided]), axis.Words(positions[Fail])})
	}
	return table
}

func (b *search) everySetting() results.Table {
	table := b.newTable("Every setting in the search", "seats", "setting", "table")
	table.Long = true
	for _, s := range b.settings {
		for i, t := range s.at {
			if i == 0 || t.looked > 0 {
				table.Rows = append(table.Rows, b.row(t, strconv.Itoa(t.tally.Layout.Players), b.rules(s), b.tables[i]))
			}
		}
	}
	return table
}

// sheet has a row for each goal of each setting, at each table that played it.
func (b *search) sheet() [][]any {
	var header []any
	for _, key := range b.grid.Keys() {
		header = append(header, key)
	}
	rows := [][]any{append(header, "role", "verdict", "recommended", "games", "goal", "value", "ci95_low", "ci95_high", "goal_verdict")}
	picked := map[*setting]bool{}
	for _, c := range b.seats {
		picked[c.pick()] = true
	}
	add := func(s *setting, t *trial, role string) {
		cell := b.cell(t)
		for i, g := range t.goals {
			var row []any
			for _, key := range b.grid.Keys() {
				row = append(row, cell.Setting[key])
			}
			row = append(row, role, string(cell.Verdict), picked[s], cell.Games, g.Name, nil, nil, nil, string(t.judge(i)))
			if e := t.seen[i]; e != nil {
				copy(row[len(row)-4:], []any{e.Mean, e.CI[0], e.CI[1]})
			}
			rows = append(rows, row)
		}
	}
	for _, s := range b.settings {
		add(s, s.lead(), searchRole)
	}
	for _, s := range b.settings {
		for _, t := range append([]*trial{s.confirm}, s.at[1:]...) {
			if t.games > 0 {
				add(s, t, b.plan.Cells[t.cell].Role)
			}
		}
	}
	return rows
}
