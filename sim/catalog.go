// Package sim holds the catalog of games and agents that the command line
// draws on. To add your own, take [Builtin], add to it, and pass it to
// cli.Main.
package sim

import (
	"fmt"
	"maps"
	"slices"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// A Catalog lists games and the agents that play them. The zero value is empty.
type Catalog struct {
	games  []*engine.Spec
	agents map[string][]agents.Spec // by game; those under "" play every game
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
// is unknown or the name is taken.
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
}

func named(name string) func(agents.Spec) bool {
	return func(a agents.Spec) bool { return usage.Fold(a.Name) == usage.Fold(name) }
}

// Clone returns a catalog that can be added to without changing this one.
func (c *Catalog) Clone() *Catalog {
	return &Catalog{games: slices.Clone(c.games), agents: maps.Clone(c.agents)}
}

// Games returns the games in the order they were added.
func (c *Catalog) Games() []*engine.Spec { return slices.Clone(c.games) }

// Game finds a game by its name or an alias.
func (c *Catalog) Game(name string) (*engine.Spec, error) {
	var known []string
	for _, game := range c.games {
		for _, n := range append([]string{game.Name}, game.Aliases...) {
			if usage.Fold(n) == usage.Fold(name) {
				return game, nil
			}
			known = append(known, n)
		}
	}
	return nil, usage.Errorf("%w See: simulate list games", usage.Unknown("game", name, "", known))
}

// Agents returns the agents that play a game: its own, then the general ones.
func (c *Catalog) Agents(game *engine.Spec) []agents.Spec {
	all := slices.Clone(c.agents[game.Name])
	for _, agent := range c.agents[""] {
		if !slices.ContainsFunc(all, named(agent.Name)) {
			all = append(all, agent)
		}
	}
	return all
}
