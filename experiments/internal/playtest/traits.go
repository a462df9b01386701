package playtest

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/neural"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

const (
	mostDecisions = 30_000 // more take time, and tell little more
	fewDecisions  = 200
	folds         = 5
)

func newTraitModel() *traitModel {
	return &traitModel{slices.DeleteFunc(slices.Clone(neural.Casual.Params), func(p engine.Param) bool { return p.File || p.Name == "spread" })}
}

// decisions returns the people's decisions, game by game, and their number.
func (all *records) decisions(networkFor func(*engine.Game) (*neural.Network, error)) (games [][]decision, count int, err error) {
	for i, g := range all.games {
		if count >= mostDecisions {
			all.note("The traits are fitted to the first %s only, which is plenty.", results.Plural(int64(i), "game"))
			break
		}
		network, err := networkFor(g.game)
		if err != nil {
			return nil, 0, err
		}
		model, err := network.NewModel(g.game)
		if err != nil {
			return nil, 0, err
		}
		var own []decision
		g.replay(func(t *engine.Table, seat engine.Seat, move int) {
			if n := t.State().NumMoves(); n > 1 && len(own) < mostDecisions {
				own = append(own, decision{model.Choice(t.View(seat), g.moves[move]), 1 / float64(n)})
			}
		})
		if len(own) > 0 {
			games, count = append(games, own), count+len(own)
		}
	}
	return games, count, nil
}

// fitTraits fits one set of traits to all the people, and gives it to the plan's
// casual players or, if it has none, to its regular ones.
func (all *records) fitTraits(ctx context.Context, catalog *sim.Catalog, p *runner.Plan) error {
	agent, params := modelIn(p)
	network := func(g *engine.Game) (*neural.Network, error) {
		if agent == nil || params[neural.FileParam.Name] != "" || params[neural.LearnParam.Name] == 0.0 {
			return neural.Choose(g, params)
		}
		return catalog.Network(g)
	}
	if _, err := network(all.games[0].game); err != nil {
		all.note("No traits are fitted, since the game has no network to build them on.")
		return ctx.Err() // the seconds are still of use
	}
	games, count, err := all.decisions(network)
	if err != nil || count == 0 {
		all.note("No traits are fitted, since the records hold no decision of a person.")
		return err
	}
	m := newTraitModel()
	x := m.fit(ctx, m.defaults(neural.Casual.Params), games)
	t, _ := results.Doubt(int64(max(len(games), folds)))
	errs, traits := m.standardErrors(x, games), engine.Values{}
	var figures []string
	for i, param := range m.params {
		traits[param.Name] = math.Round(100*x[i])/100 + 0 // never -0
		figures = append(figures, fmt.Sprintf("%s %v (%.2f to %.2f)", param.Name, traits[param.Name], max(x[i]-t*errs[i], param.Min), min(x[i]+t*errs[i], param.Max)))
	}
	all.note("Traits are fitted to %s of people in %s, with 95%% intervals: %s.",
		results.Plural(int64(count), "decision"), results.Plural(int64(len(games)), "game"), results.List(figures))
	if agent == nil {
		all.note("No agent of this run has traits. To play with them, name the agent casual.")
	} else {
		all.note("In this run %s has those traits, but for any that you set. Their uncertainty is in no interval of the result.", agent.Name)
		giveTraits(p, agent, traits)
	}
	if count < fewDecisions {
		all.warn("With under %d decisions, the fitted traits are mostly those that casual has anyway. Record more games.", fewDecisions)
	}
	all.crossValidate(ctx, m, x, games, count)
	return ctx.Err()
}

// crossValidate fits again without each fifth of the games, and says how well
// that predicts the fifth, beside the players that were fitted to nothing.
func (all *records) crossValidate(ctx context.Context, m *traitModel, x []float64, games [][]decision, count int) {
	if len(games) < 2 {
		all.warn("One game leaves none to test the fitted traits on.")
		return
	}
	var fitted, even float64
	for fold := range min(folds, len(games)) {
		var in, out [][]decision
		for i, game := range games {
			if i%folds != fold {
				in = append(in, game)
				continue
			}
			out = append(out, game)
			for _, d := range game {
				even += math.Log(d.anyMove)
			}
		}
		fitted += m.logLikelihood(m.fit(ctx, x, in), out)
	}
	casual, regular := m.logLikelihood(m.defaults(neural.Casual.Params), games), m.logLikelihood(m.defaults(neural.Regular.Params), games)
	chance := func(sum float64) string { return fmt.Sprintf("%.1f%%", 100*math.Exp(sum/float64(count))) }
	all.note("In games left out of the fit, these traits give the move that was made a chance of %s (geometric mean). Unfitted, casual gives it %s, regular %s and an even guess %s.",
		chance(fitted), chance(casual), chance(regular), chance(even))
	if fitted <= even {
		all.warn("The fitted traits predict these people no better than an even guess, so the model does not describe them.")
	}
}

// modelIn returns the model of people that a plan plays, if any, and its parameters there.
func modelIn(p *runner.Plan) (*agents.Spec, engine.Values) {
	for _, spec := range []agents.Spec{neural.Casual, neural.Regular} {
		for i := range p.Cells {
			if at := slices.IndexFunc(p.Cells[i].Entries, func(e agents.Entry) bool { return plays(e, &spec) }); at >= 0 {
				return &spec, p.Cells[i].Entries[at].Params
			}
		}
	}
	return nil, nil
}

// plays tells a built-in agent from a user's own of the same name.
func plays(e agents.Entry, spec *agents.Spec) bool {
	return e.Agent == spec.Name && !e.Outside && !slices.ContainsFunc(spec.Params, func(p engine.Param) bool { return e.Params[p.Name] == nil })
}

// giveTraits leaves alone a trait that is set or varied.
func giveTraits(p *runner.Plan, spec *agents.Spec, traits engine.Values) {
	isSet := func(c *sim.Cell, e *agents.Entry, name string) bool {
		varied := c.Setting[e.Label+"."+name] != nil || c.Setting[e.Agent+"."+name] != nil
		return varied || slices.ContainsFunc(p.Spec.Agents, func(text string) bool {
			return strings.HasPrefix(usage.Fold(text), e.Agent) && strings.Contains(usage.Fold(text), ":"+name+"=")
		})
	}
	for i := range p.Cells {
		c := &p.Cells[i]
		c.Entries = slices.Clone(c.Entries) // cells may share them
		for j := range c.Entries {
			e := &c.Entries[j]
			if !plays(*e, spec) {
				continue
			}
			params := engine.Values{}
			for name, value := range e.Params {
				if params[name] = value; traits[name] != nil && !isSet(c, e, name) {
					params[name] = traits[name]
				}
			}
			e.Params = params
		}
	}
}
