package neural

import (
	"embed"
	"fmt"
	"io/fs"
	"sync"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// A released network stays as it is, since stored games are played again with
// it. A better one comes beside it, as another revision of the agents.
//
//go:embed networks/*.net
var networks embed.FS

// shipped holds, by file, a function that reads its network once.
var shipped sync.Map

// Shipped returns the network that comes with a built-in game. Small tables may
// have their own: GAME.N.net plays at up to N seats, and GAME.net at the rest.
func Shipped(g *engine.Game) (*Network, error) {
	game := g.Spec.Name
	path := "networks/" + game + ".net"
	for seats := engine.MaxSeats; seats >= g.Players; seats-- {
		own := fmt.Sprintf("networks/%s.%d.net", game, seats)
		if _, err := fs.Stat(networks, own); err == nil {
			path = own
		}
	}
	read, _ := shipped.LoadOrStore(path, sync.OnceValues(func() (*Network, error) {
		data, err := networks.ReadFile(path)
		if err != nil {
			return nil, usage.Errorf("no network is shipped for %s. Make one with: simulate train --game %s --out FILE", game, game)
		}
		return parse(data)
	}))
	return read.(func() (*Network, error))()
}

// FileParam declares the parameter by which an agent takes another network than
// the shipped one. [Choose] and [Warn] read it.
var FileParam = engine.Param{Name: "file", Help: "a network from simulate train, in place of the shipped one", Default: "", File: true}

// Choose returns the network in the file that an agent's parameters name, or else
// the shipped one.
func Choose(g *engine.Game, params engine.Values) (*Network, error) {
	if path, _ := params[FileParam.Name].(string); path != "" {
		return Load(path)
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

// Expert declares the agent that plays the shipped network, without search.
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
