package sim

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/expert"
	"github.com/bluffsim/bluffsim/agents/legacy"
	"github.com/bluffsim/bluffsim/agents/neural"
	"github.com/bluffsim/bluffsim/agents/random"
	"github.com/bluffsim/bluffsim/engine"
)

// Learning says where and how loudly agents learn the rules at hand. With the zero
// value they learn in silence, on all cores, and write nothing.
type Learning = expert.Options

// learning is a catalog's share of that. Only [Builtin] has the agents that learn.
type learning struct {
	Learning
	ctx       context.Context
	rulebooks *sync.Map // one of each game, by its name and digest, to tell what it offers
}

// WithLearning returns a copy of the catalog whose agents learn in this way, until
// ctx ends.
func (c *Catalog) WithLearning(ctx context.Context, l Learning) *Catalog {
	c = c.Clone()
	c.learning.ctx, c.learning.Learning = ctx, l
	return c
}

// Learning returns what [Catalog.WithLearning] was given.
func (c *Catalog) Learning() Learning { return c.learning.Learning }

// Rehearsing returns a copy of the catalog whose agents never wait to learn, and may
// play badly. It serves to check a plan, or to time it.
func (c *Catalog) Rehearsing() *Catalog {
	c = c.Clone()
	c.learning.Rehearse = true
	return c
}

// scripts names the scripted agents that a game may have.
var scripts = []string{"greedy", "tracker", "bluffer", "cautious"}

// Company returns the agents that a network learns among, and is checked against:
// the scripts, or random in a game that has none. Self-play alone may settle on
// customs that any stranger defeats.
func (c *Catalog) Company(game *engine.Spec) []agents.Spec {
	if scripts := c.Scripts(game); len(scripts) > 0 {
		return scripts
	}
	return []agents.Spec{random.Spec}
}

// Scripts returns the game's own scripted agents.
func (c *Catalog) Scripts(game *engine.Spec) (specs []agents.Spec) {
	for _, spec := range c.agents[game.Name] {
		if slices.Contains(scripts, spec.Name) && !spec.Outside {
			specs = append(specs, spec)
		}
	}
	return specs
}

func (c *Catalog) tutor(game *engine.Spec) *expert.Tutor {
	t := &expert.Tutor{Options: c.learning.Learning, Ctx: c.learning.ctx, Files: c.files, Scripts: c.Company(game)}
	if t.Ctx == nil {
		t.Ctx = context.Background()
	}
	return t
}

// withExperts adds to a game's agents those of package expert that it does not hide.
func (c *Catalog) withExperts(game *engine.Spec, all []agents.Spec) []agents.Spec {
	for i, spec := range all {
		if expert.Learns(spec) && spec.Name == "mcts" && spec.Earlier == nil { // from mcts.Neural
			all[i].Earlier = []agents.Spec{legacy.NetworkSearch(spec.Revision - 1)}
		}
	}
	if c.learning.rulebooks == nil {
		return all
	}
	for _, spec := range expert.For(game, c.rulebook(game)) {
		if !slices.ContainsFunc(all, named(spec.Name)) {
			spec.Earlier = slices.DeleteFunc(legacy.Revisions(game.Name, spec.Name), func(s agents.Spec) bool { return s.Revision == spec.Revision })
			all = append(all, spec)
		}
	}
	return all
}

// rulebook returns that of a game under its default rules, or nil if it has none.
func (c *Catalog) rulebook(game *engine.Spec) engine.Rulebook {
	key := game.Name + " " + game.Digest
	known, ok := c.learning.rulebooks.Load(key)
	for seats := game.MinSeats; !ok && seats <= game.MaxSeats && game.New != nil; seats++ {
		if g, err := game.Setup(seats, nil); err == nil {
			known, ok = g.Rulebook, true
			c.learning.rulebooks.Store(key, known)
		}
	}
	book, _ := known.(engine.Rulebook)
	return book
}

// taught is withExperts, with each agent that learns tied to the catalog's tutor.
func (c *Catalog) taught(game *engine.Spec, all []agents.Spec) []agents.Spec {
	all, tutor := c.withExperts(game, all), c.tutor(game)
	for i, spec := range all {
		if expert.Learns(spec) {
			all[i] = tutor.Teach(spec)
		}
	}
	return all
}

// learners lists the agents that learn in the cells of one game, and the cell of each.
func (c *Catalog) learners(cells []Cell) (tutor *expert.Tutor, seats []expert.Seat, in []*Cell, err error) {
	if len(cells) == 0 {
		return new(expert.Tutor), nil, nil, nil
	}
	game, err := c.Game(cells[0].Game)
	if err != nil {
		return nil, nil, nil, err
	}
	known := c.withExperts(game, c.agentsOf(game.Name))
	for i := range cells {
		var g *engine.Game
		for _, e := range cells[i].Entries {
			spec, err := e.Spec(known, game.Name)
			if err != nil || !expert.Learns(spec) { // whoever makes the agent reports an error
				continue
			}
			if g == nil {
				if g, err = cells[i].Setup(c); err != nil {
					return nil, nil, nil, err
				}
			}
			params, err := e.Params.Fill(spec.AllParams(), "parameter", spec.Name)
			if err != nil {
				return nil, nil, nil, err
			}
			seats, in = append(seats, expert.Seat{Game: g, Agent: spec, Params: params}), append(in, &cells[i])
		}
	}
	return c.tutor(game), seats, in, nil
}

// Learn has the agents of a run's cells learn one network for them all, if any cell
// needs that, and notes in the cells where it failed its check. The catalog's files
// keep the network. Without Learn, an agent learns its own setting when it is made.
func (c *Catalog) Learn(cells []Cell) error {
	tutor, seats, in, err := c.learners(cells)
	if err != nil {
		return err
	}
	unfit, err := tutor.Prepare(seats)
	for i, faults := range unfit {
		for _, fault := range faults {
			if !slices.Contains(in[i].Unfit, fault) {
				in[i].Unfit = append(in[i].Unfit, fault)
			}
		}
	}
	return err
}

// LearningCost forecasts how long [Catalog.Learn] would take.
func (c *Catalog) LearningCost(cells []Cell) (time.Duration, error) {
	tutor, seats, _, err := c.learners(cells)
	if err != nil {
		return 0, err
	}
	return tutor.Cost(seats)
}

// Network returns the network that casual plays in a game, which it may learn first.
func (c *Catalog) Network(g *engine.Game) (*neural.Network, error) {
	usual := engine.Values{neural.LearnParam.Name: neural.LearnParam.Default, neural.SeedParam.Name: neural.SeedParam.Default}
	return c.tutor(g.Spec).Network(g, usual)
}
