package design

import (
	"fmt"
	"math"
	"slices"

	"github.com/bluffsim/bluffsim/results"
)

// The signs in this file need matches between chosen agents, so Check leaves them out.

// Level is the Lead within which two agents are as good as each other: each then
// wins 47% to 53% of their games.
const Level = 0.06

// Lead returns one agent's payoff minus another's, as a share of wins.
func Lead(t *results.Tally, agent, other int, alpha float64) results.Estimate {
	e := t.Lead(agent, other, alpha)
	if l := t.Layout; l.ScoreIsPayoff { // a mean score is that of one seat
		return scaled(e, WinsPerPoint(t)*float64(l.Players)/float64(len(l.Agents)))
	}
	return e
}

// Against says how the first of two agents did: "wins 50.1% (48.0% to 52.2%) against greedy".
func Against(t *results.Tally, alpha float64) string {
	if t.Layout.ScoreIsPayoff {
		return fmt.Sprintf("scores %s a game against %s", number(t.Payoff(0, alpha)), t.Layout.Agents[1])
	}
	return fmt.Sprintf("wins %s against %s", percent(t.Payoff(0, alpha)), t.Layout.Agents[1])
}

// SkillEarnsNothing finds that a skilled agent, the first of each match, is
// level with every plain one.
func SkillEarnsNothing(matches []*results.Tally, alpha float64) (Fault, bool) {
	var outcomes []string
	for _, t := range matches {
		if e := Lead(t, 0, 1, alpha); math.Max(-e.CI[0], e.CI[1]) > Level {
			return Fault{}, false
		}
		outcomes = append(outcomes, Against(t, alpha))
	}
	if len(matches) == 0 {
		return Fault{}, false
	}
	l := matches[0].Layout
	return Fault{
		Kind: NoSkill, Severity: Broken, Players: l.Players, Claim: "Skill earns nothing",
		Evidence: l.Agents[0] + " in half the seats " + results.List(outcomes),
	}, true
}

// DominantStyle finds one agent that is over five points of wins ahead of every
// other. Each pair of agents must meet in just one of the matches.
func DominantStyle(matches []*results.Tally, alpha float64) (Fault, bool) {
	const wellAhead = 0.05
	var names []string
	beaten := map[string][]string{}
	for _, t := range matches {
		agents := t.Layout.Agents
		each := alpha / float64(len(agents)*len(matches))
		for i, name := range agents {
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
			for j, other := range agents {
				if j != i && Lead(t, i, j, each).CI[0] > wellAhead {
					lead, interval := t.Layout.PayoffWords(t.Lead(i, j, each))
					beaten[name] = append(beaten[name], fmt.Sprintf("%s by %s (%s)", other, lead, interval))
				}
			}
		}
	}
	for _, name := range names {
		if l := matches[0].Layout; len(names) > 1 && len(beaten[name]) == len(names)-1 {
			return Fault{
				Kind: "dominant-style", Severity: Note, Players: l.Players, Claim: "One style, " + name + ", beats all others",
				Evidence: "its " + l.PayoffName() + " leads " + results.List(beaten[name]),
			}, true
		}
	}
	return Fault{}, false
}
