// Package sim plays games. A [Catalog] lists the games and their agents, a
// [Setup] chooses from it and makes a [Cell], and a [Session] plays the cell's
// games, whole or move by move. To add your own games or agents, take [Builtin],
// add to it, and pass it to cli.Main.
package sim

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/inputs"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// A Catalog lists games and the agents that play them. The zero value is empty.
type Catalog struct {
	games  []*engine.Spec
	agents map[string][]agents.Spec // by game; those under "" play every game

	learning learning
	formats  []*gameFormat
	files    *inputs.Set
	// withCopies has, for each of games, the one that reads its rules' files through files.
	withCopies map[*engine.Spec]*engine.Spec
}

// AddGame adds a game, with the agents that play only it. It hides any game of
// that name that was added before, such as a built-in one, and that game's own
// agents. It panics if the seat counts are impossible.
func (c *Catalog) AddGame(game *engine.Spec, players ...agents.Spec) {
	if game.MinSeats < 2 || game.MinSeats > game.MaxSeats || game.MaxSeats > engine.MaxSeats {
		panic(fmt.Sprintf("sim: the seats of %q must lie within 2 to %d", game.Name, engine.MaxSeats))
	}
	if i := slices.IndexFunc(c.games, func(g *engine.Spec) bool { return usage.Fold(g.Name) == usage.Fold(game.Name) }); i >= 0 {
		delete(c.agents, c.games[i].Name)
		c.games = slices.Delete(c.games, i, i+1)
	}
	c.games = append(c.games, game)
	for _, agent := range players {
		c.AddAgent(agent, game.Name)
	}
}

// AddAgent adds an agent for the named games, or for all if none is named. There
// it hides any of the same name that was added before, such as a built-in one.
// It panics if a game is unknown.
func (c *Catalog) AddAgent(agent agents.Spec, games ...string) {
	if len(games) == 0 {
		for game := range c.agents {
			c.agents[game] = slices.DeleteFunc(slices.Clone(c.agents[game]), named(agent.Name))
		}
		c.addAgent(agent, "")
	}
	for _, name := range games {
		game, err := c.Game(name)
		if err != nil {
			panic("sim: " + err.Error())
		}
		c.addAgent(agent, game.Name)
	}
}

func (c *Catalog) addAgent(agent agents.Spec, game string) {
	if c.agents == nil {
		c.agents = map[string][]agents.Spec{}
	}
	known := slices.Clone(c.agents[game]) // a clone of the catalog may share them
	if i := slices.IndexFunc(known, named(agent.Name)); i >= 0 {
		known[i] = agent
	} else {
		known = append(known, agent)
	}
	c.agents[game] = known
}

func named(name string) func(agents.Spec) bool {
	return func(a agents.Spec) bool { return usage.Fold(a.Name) == usage.Fold(name) }
}

// Clone returns a catalog that can be added to without changing this one.
func (c *Catalog) Clone() *Catalog {
	clone := *c
	clone.games, clone.agents = slices.Clone(c.games), maps.Clone(c.agents)
	return &clone
}

// Games returns the games in the order they were added.
func (c *Catalog) Games() (games []*engine.Spec) {
	for _, game := range c.games {
		games = append(games, cmp.Or(c.withCopies[game], game))
	}
	return games
}

// Game finds a game by its name, an alias or the path of its file.
func (c *Catalog) Game(name string) (*engine.Spec, error) {
	if format := c.formatOf(name); format != nil {
		return format.game(c.files, name)
	}
	var known []string
	var found *engine.Spec // the last, which hides an earlier game's alias
	for _, game := range c.games {
		for _, n := range append([]string{game.Name}, game.Aliases...) {
			if known = append(known, n); usage.Fold(n) == usage.Fold(name) {
				found = game
			}
		}
	}
	if found == nil {
		return nil, usage.See(usage.Unknown("game", name, "", known), "games", "")
	}
	return cmp.Or(c.withCopies[found], found), nil
}

// Agents returns the latest revision of each agent that plays a game: its own,
// then the general ones.
func (c *Catalog) Agents(game *engine.Spec) []agents.Spec {
	all := c.taught(game, c.agentsOf(game.Name))
	for i, agent := range all {
		all[i] = c.agentWithCopies(agent)
	}
	return all
}

func (c *Catalog) agentsOf(game string) (all []agents.Spec) {
	for _, agent := range slices.Concat(c.agents[game], c.agents[""]) {
		if !slices.ContainsFunc(all, named(agent.Name)) {
			all = append(all, agent)
		}
	}
	return all
}

// NewAgent makes an agent for a game from its text, such as "mcts:sims=500". It
// stops thinking when ctx is done. Give it to [agents.Close] after its last game.
func (c *Catalog) NewAgent(ctx context.Context, g *engine.Game, text string) (agents.Agent, error) {
	known := c.Agents(g.Spec)
	entry, err := agents.Parse(known, g.Spec.Name, text)
	if err != nil {
		return nil, err
	}
	return entry.New(ctx, known, g)
}
