// Package mlp is a multilayer perceptron with ReLU units, and its training by
// backpropagation and SOAP.
//
// Most inputs are 0, and so are most ReLU units. Every product of a vector and a
// matrix is therefore a weighted sum of a few rows, which is the one kernel,
// addRows. It multiplies and adds separately and in a fixed order, so the same
// weights give the same bits on every processor.
package mlp

import (
	"math"
	"slices"

	"github.com/bluffsim/bluffsim/engine"
)

// A Net is a network's shape and weights. Many goroutines may read it at once.
type Net struct {
	// Sizes counts the inputs and then the units of each layer, which are
	// multiples of Lanes.
	Sizes []int
	// Weights holds a matrix for each layer: a row for each of its inputs, and
	// then a row of biases.
	Weights []float32
}

// Count returns how many weights a network of these sizes has.
func Count(sizes []int) (n int) {
	for l := range len(sizes) - 1 {
		n += (sizes[l] + 1) * sizes[l+1]
	}
	return n
}

// New returns a network with random weights (He et al. 2015), whose outputs are
// all near 0.
func New(sizes []int, r *engine.Rand) *Net {
	const usualInputs = 64 // that are not 0
	n := &Net{sizes, make([]float32, Count(sizes))}
	matrices := n.split(n.Weights)
	for l, m := range matrices {
		bound := math.Sqrt(6 / float64(sizes[l]))
		switch l {
		case 0:
			bound = math.Sqrt(2.0 / usualInputs)
		case len(matrices) - 1:
			bound /= 100
		}
		for i := range sizes[l] * sizes[l+1] {
			m[i] = float32(bound * (float64(2*r.Float64()) - 1))
		}
	}
	return n
}

// Clone returns a network with its own copy of the weights.
func (n *Net) Clone() *Net { return &Net{n.Sizes, slices.Clone(n.Weights)} }

// Layers returns the matrix of each layer, in the memory of the weights.
func (n *Net) Layers() [][]float32 { return n.split(n.Weights) }

// Approach moves every weight a share of the way to that of another network.
func (n *Net) Approach(other *Net, share float32) {
	toward := other.Weights[:len(n.Weights)]
	for i, w := range n.Weights {
		n.Weights[i] = w + float32(share*(toward[i]-w))
	}
}

// Scale multiplies every weight.
func (n *Net) Scale(factor float32) {
	for i := range n.Weights {
		n.Weights[i] *= factor
	}
}

// split cuts anything that is laid out like the weights into its layers.
func (n *Net) split(all []float32) (matrices [][]float32) {
	for l := range len(n.Sizes) - 1 {
		size := (n.Sizes[l] + 1) * n.Sizes[l+1]
		matrices, all = append(matrices, all[:size]), all[size:]
	}
	return matrices
}

// A Pass runs a network on one goroutine, and keeps what the last run computed.
type Pass struct {
	sizes    []int
	matrices [][]float32
	inputs   [][]engine.Entry // of each layer, without the zeros
	sums     []float32
}

// NewPass returns a pass, which follows any change to the weights.
func (n *Net) NewPass() *Pass {
	p := &Pass{sizes: n.Sizes, matrices: n.split(n.Weights), sums: make([]float32, slices.Max(n.Sizes[1:]))}
	p.inputs = make([][]engine.Entry, len(p.matrices))
	for l := 1; l < len(p.inputs); l++ {
		p.inputs[l] = make([]engine.Entry, n.Sizes[l])
	}
	return p
}

// Forward returns the outputs, which are valid until the next call.
func (p *Pass) Forward(inputs []engine.Entry) (outputs []float32) {
	for _, e := range inputs {
		if uint(e.Index) >= uint(p.sizes[0]) { // assembly would read past the weights
			panic("an observation has an entry that its description lacks")
		}
	}
	p.inputs[0] = inputs
	for l, m := range p.matrices {
		if l > 0 {
			p.inputs[l] = positive(p.inputs[l], outputs)
		}
		outputs = p.sums[:p.sizes[l+1]]
		addRows(outputs, m[len(m)-len(outputs):], m, len(outputs), p.inputs[l])
	}
	return outputs
}
