package python

import (
	"bytes"
	"encoding/binary"

	"github.com/bluffsim/bluffsim/agents/neural"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// networkFile returns the file of some layers. The request has each layer's
// weights and then its biases, each as a uint32 count and so many float32.
func networkFile(g *engine.Game, request []byte) ([]byte, error) {
	var arrays [][]float32
	for len(request) >= 4 && int(le.Uint32(request)) <= len(request)/4-1 {
		array := make([]float32, le.Uint32(request))
		size, _ := binary.Decode(request[4:], le, array) // which is long enough
		arrays, request = append(arrays, array), request[4+size:]
	}
	if len(request) > 0 || len(arrays)%2 != 0 {
		return nil, usage.Errorf("the layers are cut short")
	}
	var layers []neural.Layer
	for i := 0; i < len(arrays); i += 2 {
		layers = append(layers, neural.Layer{Weights: arrays[i], Biases: arrays[i+1]})
	}
	network, err := neural.FromLayers(g, layers)
	if err != nil {
		return nil, err
	}
	var file bytes.Buffer
	_, err = network.WriteTo(&file)
	return file.Bytes(), err
}

// A trial is what a network makes of one decision.
type trial struct {
	Entries []engine.Entry    `json:"entries"`
	Chances map[int32]float64 `json:"chances"` // by open slot
}

// tryNetwork plays a network's file as an agent would, at the decisions of random games.
func tryNetwork(g *engine.Game, path string) (trials []trial, err error) {
	const decisions, mostMoves = 256, 100_000
	network, err := neural.Load(path)
	if err != nil {
		return nil, err
	}
	player, err := network.NewPlayer(g)
	if err != nil {
		return nil, err
	}
	table, r := engine.NewTable(g), engine.NewRand(1)
	for moves := 0; len(trials) < decisions && moves < mostMoves; moves++ {
		state := table.State()
		if state.Turn() == engine.Nobody {
			table.Reset()
			continue
		}
		if state.Turn() != engine.Chance && state.NumMoves() > 1 {
			o := newObserver(g)
			o.observe(table.View(state.Turn()))
			t := trial{o.Entries, map[int32]float64{}}
			for i, odds := range player.Evaluate(&o.Observation).Odds {
				t.Chances[o.Options[i].Slot] = odds.Chance
			}
			trials = append(trials, t)
		}
		table.Play(engine.RandomMove(state, r))
	}
	return trials, nil
}
