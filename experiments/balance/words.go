package balance

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/bluffsim/bluffsim/results"
)

// rules names a setting without its seat count.
func (b *search) rules(s *setting) string {
	if name := b.grid.Name(s.index, b.players); name != "" {
		return name
	}
	return "the rules as they are"
}

func (b *search) where(s *setting) string {
	return fmt.Sprintf("%s with %d players", b.rules(s), b.plan.Cells[s.index].Players)
}

// seatsWhere lists the seat counts that something holds for.
func (b *search) seatsWhere(holds func(*seatCount) bool) string {
	var counts []string
	for _, c := range filter(b.seats, holds) {
		counts = append(counts, strconv.Itoa(c.players))
	}
	if len(counts) == 0 {
		return ""
	}
	return results.List(counts) + " players"
}

// rulebook writes a setting for each seat count that has one, and what they share once.
func (b *search) rulebook(of func(*seatCount) *setting) string {
	own := func(c *seatCount) (pairs []string) {
		for a, axis := range b.grid {
			if a != b.players && !slices.Contains(b.same, a) {
				pairs = append(pairs, axis.Key+"="+b.grid.Value(of(c).index, a))
			}
		}
		return pairs
	}
	var parts []string
	for _, c := range filter(b.seats, func(c *seatCount) bool { return of(c) != nil }) {
		name := b.rules(of(c))
		if pairs := own(c); len(pairs) > 0 {
			if name = strings.Join(pairs, " "); len(parts) == 0 && len(b.same) > 0 {
				parts = append(parts, results.Setting(b.deckValues())+" for all")
			}
		}
		part := name + " with " + b.seatsWhere(func(other *seatCount) bool { return of(other) != nil && slices.Equal(own(other), own(c)) })
		if !slices.Contains(parts, part) {
			parts = append(parts, part)
		}
	}
	return strings.Join(parts, "; ")
}

// headline is the line for the rulebook.
func (b *search) headline() string {
	var sentences []string
	if line := b.rulebook((*seatCount).pick); line != "" {
		sentences = append(sentences, "For the rulebook: "+line+".")
	}
	if seats := b.seatsWhere((*seatCount).unconfirmed); seats != "" {
		sentences = append(sentences, "With "+seats+" that is not yet confirmed.")
	}
	if none := b.seatsWhere(func(c *seatCount) bool { return c.pick() == nil }); none != "" {
		if len(b.same) > 0 {
			none += " and " + results.Setting(b.deckValues()) + ", which suits the seat counts best together"
		}
		sentences = append(sentences, "No setting was shown to meet the goals with "+none+".")
	}
	return strings.Join(sentences, " ")
}

// firstAnswer names the front runners, for someone who waits.
func (b *search) firstAnswer() []string {
	front := func(c *seatCount) *setting {
		for _, a := range []*race{c.joint, c.alone[0]} {
			if alive := a.alive(c.running()); len(alive) > 0 {
				return slices.MinFunc(alive, a.byCost)
			}
		}
		return nil
	}
	parts := []string{b.rulebook(front)}
	if none := b.seatsWhere(func(c *seatCount) bool { return front(c) == nil }); none != "" {
		parts = append(parts, "nothing in the range with "+none)
	}
	parts = filter(parts, func(part string) bool { return part != "" })
	return []string{fmt.Sprintf("A first answer, from %s: %s. It may change while the goals are proven at each table. Ctrl-C prints all that is known.",
		results.Plural(b.total((*seatCount).spentSearching), "game"), strings.Join(parts, "; "))}
}

// goOn says how to get more games. In a run that was cut short, the budget is not what lacks.
func (b *search) goOn(table int) string {
	switch {
	case slices.ContainsFunc(b.trials, (*trial).pending):
		return "resume the run."
	case table >= b.together:
		return "raise --skilled-budget."
	}
	return fmt.Sprintf("go on with: simulate resume RUN --budget %d", 2*b.budget)
}

// skilledAgent names who plays the skilled table, if anyone does.
func (b *search) skilledAgent() string {
	if b.skilled < 0 {
		return ""
	}
	return b.plan.Cells[b.settings[0].at[b.skilled].cell].Entries[0].String()
}

