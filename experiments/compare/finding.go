package compare

import (
	"fmt"
	"slices"

	"github.com/bluffsim/bluffsim/experiments/internal/sequential"
	"github.com/bluffsim/bluffsim/experiments/match"
	"github.com/bluffsim/bluffsim/results"
)

func (c *comparison) Conclude(tallies []*results.Tally) *results.Finding {
	l, r := c.cell, c.result(tallies[0].Games())
	f := &results.Finding{
		Title:    fmt.Sprintf("%s, %d players: is %s better than %s?", l.Title, l.Players, l.Agents[0], l.Agents[1]),
		Facts:    match.Facts(c.spec, l, r.Games, r.Digest),
		Notes:    slices.Clone(l.Notes),
		Warnings: slices.Clone(l.Warnings),
		Data:     r,
		Sheet:    r.sheet(),
	}
	if r.Games == 0 {
		f.Verdict = []string{fmt.Sprintf("Undecided: the test needs whole blocks of %d games, and has none.", c.size)}
		return f
	}
	table := results.Table{Title: "Agents", Columns: []string{"agent", l.PayoffName(), "95% interval"}}
	for _, a := range r.Agents {
		mean, interval := l.PayoffWords(a.payoff())
		table.Rows = append(table.Rows, []string{a.Name, mean, interval})
		if a.Forfeits > 0 {
			f.Warnings = append(f.Warnings, a.Reasons.Warning(a.Name, a.Forfeits))
		}
	}
	f.Verdict, f.Tables, f.Charts = r.verdict(), []results.Table{table}, c.charts(r)
	switch {
	case r.Verdict != Undecided:
		f.Notes = append(f.Notes, "A test that stops early tends to overstate a gap. To measure the gap, play a match.")
	case c.stopped():
		f.Notes = append(f.Notes, "This run stopped by the games won, as earlier releases did. A new one would go on until the score decides.")
	case r.Games+c.size > c.limit:
		f.Steps = []results.Step{{Purpose: "To go on", Command: "resume", Option: "n", Value: fmt.Sprint(2 * c.limit)}}
	}
	if extra := r.Played - r.Games; extra > 0 {
		f.DetailNotes = append(f.DetailNotes, fmt.Sprintf("No figure counts the %s played after the first %s.", results.Plural(extra, "game"), results.Count(r.Games)))
	}
	return f
}

func (r *Result) verdict() []string {
	name, base, games := r.Agents[0].Name, r.Agents[1].Name, results.Plural(r.Games, "game")
	rate, interval := r.Agents[0].payoff().Percent()
	did := fmt.Sprintf("won %s of %s (95%% interval %s)", rate, games, interval)
	enough := fmt.Sprintf("wins %v%%", results.Round(50+100*r.Margin))
	if r.Lead != nil {
		lead, more := *r.Lead, "more"
		if lead.Mean < 0 {
			lead, more = lead.Negated(), "less"
		}
		mean, interval := lead.Score()
		did = fmt.Sprintf("scored %s %s a game in %s (95%% interval %s)", mean, more, games, interval)
		enough = fmt.Sprintf("leads by %s a game", results.Decimal(r.Margin))
	}
	switch r.Verdict {
	case Better:
		return []string{
			fmt.Sprintf("%s is better than %s: it %s.", name, base, did),
			"An agent that is no better gets this verdict at most 5% of the time.",
		}
	case NotBetter:
		return []string{
			fmt.Sprintf("%s is not better than %s by the margin: it %s.", name, base, did),
			fmt.Sprintf("An agent that %s or more gets this verdict at most 5%% of the time.", enough),
		}
	}
	return []string{
		fmt.Sprintf("Undecided: against %s, %s %s.", base, name, did),
		fmt.Sprintf("It is too early to say whether it is no better, or %s or more.", enough),
	}
}

func (c *comparison) charts(r *Result) []results.Chart {
	steps := append([]step{{0, 1, 1}}, c.trail...)
	if steps[len(steps)-1].games < r.Games {
		steps = append(steps, c.step())
	}
	better, notBetter := results.Curve{Label: "better"}, results.Curve{Label: "not better"}
	for _, at := range steps {
		better.Points = append(better.Points, results.Point{X: float64(at.games), Estimate: results.Estimate{Mean: at.better}})
		notBetter.Points = append(notBetter.Points, results.Point{X: float64(at.games), Estimate: results.Estimate{Mean: at.notBetter}})
	}
	played := fmt.Sprintf("%s, %d players, %s", c.cell.Title, r.Players, results.Plural(r.Games, "game"))
	evidence := results.Chart{
		Name: "evidence", Title: fmt.Sprintf("Is %s better than %s?", r.Agents[0].Name, r.Agents[1].Name), Detail: true,
		Note: played + "; the first curve to reach the line decides",
		X:    results.Axis{Label: "games"}, Y: results.Axis{Label: "evidence", Log: true},
		Marks:  []results.Mark{{Label: "enough", From: r.Evidence.Needed, OnY: true}},
		Curves: []results.Curve{better, notBetter},
	}
	if r.Lead != nil {
		evidence.Note += fmt.Sprintf(", from game %s on", results.Count(min(r.Games, sequential.FirstLook)))
	}
	bars := []results.Bar{{Label: r.Agents[0].Name, Estimate: r.Agents[0].payoff()}, {Label: r.Agents[1].Name, Estimate: r.Agents[1].payoff()}}
	return []results.Chart{evidence, match.PayoffChart(&c.cell.Layout, "agent", played, bars)}
}
