// Package guide is a short list of rules that a person can follow at a table, and the
// agent that follows it. [Fit] draws the rules from the choices of a good player.
//
// The first rule applies whose conditions hold and whose move is open. One with a chance
// applies only so often. Where none does, or a rule leaves several moves, any is taken.
package guide

import (
	"slices"

	"github.com/bluffsim/bluffsim/engine"
)

// MaxRules is the length of the longest guide.
const MaxRules = 15

// A Guide is its rules, in order.
type Guide struct {
	Game  string `json:"game"` // the title
	Rules []Rule `json:"rules"`
}

// A Rule is one sentence of a guide.
type Rule struct {
	Says string      `json:"says"` // for people; the other fields decide what is played
	If   []Condition `json:"if,omitempty"`
	Action
	// Sixths is on how many faces of a die the rule applies, from 1 to 6.
	Sixths int `json:"sixths"`
}

// A Condition compares one of the game's facts with a bound.
type Condition struct {
	Fact   string `json:"fact"`
	AtMost bool   `json:"at_most,omitempty"` // and otherwise at least
	Bound  int    `json:"bound"`
}

func (c Condition) holds(count int) bool {
	if c.AtMost {
		return count <= c.Bound
	}
	return count >= c.Bound
}

func (c Condition) followsFrom(o Condition) bool {
	return o.Fact == c.Fact && o.AtMost == c.AtMost && c.holds(o.Bound)
}

// An Action picks some of the open moves.
type Action struct {
	Verb string `json:"verb"`
	Card string `json:"card,omitempty"`
	// Pick is "", "any", one of the picks by number, or an end of one of the game's traits.
	Pick   string `json:"pick,omitempty"`
	Number int    `json:"number,omitempty"` // for the pick "exactly"
	// Only is "", "without bluffing" or "as a bluff".
	Only string `json:"only,omitempty"`
}

const (
	anyOne  = "any"
	lowest  = "the least that you can"
	highest = "the most that you can"
	exactly = "exactly"

	honestly = "without bluffing"
	bluffing = "as a bluff"

	always = 6 // sixths
)

// admits reports whether the action may pick a move, before any ranking.
func (a *Action) admits(d *engine.Deed) bool {
	return d.Verb == a.Verb && (a.Card == "" || d.Card == a.Card) && (a.Pick != exactly || d.Numbered && d.Number == a.Number) &&
		(a.Only == "" || d.Bluff == (a.Only == bluffing))
}

// pick appends the indexes of the admitted moves that rank highest.
func (a *Action) pick(picks []int, deeds []engine.Deed, rank func(i int) int) []int {
	first, best := len(picks), 0
	for i := range deeds {
		if !a.admits(&deeds[i]) {
			continue
		}
		if r := rank(i); len(picks) == first || r > best {
			picks, best = append(picks[:first], i), r
		} else if r == best {
			picks = append(picks, i)
		}
	}
	return picks
}

// covers reports whether a rule always applies where a later one would.
func (r *Rule) covers(later *Rule) bool {
	sameMoves := r.Verb == later.Verb && (r.Card == "" || r.Card == later.Card) && (r.Only == "" || r.Only == later.Only) &&
		(r.Pick != exactly || r.Action == later.Action)
	return r.Sixths == always && sameMoves && !slices.ContainsFunc(r.If, func(c Condition) bool { return !slices.ContainsFunc(later.If, c.followsFrom) })
}

// Tidy drops the rules that can never apply.
func (g *Guide) Tidy() {
	for i := len(g.Rules) - 1; i > 0; i-- {
		if slices.ContainsFunc(g.Rules[:i], func(r Rule) bool { return r.covers(&g.Rules[i]) }) {
			g.Rules = slices.Delete(g.Rules, i, i+1)
		}
	}
}

// Sentences returns what the rules say.
func (g *Guide) Sentences() []string {
	sentences := []string{}
	for _, r := range g.Rules {
		sentences = append(sentences, r.Says)
	}
	return sentences
}
