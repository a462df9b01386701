package balance

import (
	"fmt"
	"slices"

	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/metrics"
)

// underScale widens a trial's minutes by the uncertainty of their calibration.
// It returns nil if minutes are no goal or were not calibrated.
func underScale(t *trial) *Goal {
	for i, g := range t.goals {
		if e := t.seen[i]; g.metric == metrics.Minutes && len(g.ScaleCI) == 2 && e != nil {
			wide := results.NewEstimate(e.Mean, e.CI[0]*g.ScaleCI[0]/g.Scale, e.CI[1]*g.ScaleCI[1]/g.Scale)
			return &Goal{&wide, g.judge(wide)}
		}
	}
	return nil
}

// whyDropped is empty unless a trial fails for want of a figure.
func whyDropped(t *trial) string {
	goals := t.unmeasured()
	if len(goals) == 0 {
		return ""
	}
	return fmt.Sprintf("%s has no value there, since what it is measured over never came up in %s", t.goals[goals[0]].Name, results.Plural(t.looked, "game"))
}

// dropped names the settings that cannot be judged.
func (b *search) dropped() []string {
	all := filter(b.settings, func(s *setting) bool { return whyDropped(s.lead()) != "" })
	if len(all) == 0 {
		return nil
	}
	name := b.where(all[0])
	if len(all) > 1 {
		name += fmt.Sprintf(" and %d more", len(all)-1)
	}
	return []string{fmt.Sprintf("Dropped early is %s: %s.", name, whyDropped(all[0].lead()))}
}

// doubts lists the reasons not to trust the answer.
func (b *search) doubts() (warnings []string) {
	warn := func(format string, args ...any) { warnings = append(warnings, fmt.Sprintf(format, args...)) }
	if seats := b.seatsWhere((*seatCount).unconfirmed); seats != "" {
		warn("The pick for %s passed the search, but had too few games on fresh deals to confirm it. For those, %s", seats, b.goOn(0))
	}
	for table, name := range b.tables {
		if seats := b.seatsWhere(func(c *seatCount) bool {
			return c.pick() != nil && c.pick().at[table].looked == 0 && len(c.pick().at[table].goals) > 0
		}); seats != "" {
			warn("The pick for %s was not checked at the %s table. For that, %s", seats, name, b.goOn(table))
		}
	}
	if spec := &b.plan.Spec; spec.Option("skilled-budget") != "" && spec.Option("skilled") == "" && b.skilled < 0 {
		warn("--skilled-budget did nothing, as there was no skilled check. Name an agent for it with --skilled.")
	}
	for _, g := range b.goals {
		if g.Share && g.percent == 0 && (g.hi <= 0 || g.lo >= 1) {
			warn("No number of games can prove %s. Give that goal some room, such as a percentage point.", g)
		}
	}
	if slices.ContainsFunc(b.settings, func(s *setting) bool { return s.lead().rung < 0 }) {
		warn("--budget %d is too small to judge every setting even once.", b.budget)
	}
	for _, c := range b.seats {
		if s := c.answer(); s != nil {
			if wide := underScale(s.evidence()); wide != nil && wide.Verdict == Undecided {
				_, interval := wide.Number()
				warn("The playtests are too few to be sure of %s: with their uncertainty, minutes could be %s. More playtests narrow that; more games do not.",
					b.where(s), interval)
			}
		}
	}
	if slices.ContainsFunc(b.goals, func(g goal) bool { return g.Assumed }) {
		warn("The goal for minutes rests on assumed seconds per move. Time some real games and pass them with --playtests before printing a rulebook.")
	}
	return slices.Concat(warnings, b.cellWarnings(), b.forfeits())
}

// cellWarnings gathers what the agents and the playtests warn of, at the answers.
func (b *search) cellWarnings() (warnings []string) {
	for _, c := range b.seats {
		for _, line := range c.lines() {
			for _, warning := range b.plan.Cells[line.cell].Warnings {
				if !slices.Contains(warnings, warning) {
					warnings = append(warnings, warning)
				}
			}
		}
	}
	return warnings
}

func (b *search) forfeits() (warnings []string) {
	var names []string
	games, reasons := map[string]int64{}, map[string]results.Reasons{}
	for _, t := range b.trials {
		for agent, name := range t.tally.Layout.Agents {
			if n := t.tally.Forfeits(agent); n > 0 {
				if games[name] == 0 {
					names = append(names, name)
				}
				games[name], reasons[name] = games[name]+n, reasons[name].Plus(t.tally.Reasons(agent))
			}
		}
	}
	for _, name := range names {
		warnings = append(warnings, reasons[name].Warning(name, games[name]))
	}
	return warnings
}
