package balance

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/experiments/match"
	"github.com/bluffsim/bluffsim/results"
)

// Conclude implements runner.Experiment.
func (b *search) Conclude(tallies []*results.Tally) *results.Finding {
	b.look(tallies)
	r := b.result(tallies)
	f := &results.Finding{
		Title: b.plan.Cells[0].Title + ": a search for balance",
		Facts: b.facts(r), Data: r, Sheet: b.sheet(), Warnings: b.warnings(),
		Notes: b.grid.Gather(func(i int) []string { return b.plan.Cells[i].Notes }),
	}
	if r.Games == 0 {
		f.Verdict = []string{"No game was finished."}
		return f
	}
	for _, c := range b.seats {
		if c.answer != nil {
			f.ExampleCells = append(f.ExampleCells, c.answer.index)
		}
	}
	f.Verdict = slices.Concat([]string{b.headline()}, b.forWhom(), b.faults(), b.misses(), b.advice(), b.asIs())
	f.Details, f.Steps = b.skillPays(), b.steps()
	every := b.figures("Every setting in the search", b.settings)
	every.Detail, every.Long = !b.unfit, !b.unfit
	f.Tables = []results.Table{b.answers(), b.otherLineups(), b.figures("The figures behind the answer", b.named()), b.character(r), b.paceTable(), every}
	if p := r.Playtests; p != nil {
		table := p.Table()
		table.Detail = len(p.Settings) < 2
		f.Verdict, f.Tables = slices.Insert(f.Verdict, 1, p.Claim), append(f.Tables, table)
	}
	f.Tables = append(filter(f.Tables, func(t results.Table) bool { return len(t.Rows) > 0 }), match.Glossary(&b.grid.Fullest(b.plan.Cells).Layout))
	f.Charts = b.charts()
	if b.plan.Cells[0].ScoreIsPayoff && slices.ContainsFunc(b.goals, func(g goal) bool { return g.Name == results.SeatGap }) {
		f.Notes = append(f.Notes, "This game is played for a score, so the goal for the seat gap goes by the seats' scores, "+
			"as the gap in wins that would matter as much. A goal for the seat score gap is in points.")
	}
	if b.choosing > 1 {
		f.Notes = append(f.Notes, "Casual and regular players are models of people. The intervals cover chance only.")
	}
	f.DetailNotes = []string{"A setting's intervals hold together with 95% confidence, however often they were looked at. " +
		"A setting that could not have become the pick gets few games, and may stay undecided."}
	return f
}

func (b *search) facts(r *Result) []results.Fact {
	facts := b.grid.Facts(b.grid.Fullest(b.plan.Cells))
	for i := range facts {
		facts[i].Detail = facts[i].Name != "varied"
	}
	add := func(name, value string, detail bool) {
		facts = append(facts, results.Fact{Name: name, Value: value, Detail: detail})
	}
	if rules := b.plan.Spec.Rules; len(rules) > 0 {
		add("with", results.Setting(rules), false)
	}
	if b.skilled > 0 {
		add("skilled", b.skilledAgent(), true)
	}
	var goals []string
	for _, g := range b.goals {
		goals = append(goals, g.String())
	}
	add("goals", strings.Join(goals, "; "), false)
	add("games", fmt.Sprintf("%s of a budget of %s, seed %d", results.Count(r.Games), results.Count(b.budget), r.Seed), false)
	add("digest", r.Digest, true)
	return facts
}

// sheet has a row for each goal of each setting, with each lineup that played it.
func (b *search) sheet() [][]any {
	var header []any
	for _, key := range b.grid.Keys() {
		header = append(header, key)
	}
	rows := [][]any{append(header, "role", "verdict", "recommended", "games", "goal", "value", "ci95_low", "ci95_high", "goal_verdict")}
	add := func(s *setting, t *trial, verdict Verdict) {
		for i, g := range t.goals {
			var row []any
			for _, key := range b.grid.Keys() {
				row = append(row, s.values()[key])
			}
			figures := make([]any, 3)
			if e := t.seen[i]; e != nil {
				figures = []any{e.Mean, e.CI[0], e.CI[1]}
			}
			row = append(row, string(t.role), string(verdict), s == s.seats.pick, t.tally.Games(), g.Name)
			rows = append(rows, append(append(row, figures...), string(t.judge(i))))
		}
	}
	for _, s := range b.settings {
		add(s, s.at[0], s.verdict())
	}
	for _, s := range b.settings {
		for _, t := range append([]*trial{s.confirm}, s.at[1:]...) {
			if t.games > 0 {
				add(s, t, t.result().Verdict)
			}
		}
	}
	return rows
}
