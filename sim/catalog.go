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
	// later holds, in the same way, the built-in agents that the first release
	// lacked. A program may have had their names first, so they give way.
	later map[string][]agents.Spec

	formats []*gameFormat
	files   *inputs.Set
	// withCopies has, for each of games, the one that reads its rules' files through files.
	withCopies map[*engine.Spec]*engine.Spec
}

// AddGame adds a game, with the agents that play only it. It panics if the
// name is taken or the seat counts are impossible.
func (c *Catalog) AddGame(game *engine.Spec, players ...agents.Spec) {
	if _, err := c.Game(game.Name); err == nil {
		panic(fmt.Sprintf("sim: there is already a game %q", game.Name))
	}
	if game.MinSeats < 2 || game.MinSeats > game.MaxSeats || game.MaxSeats > engine.MaxSeats {
		panic(fmt.Sprintf("sim: the seats of %q must lie within 2 to %d", game.Name, engine.MaxSeats))
	}
	c.games = append(c.games, game)
	for _, agent := range players {
		c.AddAgent(agent, game.Name)
	}
}

// AddAgent adds an agent for the named games, or for all if none is named. A
// game's own agent hides a general one of the same name. It panics if a game
// is unknown or the name is [Catalog.Taken] there.
func (c *Catalog) AddAgent(agent agents.Spec, games ...string) {
	if len(games) == 0 {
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
	if slices.ContainsFunc(c.agents[game], named(agent.Name)) {
		panic(fmt.Sprintf("sim: there is already an agent %q", agent.Name))
	}
	if c.agents == nil {
		c.agents = map[string][]agents.Spec{}
	}
	c.agents[game] = append(slices.Clip(c.agents[game]), agent)
	for scope, specs := range c.later {
		if game == "" || game == scope {
			c.later[scope] = slices.DeleteFunc(slices.Clone(specs), named(agent.Name))
		}
	}
}

// addLater is addRevision.
func (c *Catalog) addLater(agent agents.Spec, games ...string) { c.addRevision(agent, games...) }

// addRevision adds a built-in agent that the first release lacked, for the named
// games or for all. If a game has an agent of that name, this is its next revision.
func (c *Catalog) addRevision(agent agents.Spec, games ...string) {
	if len(games) == 0 {
		games = []string{""}
	}
	if c.later == nil {
		c.later = map[string][]agents.Spec{}
	}
	for _, game := range games {
		next, known := agent, c.agentsOf(game)
		if i := slices.IndexFunc(known, named(agent.Name)); i >= 0 {
			last := known[i]
			if next.Revision <= last.Revision {
				panic(fmt.Sprintf("sim: %s needs a revision above %d in %q", agent.Name, last.Revision, game))
			}
			next.Earlier, last.Earlier = slices.Clip(last.Earlier), nil
			next.Earlier = append(next.Earlier, last)
		}
		if i := slices.IndexFunc(c.agents[game], named(agent.Name)); i >= 0 {
			c.agents[game][i] = next
		} else {
			c.later[game] = append(slices.DeleteFunc(c.later[game], named(agent.Name)), next)
		}
	}
}

// Taken reports whether some game has an agent of this name that a new one
// cannot replace. Built-in agents newer than the first release can be.
func (c *Catalog) Taken(agent string) bool {
	for _, specs := range c.agents {
		if slices.ContainsFunc(specs, named(agent)) {
			return true
		}
	}
	return false
}

func named(name string) func(agents.Spec) bool {
	return func(a agents.Spec) bool { return usage.Fold(a.Name) == usage.Fold(name) }
}

// Clone returns a catalog that can be added to without changing this one.
func (c *Catalog) Clone() *Catalog {
	clone := *c
	clone.games, clone.agents, clone.later = slices.Clone(c.games), maps.Clone(c.agents), maps.Clone(c.later)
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
	for _, game := range c.games {
		for _, n := range append([]string{game.Name}, game.Aliases...) {
			if usage.Fold(n) == usage.Fold(name) {
				return cmp.Or(c.withCopies[game], game), nil
			}
			known = append(known, n)
		}
	}
	return nil, usage.Errorf("%w See: simulate list games", usage.Unknown("game", name, "", known))
}

// Agents returns the latest revision of each agent that plays a game: its own,
// then the general ones.
func (c *Catalog) Agents(game *engine.Spec) []agents.Spec {
	all := c.agentsOf(game.Name)
	for i, agent := range all {
		all[i] = c.agentWithCopies(agent)
	}
	return all
}

func (c *Catalog) agentsOf(game string) (all []agents.Spec) {
	for _, agent := range slices.Concat(c.agents[game], c.later[game], c.agents[""], c.later[""]) {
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
