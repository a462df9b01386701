package critique

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/guide"
	"github.com/bluffsim/bluffsim/agents/neural"
	"github.com/bluffsim/bluffsim/engine"
)

func (e *exam) following(g *guide.Guide) maker {
	return func() (agents.Agent, error) { return g.NewAgent(e.game) }
}

// wellAhead is the lead, in points, that shows the experts to have a weakness.
const wellAhead = 5

// A draft is one set of rules for a chapter of the guide.
type draft struct {
	rules []guide.Rule
	// lead sums how much better than the rest the guides did that it was in.
	lead, guides float64
}

func (s size) draftCount() int {
	if s.small {
		return 4
	}
	return 12
}

// teacher returns the network whose choices the rules are fitted to. In a large game it
// first practises at a table of experts, at a temperature that keeps the odds of a move in
// step with its worth there. If that teaches it to beat them, as it does in a small
// game, it has learned their quirks and not the game.
func (e *exam) teacher() (*neural.Network, error) {
	n, err := e.player()
	if err != nil || e.small {
		return n, err
	}
	setting := neural.Setting{Game: e.game, Rivals: []neural.Rival{{Name: "expert", New: playing(n, e.game)}}}
	config := neural.Config{Settings: []neural.Setting{setting}, Reply: true, From: n, Rate: 0.002, Lambda: 0.5, Temperature: [2]float64{0.004, 0.003}}
	practised, err := e.train("practising for the guide", config, 3*e.tuning())
	if err != nil {
		return nil, err
	}
	t, err := e.measure("trying that practice", e.playing()/4, func() (lineup, error) { return oneAmong(playing(practised, e.game), playing(n, e.game)), nil })
	if err != nil {
		return nil, err
	}
	s, err := e.survey()
	if err != nil || t.Lead.Mean > wellAhead*s.Point {
		return n, err
	}
	return practised, nil
}

// drafts returns several for each chapter. A first guide settles how many rules a chapter
// gets. Each later one learns from the positions that the last two got into (Ross et al.
// 2011, arXiv 1011.0686), since the expert's own games never show how to get out of those.
func (e *exam) drafts(step string) (title string, byChapter [][]draft, err error) {
	const lesson = 15_000 // examples
	teacher, err := e.teacher()
	if err != nil {
		return "", nil, err
	}
	earlier, err := e.examples(step+", lesson 1", teacher, playing(e.network, e.game), lesson)
	if err != nil {
		return "", nil, err
	}
	first, err := guide.Fit(e.ctx, e.game, earlier, guide.Style{Rules: guide.MaxRules, Care: 1})
	if err != nil {
		return "", nil, err
	}
	chapters := guide.Chapters(earlier)
	for _, chapter := range chapters {
		byChapter = append(byChapter, []draft{{rules: chapter.Rules(first)}})
	}
	for n := 1; n < e.draftCount(); n++ {
		last := &guide.Guide{Game: first.Game}
		for _, drafts := range byChapter {
			last.Rules = append(last.Rules, drafts[n-1].rules...)
		}
		latest, err := e.examples(fmt.Sprint(step, ", lesson ", n+1), teacher, e.following(last), lesson)
		if err != nil {
			return "", nil, err
		}
		fitted, err := each(e, step, len(chapters), nil, func(_ *table, i int, _ uint64) (*guide.Guide, error) {
			style := guide.Style{Rules: len(byChapter[i][0].rules), Care: [...]float64{1, 0.5, 2}[n%3]}
			return guide.Fit(e.ctx, e.game, chapters[i].Examples(slices.Concat(earlier, latest)), style)
		})
		if err != nil {
			return "", nil, err
		}
		for i, g := range fitted {
			byChapter[i] = append(byChapter[i], draft{rules: g.Rules})
		}
		earlier = latest
	}
	return first.Game, byChapter, nil
}

