package critique

import (
	"fmt"
	"strings"

	"github.com/bluffsim/bluffsim/agents/guide"
	"github.com/bluffsim/bluffsim/agents/neural"
	"github.com/bluffsim/bluffsim/results/design"
)

// threeRules returns the better of two drafts among experts. The second also learns from
// the positions that the first got into.
func (e *exam) threeRules() (*guide.Guide, error) {
	const step = "looking for three rules"
	return remember(e, step, func() (best *guide.Guide, err error) {
		games, err := e.games(e.playing() / 6)
		if err != nil {
			return nil, err
		}
		var examples []guide.Example
		var bestLead float64
		expert := playing(e.network, e.game)
		for i, last := 0, expert; i < 2; i++ {
			more, err := e.examples(fmt.Sprint(step, ", lesson ", i+1), e.network, last, 5000)
			if err != nil {
				return nil, err
			}
			examples = append(examples, more...)
			g, err := guide.Fit(e.ctx, e.game, examples, guide.Style{Rules: 3, Pure: true, Care: 1})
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
	g, err := e.threeRules()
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
	f := Fault{Cause: "Nothing punishes this way of playing: “" + strings.Join(g.Sentences(), " ") + "”", Fault: design.Fault{
		Kind: "dominant-strategy", Severity: design.Poor, Claim: "A few simple rules do as well as the best player",
		Evidence: fmt.Sprintf("one who follows them among experts %s, and a rival who has studied them %s", e.figures.change(t.Lead), e.figures.change(reply.Lead)),
	}}
	if len(g.Rules) == 0 {
		f.Cause = "Any move is as good as any other."
	}
	return []suspicion{{Fault: f, Moves: t.Won, Sure: max(loss.CI[1], reply.Lead.CI[1]) < levelAtMost*s.Point}}, nil
}