// skilledCost is said beforehand, because a budget counts games and not time.
func (b *search) skilledCost() string {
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

// sureness says for whom the picks hold.
func (b *search) sureness() (sentences []string) {
	robust := func(c *seatCount) bool { return len(b.tables) > 1 && c.pick() != nil && c.pick().robust() }
	confirmed := func(c *seatCount) bool { return c.pick() != nil && !c.unconfirmed() }
	if seats := b.seatsWhere(confirmed); seats != "" {
		sentences = append(sentences, fmt.Sprintf("With %s the pick met every goal at the %s table, and again on fresh deals.", seats, b.tables[0]))
	}
	if seats := b.seatsWhere(robust); seats != "" && b.together > 1 {
		sentences = append(sentences, fmt.Sprintf("With %s it is robust: it passes at the %s tables.", seats, results.List(b.tables)))
	} else if seats != "" {
		sentences = append(sentences, "Skilled players agree with the pick for "+seats+".")
	}
	return sentences
}

// story says what keeps a seat count from a robust pick.
func (c *seatCount) story() (sentences []string) {
	b, s := c.search, c.answer()
	if s == nil {
		return nil
	}
	if near := s.evidence(); c.pick() == nil {
		kind := "nearest miss is %s:"
		if near.verdict() != Fail {
			kind = "nearest is %s, which is undecided:"
		}
		sentences = append(sentences, fmt.Sprintf("With %d players the "+kind+" %s, where the goal is %s.",
			c.players, b.rules(s), figures(near, near.blockers()), wanted(near, near.blockers())))
		sentences = slices.Concat(sentences, c.rangeAdvice(s), c.houseRuleAdvice(s))
	}
	if disagreement := c.disagreement(); disagreement != "" {
		sentences = append(sentences, disagreement)
	}
	for table, t := range s.at {
		if table > 0 && c.pick() != nil && t.looked > 0 && t.verdict() == Undecided {
			sentences = append(sentences, fmt.Sprintf("The %s table has too few games to settle %s: %s.", b.tables[table], b.where(s), figures(t, t.blockers())))
		}
	}
	if len(sentences) == 0 {
		return nil
	}
	return []string{strings.Join(sentences, " ")}
}

// disagreement says in one sentence what each table would pick, if they differ.
func (c *seatCount) disagreement() string {
	b, answer := c.search, c.answer()
	var parts []string
	differ := false
	for table, name := range b.tables {
		s := c.choice(table)
		if s == nil {
			continue
		}
		v := b.cell(s.at[table]).Verdict
		words := map[Verdict]string{Pass: "%s", Undecided: "%s (undecided)", Fail: "nothing in the range (nearest %s)"}[v]
		if len(parts) == 0 {
			name += " would pick"
		}
		parts = append(parts, name+" "+fmt.Sprintf(words, b.rules(s)))
		if picked := c.pick() != nil; table > 0 {
			differ = differ || picked && answer.at[table].verdict() == Fail || !picked && v != Fail && (s != answer || v == Pass)
		}
	}
	if !differ {
		return ""
	}
	return fmt.Sprintf("With %d players the tables disagree: %s.", c.players, results.List(parts))
}

// leftOpen says how to settle what the budget did not.
func (b *search) leftOpen() (sentences []string) {
	for table := range b.tables {
		open := func(c *seatCount) bool {
			s := c.choice(table)
			return s != nil && s.at[table].verdict() == Undecided && (table < b.together || c.pick() != nil)
		}
		if sentence := "To try to settle what is undecided, " + b.goOn(table); slices.ContainsFunc(b.seats, open) && !slices.Contains(sentences, sentence) {
			sentences = append(sentences, sentence)
		}
	}
	return sentences
}

// asIs says how the current rules fare where they are not the answer.
func (b *search) asIs() []string {
	var parts []string
	name := ""
	for _, v := range []struct {
		Verdict
		words string
	}{{Pass, "also meets the goals"}, {Fail, "misses a goal"}, {Undecided, "is not settled"}} {
		seats := b.seatsWhere(func(c *seatCount) bool {
			if c.current == nil || c.current == c.answer() || c.current.lead().games == 0 {
				return false
			}
			name = b.rules(c.current)
			return c.current.verdict() == v.Verdict
		})
		if seats != "" {
			parts = append(parts, v.words+" with "+seats)
		}
	}
	if len(parts) == 0 {
		return nil
	}
	return []string{fmt.Sprintf("At the %s table the current %s %s.", b.tables[0], name, strings.Join(parts, ", and "))}
}
