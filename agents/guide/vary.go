package guide

import (
	"slices"

	"github.com/bluffsim/bluffsim/engine"
)

// Vary returns some rules with one small change, drawn at random. It may put in a rule of
// the pool. There must be a rule to change.
func (r *Reader) Vary(rules, pool []Rule, dice *engine.Rand) []Rule {
	rules = slices.Clone(rules)
	rule, other := &rules[dice.Below(len(rules))], pool[dice.Below(len(pool))]
	conditions, at := slices.Clone(rule.If), dice.Below(len(rule.If))
	switch change := dice.Below(6); {
	case len(conditions) == 0: // a last resort stays one
		if other.Verb == rule.Verb {
			rule.Action = other.Action
		}
	case change == 0:
		rule.If = slices.Delete(conditions, at, at+1)
	case change == 1 && r.isNumber(conditions[at].Fact):
		if bound := &conditions[at].Bound; *bound > 1 && dice.Below(2) == 0 {
			*bound--
		} else {
			*bound++
		}
		rule.If = conditions
	case change == 2 && rule.Sixths < always:
		rule.Sixths = always
	case change == 2:
		rule.Sixths = always / 2
	case len(other.If) > 0:
		*rule = other
	}
	rule.word(r.Facts)
	return rules
}

func (r *Reader) isNumber(fact string) bool {
	return slices.ContainsFunc(r.Facts, func(f engine.Fact) bool { return f.Name == fact && f.Not == "" })
}
