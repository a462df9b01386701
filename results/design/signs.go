package design

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/metrics"
)

// Names that mean the same in every game that has them.
const (
	lastStanding = "last-standing" // the ending in which all others are out
	betSuccess   = "bet_success"   // the share of bets that succeed
)

// The kinds of fault that other packages single out.
const (
	AllTies       = "all-ties"
	NeverEnds     = "never-ends"
	NoSkill       = "skill-earns-nothing"
	SeatAdvantage = "seat-advantage"
)

// A sign looks for one kind of fault.
type sign func(t *results.Tally, alpha float64) (f Fault, found bool)

var signs = []sign{
	neverEnds,
	allTies,
	alwaysBluff,
	seatAdvantage,
	mostNeverScore,
	shareSign{
		kind: "first-score-wins", metric: metrics.FirstScorerWins, from: 0.8, to: 1,
		claim: "The first to score nearly always wins", of: "of games go to that player",
	}.find,
	shareSign{
		kind: "bets-fail", metric: betSuccess, from: 0, to: 0.2,
		claim: "Nearly all bets fail", of: "of bets succeed",
	}.find,
	shareSign{
		kind: "bets-succeed", metric: betSuccess, from: 0.95, to: 1,
		claim: "Nearly all bets succeed", of: "of bets succeed",
	}.find,
	shareSign{
		kind: "long-wait", metric: metrics.KnockedOut, from: 0.25, to: 1,
		claim: "Players spend long out of the game", of: "of their time goes to watching",
	}.find,
	otherEnding,
}

// A shareSign calls a game poor if a share lies in some range.
type shareSign struct {
	kind, metric string
	from, to     float64
	claim, of    string
}

func (s shareSign) find(t *results.Tally, alpha float64) (Fault, bool) {
	if i := t.Layout.Metric(s.metric); i < 0 || !t.Layout.Metrics[i].Share {
		return Fault{}, false
	}
	e, ok := t.Estimate(s.metric, alpha)
	if !ok || e.CI[0] < s.from || e.CI[1] > s.to {
		return Fault{}, false
	}
	return Fault{Kind: s.kind, Severity: Poor, Claim: s.claim, Evidence: percent(e) + " " + s.of}, true
}

func mostNeverScore(t *results.Tally, alpha float64) (Fault, bool) {
	s := shareSign{
		kind: "most-never-score", metric: metrics.NeverScored, from: 0.65, to: 1,
		claim: "Most players never score", of: "of them end with nothing",
	}
	if t.Layout.Metric(s.metric) < 0 { // a run of an earlier release
		s.metric = metrics.Scoreless
	}
	return s.find(t, alpha)
}

// keepsScore reports whether scores change during a game.
func keepsScore(l *results.Layout) bool { return l.Metric(metrics.LeadChanges) >= 0 }

// neverEnds finds games that the engine had to cut off.
func neverEnds(t *results.Tally, alpha float64) (Fault, bool) {
	const some, many, most = 0.05, 0.2, 0.5
	e, ok := t.Estimate(results.EndingPrefix+engine.MoveLimit, alpha)
	if !ok || e.CI[0] <= some {
		return Fault{}, false
	}
	f := Fault{
		Kind: NeverEnds, Severity: Note, Claim: "Some games never end",
		Evidence: percent(e) + " had to be cut off, as no rule ended them",
	}
	switch {
	case e.Mean > most:
		f.Severity, f.Claim = Broken, "Most games never end"
	case e.Mean > many:
		f.Severity = Poor
	}
	return f, true
}

// otherEnding finds that a race for points is seldom won by the game's first
// ending, which is taken for the intended one. A rule of that name is the target.
func otherEnding(t *results.Tally, alpha float64) (Fault, bool) {
	l := t.Layout
	if !keepsScore(l) {
		return Fault{}, false
	}
	for _, name := range l.Endings[1:] {
		e, _ := t.Estimate(results.EndingPrefix+name, alpha/float64(len(l.Endings)))
		if e.CI[0] <= 0.5 || name == engine.MoveLimit || name == results.Forfeit {
			continue
		}
		claim := "Most games end by " + name
		if name == lastStanding {
			claim = "Most games end by elimination"
		}
		if _, isRule := l.Rules[l.Endings[0]]; isRule {
			claim += fmt.Sprintf(", so the target (%s) hardly matters", l.Endings[0])
		}
		return Fault{Kind: "other-ending", Severity: Note, Claim: claim, Evidence: percent(e) + " end that way"}, true
	}
	return Fault{}, false
}

// allTies finds that the winner's margin is nil in four games of five, and not
// just nil on average.
func allTies(t *results.Tally, alpha float64) (Fault, bool) {
	const nextToNone = 0.1
	e, ok := t.Estimate(metrics.Margin, alpha)
	if !ok || !keepsScore(t.Layout) && !t.Layout.ScoreIsPayoff || e.CI[0] < -nextToNone || e.CI[1] > nextToNone {
		return Fault{}, false
	}
	if p := t.Summary().Metrics[metrics.Margin].Percentiles; p == nil || p.P10 != 0 || p.P90 != 0 {
		return Fault{}, false
	}
	return Fault{Kind: AllTies, Severity: Broken, Claim: "Nearly all games end level in score", Evidence: "the winning margin is " + number(e)}, true
}

// alwaysBluff finds that players hardly ever pass up a bluff. That says nothing
// of a game if they all bluff blindly.
func alwaysBluff(t *results.Tally, alpha float64) (Fault, bool) {
	const always = 0.9
	weighsItUp := func(label string) bool {
		return !strings.HasPrefix(label, "random") && !strings.HasPrefix(label, "bluffer")
	}
	e, ok := t.Estimate(results.BluffRate, alpha)
	if !ok || e.CI[0] < always || !slices.ContainsFunc(t.Layout.Agents, weighsItUp) {
		return Fault{}, false
	}
	return Fault{
		Kind: "always-bluff", Severity: Broken, Claim: "Players nearly always bluff, which leaves nothing to guess",
		Evidence: "they take " + percent(e) + " of their chances",
	}, true
}
