package balance

import (
	"context"
	"slices"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/grid"
	"github.com/bluffsim/bluffsim/experiments/internal/run"
	"github.com/bluffsim/bluffsim/internal/roster"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/sim"
)

// maxSettings leaves room within run.MaxCells for every role of each setting.
const maxSettings = 500

// A plan lists each setting in each role, though most of them are never played.
const (
	searchRole  = "search"  // the casual table, or the user's
	currentRole = "current" // the same, at the setting nearest to the current rules
	exactRole   = "as-is"   // the same, at the current rules themselves
	confirmRole = "confirm" // the same on fresh deals
	skilledRole = "skilled" // the skilled agent in every seat
	skillRole   = "skill"   // the skilled agent against one plain style
	styleRole   = "style"   // two styles, where the seats do not hold them all
)

// confirmStream derives the seed of fresh deals from the run's.
const confirmStream = 0xc0f1

// The casual table is made of these styles, where the game has them.
var styles = []string{"greedy", "bluffer", "cautious"}

const (
	casualNoise = ":noise=0.1"
	searcher    = "mcts"
	noAgent     = "none"
)

// lineups returns the casual table of a game, and the plain players that skill
// is measured against. A game without styles gets a shallow search and random.
func lineups(known []agents.Spec) (casual, plain []string) {
	has := func(name string) bool {
		return slices.ContainsFunc(known, func(a agents.Spec) bool { return a.Name == name })
	}
	for _, name := range styles {
		if has(name) {
			casual, plain = append(casual, name+casualNoise+":as="+name), append(plain, name)
		}
	}
	switch {
	case len(casual) > 0:
		return casual, plain
	case has(searcher):
		return []string{searcher + ":sims=20" + casualNoise + ":as=casual"}, []string{"random"}
	}
	return []string{"random"}, []string{"random"}
}

func plan(_ context.Context, catalog *sim.Catalog, s run.Spec) (*run.Plan, error) {
	g, err := grid.Parse(s.Options["vary"], maxSettings)
	if err != nil {
		return nil, err
	}
	game, err := catalog.Game(s.Game)
	if err != nil {
		return nil, err
	}
	s.Game = game.Name
	known := catalog.Agents(game)
	casual, plain := lineups(known)
	table, skilled, own := s, s.Option("skilled"), len(s.Agents) > 0
	if !own {
		table.Agents = casual
		if skilled == "" && slices.ContainsFunc(known, func(a agents.Spec) bool { return a.Name == searcher }) {
			skilled = searcher
		}
	}
	cells, current, err := g.Cells(catalog, table, !own)
	if err != nil {
		return nil, err
	}
	p := &run.Plan{Spec: s, Cells: cells}
	if g, err = grid.Of(p); err != nil {
		return nil, err
	}

	var others []lineup
	if skilled != "" && usage.Fold(skilled) != noAgent {
		others = append(others, lineup{skilledRole, []string{skilled}})
		for _, name := range plain {
			others = append(others, lineup{skillRole, []string{skilled, name}})
		}
	}
	for i := 0; !own && i < len(casual); i++ {
		for _, other := range casual[i+1:] {
			others = append(others, lineup{styleRole, []string{casual[i], other}})
		}
	}
	for i := range g.Size() {
		p.Cells[i].Role = searchRole
		fresh := p.Cells[i]
		fresh.Role, fresh.Seed = confirmRole, engine.Mix(s.Seed, confirmStream)
		p.Cells = append(p.Cells, fresh)
		for _, l := range others {
			if l.role == styleRole && fresh.Players >= len(casual) {
				continue
			}
			c, err := l.seat(catalog, known, &p.Cells[i])
			if err != nil {
				return nil, err
			}
			p.Cells = append(p.Cells, c)
		}
	}
	markCurrent(p, g, current)
	_, err = newBalance(p)
	return p, err
}

// A lineup is who plays a setting in one of its roles.
type lineup struct {
	role   string
	agents []string
}

func (l lineup) seat(catalog *sim.Catalog, known []agents.Spec, like *sim.Cell) (sim.Cell, error) {
	game, err := like.Setup(catalog)
	if err != nil {
		return sim.Cell{}, err
	}
	entries, err := roster.ParseAll(known, like.Game, l.agents)
	if err != nil {
		return sim.Cell{}, usage.At("skilled", "", err)
	}
	c := sim.Seat(game, entries, like.Seed)
	c.Setting, c.Role = like.Setting, l.role
	return c, nil
}

// markCurrent gives its role to the setting that is nearest to the current rules.
func markCurrent(p *run.Plan, g grid.Grid, current engine.Values) {
	setting, role := 0, exactRole
	for a, axis := range g {
		value := current.Text(axis.Key)
		if axis.Index(value) < 0 && axis.Key != grid.Players {
			role = currentRole
		}
		setting = g.With(setting, a, axis.Nearest(value))
	}
	p.Cells[setting].Role = role
}
