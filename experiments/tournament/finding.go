package tournament

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/experiments/match"
	"github.com/bluffsim/bluffsim/results"
)

func (t *tournament) Conclude(tallies []*results.Tally) *results.Finding {
	s := t.summary(tallies)
	all := t.plan.Cells[0]
	all.Entries = t.entries
	f := &results.Finding{
		Title:    fmt.Sprintf("%s, %d players: a tournament of %d agents", all.Title, s.Players, len(s.agents)),
		Facts:    append(match.Facts(&t.plan.Spec, &all, s.Games, s.Digest), results.Fact{Name: "line-ups", Value: t.design(s)}),
		Verdict:  s.verdict(),
		Notes:    slices.Clone(all.Notes),
		Warnings: t.warnings(s),
		Data:     s,
		Sheet:    s.sheet(),
	}
	played := fmt.Sprintf("%s, %d players, %s", all.Title, s.Players, results.Plural(s.Games, "game"))
	if len(s.Ratings) > 0 {
		f.Tables, f.Charts = append(f.Tables, s.ratingTable()), append(f.Charts, s.ratingChart(played))
		f.Notes = append(f.Notes, "Ratings average 0. An agent that is 100 ahead wins 64 games for the other's 36.")
	}
	if len(s.Cross) > 0 {
		f.Tables, f.Charts = append(f.Tables, s.crossTable(), s.duelTable()), append(f.Charts, s.heatMap(played))
		f.Notes = append(f.Notes, "* marks a real difference: the chance of any false mark in the table is at most 5% (Holm's correction).")
	}
	return f
}

func (t *tournament) design(s *Result) string {
	each := results.Plural(t.N, "game")
	switch {
	case int64(s.Lineups) < s.Possible:
		return fmt.Sprintf("a balanced sample of %s out of %s, %s each", results.Count(int64(s.Lineups)), results.Count(s.Possible), each)
	case len(s.agents) < s.Players:
		return "one, in which the agents share the seats"
	case s.Lineups == 1:
		return "one"
	}
	return fmt.Sprintf("all %s, %s each", results.Count(s.Possible), each)
}

func (s *Result) verdict() []string {
	if len(s.Ratings) == 0 {
		return []string{"There are no ratings yet, because the games so far do not link all the agents."}
	}
	// The leader was picked after the fact, so only the corrected tests may speak for it.
	best := s.agents[0]
	var level, losesTo []string
	for j, other := range s.agents {
		switch {
		case s.table[j][0].Won():
			losesTo = append(losesTo, other.Name)
		case j > 0 && !s.table[0][j].Won():
			level = append(level, other.Name)
		}
	}
	elo, interval := best.estimate().Number()
	verdict := []string{fmt.Sprintf("%s is rated highest, at %s Elo (95%% interval %s)", best.Name, elo, interval)}
	switch {
	case len(losesTo) > 0:
		verdict[0] += fmt.Sprintf(", but it loses to %s.", few(losesTo))
	case len(level) > 0:
		verdict[0] += fmt.Sprintf(", but these games do not show that it beats %s.", few(level))
	default:
		verdict[0] += ", and it beats every other agent."
	}
	const mostCycles = 5
	for _, cycle := range s.Cycles[:min(len(s.Cycles), mostCycles)] {
		verdict = append(verdict, fmt.Sprintf("A cycle: %s beats %s.", strings.Join(cycle, " beats "), cycle[0]))
	}
	if more := len(s.Cycles) - mostCycles; more > 0 {
		verdict = append(verdict, fmt.Sprintf("The JSON summary has %d more.", more))
	}
	const metagame = "To see who can invade a table of whom, use: simulate metagame"
	switch {
	case len(s.Cycles) > 0 || len(s.agents) < 3:
	case !s.CyclesVisible:
		verdict = append(verdict, "One line-up only ranks its agents by their wins, so it cannot show a cycle, or how they do at other tables. "+metagame)
	case s.Players > 2:
		verdict = append(verdict, "The significant results form no cycle, but they come from mixed tables only. "+metagame)
	default:
		verdict = append(verdict, "The significant results form no cycle.")
	}
	return verdict
}

// few lists names, or the first of many.
func few(names []string) string {
	const most = 5
	if len(names) > most {
		names = append(slices.Clone(names[:most-1]), fmt.Sprint(len(names)-most+1, " others"))
	}
	return results.List(names)
}

func (t *tournament) warnings(s *Result) []string {
	const fewBlocks, manyBlocks = 30, 1000
	var warnings []string
	warn := func(format string, args ...any) { warnings = append(warnings, fmt.Sprintf(format, args...)) }
	size := t.plan.Cells[0].BlockSize()
	if t.N < fewBlocks*size {
		warn("With only %s a line-up, the intervals are rough. Play at least %d.", results.Plural(t.N, "game"), fewBlocks*size)
	}
	if t.N%size != 0 && t.N < manyBlocks*size {
		warn("The agents did not hold each seat equally often, because %s is not a multiple of %d.", results.Count(t.N), size)
	}
	if len(s.Cycles) > 0 {
		warn("No single scale describes a cycle, so these ratings depend on who is in the pool. Read the cross-table.")
	}
	var never, always []string
	for _, a := range s.Ratings {
		switch a.Wins {
		case 0:
			never = append(never, a.Name)
		case float64(a.Games):
			always = append(always, a.Name)
		}
	}
	if len(never) > 0 {
		warn("%s never won, and could be any amount weaker than rated. That moves the pool's mean, so read the leads.", few(never))
	}
	if len(always) > 0 {
		warn("%s never lost, and could be any amount stronger than rated. That moves the pool's mean, so read the leads.", few(always))
	}
	for _, split := range s.splits() {
		// The two warnings above have told of the simplest splits.
		if below, above := split[0], split[1]; len(below) > 1 && (len(above) > 1 || !slices.Contains(always, above[0])) {
			warn("%s never won against %s, and could be any amount weaker than rated. That moves the pool's mean, so read the leads within each group.", few(below), few(above))
		}
	}
	for _, a := range s.agents {
		if a.Forfeits > 0 {
			warn("%s", a.Reasons.Warning(a.Name, a.Forfeits))
		}
	}
	return warnings
}

// splits lists the groups that never won against anyone outside, each with the rest.
func (s *Result) splits() (splits [][2][]string) {
	for i := range s.Ratings {
		var below, above []string
		for j, reached := range s.table.Reach(i) {
			if reached {
				below = append(below, s.agents[j].Name)
			} else {
				above = append(above, s.agents[j].Name)
			}
		}
		if len(above) > 0 && !slices.ContainsFunc(splits, func(known [2][]string) bool { return slices.Equal(known[0], below) }) {
			splits = append(splits, [2][]string{below, above})
		}
	}
	return splits
}