// drawGuide picks a draft for each chapter by how it does among experts, which the fit
// foretells poorly. In a large game the winners then meet variations of themselves.
func (e *exam) drawGuide(step string) (*guide.Guide, error) {
	const generations, tries = 3, 100
	title, byChapter, err := e.drafts(step)
	if err != nil {
		return nil, err
	}
	reader, err := guide.NewReader(e.game)
	if err != nil {
		return nil, err
	}
	pools, entrants, dice := make([][]guide.Rule, len(byChapter)), e.draftCount(), engine.NewRand(e.seed(step))
	for i, drafts := range byChapter {
		for _, d := range drafts {
			pools[i] = append(pools[i], d.rules...)
		}
	}
	for generation := 1; ; generation++ {
		g, err := e.contest(fmt.Sprint(step, ", contest ", generation), title, byChapter)
		if err != nil || e.small || generation == generations {
			return g, err
		}
		for i, drafts := range byChapter {
			winner := drafts[0].rules
			drafts = []draft{{rules: winner}}
			for try := 0; try < tries && len(drafts) < entrants && len(winner) > 0; try++ {
				rules := reader.Vary(winner, pools[i], dice)
				if !slices.ContainsFunc(drafts, func(d draft) bool { return reflect.DeepEqual(d.rules, rules) }) {
					drafts = append(drafts, draft{rules: rules})
				}
			}
			byChapter[i] = drafts
		}
	}
}

// contest leaves the best draft of each chapter, and returns their guide. Guides are put
// together at random, so that every game tells of all chapters at once, and after each
// round the worse half of the drafts drop out.
func (e *exam) contest(step, title string, byChapter [][]draft) (*guide.Guide, error) {
	const dealsEach = 2
	games, err := e.games(2 * e.playing())
	if err != nil {
		return nil, err
	}
	assemble := func(seed uint64) (g *guide.Guide, parts []*draft) {
		g, r := &guide.Guide{Game: title, Rules: []guide.Rule{}}, engine.NewRand(seed)
		for _, drafts := range byChapter {
			d := &drafts[r.Below(len(drafts))]
			g.Rules, parts = append(g.Rules, d.rules...), append(parts, d)
		}
		return g, parts
	}
	type outcome struct {
		parts []*draft
		lead  float64
	}
	for round := 1; slices.ContainsFunc(byChapter, func(drafts []draft) bool { return len(drafts) > 1 }); round++ {
		outcomes, err := each(e, fmt.Sprint(step, ", round ", round), games/e.game.Players/dealsEach, nil, func(t *table, _ int, seed uint64) (o outcome, err error) {
			var g *guide.Guide
			g, o.parts = assemble(seed)
			t.replaceOne(e.following(g), playing(e.network, e.game))
			for i := range uint64(dealsEach) {
				d, err := t.deal(engine.Mix(seed, i))
				if err != nil {
					return o, err
				}
				o.lead += d.lead
			}
			return o, nil
		})
		if err != nil {
			return nil, err
		}
		mean := 0.0
		for _, o := range outcomes {
			mean += o.lead / float64(len(outcomes))
		}
		for _, o := range outcomes {
			for _, d := range o.parts {
				d.lead, d.guides = d.lead+o.lead-mean, d.guides+1
			}
		}
		for i, drafts := range byChapter {
			slices.SortStableFunc(drafts, func(a, b draft) int { return cmp.Compare(b.lead/(b.guides+1), a.lead/(a.guides+1)) })
			byChapter[i] = drafts[:(len(drafts)+1)/2]
		}
	}
	g, _ := assemble(0)
	g.Tidy()
	return g, nil
}

// advise writes the guide, and measures it on fresh games.
func (e *exam) advise() (*Guide, error) {
	const writing, step = "writing the guide", "following the guide"
	g, err := remember(e, writing, func() (*guide.Guide, error) { return e.drawGuide(writing) })
	if err != nil {
		return nil, err
	}
	t, err := remember(e, step, func() (trial, error) {
		games, err := e.games(e.playing())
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
	return &Guide{
		Players: e.game.Players, Rules: g.Sentences(), WinRate: t.WinRate.Mean, CI: t.WinRate.CI, Gain: t.Lead,
		file: g.Bytes(), beatsExperts: t.Lead.CI[0] > wellAhead*s.Point,
	}, nil
}
