package playtest

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/neural"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
)

// fitMinutes scales the plan's minutes so that simulated games last as long as
// the playtests, and returns the factor. Agents take no time to think, so each
// share of agents among the players has a factor of its own. The plan gets the
// one for the share that is nearest to its line-up's.
func (f *fitter) fitMinutes(ctx context.Context, games []timedGame, where string) (float64, error) {
	settings, err := groupGames(games)
	if err != nil {
		return 0, err
	}
	if err := f.simulate(ctx, settings); err != nil {
		return 0, err
	}
	wanted := agentShare(f.lineup())
	nearest := slices.MinFunc(settings, func(a, b *setting) int {
		return cmp.Compare(math.Abs(a.agentShare()-wanted), math.Abs(b.agentShare()-wanted))
	})
	used := seatedLike(nearest, settings)
	factor := fit(used)
	if !(factor.CI[0] > 0) || math.IsInf(factor.CI[1], 0) {
		return 0, usage.Errorf("the simulated games take no time, so there is nothing to scale")
	}
	if games[0].partial == 0 {
		f.checkFit(used)
	}
	f.rescale(factor, f.describe(settings, used, factor, where))
	return factor.Mean, nil
}

// agentShare is the share of a line-up that is no model of people. Where none
// is such a model, all stand for people.
func agentShare(lineup []agents.Entry) float64 {
	others := slices.DeleteFunc(slices.Clone(lineup), func(e agents.Entry) bool { return plays(e, &neural.Casual) || plays(e, &neural.Regular) })
	return float64(len(others)%len(lineup)) / float64(len(lineup))
}

// seatedLike returns the settings with the same share of agents as one of them.
func seatedLike(one *setting, all []*setting) []*setting {
	return slices.DeleteFunc(slices.Clone(all), func(s *setting) bool { return s.agentShare() != one.agentShare() })
}

// totals adds up some playtests.
type totals struct{ games, minutes, assumed, spared float64 }

func total(settings ...*setting) (t totals) {
	for _, s := range settings {
		for _, g := range s.games {
			t = totals{t.games + 1, t.minutes + g.minutes, t.assumed + s.assumed(g), t.spared + g.spared}
		}
	}
	return t
}

// fit returns the factor from assumed minutes to real ones: the ratio of their
// totals. Its interval, taken on a log scale, allows for the scatter of the
// playtests around the fit and for the error of the simulation. A few
// playtests can agree by luck, so it is never narrower than the scatter of the
// simulated games would make it.
func fit(settings []*setting) results.Estimate {
	t := total(settings...)
	factor := t.minutes / t.assumed
	var chance, simulation, squares float64
	for _, s := range settings {
		mean, variance := stat.MeanVariance(s.simulated, nil)
		var length float64 // in whole games
		for _, g := range s.games {
			assumed := s.assumed(g)
			off := g.minutes/factor - assumed
			squares, length, chance = squares+off*off, length+assumed/mean, chance+variance*assumed/mean
		}
		simulation += length * length * variance / float64(len(s.simulated))
	}
	const upper = 1 - results.Alpha/2
	half := distuv.UnitNormal.Quantile(upper) * math.Sqrt(chance+simulation)
	if n := t.games; n > 1 {
		half = max(half, distuv.StudentsT{Sigma: 1, Nu: n - 1}.Quantile(upper)*math.Sqrt(squares*n/(n-1)+simulation))
	}
	width := math.Exp(half / t.assumed)
	return results.NewEstimate(factor, factor/width, factor*width)
}

// rescale multiplies all that the plan counts in assumed minutes.
func (f *fitter) rescale(factor results.Estimate, playtests *results.Playtests) {
	for i := range f.plan.Cells {
		c := &f.plan.Cells[i]
		c.Playtests, c.Metrics = playtests, slices.Clone(c.Metrics) // cells may share them
		for j := range c.Metrics {
			if m := &c.Metrics[j]; m.Assumed {
				m.ScaleCI = []float64{m.Scale * factor.CI[0], m.Scale * factor.CI[1]}
				m.Scale, m.Assumed = m.Scale*factor.Mean, false
			}
		}
	}
}

// describe sets the playtests beside the model, and notes how sure the factor is.
func (f *fitter) describe(all, used []*setting, factor results.Estimate, where string) *results.Playtests {
	const mostShown = 12
	t, first := total(used...), used[0]
	p := &results.Playtests{HoldsFor: "people " + where, WithAgents: first.agents > 0}
	if p.WithAgents {
		people := fmt.Sprint(first.game.Players-first.agents, " people")
		if first.game.Players-first.agents == 1 {
			people = "1 person"
		}
		p.HoldsFor = fmt.Sprintf("%s and %s %s", people, results.Plural(int64(first.agents), "agent"), where)
	}
	games, took := results.Plural(int64(t.games), "playtest"), "took"
	if first.games[0].partial > 0 {
		games, took = results.Plural(int64(t.games), "unfinished playtest"), "had taken"
	}
	p.Claim = fmt.Sprintf("The %s %s %.1f minutes a game, and the model gives %.1f for the same seats and rules. All minutes here are for %s",
		games, took, t.minutes/t.games, factor.Mean*t.assumed/t.games, p.HoldsFor)
	if p.WithAgents {
		p.Claim += fmt.Sprintf("; with people in every seat, expect about %.1f times as long", 1+t.spared/t.minutes)
	}
	p.Claim += "."

	mostPlayed := slices.SortedStableFunc(slices.Values(all), func(a, b *setting) int { return len(b.games) - len(a.games) })
	for _, s := range all {
		if slices.Index(mostPlayed, s) < mostShown {
			own, alike := total(s), total(seatedLike(s, all)...)
			p.Settings = append(p.Settings, results.PlaytestSetting{
				Players: s.game.Players, Agents: s.agents, Rules: changedRules(s.game), Games: len(s.games),
				Real: own.minutes / own.games, Model: alike.minutes / alike.assumed * own.assumed / own.games,
			})
		}
	}

	f.notes = slices.Insert(f.notes, 0, fmt.Sprintf("Minutes are calibrated on %s, which took %.3g times the assumed time (95%% interval %.3g to %.3g). "+
		"So all minutes may be %.0f%% too low or %.0f%% too high, which their own intervals leave out.",
		games, factor.Mean, factor.CI[0], factor.CI[1], 100*(1-factor.Mean/factor.CI[1]), 100*(factor.Mean/factor.CI[0]-1)))
	if others := total(all...).games - t.games; others > 0 {
		f.note("The minutes leave out %s with another share of agents, since agents take no time to think.", results.Plural(int64(others), "playtest"))
	}
	if t.games < 5 {
		f.note("So few playtests cannot show how much groups of players differ in pace. Time at least five games.")
	}
	return p
}

func changedRules(game *engine.Game) engine.Values {
	changed := engine.Values{}
	maps.Copy(changed, game.Rules)
	for _, rule := range game.Spec.AllRules() {
		if changed[rule.Name] == rule.Default {
			delete(changed, rule.Name)
		}
	}
	return changed
}
