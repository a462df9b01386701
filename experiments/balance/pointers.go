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

// A Pointer is something that a designer would want to know of a setting.
type Pointer struct {
	Kind    string        `json:"kind"`
	Setting engine.Values `json:"setting"`
	Players int           `json:"players"`
	// Broken marks a sign that the game does not work as a game.
	Broken bool `json:"broken"`
	// Poor marks a sign that it works, and is no fun.
	Poor     bool   `json:"poor"`
	Claim    string `json:"claim"`
	Evidence string `json:"evidence"`

	setting *setting
}

func (b *search) pointers() []Pointer {
	all := []Pointer{}
	for _, c := range b.seats {
		for _, s := range c.focus() {
			tables := append([]*trial{s.evidence()}, s.at[1:]...)
			found := []Pointer{
				skill(s),
				firstOf(tables, b.bluffs),
				firstOf(slices.Concat(tables, s.skill), b.ties),
				firstOf(tables, b.ending),
				style(s),
			}
			for _, sign := range poorSigns {
				if s == c.answer() {
					found = append(found, firstOf(tables, func(t *trial) Pointer { return b.poor(sign, t) }))
				}
			}
			for _, p := range found {
				if p.Kind != "" {
					p.setting, p.Setting, p.Players = s, b.plan.Cells[s.index].Setting, c.players
					all = append(all, p)
				}
			}
		}
	}
	return all
}

// A poorSign is a share past which a game is no fun, whatever goals it meets.
type poorSign struct {
	kind, metric string
	lo, hi       float64
	claim, what  string
}

var poorSigns = []poorSign{
	{"first-score-wins", "first_scorer_wins", 0.8, 1, "The first to score nearly always wins", "of games go to that seat"},
	{"bets-fail", "bet_success", 0, 0.2, "Nearly all bets fail", "of bets succeed"},
	{"bets-succeed", "bet_success", 0.95, 1, "Nearly all bets succeed", "of bets succeed"},
	{"most-never-score", "scoreless", 0.65, 1, "Most players never score", "of seats end with nothing"},
	{"long-wait", "knocked_out", 0.25, 1, "Players spend long out of the game", "of their time goes to watching"},
}

func (b *search) poor(sign poorSign, t *trial) Pointer {
	e, ok := t.tally.Estimate(sign.metric, t.alpha())
	if !ok || e.CI[0] < sign.lo || e.CI[1] > sign.hi {
		return Pointer{}
	}
	return Pointer{Kind: sign.kind, Poor: true, Claim: sign.claim, Evidence: fmt.Sprintf("%s %s %s", percent(e), sign.what, b.among(t))}
}

func firstOf(trials []*trial, find func(*trial) Pointer) Pointer {
	for _, t := range trials {
		if t.rung >= 0 && !t.pending() {
			if p := find(t); p.Kind != "" {
				return p
			}
		}
	}
	return Pointer{}
}

func percent(e results.Estimate) string {
	mean, interval := e.Percent()
	return fmt.Sprintf("%s (%s)", mean, interval)
}

// among says who played in a trial.
func (b *search) among(t *trial) string {
	switch c := &b.plan.Cells[t.cell]; c.Role {
	case regularRole, skilledRole:
		return "at the " + c.Agents[0] + " table"
	case skillRole:
		return "between " + results.List(c.Agents)
	}
	return "at the " + b.tables[0] + " table"
}

// skill finds that the skilled agent is level with every plain style.
func skill(s *setting) Pointer {
	var rates []string
	for _, d := range s.skill {
		if d.verdict() != Pass {
			return Pointer{}
		}
		rates = append(rates, percent(*d.seen[0])+" against "+d.tally.Layout.Agents[1])
	}
	if len(rates) == 0 {
		return Pointer{}
	}
	return Pointer{Kind: noSkill, Broken: true, Claim: "Skill earns nothing",
		Evidence: fmt.Sprintf("with half the seats %s wins %s", s.skill[0].tally.Layout.Agents[0], results.List(rates))}
}

func (b *search) bluffs(t *trial) Pointer {
	e, ok := t.tally.Estimate(results.BluffRate, t.alpha())
	if !ok || e.CI[0] < always {
		return Pointer{}
	}
	return Pointer{Kind: alwaysBluff, Broken: true, Claim: "Players nearly always bluff, which leaves nothing to guess",
		Evidence: fmt.Sprintf("%s of chances are taken %s", percent(e), b.among(t))}
}

// ties finds that the winner's margin is nil, and not just nil on average.
func (b *search) ties(t *trial) Pointer {
	const margin = "margin"
	e, ok := t.tally.Estimate(margin, t.alpha())
	if !ok || e.CI[0] < -tied || e.CI[1] > tied {
		return Pointer{}
	}
	if p := t.tally.Summary().Metrics[margin].Percentiles; p == nil || p.P10 != 0 || p.P90 != 0 {
		return Pointer{}
	}
	mean, interval := e.Number()
	return Pointer{Kind: allTies, Broken: true, Claim: "Nearly all games end level in score",
		Evidence: fmt.Sprintf("the winning margin is %s (%s) %s", mean, interval, b.among(t))}
}

// ending finds that most games end in another way than the game's first, which
// is taken for the intended one. A rule of that name is its target.
func (b *search) ending(t *trial) Pointer {
	l := t.tally.Layout
	for _, name := range l.Endings[1:] {
		e, _ := t.tally.Estimate(results.EndingPrefix+name, t.alpha()/float64(len(l.Endings)))
		if e.CI[0] <= 0.5 {
			continue
		}
		claim := "Most games end by " + name
		if name == "last-standing" {
			claim = "Most games end by elimination"
		}
		if _, isRule := l.Rules[l.Endings[0]]; isRule {
			claim += fmt.Sprintf(", so the target (%s) hardly matters", l.Endings[0])
		}
		return Pointer{Kind: otherEnding, Claim: claim, Evidence: fmt.Sprintf("%s end by %s %s", percent(e), name, b.among(t))}
	}
	return Pointer{}
}

// style finds one agent that is well ahead of every other, at the table or,
// where that cannot hold them all, in pairs.
func style(s *setting) Pointer {
	trials := s.styles
	if len(trials) == 0 {
		trials = []*trial{s.evidence()}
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
			return Pointer{Kind: dominantStyle, Claim: "One style, " + name + ", beats all others", Evidence: "it leads " + results.List(leads[name])}
		}
	}
	return Pointer{}
}

// spoilsAnswer reports whether a Pointer finds a pick or a nearest miss broken.
func (b *search) spoilsAnswer(p Pointer) bool {
	return p.Broken && b.seatsOf(p.setting).answer() == p.setting
}

// pointOut words the pointers. One that holds for several seat counts is said
// once, with the evidence from the first.
func (b *search) pointOut(pointers []Pointer) (sentences []string) {
	var broken, signs []string
	for i, p := range pointers {
		same := func(other Pointer) bool { return other.Claim == p.Claim }
		where := b.where(p.setting)
		if p.Broken && !slices.Contains(broken, where) {
			broken = append(broken, where)
		}
		if slices.ContainsFunc(pointers[:i], same) {
			continue
		}
		var also []string
		for _, other := range pointers[i+1:] {
			if same(other) {
				also = append(also, b.where(other.setting))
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
