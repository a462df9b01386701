// Package legacy holds the agents of the first two releases that later ones have
// replaced. Those releases' runs store seeds and no moves, so opening them needs
// the agents of their day, bit for bit. It is frozen, and nothing new may use it.
//
// The first release's mcts has a guide for each game, with numbers that were fitted
// once: for Corgi Butt and Skull, ridge logistic regressions of habits on strategies
// solved by CFR+; for the values of positions, regressions of the winner on games of
// self-play. The second release's mcts, expert, regular and casual stand on its
// networks, which the command cmd/internal/tools/expert of that release remakes.
package legacy

import (
	"embed"
	"sync"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/mcts"
	"github.com/bluffsim/bluffsim/agents/neural"
	"github.com/bluffsim/bluffsim/engine"
)

// Revisions returns the released revisions of an agent in a game, oldest first.
func Revisions(game, agent string) []agents.Spec {
	searches, builtIn := map[string][]agents.Spec{
		"corgi-butt": {corgiSearch, NetworkSearch(3)},
		"skull":      {corgiSearch, NetworkSearch(3)},
		"kuhhandel":  {kuhhandelSearch, NetworkSearch(2)},
		"claims":     {claimsSearch, NetworkSearch(2)},
		"kuhn":       {mcts.Spec},
		"leduc":      {mcts.Spec},
		"liars-dice": {mcts.Spec},
	}[game]
	if agent == mcts.Spec.Name {
		if !builtIn {
			return []agents.Spec{mcts.Spec}
		}
		return searches
	}
	for _, spec := range []agents.Spec{neural.Expert, neural.Regular, neural.Casual} {
		if builtIn && spec.Name == agent {
			return []agents.Spec{onReleasedNetwork(spec)}
		}
	}
	return nil
}

func onReleasedNetwork(spec agents.Spec) agents.Spec {
	create := spec.New
	spec.Warn, spec.New = warn, func(g *engine.Game, params engine.Values) (agents.Agent, error) {
		return create(g, released(g, params))
	}
	return spec
}

func choose(g *engine.Game, params engine.Values) (*neural.Network, error) {
	return neural.Choose(g, released(g, params))
}

func warn(g *engine.Game, params engine.Values) string { return neural.Warn(g, released(g, params)) }

// networks has those of the second release that are kept apart from the shipped ones.
//
//go:embed networks
var networks embed.FS

// parsed holds, by file, a function that reads its network once.
var parsed sync.Map

// released makes an agent's parameters stand for the second release's network.
func released(g *engine.Game, params engine.Values) engine.Values {
	return neural.WithSource(params, func() (*neural.Network, error) {
		path := neural.FileFor(networks, g)
		read, _ := parsed.LoadOrStore(path, sync.OnceValues(func() (*neural.Network, error) {
			data, err := networks.ReadFile(path)
			if err != nil {
				return nil, nil // it is still the shipped one
			}
			return neural.Parse(data)
		}))
		if n, err := read.(func() (*neural.Network, error))(); n != nil || err != nil {
			return n, err
		}
		return neural.Shipped(g)
	})
}
