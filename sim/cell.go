package sim

import (
	"fmt"
	"slices"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/metrics"
)

// A Cell is one game, set up, with the agents that play it and a seed.
type Cell struct {
	results.Layout
	Revision   int            `json:"revision"`              // the game's
	GameDigest string         `json:"game_digest,omitempty"` // a game file's engine.Spec.PlayDigest
	Entries    []agents.Entry `json:"entries"`               // follow Layout.Agents
	// Setting and Role are the method's own: what it varies, and what for.
	Setting engine.Values `json:"setting,omitempty"`
	Role    string        `json:"role,omitempty"`
}

// Seat returns the cell in which these agents, no more than the seats, play a game.
func Seat(g *engine.Game, entries []agents.Entry, seed uint64) Cell {
	spec := g.Spec
	c := Cell{Revision: spec.Revision, GameDigest: spec.PlayDigest, Entries: entries, Layout: results.Layout{
		Game: spec.Name, Title: spec.Title, Players: g.Players, Rules: g.Rules, Seed: seed,
		Endings: append(g.Endings(), results.Forfeit), ScoreIsPayoff: spec.ScoreIsPayoff,
	}}
	_ = c.CountAs(g, metrics.Latest) // which every program has
	if c.Title == "" {
		c.Title = spec.Name
	}
	for _, e := range entries {
		c.Agents = append(c.Agents, e.Label)
	}
	if least, most := spec.BoxedSeats[0], spec.BoxedSeats[1]; most > 0 && (g.Players < least || g.Players > most) {
		c.Notes = append(c.Notes, fmt.Sprintf("The boxed game takes %d to %d players.", least, most))
	}
	return c
}

// Warn sets the cell's warnings to those that its agents give for its game.
func (c *Cell) Warn(catalog *Catalog, g *engine.Game) error {
	c.Warnings = nil
	known := withHuman(catalog.Agents(g.Spec))
	for _, e := range c.Entries {
		spec, err := e.Spec(known, c.Game)
		if err != nil {
			return err
		}
		if spec.Warn == nil {
			continue
		}
		if warning := spec.Warn(g, e.Params); warning != "" && !slices.Contains(c.Warnings, warning) {
			c.Warnings = append(c.Warnings, warning)
		}
	}
	return nil
}

// CountAs makes the cell count its games by a revision of the metrics, as a
// stored run must go on with the one that it began with.
func (c *Cell) CountAs(g *engine.Game, revision int) error {
	meter, err := metrics.NewMeter(g, revision)
	if err == nil {
		meter.Describe(&c.Layout)
	}
	return err
}

// Setup returns the cell's game.
func (c *Cell) Setup(catalog *Catalog) (*engine.Game, error) {
	spec, err := catalog.Game(c.Game)
	if err != nil {
		return nil, err
	}
	return spec.Setup(c.Players, c.Rules)
}

// ShareEndings gives cells of one game every ending that any of them has, so
// that those with a house rule can be compared with those without.
func ShareEndings(game *engine.Spec, cells []Cell) {
	shared := slices.DeleteFunc(append(slices.Clone(game.Endings), results.Forfeit), func(ending string) bool {
		return !slices.ContainsFunc(cells, func(c Cell) bool { return slices.Contains(c.Endings, ending) })
	})
	for i := range cells {
		cells[i].Endings = shared
	}
}

// placesOfEndings returns, for each of a game's endings, its place among a
// cell's, which may leave out those whose house rule is off.
func placesOfEndings(game *engine.Spec, cell *Cell) (places []uint8) {
	next := uint8(0)
	for _, name := range game.Endings {
		places = append(places, next)
		if slices.Contains(cell.Endings, name) {
			next++
		}
	}
	return places
}
