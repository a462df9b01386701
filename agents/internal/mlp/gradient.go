package mlp

import (
	"slices"

	"github.com/bluffsim/bluffsim/engine"
)

// chunk is how many examples are held back, so that each row of the gradient is
// written once for all of them, while their errors are still in the cache.
const chunk = 48

// A Gradient sums the derivatives of a loss over examples, on one goroutine. It
// remembers each example's activations, so that a whole game can be played before
// its errors are known.
type Gradient struct {
	pass      *Pass
	optimiser *SOAP
	tape      []engine.Entry // the inputs of each layer, for each example
	marks     []int          // where each of those lists begins, and the last one ends

	layers      []layerGradient
	held        int
	errors      []engine.Entry
	sums, zeros []float32
}

type layerGradient struct {
	errors []float32 // a row for each example held: the loss's derivative by each unit
	// uses lists, for each input and then for the bias, the examples in which it is not 0.
	uses   [][chunk]engine.Entry
	counts []uint8
	sum    []float32 // of the shard in hand
	used   []bool    // its rows that were added to
}

// NewGradient returns a gradient of the optimiser's network.
func (o *SOAP) NewGradient() *Gradient {
	sizes := o.net.Sizes
	widest := slices.Max(sizes[1:])
	g := &Gradient{pass: o.net.NewPass(), optimiser: o, marks: []int{0}}
	g.errors, g.sums, g.zeros = make([]engine.Entry, widest), make([]float32, widest), make([]float32, widest)
	for l, units := range sizes[1:] {
		g.layers = append(g.layers, layerGradient{errors: make([]float32, chunk*units), uses: make([][chunk]engine.Entry, sizes[l]+1), counts: make([]uint8, sizes[l]+1)})
	}
	return g
}

// Start empties one of the optimiser's [Shards], and makes the gradient add to it.
func (g *Gradient) Start(shard int) {
	o := g.optimiser
	sums := o.sums[shard*len(o.net.Weights):]
	for l := range g.layers {
		layer, units := &g.layers[l], o.net.Sizes[l+1]
		layer.sum, sums = sums[:len(o.weights[l])], sums[len(o.weights[l]):]
		layer.used = o.used[shard][l]
		for row, used := range layer.used { // only after a batch that was broken off
			if used {
				clear(layer.sum[row*units:][:units])
			}
		}
		clear(layer.used)
		clear(layer.counts)
	}
	g.held = 0
	g.Forget()
}

// Forward is Pass.Forward. It also remembers the example, and returns its number.
func (g *Gradient) Forward(inputs []engine.Entry) (outputs []float32, example int) {
	example = (len(g.marks) - 1) / len(g.layers)
	outputs = g.pass.Forward(inputs)
	for _, list := range g.pass.inputs {
		g.tape = append(g.tape, list...)
		g.marks = append(g.marks, len(g.tape))
	}
	return outputs, example
}

// Forget drops the examples that Forward has remembered.
func (g *Gradient) Forget() { g.tape, g.marks = g.tape[:0], g.marks[:1] }

// Backward adds an example, given the derivative of its loss by each output that
// has one. Those of one output add up.
func (g *Gradient) Backward(example int, errors []engine.Entry) {
	sizes, marks := g.pass.sizes, g.marks[example*len(g.layers):]
	held := int32(g.held)
	for l := len(g.layers) - 1; l >= 0; l-- {
		layer, inputs, units := &g.layers[l], g.tape[marks[l]:marks[l+1]], sizes[l+1]
		row := layer.errors[g.held*units:][:units]
		clear(row)
		for _, e := range errors {
			row[e.Index] += e.Value
		}
		uses, counts := layer.uses, layer.counts[:len(layer.uses)]
		for _, e := range inputs {
			n := counts[e.Index]
			uses[e.Index][n], counts[e.Index] = engine.Entry{Index: held, Value: e.Value}, n+1
		}
		bias := sizes[l]
		uses[bias][held], counts[bias] = engine.Entry{Index: held, Value: 1}, uint8(held+1)
		if l == 0 {
			break
		}
		// A ReLU passes an error back only if it was active.
		sums := g.sums[:sizes[l]]
		addRows(sums, g.zeros, g.optimiser.transposed[l], sizes[l], errors)
		errors = g.errors[:len(inputs)]
		for i, e := range inputs {
			errors[i] = engine.Entry{Index: e.Index, Value: sums[e.Index]}
		}
	}
	if g.held++; g.held == chunk {
		g.Flush()
	}
}

// Flush adds the examples that were held back. It must end the work on a shard.
func (g *Gradient) Flush() {
	for l := range g.layers {
		layer, units := &g.layers[l], g.pass.sizes[l+1]
		for input, n := range layer.counts {
			if n > 0 {
				row := layer.sum[input*units:][:units]
				addRows(row, row, layer.errors, units, layer.uses[input][:n])
				layer.used[input] = true
			}
		}
		clear(layer.counts)
	}
	g.held = 0
}
