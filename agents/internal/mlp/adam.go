package mlp

import (
	"math"

	"github.com/bluffsim/bluffsim/engine"
)

// Shards is how many gradients make one step. It is fixed, and they are summed
// in order, so that the number of workers never changes a bit.
const Shards = 4

// Adam (Kingma and Ba 2015) changes the weights of a network against the sum of
// its gradients.
type Adam struct {
	Gradients [Shards]*Gradient
	// Mean and Square are the moving averages of the gradient and of its square.
	// With the weights and the number of steps, they are all of the state.
	Mean, Square []float32

	net        *Net
	sums       []float32   // of all gradients, one after the other
	transposed [][]float32 // each layer's weights but the first's, with a row for each unit
}

// NewAdam returns an optimiser for a network.
func NewAdam(n *Net) *Adam {
	size := len(n.Weights)
	a := &Adam{net: n, Mean: make([]float32, size), Square: make([]float32, size), sums: make([]float32, Shards*size)}
	for i := range a.Gradients {
		a.Gradients[i] = newGradient(a, a.sums[i*size:][:size])
	}
	a.transposed = n.split(make([]float32, size))
	a.Refresh()
	return a
}

// Step does part shard, of Shards, of step number step, from 1. It takes the
// gradients as a sum over so many examples, and clears them. The parts may run
// at once, and Refresh must follow them.
func (a *Adam) Step(shard int, step int64, rate float64, examples int) {
	const (
		beta1, beta2, epsilon = 0.9, 0.999, 1e-6
		floor                 = 1e-25 // keeps idle averages out of the subnormal numbers, which are slow
	)
	size := len(a.net.Weights)
	blocks := size / Lanes
	from, to := blocks*shard/Shards*Lanes, blocks*(shard+1)/Shards*Lanes
	unbiased := float32(rate * math.Sqrt(1-power(beta2, step)) / (1 - power(beta1, step)))

	var each [Shards]engine.Entry
	for i := range each {
		each[i] = engine.Entry{Index: int32(i), Value: 1 / float32(examples)}
	}
	var zeros, gradient [Lanes]float32
	for at := from; at < to; at += Lanes {
		addRows(gradient[:], zeros[:], a.sums[at:], size, each[:])
		weights, mean, square := a.net.Weights[at:][:Lanes], a.Mean[at:][:Lanes], a.Square[at:][:Lanes]
		for i, g := range &gradient {
			m := float32(beta1*mean[i]) + float32((1-beta1)*g) + floor
			v := float32(beta2*square[i]) + float32((1-beta2)*g*g) + floor
			mean[i], square[i] = m, v
			weights[i] -= unbiased * m / (float32(math.Sqrt(float64(v))) + epsilon)
		}
	}
	for i := range Shards {
		clear(a.sums[i*size+from : i*size+to])
	}
}

// Refresh prepares backpropagation after the weights have changed.
func (a *Adam) Refresh() {
	matrices := a.Gradients[0].matrices
	for l := 1; l < len(matrices); l++ {
		inputs, units, to := a.net.Sizes[l], a.net.Sizes[l+1], a.transposed[l]
		for i := range inputs {
			for j, w := range matrices[l][i*units:][:units] {
				to[j*inputs+i] = w
			}
		}
	}
}

// power is math.Pow with the same bits on every processor.
func power(x float64, n int64) float64 {
	result := 1.0
	for ; n > 0; n, x = n/2, x*x {
		if n%2 == 1 {
			result = float64(result * x)
		}
	}
	return result
}
