package balance

import (
	"fmt"
	"slices"

	"github.com/bluffsim/bluffsim/results"
)

// warnings lists the reasons not to trust the answer.
func (b *search) warnings() (warnings []string) {
	warn := func(format string, args ...any) { warnings = append(warnings, fmt.Sprintf(format, args...)) }
	for lineup := range b.lineups {
		if seats := filter(b.seats, func(c *seatCount) bool { return c.pick != nil && c.pick.at[lineup].looked == 0 }); len(seats) > 0 {
			warn("The pick for %s was not checked among %s.", seatList(seats), b.who(lineup))
		}
	}
	if b.config.SkilledBudget != 0 && b.config.Skilled == "" && b.skilled < 0 {
		warn("The skilled budget did nothing, as no skilled agent was named.")
	}
	for _, g := range b.goals {
		if g.Share && g.percent == 0 && (g.hi <= 0 || g.lo >= 1) {
			warn("No number of games can prove %s. Give that goal some room, such as a percentage point.", g)
		}
	}
	if slices.ContainsFunc(b.settings, func(s *setting) bool { return s.at[0].games == 0 }) {
		warn("A budget of %s is too small to judge every setting even once.", results.Plural(b.budget, "game"))
	}
	if unsure := filter(b.seats, func(c *seatCount) bool {
		return c.pick != nil && c.pick.evidence(0).underScale() != nil && c.pick.evidence(0).underScale().Verdict == Undecided
	}); len(unsure) > 0 {
		_, interval := unsure[0].pick.evidence(0).underScale().Number()
		warn("The playtests are too few to be sure with %s: %s could take %s minutes. More playtests narrow that; more games do not.",
			seatList(unsure), unsure[0].pick, interval)
	}
	if slices.ContainsFunc(b.goals, func(g goal) bool { return g.Assumed }) {
		warn("The minutes are assumed, until real games are timed.")
	}
	return slices.Concat(warnings, b.cellWarnings(), b.forfeits())
}

// cellWarnings gathers what the agents and the playtests warn of, at the settings that are named.
func (b *search) cellWarnings() (warnings []string) {
	for _, s := range b.named() {
		for _, t := range slices.DeleteFunc(slices.Clone(s.at), (*trial).unplayed) {
			for _, warning := range t.cell.Warnings {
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
	for _, c := range b.seats {
		for _, t := range c.trials {
			for agent, name := range t.cell.Agents {
				if n := t.tally.Forfeits(agent); n > 0 {
					if games[name] == 0 {
						names = append(names, name)
					}
					games[name], reasons[name] = games[name]+n, reasons[name].Plus(t.tally.Reasons(agent))
				}
			}
		}
	}
	for _, name := range names {
		warnings = append(warnings, reasons[name].Warning(name, games[name]))
	}
	return warnings
}
