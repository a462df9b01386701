package tournament

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/experiments/internal/rating"
	"github.com/bluffsim/bluffsim/experiments/match"
	"github.com/bluffsim/bluffsim/results"
)

func (t *tournament) Conclude(tallies []*results.Tally) *results.Finding {
	s := t.summary(tallies)
	all := t.plan.Cells[0]
	all.Entries = t.entries
	f := &results.Finding{
		Title:    fmt.Sprintf("%s, %d players: a tournament of %d agents", all.Title, s.Players, len(s.agents)),
		Facts:    append(match.Facts(&t.plan.Spec, &all, s.Games, s.Digest), results.Fact{Name: "line-ups", Value: t.design(s), Detail: true}),
		Notes:    slices.Clone(all.Notes),
		Warnings: t.warnings(s),
		Data:     s,
		Sheet:    s.sheet(),
	}
	f.Verdict, f.Details = s.verdict()
	played := fmt.Sprintf("%s, %d players, %s", all.Title, s.Players, results.Plural(s.Games, "game"))
	if len(s.Ratings) > 0 {
		f.Tables, f.Charts = append(f.Tables, s.ratingTable()), append(f.Charts, s.ratingChart(played))
		scale := "Ratings average 0. An agent that is 100 ahead wins 64 games for the other's 36."
		if s.forScore() {
			scale = "A mean score depends on the pool: an agent can earn it from weak rivals and still lose to strong ones."
		}
		f.Notes = append(f.Notes, scale)
	}
	if len(s.Cross) > 0 {
		f.Tables, f.Charts = append(f.Tables, s.crossTable(), s.duelTable()), append(f.Charts, s.heatMap(played))
		notes := &f.DetailNotes
		if len(s.Cycles) > 0 {
			notes = &f.Notes
		}
		*notes = append(*notes, "* marks a real difference: the chance of any false mark in the table is at most 5% (Holm's correction).")
	}
	if s.Players > 2 && len(s.agents) > 2 {
		f.Notes = append(f.Notes, "These were mixed tables.")
		f.Steps = []results.Step{{Purpose: "To see how one agent does at a table of another", Command: "metagame"}}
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

func (s *Result) verdict() (short, details []string) {
	if len(s.Ratings) == 0 {
		return []string{"There are no ratings yet, because the games so far do not link all the agents."}, nil
	}
	short = []string{s.leader()}
	const mostShort, mostCycles = 2, 10
	for i, cycle := range s.Cycles[:min(len(s.Cycles), mostCycles)] {
		sentence := fmt.Sprintf("A cycle: %s beats %s.", strings.Join(cycle, " beats "), cycle[0])
		if i < mostShort {
			short = append(short, sentence)
		} else {
			details = append(details, sentence)
		}
	}
	switch {
	case len(s.Cycles) > mostShort:
		short = append(short, fmt.Sprintf("There are %d cycles in all.", len(s.Cycles)))
	case len(s.Cycles) > 0 || len(s.agents) < 3:
	case !s.CyclesVisible:
		details = append(details, "One line-up only ranks its agents, so it cannot show a cycle, or how they do at other tables.")
	default:
		details = append(details, "The significant results form no cycle.")
	}
	return short, details
}

// leader says who is rated highest and, where that is another, whom nobody beats.
func (s *Result) leader() string {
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
	own, _ := best.rating()
	mean, interval := own.Score()
	rated := fmt.Sprintf("%s is rated highest, at %s Elo (95%% interval %s)", best.Name, mean, interval)
	if s.forScore() {
		rated = fmt.Sprintf("%s scores most in this pool, %s a game (95%% interval %s)", best.Name, mean, interval)
	}
	switch {
	case len(losesTo) > 0:
		return fmt.Sprintf("%s%s, but it loses to %s.", s.unbeaten(), rated, few(losesTo))
	case len(level) > 0:
		return fmt.Sprintf("%s, but these games do not show that it beats %s.", rated, few(level))
	}
	return rated + ", and it beats every other agent."
}

func (s *Result) unbeaten() string {
	var names []string
	for i, a := range s.agents {
		if !slices.ContainsFunc(s.table, func(row []rating.Duel) bool { return row[i].Won() }) {
			names = append(names, a.Name)
		}
	}
	if len(names) == 0 {
		return ""
	}
	return fmt.Sprintf("No agent here is shown to beat %s. ", few(names))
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
	if !s.forScore() {
		warnings = append(warnings, s.unbounded()...)
	}
	for _, a := range s.agents {
		if a.Forfeits > 0 {
			warn("%s", a.Reasons.Warning(a.Name, a.Forfeits))
		}
	}
	for _, cell := range t.plan.Cells {
		for _, warning := range cell.Warnings {
			if !slices.Contains(warnings, warning) {
				warnings = append(warnings, warning)
			}
		}
	}
	return warnings
}

// unbounded tells of the ratings that the wins set no bound on.
func (s *Result) unbounded() (warnings []string) {
	warn := func(format string, args ...any) { warnings = append(warnings, fmt.Sprintf(format, args...)) }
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
