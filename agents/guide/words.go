package guide

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/bluffsim/bluffsim/engine"
)

var howOften = [always + 1]string{1: ", one time in six", 2: ", one time in three", 3: ", half the time", 4: ", two times in three", 5: ", five times in six"}

// word puts the rule's conditions into the order of the facts, drops any that another
// implies, and writes what it says.
func (r *Rule) word(facts []engine.Fact) {
	place := func(c Condition) int {
		return slices.IndexFunc(facts, func(f engine.Fact) bool { return f.Name == c.Fact })
	}
	all := slices.SortedStableFunc(slices.Values(r.If), func(a, b Condition) int { return cmp.Compare(place(a), place(b)) })
	var conditions []string
	r.If = nil
	for _, c := range all {
		implies := func(o Condition) bool { return o != c && c.followsFrom(o) }
		switch {
		case slices.Contains(r.If, c) || slices.ContainsFunc(all, implies):
			continue
		case slices.Contains(r.If, Condition{c.Fact, !c.AtMost, c.Bound}):
			conditions[len(conditions)-1] = state(c.Fact, "exactly", c.Bound)
		default:
			conditions = append(conditions, c.words(facts[place(c)]))
		}
		r.If = append(r.If, c)
	}
	action := r.words() + howOften[r.Sixths] + "."
	switch last := len(conditions) - 1; last {
	case -1:
		first, size := utf8.DecodeRuneInString(action)
		r.Says = string(unicode.ToUpper(first)) + action[size:]
	case 0:
		r.Says = "If " + conditions[0] + ": " + action
	default:
		r.Says = "If " + strings.Join(conditions[:last], ", ") + " and " + conditions[last] + ": " + action
	}
}

func (a *Action) words() string {
	words := a.Verb
	switch {
	case a.Card != "" && strings.ContainsAny(a.Card[:1], "aeiouAEIOU"):
		words += " an " + a.Card
	case a.Card != "":
		words += " a " + a.Card
	case a.Pick == exactly:
		words += fmt.Sprint(" ", a.Number)
	case a.Pick == lowest || a.Pick == highest:
		words += " " + a.Pick
	case a.Pick != "":
		words += ", choosing " + a.Pick
	}
	if a.Only != "" {
		words += ", but only " + a.Only
	}
	return words
}

func (c Condition) words(fact engine.Fact) string {
	switch {
	case fact.Not != "" && c.AtMost:
		return fact.Not
	case fact.Not != "":
		return fact.Name
	case c.AtMost:
		return state(fact.Name, "at most", c.Bound)
	}
	return state(fact.Name, "at least", c.Bound)
}

// state says how a fact compares with a number.
func state(fact, comparison string, n int) string {
	amount, plural := fmt.Sprint(comparison, " ", n), "s"
	switch {
	case !strings.Contains(fact, "{}"):
		return fact + " is " + amount
	case n == 1:
		plural = ""
	case n == 0 && comparison != "at least":
		amount = "no"
	}
	return strings.NewReplacer("{}", amount, "(s)", plural).Replace(fact)
}
