package mlp

import (
	"slices"

	"github.com/bluffsim/bluffsim/engine"
)

// chunk is how many examples are held back, so that each row of the gradient is
// written once for all of them, while their errors are still in the cache.
const chunk = 48

// A Gradient sums the derivatives of a loss over examples, on one goroutine.
type Gradient struct {
	*Pass
	adam   *Adam
	layers []layerGradient
	held   int
	errors []engine.Entry
	sums   []float32
	zeros  []float32
}

type layerGradient struct {
	sum    []float32
	errors []float32 // a row for each example held: the loss's derivative by each unit
	// uses lists, for each input and then for the bias, the examples in which it is not 0.
	uses   [][chunk]engine.Entry
	counts []uint8
}

func newGradient(a *Adam, sum []float32) *Gradient {
	n := a.net
	widest := slices.Max(n.Sizes[1:])
	g := &Gradient{Pass: n.NewPass(), adam: a, sums: make([]float32, widest), zeros: make([]float32, widest)}
	for l, m := range n.split(sum) {
		inputs := n.Sizes[l] + 1
		g.layers = append(g.layers, layerGradient{m, make([]float32, chunk*n.Sizes[l+1]), make([][chunk]engine.Entry, inputs), make([]uint8, inputs)})
	}
	return g
}

// Backward adds the example of the last Forward, given the derivative of its
// loss by each output that has one.
func (g *Gradient) Backward(errors []engine.Entry) {
	example := int32(g.held)
	for l := len(g.layers) - 1; l >= 0; l-- {
		layer, inputs, units := &g.layers[l], g.sizes[l], g.sizes[l+1]
		row := layer.errors[g.held*units:][:units]
		clear(row)
		for _, e := range errors {
			row[e.Index] = e.Value
		}
		for _, e := range g.inputs[l] {
			layer.use(e.Index, example, e.Value)
		}
		layer.use(int32(inputs), example, 1)
		if l == 0 {
			break
		}
		// A ReLU passes an error back only if it was active.
		addRows(g.sums[:inputs], g.zeros, g.adam.transposed[l], inputs, errors)
		g.errors = append(g.errors[:0], g.inputs[l]...)
		errors = g.errors
		for i := range errors {
			errors[i].Value = g.sums[errors[i].Index]
		}
	}
	if g.held++; g.held == chunk {
		g.Flush()
	}
}

func (l *layerGradient) use(input, example int32, value float32) {
	n := l.counts[input]
	l.uses[input][n], l.counts[input] = engine.Entry{Index: example, Value: value}, n+1
}

// Flush adds the examples that were held back. It must come before a step.
func (g *Gradient) Flush() {
	for l := range g.layers {
		layer, units := &g.layers[l], g.sizes[l+1]
		for input, n := range layer.counts {
			if n > 0 {
				row := layer.sum[input*units:][:units]
				addRows(row, row, layer.errors, units, layer.uses[input][:n])
			}
		}
		clear(layer.counts)
	}
	g.held = 0
}
