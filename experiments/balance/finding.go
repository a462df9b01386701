package balance

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/bluffsim/bluffsim/experiments/match"
	"github.com/bluffsim/bluffsim/results"
)

func (b *balance) Conclude(tallies []*results.Tally) *results.Finding {
	b.look(tallies)
	s := b.summary()
	f := &results.Finding{
		Title: b.plan.Cells[0].Title + ": a search for balance",
		Facts: b.facts(s), Data: s, Sheet: b.sheet(),
		Notes: b.grid.Gather(func(i int) []string { return b.plan.Cells[i].Notes }),
	}
	if s.Games == 0 {
		f.Verdict, f.Warnings = []string{"No game was finished."}, b.doubts()
		return f
	}
	f.Verdict = slices.Concat([]string{b.headline()}, b.sureness(), b.asIs(), b.skilledCheck())
	if slices.ContainsFunc(s.Pointers, b.spoilsAnswer) {
		f.Verdict = append(b.pointOut(s.Pointers), f.Verdict...)
		f.Warnings = []string{"Meeting the goals does not mend a broken game. Change its rules first."}
	} else {
		f.Verdict = append(f.Verdict, b.pointOut(s.Pointers)...)
	}
	f.Tables = []results.Table{b.answers(), b.overview(), b.everyCell(), match.Glossary(&b.grid.Fullest(b.plan.Cells).Layout)}
	f.Charts = b.charts()
	f.Notes = append(slices.Concat(b.skillPays(), f.Notes), "A setting's intervals hold together with 95% confidence, however often they were looked at. "+
		"A setting that could not have become the pick gets few games, and may stay undecided.")
	f.Warnings = slices.Concat(f.Warnings, b.doubts(), b.forfeits())
	return f
}

func (b *balance) facts(s *Result) []results.Fact {
	facts := b.grid.Facts(b.grid.Fullest(b.plan.Cells))
	if agent := b.skilledAgent(); agent != "" {
		facts = slices.Insert(facts, 2, results.Fact{Name: "skilled", Value: agent})
	}
	var goals []string
	for _, g := range b.goals {
		goals = append(goals, g.String())
	}
	return append(facts,
		results.Fact{Name: "goals", Value: strings.Join(goals, "; ")},
		results.Fact{Name: "games", Value: fmt.Sprintf("%s of a budget of %s (%s skilled), seed %d, digest %s",
			results.Count(s.Games), results.Count(b.budget), results.Count(s.GamesBy[skilledRole]+s.GamesBy[skillRole]), s.Seed, s.Digest)})
}

func (b *balance) forfeits() []string {
	var games int64
	for _, t := range b.trials {
		if b.plan.Spec.Forfeit && t.tally.Games() > 0 {
			for _, a := range t.tally.Summary().Agents {
				games += a.Forfeits
			}
		}
	}
	if games == 0 {
		return nil
	}
	return []string{fmt.Sprintf("Agents forfeited %s. A forfeit cuts a game's length and scores short.", results.Plural(games, "game"))}
}

// newTable returns a table whose last columns are those of row.
func (b *balance) newTable(title string, first ...string) results.Table {
	t := results.Table{Title: title, Columns: append(first, "games")}
	for _, g := range b.goals {
		t.Columns = append(t.Columns, g.Name, "interval")
	}
	t.Columns = append(t.Columns, "verdict")
	return t
}

func (b *balance) row(t *trial, first ...string) []string {
	o := b.outcome(t)
	row := append(slices.Clone(first), results.Count(o.Games))
	for _, g := range b.goals {
		mean, interval := "-", ""
		if e := o.Goals[g.Name].Estimate; e != nil {
			mean, interval = g.Words(*e)
		}
		row = append(row, mean, interval)
	}
	return append(row, string(o.Verdict))
}

// A witness is a trial that bears on a seat count's answer, and how.
type witness struct {
	*trial
	as string
}

func (t *table) witnesses() []witness {
	c := t.answer()
	if c == nil {
		return nil
	}
	all := []witness{{t.evidence(c), "pick"}, {t.current, "current"}, {t.check(), "skilled"}, {t.alternative(), "skilled"}}
	if t.pick() == nil {
		all[0].as = "nearest"
	}
	if t.current == c {
		all[1].trial = nil
	}
	return slices.DeleteFunc(all, func(w witness) bool { return w.trial == nil || w.tally.Games() == 0 })
}

func (b *balance) answers() results.Table {
	table := b.newTable("Answers", "seats", "setting", "as")
	for _, t := range b.tables {
		seats := strconv.Itoa(t.players)
		for _, w := range t.witnesses() {
			table.Rows = append(table.Rows, b.row(w.trial, seats, b.rules(w.setting), w.as))
			seats = ""
		}
	}
	return table
}

// overview lists the values that pass, fail and are undecided, along the longest axis.
func (b *balance) overview() results.Table {
	if len(b.grid) == 0 {
		return results.Table{Title: "Verdicts", Columns: []string{"setting", "verdict"}, Long: true,
			Rows: [][]string{{b.rules(0), string(b.tables[0].verdict(b.trials[0]))}}}
	}
	across := b.grid.Across()
	axis, lines := b.grid[across], b.grid.Lines(across)
	table := results.Table{Title: "Verdicts by " + axis.Key, Columns: []string{"", "pass", "undecided", "fail"}, Long: len(lines) > 40}
	for _, first := range lines {
		positions := map[verdict][]int{}
		for v := range axis.Values {
			verdict := b.outcome(b.trials[b.grid.With(first, across, v)]).Verdict
			positions[verdict] = append(positions[verdict], v)
		}
		table.Rows = append(table.Rows, []string{b.grid.Name(first, across), axis.Words(positions[pass]), axis.Words(positions[undecided]), axis.Words(positions[fail])})
	}
	return table
}

func (b *balance) everyCell() results.Table {
	table := b.newTable("Every setting in the search", "seats", "setting")
	table.Long = true
	for _, t := range b.trials[:b.grid.Size()] {
		table.Rows = append(table.Rows, b.row(t, strconv.Itoa(t.tally.Layout.Players), b.rules(t.setting)))
	}
	return table
}

// sheet has a row for each goal of each trial that was played.
func (b *balance) sheet() [][]any {
	var header []any
	for _, key := range b.grid.Keys() {
		header = append(header, key)
	}
	rows := [][]any{append(header, "role", "verdict", "recommended", "games", "goal", "value", "ci95_low", "ci95_high", "goal_verdict")}
	for i, t := range b.trials {
		role := b.plan.Cells[i].Role
		if i < b.grid.Size() {
			role = searchRole
		} else if t.games == 0 || role != confirmRole && role != skilledRole {
			continue
		}
		o := b.outcome(t)
		picked := b.table(o.Players).pick() == b.trials[t.setting]
		for j, g := range t.goals {
			var row []any
			for _, key := range b.grid.Keys() {
				row = append(row, o.Setting[key])
			}
			row = append(row, role, string(o.Verdict), picked, o.Games, g.Name, nil, nil, nil, string(t.judge(j)))
			if e := t.seen[j]; e != nil {
				copy(row[len(row)-4:], []any{e.Mean, e.CI[0], e.CI[1]})
			}
			rows = append(rows, row)
		}
	}
	return rows
}
