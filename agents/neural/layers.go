package neural

import (
	"bytes"
	"slices"

	"github.com/bluffsim/bluffsim/agents/internal/mlp"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// A Layer is as torch.nn.Linear holds it: a row of weights and a bias for each output.
type Layer struct {
	Weights []float32
	Biases  []float32
}

// FromLayers returns the network that computes these layers on a game's
// observation, with a ReLU between them. The last has a logit for each slot, and
// may have the expected payoff after them.
func FromLayers(g *engine.Game, layers []Layer) (*Network, error) {
	book, err := observable(g)
	if err != nil {
		return nil, err
	}
	d := book.Description()
	if err := checkLayers(layers, d); err != nil {
		return nil, err
	}
	// Layers are widened with zeros to what the kernel takes.
	sizes := []int{len(d.Entries)}
	for _, layer := range layers {
		sizes = append(sizes, (len(layer.Biases)+mlp.Lanes-1)/mlp.Lanes*mlp.Lanes)
	}
	sizes[len(layers)] = numOutputs(d)
	if size := 4 * mlp.Count(sizes); size > maxFile || slices.Max(sizes) > maxWidth {
		return nil, usage.Errorf("the network has %d MB and layers of up to %d units; the limits are %d MB and %d", size>>20, slices.Max(sizes), maxFile>>20, maxWidth)
	}
	weights := make([]float32, mlp.Count(sizes))
	matrix, inputs := weights, sizes[0]
	for l, layer := range layers {
		width := sizes[l+1]
		for i, w := range layer.Weights {
			matrix[i%inputs*width+i/inputs] = w
		}
		copy(matrix[sizes[l]*width:], layer.Biases)
		matrix, inputs = matrix[(sizes[l]+1)*width:], len(layer.Biases)
	}
	h := newHeader(g, d, sizes)
	h.NoPlus = true
	h.cover([]*engine.Game{g})
	// Reading it back applies all that is asked of a file.
	var file bytes.Buffer
	if _, err := (&Network{header: h, net: &mlp.Net{Sizes: sizes, Weights: weights}}).WriteTo(&file); err != nil {
		return nil, err
	}
	return Parse(file.Bytes())
}

func checkLayers(layers []Layer, d *engine.Description) error {
	if len(layers) < 1 || len(layers) > maxLayers {
		return usage.Errorf("a network has 1 to %d layers, not %d", maxLayers, len(layers))
	}
	inputs, source := len(d.Entries), "the observation has"
	for l, layer := range layers {
		outputs := len(layer.Biases)
		if outputs == 0 || len(layer.Weights) != outputs*inputs {
			return usage.Errorf("layer %d takes %d inputs, but %s %d; give the layers in order, from the observation to the logits",
				l+1, len(layer.Weights)/max(outputs, 1), source, inputs)
		}
		inputs, source = outputs, "the layer before it gives"
	}
	if slots := len(d.Slots); inputs != slots && inputs != slots+1 {
		return usage.Errorf("the last layer has %d outputs; it needs a logit for each of the %d slots, and may have the value after them", inputs, slots)
	}
	return nil
}
