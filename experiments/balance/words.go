package balance

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/design"
	"github.com/bluffsim/bluffsim/results/metrics"
)

// headline is the line for the rulebook, and says where there is none.
func (b *search) headline() string {
	var sentences []string
	if line := b.rulebook(b.seats, func(c *seatCount) *setting { return c.pick }); line != "" {
		table := "the rulebook"
		if p := b.plan.Cells[0].Playtests; p != nil && p.WithAgents {
			table = p.HoldsFor
		}
		sentences = append(sentences, "For "+table+": "+line+".")
	}
	groupSeats(b.seats, func(c *seatCount) string {
		switch {
		case c.pick != nil:
			return ""
		case len(c.running) > 0 || c.answer == nil || c.answer.verdict() != Fail:
			return "No setting was shown to meet the goals"
		case len(c.ruledOut()) > 0:
			return "No setting that is worth playing meets the goals"
		}
		return "No setting meets the goals"
	}, func(text string, alike []*seatCount) {
		if text += " with " + seatList(alike); len(b.same) > 0 {
			text += " and " + results.Setting(b.sharedValues()) + ", which suits the seat counts best together"
		}
		sentences = append(sentences, text+".")
	})
	return strings.Join(sentences, " ")
}

// forWhom says among which players the picks hold, and how surely.
func (b *search) forWhom() (sentences []string) {
	picked := filter(b.seats, func(c *seatCount) bool { return c.pick != nil })
	groupSeats(picked, func(c *seatCount) string {
		text := "meets the goals among " + b.who(0)
		if len(b.lineups) > 1 && c.pick.robust() {
			text = "is robust: it meets the goals among " + results.List(b.lineups) + " players"
		}
		if !c.pick.confirmed() {
			return text + ", but is not yet confirmed on fresh deals"
		}
		return text + ", and was confirmed on fresh deals"
	}, func(text string, alike []*seatCount) {
		subject := "That"
		if len(alike) < len(b.seats) {
			subject = "With " + seatList(alike) + " that"
		}
		sentences = append(sentences, subject+" "+text+".")
	})
	return sentences
}

// faults names the settings that are ruled out. Then it tells each fault once,
// with the evidence from the first setting that has it.
func (b *search) faults() (sentences []string) {
	var reviewed []*setting
	for _, c := range b.seats {
		reviewed = append(reviewed, c.reviewed()...)
	}
	for _, grade := range []design.Severity{design.Broken, design.Poor} {
		if out := filter(reviewed, func(s *setting) bool { return s.flawed() && s.faults[0].Severity == grade }); len(out) > 0 {
			sentences = append(sentences, fmt.Sprintf("The game looks %s for %s.", grade, someOf(out)))
		}
	}
	var subject *setting // of the last sentence
	if flawed := filter(reviewed, (*setting).flawed); len(flawed) == 1 {
		subject = flawed[0]
	} else if len(b.settings) == 1 {
		subject = b.settings[0]
	}
	var told []string
	for _, serious := range []bool{true, false} {
		for _, s := range reviewed {
			for _, f := range s.allFaults() {
				if f.Serious() == serious && (serious || s.sound()) && !slices.Contains(told, f.Kind) {
					if s != subject {
						subject, f.Claim = s, fmt.Sprintf("For %s, %s", s, inSentence(f.Claim))
					}
					told, sentences = append(told, f.Kind), append(sentences, f.Claim+": "+f.Evidence+".")
				}
			}
		}
	}
	return sentences
}

func inSentence(claim string) string { return strings.ToLower(claim[:1]) + claim[1:] }

// misses says what came nearest where there is no pick, and what it lacks.
func (b *search) misses() (sentences []string) {
	groupSeats(b.seats, func(c *seatCount) string {
		if c.pick != nil || c.answer == nil {
			return ""
		}
		t := c.answer.evidence(0)
		var goals []string
		for _, i := range t.blockers() {
			goals = append(goals, t.goals[i].String())
		}
		switch {
		case t.unmeasured() >= 0:
			return "It cannot be judged: " + t.result().Dropped
		case t.verdict() == Fail:
			return "That misses the goal of " + results.List(goals)
		case c.answer.flawed():
			return "That is ruled out"
		case c.answer.suspect():
			return "It could not be cleared of a serious fault: " + inSentence(c.answer.suspicion)
		}
		return "The games did not settle the goal of " + results.List(goals)
	}, func(text string, alike []*seatCount) {
		sentences = append(sentences, fmt.Sprintf("What comes nearest: %s. %s.", b.rulebook(alike, func(c *seatCount) *setting { return c.answer }), text))
	})
	return sentences
}

