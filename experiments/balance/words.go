package balance

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/bluffsim/bluffsim/internal/metrics"
	"github.com/bluffsim/bluffsim/results"
)

func (b *balance) tableName() string {
	if len(b.plan.Spec.Agents) > 0 {
		return "the given table"
	}
	return "the casual table"
}

// rules names a setting without its seat count.
func (b *balance) rules(setting int) string {
	if name := b.grid.Name(setting, b.seats); name != "" {
		return name
	}
	return "the rules as they are"
}

func (b *balance) where(setting, players int) string {
	return fmt.Sprintf("%s with %d players", b.rules(setting), players)
}

// seatsWhere lists the seat counts of the tables that something holds for.
func (b *balance) seatsWhere(holds func(*table) bool) string {
	var counts []string
	for _, t := range b.tables {
		if holds(t) {
			counts = append(counts, strconv.Itoa(t.players))
		}
	}
	if len(counts) == 0 {
		return ""
	}
	return results.List(counts) + " players"
}

// headline is the line for the rulebook.
func (b *balance) headline() string {
	var parts []string
	for _, t := range b.tables {
		pick := t.pick()
		if pick == nil {
			continue
		}
		part := b.rules(pick.setting) + " with " + b.seatsWhere(func(other *table) bool {
			return other.pick() != nil && b.rules(other.pick().setting) == b.rules(pick.setting)
		})
		if !slices.Contains(parts, part) {
			parts = append(parts, part)
		}
	}
	none := b.seatsWhere(func(t *table) bool { return t.pick() == nil })
	var sentences []string
	if len(parts) > 0 {
		sentences = append(sentences, "For the rulebook: "+strings.Join(parts, "; ")+".")
	}
	if seats := b.seatsWhere((*table).unconfirmed); seats != "" {
		sentences = append(sentences, "With "+seats+" that is not yet confirmed.")
	}
	if none != "" {
		sentences = append(sentences, "No setting was shown to meet the goals with "+none+".")
	}
	return strings.Join(sentences, " ")
}

// remedy says how to get more games. In a run that was cut short, the budget is not what lacks.
func (b *balance) remedy(flag string) string {
	if slices.ContainsFunc(b.trials, (*trial).pending) {
		return "Resume the run"
	}
	return "Raise " + flag
}

// skilledAgent names who plays the skilled check, if anyone does.
func (b *balance) skilledAgent() string {
	if trials := b.tables[0].skilled.trials; len(trials) > 0 {
		return b.plan.Cells[trials[0].cell].Entries[0].String()
	}
	return ""
}

// skilledCost is said beforehand, because a budget counts games and not time.
func (b *balance) skilledCost() string {
	return fmt.Sprintf("The skilled check is up to %s with %s, which for a long game can be an hour or more. Ctrl-C prints the answer so far. "+
		"To cut it, run with a smaller --skilled-budget, a quicker --skilled agent, or --skilled none.",
		results.Plural(b.skilledBudget, "game"), b.skilledAgent())
}

// figures writes some of a trial's goals: "minutes is 18.2 (17.9 to 18.5)".
func figures(t *trial, goals []int) string {
	var parts []string
	for _, i := range goals {
		if e := t.seen[i]; e == nil {
			parts = append(parts, t.goals[i].Name+" could not be measured")
		} else {
			mean, interval := t.goals[i].Words(*e)
			parts = append(parts, fmt.Sprintf("%s is %s (%s)", t.goals[i].Name, mean, interval))
		}
	}
	return results.List(parts)
}

// wanted writes what some of a trial's goals ask for.
func wanted(t *trial, goals []int) string {
	var parts []string
	for _, i := range goals {
		parts = append(parts, t.goals[i].String())
	}
	return results.List(parts)
}

// sureness says how far the picks can be trusted, and what blocks the rest.
func (b *balance) sureness() (sentences []string) {
	if seats := b.seatsWhere(func(t *table) bool { return t.pick() != nil && t.confirm[t.pick()].verdict() == pass }); seats != "" {
		sentences = append(sentences, fmt.Sprintf("With %s the pick met every goal at %s, and again on fresh deals.", seats, b.tableName()))
	}
	for _, t := range b.tables {
		answer := t.answer()
		if answer == nil || t.pick() != nil {
			continue
		}
		near := t.evidence(answer)
		if blockers := near.blockers(); near.verdict() == fail {
			sentences = append(sentences, fmt.Sprintf("With %d players the nearest miss is %s: %s, where the goal is %s.%s",
				t.players, b.rules(near.setting), figures(near, blockers), wanted(near, blockers), b.atEdge(near.setting)))
		} else {
			sentences = append(sentences, fmt.Sprintf("With %d players the nearest is %s, which is undecided: %s, where the goal is %s. %s to try to settle it.",
				t.players, b.rules(near.setting), figures(near, blockers), wanted(near, blockers), b.remedy("--budget")))
		}
	}
	return sentences
}

// atEdge points out that a setting lies at the end of a range.
func (b *balance) atEdge(setting int) string {
	for a, axis := range b.grid {
		if v := b.grid.At(setting, a); a != b.seats && len(axis.Numbers()) > 2 && (v == 0 || v == len(axis.Values)-1) {
			return fmt.Sprintf(" That is the end of the range of %s, so a wider one may help.", axis.Key)
		}
	}
	return ""
}

