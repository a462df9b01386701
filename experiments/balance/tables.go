package balance

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/metrics"
)

// goalTable returns a table whose last columns are those of goalRow.
func (b *search) goalTable(title string, first ...string) results.Table {
	for _, g := range b.goals {
		first = append(first, g.label())
	}
	return results.Table{Title: title, Columns: append(first, "verdict")}
}

func (b *search) goalRow(t *trial, verdict string, first ...string) []string {
	for _, g := range b.goals {
		first = append(first, t.figure(g.Name))
	}
	return append(first, verdict)
}

// verdictWord is the verdict, or the grade of a setting that is ruled out.
func (s *setting) verdictWord() string {
	if s.flawed() {
		return string(s.faults[0].Severity) + " game"
	}
	return string(s.verdict())
}

// answers has the figures of each answer, and of its house rule.
func (b *search) answers() results.Table {
	table := b.goalTable("Among "+b.who(0), "players", "setting")
	for _, c := range b.seats {
		for _, s := range []*setting{c.answer, c.houseRule()} {
			if s != nil {
				table.Rows = append(table.Rows, b.goalRow(s.evidence(0), s.verdictWord(), strconv.Itoa(c.players), s.rules()))
			}
		}
	}
	return table
}

// otherLineups says how each answer fares beyond the main lineup. It is empty if
// all are robust.
func (b *search) otherLineups() results.Table {
	table := results.Table{Title: "The same settings among other players", Columns: []string{"players"}}
	seats := filter(b.seats, func(c *seatCount) bool { return c.answer != nil && c.answer.sound() })
	if len(b.lineups) == 1 || !slices.ContainsFunc(seats, func(c *seatCount) bool { return !c.answer.robust() }) {
		return table
	}
	for _, c := range seats {
		table.Rows = append(table.Rows, []string{strconv.Itoa(c.players)})
	}
	for lineup := 1; lineup < len(b.lineups); lineup++ {
		needs := slices.ContainsFunc(seats, func(c *seatCount) bool { return c.alternatives[lineup].outcome != "" })
		if table.Columns = append(table.Columns, b.lineups[lineup]); needs {
			table.Columns = append(table.Columns, "they need")
		}
		for i, c := range seats {
			if table.Rows[i] = append(table.Rows[i], c.answer.at[lineup].outcomeWords()); needs {
				table.Rows[i] = append(table.Rows[i], c.alternatives[lineup].words())
			}
		}
	}
	return table
}

// outcomeWords gives the interval of the first goal that fails, or else the verdict.
func (t *trial) outcomeWords() string {
	if t.verdict() != Fail {
		return map[Verdict]string{Pass: "meets the goals", Undecided: "not settled"}[t.verdict()]
	}
	i := t.blockers()[0]
	if t.seen[i] == nil {
		return "no " + t.goals[i].label()
	}
	_, interval := t.goals[i].Words(*t.seen[i])
	return t.goals[i].label() + " " + interval
}

func (o option) words() string {
	if o.outcome == Pass {
		return o.rules()
	}
	return map[Verdict]string{Fail: "none in range", Undecided: "not settled"}[o.outcome]
}

// named lists the settings that the answer names.
func (b *search) named() (all []*setting) {
	for _, c := range b.seats {
		own := []*setting{c.answer, c.houseRule(), c.current}
		for _, o := range filter(c.alternatives, func(o option) bool { return o.outcome == Pass }) {
			own = append(own, o.setting)
		}
		for _, s := range own {
			if s != nil && !slices.Contains(all, s) {
				all = append(all, s)
			}
		}
	}
	return all
}

// figures has a row for each lineup that has played one of the settings.
func (b *search) figures(title string, settings []*setting) results.Table {
	table := b.goalTable(title, "players", "setting", "among", "games")
	table.Detail = true
	for _, s := range settings {
		for lineup := range s.at {
			if t := s.evidence(lineup); !t.unplayed() {
				table.Rows = append(table.Rows, b.goalRow(t, string(t.result().Verdict),
					strconv.Itoa(s.seats.players), s.rules(), b.lineups[lineup], results.Count(t.looked)))
			}
		}
	}
	return table
}

// character says what the game is like at each answer: its length, its waiting,
// its race, and all that the game counts as a share.
func (b *search) character(r *Result) results.Table {
	table := results.Table{Title: "What the game is like there, among " + b.who(0), Columns: []string{""}, Detail: true}
	answers := slices.Concat(r.Recommended, r.Nearest)
	slices.SortStableFunc(answers, func(x, y Answer) int { return x.Players - y.Players })
	for _, a := range answers {
		table.Columns = append(table.Columns, fmt.Sprintf("%d players", a.Players))
	}
	for _, m := range b.plan.Cells[0].Metrics {
		timed := m.Name == metrics.Minutes || m.Name == metrics.LongestWait
		if len(answers) == 0 || m.Hidden || !m.Share && !timed && m.Name != metrics.Rounds && m.Name != metrics.LeadChanges {
			continue
		}
		means, spreads := []string{m.Name}, []string{"  in 8 games of 10"}
		for _, a := range answers {
			mean, spread := "-", "-"
			if s, ok := a.Metrics[m.Name]; ok && m.Share {
				mean = fmt.Sprintf("%.0f%%", 100*s.Mean)
			} else if ok && s.Percentiles != nil {
				mean, spread = fmt.Sprintf("%.1f", s.Mean), fmt.Sprintf("%.0f to %.0f", s.P10, s.P90)
			}
			means, spreads = append(means, mean), append(spreads, spread)
		}
		if table.Rows = append(table.Rows, means); timed {
			table.Rows = append(table.Rows, spreads)
		}
	}
	return table
}

func (b *search) paceTable() results.Table {
	table := results.Table{
		Title: "If " + b.who(0) + " move at another pace", Columns: []string{"players", "a quarter less time", "a quarter more"}, Detail: true,
	}
	for _, c := range filter(b.seats, func(c *seatCount) bool { return len(c.paces) > 0 }) {
		table.Rows = append(table.Rows, []string{strconv.Itoa(c.players), c.paces[0].words(), c.paces[1].words()})
	}
	return table
}
