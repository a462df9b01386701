package neural

import "github.com/bluffsim/bluffsim/engine"

// Named returns the network with the names of its inputs and outputs in a game that it
// fits. An older file lacks them, and training needs them to add an input.
func (n *Network) Named(g *engine.Game) (*Network, error) {
	book, err := n.fits(g)
	if err != nil {
		return nil, err
	}
	named, d := *n, book.Description()
	named.header.Entries, named.header.Slots, named.header.Secrets = d.Entries, d.Slots, d.Secrets
	return &named, nil
}