// asIs says how the current rules fare where they are not the answer.
func (b *balance) asIs() []string {
	var parts []string
	name := ""
	for _, v := range []struct {
		verdict
		words string
	}{{pass, "also meets the goals"}, {fail, "misses a goal"}, {undecided, "is not settled"}} {
		seats := b.seatsWhere(func(t *table) bool {
			if t.current == nil || t.current == t.answer() || t.current.games == 0 {
				return false
			}
			name = b.rules(t.current.setting)
			return t.verdict(t.current) == v.verdict
		})
		if seats != "" {
			parts = append(parts, v.words+" with "+seats)
		}
	}
	if len(parts) == 0 {
		return nil
	}
	return []string{fmt.Sprintf("The current %s %s.", name, strings.Join(parts, ", and "))}
}

// skilledCheck says whether the answer survives skilled players.
func (b *balance) skilledCheck() (sentences []string) {
	if seats := b.seatsWhere(func(t *table) bool { return t.pick() != nil && t.check() != nil && t.check().verdict() == pass }); seats != "" {
		sentences = append(sentences, "Skilled players agree with the pick for "+seats+".")
	}
	for _, t := range b.tables {
		check := t.check()
		if check == nil {
			continue
		}
		where := b.where(check.setting, t.players)
		switch v := check.verdict(); {
		case t.pick() == nil && v == pass:
			sentences = append(sentences, fmt.Sprintf("Skilled players disagree about %s: for them it meets the goals.", where))
		case t.pick() == nil:
		case v == undecided:
			open, rest := check.blockers(), ""
			if len(open) < len(check.goals) {
				rest = " All else is within the goals."
			}
			sentences = append(sentences, fmt.Sprintf("The skilled check has too few games to settle %s: %s.%s", where, figures(check, open), rest))
		case v == fail:
			sentence := fmt.Sprintf("Skilled players disagree about %s: %s.", where, figures(check, check.blockers()))
			if other := t.alternative(); other != nil && other.verdict() == pass {
				sentence += fmt.Sprintf(" For them %s passes.", b.rules(other.setting))
			} else if other != nil {
				sentence += fmt.Sprintf(" For them %s looks best, but is undecided.", b.rules(other.setting))
			} else if near := t.skilled.nearest(t.tunings()); len(near) > 1 && near[0].verdict() == fail {
				sentence += " For them no other value passes either."
				if near[0] != check {
					sentence += fmt.Sprintf(" The nearest is %s.", b.rules(near[0].setting))
				}
			}
			sentences = append(sentences, sentence)
		}
	}
	if slices.ContainsFunc(b.tables, func(t *table) bool { return t.pick() != nil && t.check() != nil && t.check().verdict() == undecided }) {
		sentences = append(sentences, b.remedy("--skilled-budget")+" to try to settle what the skilled check left open.")
	}
	return sentences
}

// underScale widens a trial's minutes by the uncertainty of their calibration.
// It returns nil if minutes are no goal or were not calibrated.
func underScale(t *trial) *goalResult {
	for i, g := range t.goals {
		if e := t.seen[i]; g.Name == metrics.Minutes && len(g.ScaleCI) == 2 && e != nil {
			wide := results.NewEstimate(e.Mean, e.CI[0]*g.ScaleCI[0]/g.Scale, e.CI[1]*g.ScaleCI[1]/g.Scale)
			return &goalResult{&wide, g.judge(wide)}
		}
	}
	return nil
}

// doubts lists the reasons not to trust the answer.
func (b *balance) doubts() (warnings []string) {
	if seats := b.seatsWhere((*table).unconfirmed); seats != "" {
		warnings = append(warnings, "The pick for "+seats+" passed the search, but had too few games on fresh deals to confirm it. "+b.remedy("--budget")+".")
	}
	if seats := b.seatsWhere(func(t *table) bool {
		return len(t.skilled.trials) > 0 && t.pick() != nil && t.check() == nil && len(t.skilled.trials[0].goals) > 0
	}); seats != "" {
		warnings = append(warnings, "The pick for "+seats+" had no skilled check. "+b.remedy("--budget or --skilled-budget")+".")
	}
	if spec := &b.plan.Spec; spec.Option("skilled-budget") != "" && spec.Option("skilled") == "" && b.skilledAgent() == "" {
		warnings = append(warnings, "--skilled-budget did nothing, as there was no skilled check. Name an agent for it with --skilled.")
	}
	for _, g := range b.goals {
		if g.Share && (g.hi <= 0 || g.lo >= 1) {
			warnings = append(warnings, fmt.Sprintf("No number of games can prove %s. Give that goal some room, such as a percentage point.", g))
		}
	}
	if slices.ContainsFunc(b.trials[:b.grid.Size()], func(t *trial) bool { return t.rung < 0 }) {
		warnings = append(warnings, fmt.Sprintf("--budget %d is too small to judge every setting even once.", b.budget))
	}
	for _, t := range b.tables {
		answer := t.answer()
		if answer == nil {
			continue
		}
		if wide := underScale(t.evidence(answer)); wide != nil && wide.Verdict == undecided {
			_, interval := wide.Number()
			warnings = append(warnings, fmt.Sprintf("The playtests are too few to be sure of %s: with their uncertainty, minutes could be %s. More playtests narrow that; more games do not.",
				b.where(answer.setting, t.players), interval))
		}
	}
	if slices.ContainsFunc(b.goals, func(g goal) bool { return g.Assumed }) {
		warnings = append(warnings, "The goal for minutes rests on assumed seconds per move. Time some real games and pass them with --playtests before printing a rulebook.")
	}
	return warnings
}
