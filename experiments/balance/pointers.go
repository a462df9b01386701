package balance

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/results"
)

// What it takes for something to be pointed out. The whole interval must clear
// the mark, so that no pointer comes of chance or of a trifle.
const (
	level     = 0.03 // two players are level if each wins within this of half
	dominance = 0.05 // the least lead in win rate of a style that beats the others
	always    = 0.9  // a bluff rate that leaves nothing to guess
	tied      = 0.1  // a mean winning margin that is next to none
)

// The kinds of pointer.
const (
	otherEnding   = "other-ending"
	dominantStyle = "dominant-style"
	noSkill       = "skill-earns-nothing"
	alwaysBluff   = "always-bluff"
	allTies       = "all-ties"
)

// A pointer is something that a designer would want to know of a setting.
type pointer struct {
	Kind    string        `json:"kind"`
	Setting engine.Values `json:"setting"`
	Players int           `json:"players"`
	// Broken marks a sign that the game does not work as a game.
	Broken   bool   `json:"broken"`
	Claim    string `json:"claim"`
	Evidence string `json:"evidence"`

	setting int
}

func (b *balance) pointers() []pointer {
	all := []pointer{}
	for _, t := range b.tables {
		for _, c := range t.focus() {
			casual := t.evidence(c)
			tables := []*trial{casual}
			if skilled := t.skilled.at(c.setting); skilled != nil {
				tables = append(tables, skilled)
			}
			found := []pointer{
				b.skill(c.setting),
				firstOf(tables, b.bluffs),
				firstOf(slices.Concat(tables, b.duels[c.setting]), b.ties),
				firstOf(tables, b.ending),
				b.style(casual),
			}
			for _, p := range found {
				if p.Kind != "" {
					p.setting, p.Setting, p.Players = c.setting, b.plan.Cells[c.cell].Setting, t.players
					all = append(all, p)
				}
			}
		}
	}
	return all
}

func firstOf(trials []*trial, find func(*trial) pointer) pointer {
	for _, t := range trials {
		if t.rung >= 0 && !t.pending() {
			if p := find(t); p.Kind != "" {
				return p
			}
		}
	}
	return pointer{}
}

func percent(e results.Estimate) string {
	mean, interval := e.Percent()
	return fmt.Sprintf("%s (%s)", mean, interval)
}

// among says who played in a trial.
func (b *balance) among(t *trial) string {
	switch c := &b.plan.Cells[t.cell]; c.Role {
	case skilledRole:
		return "among skilled players"
	case skillRole:
		return "between " + results.List(c.Agents)
	}
	return "at " + b.tableName()
}

// skill finds that the skilled agent is level with every plain style.
func (b *balance) skill(setting int) pointer {
	var rates []string
	for _, d := range b.duels[setting] {
		if d.verdict() != pass {
			return pointer{}
		}
		rates = append(rates, percent(*d.seen[0])+" against "+d.tally.Layout.Agents[1])
	}
	if len(rates) == 0 {
		return pointer{}
	}
	return pointer{Kind: noSkill, Broken: true, Claim: "Skill earns nothing",
		Evidence: fmt.Sprintf("with half the seats %s wins %s", b.duels[setting][0].tally.Layout.Agents[0], results.List(rates))}
}

func (b *balance) bluffs(t *trial) pointer {
	e, ok := t.tally.Estimate(results.BluffRate, t.alpha())
	if !ok || e.CI[0] < always {
		return pointer{}
	}
	return pointer{Kind: alwaysBluff, Broken: true, Claim: "Players nearly always bluff, which leaves nothing to guess",
		Evidence: fmt.Sprintf("%s of chances are taken %s", percent(e), b.among(t))}
}

// ties finds that the winner's margin is nil, and not just nil on average.
func (b *balance) ties(t *trial) pointer {
	const margin = "margin"
	e, ok := t.tally.Estimate(margin, t.alpha())
	if !ok || e.CI[0] < -tied || e.CI[1] > tied {
		return pointer{}
	}
	if p := t.tally.Summary().Metrics[margin].Percentiles; p == nil || p.P10 != 0 || p.P90 != 0 {
		return pointer{}
	}
	mean, interval := e.Number()
	return pointer{Kind: allTies, Broken: true, Claim: "Nearly all games end level in score",
		Evidence: fmt.Sprintf("the winning margin is %s (%s) %s", mean, interval, b.among(t))}
}

// ending finds that most games end in another way than the game's first, which
// is taken for the intended one. A rule of that name is its target.
func (b *balance) ending(t *trial) pointer {
	l := t.tally.Layout
	for _, name := range l.Endings[1:] {
		e, _ := t.tally.Estimate(results.EndingPrefix+name, t.alpha()/float64(len(l.Endings)))
		if e.CI[0] <= 0.5 {
			continue
		}
		claim := "Most games end by " + name
		if l.Metric("knocked_out") >= 0 {
			claim = "Most games end by elimination"
		}
		if _, isRule := l.Rules[l.Endings[0]]; isRule {
			claim += fmt.Sprintf(", so the target (%s) hardly matters", l.Endings[0])
		}
		return pointer{Kind: otherEnding, Claim: claim, Evidence: fmt.Sprintf("%s end by %s %s", percent(e), name, b.among(t))}
	}
	return pointer{}
}

// style finds one agent that is well ahead of every other, at the table or,
// where that cannot hold them all, in pairs.
func (b *balance) style(casual *trial) pointer {
	trials := b.bouts[casual.setting]
	if len(trials) == 0 {
		trials = []*trial{casual}
	}
	var names []string
	leads := map[string][]string{}
	for _, t := range trials {
		agents := t.tally.Layout.Agents
		for i, name := range agents {
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
			for j, other := range agents {
				if j == i || t.rung < 0 || t.pending() {
					continue
				}
				if lead := t.tally.Lead(i, j, t.alpha()/float64(len(agents)*len(trials))); lead.CI[0] > dominance {
					points, interval := lead.Points()
					leads[name] = append(leads[name], fmt.Sprintf("%s by %s points (%s)", other, points, interval))
				}
			}
		}
	}
	for _, name := range names {
		if len(names) > 1 && len(leads[name]) == len(names)-1 {
			return pointer{Kind: dominantStyle, Claim: "One style, " + name + ", beats all others", Evidence: "it leads " + results.List(leads[name])}
		}
	}
	return pointer{}
}

// spoilsAnswer reports whether a pointer finds a pick or a nearest miss broken.
func (b *balance) spoilsAnswer(p pointer) bool {
	return p.Broken && b.table(p.Players).answer().setting == p.setting
}

// pointOut words the pointers. One that holds for several seat counts is said
// once, with the evidence from the first.
func (b *balance) pointOut(pointers []pointer) (sentences []string) {
	var broken, signs []string
	for i, p := range pointers {
		same := func(other pointer) bool { return other.Claim == p.Claim }
		where := b.where(p.setting, p.Players)
		if p.Broken && !slices.Contains(broken, where) {
			broken = append(broken, where)
		}
		if slices.ContainsFunc(pointers[:i], same) {
			continue
		}
		var also []string
		for _, other := range pointers[i+1:] {
			if same(other) {
				also = append(also, b.where(other.setting, other.Players))
			}
		}
		sentence := fmt.Sprintf("%s: for %s, %s.", p.Claim, where, p.Evidence)
		if len(also) > 0 {
			sentence += " So too for " + strings.Join(also, "; ") + "."
		}
		signs = append(signs, sentence)
	}
	if len(broken) > 0 {
		sentences = append(sentences, "The game looks broken for "+strings.Join(broken, "; ")+".")
	}
	return append(sentences, signs...)
}
