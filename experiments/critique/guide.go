package critique

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/guide"
	"github.com/bluffsim/bluffsim/agents/neural"
	"github.com/bluffsim/bluffsim/results/design"
)

func (e *exam) following(g *guide.Guide) maker {
	return func() (agents.Agent, error) { return g.NewAgent(e.game) }
}

// drawGuide fits a guide in each style, and returns the one that does best among experts.
// Each learns also from the positions that the last few got into (Ross et al. 2011,
// arXiv 1011.0686), since the expert's own games never show how to get out of those.
func (e *exam) drawGuide(step string, styles ...guide.Style) (*guide.Guide, error) {
	return remember(e, step, func() (best *guide.Guide, err error) {
		games, err := e.games(e.playing() / 6)
		if err != nil {
			return nil, err
		}
		var lessons [][]guide.Example
		var bestLead float64
		expert := playing(e.network, e.game)
		last := expert
		for i, style := range styles {
			more, err := e.examples(fmt.Sprint(step, ", lesson ", i+1), last, style.Foresight > 0)
			if err != nil {
				return nil, err
			}
			lessons = append(lessons[max(len(lessons)-3, 0):], more)
			g, err := guide.Fit(e.ctx, e.game, slices.Concat(lessons...), style)
			if err != nil {
				return nil, err
			}
			last = e.following(g)
			t, err := e.try(step, oneAmong(last, expert), games)
			if err != nil {
				return nil, err
			}
			if best == nil || t.Lead.Mean > bestLead {
				best, bestLead = g, t.Lead.Mean
			}
		}
		return best, nil
	})
}

// advise writes the guide, and measures it on fresh games.
func (e *exam) advise() (*Guide, error) {
	const step = "following the guide"
	var styles []guide.Style
	for _, care := range []float64{1, 0.3, 0.3, 1, 0.3, 0.1, 0.3} {
		styles = append(styles, guide.Style{Rules: guide.MaxRules, Care: care, Foresight: 1})
	}
	if e.small {
		styles = styles[:3]
	}
	g, err := e.drawGuide("writing the guide", styles...)
	if err != nil {
		return nil, err
	}
	t, err := remember(e, step, func() (trial, error) {
		games, err := e.games(e.playing() / 2)
		if err != nil {
			return trial{}, err
		}
		return e.try(step, oneAmong(e.following(g), playing(e.network, e.game)), games)
	})
	if err != nil {
		return nil, err
	}
	s, err := e.survey()
	if err != nil {
		return nil, err
	}
	const wellAhead = 5 // points
	return &Guide{
		Players: e.game.Players, Rules: g.Sentences(), WinRate: t.WinRate.Mean, CI: t.WinRate.CI, Gain: t.Lead,
		file: g.Bytes(), beatsExperts: t.Lead.CI[0] > wellAhead*s.Point,
	}, nil
}

// dominance finds that three rules, followed blindly, are all that a player needs.
//
// Holding one's own among experts is not enough: always playing rock does that. The rules
// must also stand up to a rival who knows them, and has learned to reply.
func (e *exam) dominance() ([]suspicion, error) {
	const level, levelAtMost = 1.5, 3.0 // points of wins, for the estimate and its interval
	s, err := e.survey()
	if err != nil {
		return nil, err
	}
	style := guide.Style{Rules: 3, Pure: true, Care: 1}
	g, err := e.drawGuide("looking for three rules", style, style)
	if err != nil {
		return nil, err
	}
	simple := e.following(g)
	t, err := e.measure("following three rules", e.playing()/2, func() (lineup, error) { return oneAmong(simple, playing(e.network, e.game)), nil })
	if err != nil {
		return nil, err
	}
	loss := t.Lead.Negated()
	if e.figures.ThreeRulesLose = &loss; loss.Mean > level*s.Point {
		return nil, nil
	}
	reply, err := e.measure("replying to three rules", e.playing()/2, func() (lineup, error) {
		setting := neural.Setting{Game: e.game, Rivals: []neural.Rival{{Name: "three rules", New: simple}}}
		n, err := e.train("learning to beat three rules", neural.Config{Settings: []neural.Setting{setting}, Reply: true, From: e.network}, e.tuning())
		return oneAmong(playing(n, e.game), simple), err
	})
	if err != nil {
		return nil, err
	}
	if e.figures.ReplyGains = &reply.Lead; reply.Lead.Mean > level*s.Point {
		return nil, nil
	}
	f := Fault{Cause: "Nothing punishes this way of playing. " + strings.Join(g.Sentences(), " "), Fault: design.Fault{
		Kind: "dominant-strategy", Severity: design.Poor, Claim: "A few simple rules do as well as the best player",
		Evidence: fmt.Sprintf("among experts they lose %s, and a rival who has studied them gains %s", e.figures.payoff(loss), e.figures.payoff(reply.Lead)),
	}}
	if len(g.Rules) == 0 {
		f.Cause = "Any move is as good as any other."
	}
	return []suspicion{{Fault: f, Moves: t.Won, Sure: max(loss.CI[1], reply.Lead.CI[1]) < levelAtMost*s.Point}}, nil
}
