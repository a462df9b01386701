package neural

import (
	"maps"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
)

// The parameters of an agent that stands on a network. [Choose] reads FileParam. In
// a catalog, an agent that has the other two learns the rules at hand.
var (
	FileParam  = engine.Param{Name: "file", Help: "a trained network, in place of its own", Default: "", File: true}
	LearnParam = engine.Param{Name: "learn", Help: "how long it learns rules that no shipped network knows, as a multiple of the usual; 0 never learns", Default: 1.0, Max: 1000}
	SeedParam  = engine.Param{Name: "learn_seed", Help: "the seed of that learning", Default: 1, Max: 1e9}
)

// A Source gives an agent its network, if the agent turns out to need one.
type Source func() (*Network, error)

const sourceKey = "network source" // no parameter can have this name

// WithSource returns an agent's filled parameters, for which [Choose] then asks source.
func WithSource(params engine.Values, source Source) engine.Values {
	with := engine.Values{sourceKey: source}
	maps.Copy(with, params)
	return with
}

// Choose returns the network in the file that an agent's parameters name, or else
// that of their source, or else the shipped one.
func Choose(g *engine.Game, params engine.Values) (*Network, error) {
	if path, _ := params[FileParam.Name].(string); path != "" {
		return Load(path)
	}
	if source, ok := params[sourceKey].(Source); ok {
		return source()
	}
	return Shipped(g)
}

// Warn is the Spec.Warn of an agent that plays the network from [Choose].
func Warn(g *engine.Game, params engine.Values) string {
	n, err := Choose(g, params)
	if err != nil {
		return "" // making the agent fails, and says why
	}
	return n.Warning(g)
}

// Expert declares the agent that plays the network from [Choose], without search.
var Expert = agents.Spec{
	Name:     "expert",
	Help:     "plays what a network has learned in self-play, without search",
	Revision: 1,
	Warn:     Warn,
	New: func(g *engine.Game, params engine.Values) (agents.Agent, error) {
		n, err := Choose(g, params)
		if err != nil {
			return nil, err
		}
		return n.NewPlayer(g)
	},
}
