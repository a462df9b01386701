package neural

import (
	"github.com/bluffsim/bluffsim/agents/internal/mlp"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// carryOver returns a copy of the weights for training to start from. If the game
// has been edited since, inputs and outputs keep their weights by name, and new
// ones start at 0.
func (n *Network) carryOver(g *engine.Game, d *engine.Description, sizes []int) (*mlp.Net, error) {
	h := &n.header
	if err := n.Starts(g); err != nil {
		return nil, err
	}
	if _, err := n.fits(g); err == nil {
		return n.net.Clone(), nil
	}
	net := &mlp.Net{Sizes: sizes, Weights: make([]float32, mlp.Count(sizes))}
	from, to := n.net.Layers(), net.Layers()
	last, units := len(to)-1, sizes[1]
	for l := 1; l < last; l++ {
		copy(to[l], from[l])
	}

	rows := matches(d.Entries, h.Entries, 0, 0)
	rows = append(rows, [2]int{len(d.Entries), len(h.Entries)}) // the biases
	for _, row := range rows {
		copy(to[0][row[0]*units:][:units], from[0][row[1]*units:])
	}

	columns := append(matches(d.Slots, h.Slots, 0, 0), [2]int{valueOutput(d), len(h.Slots)})
	columns = append(columns, matches(d.Secrets, h.Secrets, secretOutput(d), len(h.Slots)+1)...)
	for row := range sizes[last] + 1 {
		for _, column := range columns {
			to[last][row*sizes[last+1]+column[0]] = from[last][row*h.Sizes[last+1]+column[1]]
		}
	}
	return net, nil
}

// likeness returns the share of all the inputs and moves, the network's and a
// description's, that both have. It is 0 for a file that names none.
func (n *Network) likeness(d *engine.Description) float64 {
	h := &n.header
	both := len(matches(d.Entries, h.Entries, 0, 0)) + len(matches(d.Slots, h.Slots, 0, 0))
	return float64(both) / float64(len(d.Entries)+len(d.Slots)+len(h.Entries)+len(h.Slots)-both)
}

// matches pairs the places of the names that are in both lists, each counted from
// its list's offset.
func matches(a, b []string, aOffset, bOffset int) (pairs [][2]int) {
	places := make(map[string]int, len(b))
	for j, name := range b {
		places[name] = j
	}
	for i, name := range a {
		if j, ok := places[name]; ok {
			pairs = append(pairs, [2]int{aOffset + i, bOffset + j})
		}
	}
	return pairs
}

// Starts returns an error that says why, if training in a game cannot start from
// the network.
func (n *Network) Starts(g *engine.Game) error {
	book, err := observable(g)
	if err != nil {
		return err
	}
	h := &n.header
	if len(h.Sizes) < 3 {
		return usage.Errorf("the network has no hidden layer, which training needs")
	}
	if _, err = n.fits(g); err == nil || len(h.Entries) != h.Sizes[0] || len(h.Slots)+1+len(h.Secrets) > h.Sizes[len(h.Sizes)-1] {
		return err // an older file has no names to go by
	}
	if h.Game != g.Spec.Name && (h.PlayDigest == "" || g.Spec.PlayDigest == "" || n.likeness(book.Description()) == 0) {
		return usage.Errorf("the network was trained for %s, not %s", usage.Quote(h.Game), g.Spec.Name)
	}
	return nil
}