// advice says what lies outside the grid and may help.
func (b *search) advice() []string {
	return slices.Concat(b.bySeats(func(c *seatCount) string {
		var ways []string
		for _, change := range c.widerRanges() {
			rule, direction := c.beyond(change)
			ways = append(ways, map[int]string{-1: "lower", 1: "higher"}[direction]+" values of "+rule)
		}
		if len(ways) == 0 {
			return ""
		}
		return results.List(ways) + " may help"
	}), b.bySeats(func(c *seatCount) string {
		rule := c.houseRule()
		if rule == nil {
			return ""
		}
		outcome := "comes closer"
		if rule.verdict() == Pass {
			outcome = "meets the goals"
		}
		return fmt.Sprintf("that setting %s if the house rule %s is added", outcome, results.Setting(rule.change.Setting))
	}))
}

// asIs says how the current rules fare where they are not the answer.
func (b *search) asIs() []string {
	return b.bySeats(func(c *seatCount) string {
		switch s := c.current; {
		case s == nil || s == c.answer || s.verdict() == Undecided:
			return ""
		case s.flawed():
			return fmt.Sprintf("the current %s makes a %s", s.rules(), s.verdictWord())
		case s.verdict() == Fail:
			return fmt.Sprintf("the current %s misses a goal", s.rules())
		}
		return fmt.Sprintf("the current %s also meets the goals", c.current.rules())
	})
}

// steps says how to get the games that the search still wanted, and what else to try.
func (b *search) steps() (steps []results.Step) {
	settle := results.Step{Purpose: "To settle what is left open", Command: "resume"}
	if slices.ContainsFunc(b.seats, func(c *seatCount) bool { return slices.ContainsFunc(c.trials, (*trial).pending) }) {
		return []results.Step{settle}
	}
	if b.short[searching] {
		settle.Option, settle.Value = "budget", fmt.Sprint(2*b.budget)
		steps = append(steps, settle)
	}
	if b.short[checking] || b.short[duelling] && slices.ContainsFunc(b.seats, func(c *seatCount) bool { return c.answer != nil && c.answer.suspect() }) {
		steps = append(steps, results.Step{Purpose: "To finish the skilled check", Option: "skilled-budget", Value: fmt.Sprint(min(2*b.skilledBudget+1000, b.budget-1))})
	}
	for _, c := range b.seats {
		if rule := c.houseRule(); rule != nil {
			step := results.Step{Purpose: "To search again with that house rule", Option: "rule", Value: results.Setting(rule.change.Setting)}
			if !slices.Contains(steps, step) {
				steps = append(steps, step)
			}
		}
	}
	if slices.ContainsFunc(b.goals, func(g goal) bool { return g.Assumed }) {
		steps = append(steps, metrics.Steps(&b.plan.Cells[0].Layout)...)
	}
	return steps
}

// skillPays tells of the first duel that the skilled agent clearly won.
func (b *search) skillPays() []string {
	for _, c := range filter(b.seats, func(c *seatCount) bool { return c.answer != nil }) {
		if t := c.answer.decisiveDuel(); t != nil && t.seen[0].Mean > 0 {
			return []string{fmt.Sprintf("Skill pays: for %s, %s in half the seats %s.", c.answer, t.cell.Agents[0], design.Against(t.tally, t.alpha()))}
		}
	}
	return nil
}

// aheadSoFar is news for someone who waits.
func (b *search) aheadSoFar() string {
	ahead := b.rulebook(b.seats, func(c *seatCount) *setting { return cmp.Or(c.pick, c.finalist) })
	return fmt.Sprintf("Ahead after %s, and yet to be proven: %s. Stopping gives all that is known.", results.Plural(b.spent(searching), "game"), ahead)
}

// skilledCost is said beforehand, because a budget counts games and not time.
func (b *search) skilledCost() string {
	return fmt.Sprintf("The skilled check is up to %s with %s, which for a long game can be an hour or more. Stopping gives the answer so far. "+
		"A smaller skilled budget, a quicker skilled agent or none would cut it.",
		results.Plural(b.skilledBudget, "game"), b.skilledAgent())
}
