package legacy

import (
	"math"
	"sort"

	"github.com/bluffsim/bluffsim/agents/neural"
	"github.com/bluffsim/bluffsim/engine"
)

const (
	mostWorlds = 1024
	// With secrets in doubt, this many times more worlds are drawn than are used,
	// so that some hold what the network believes and chance alone makes rare.
	spareWorlds = 4
	rakings     = 3
)

// worlds are states that agree with a view, each with a weight.
type worlds struct {
	states  []engine.State
	secrets [][]engine.Entry // of each state
	weights []float64        // summed up to each state, once they are raked
	at      float64          // from 0 to 1, among the weights
}

// drawWorlds prepares about n worlds for the decision in hand. A view knows only
// which worlds are possible, so they are weighted until each secret is true as
// often as the network believes, by iterative proportional fitting ("raking").
func (s *simulator) drawWorlds(root *neural.Evaluation, n int, r *engine.Rand) {
	w := &s.worlds
	w.weights, w.at = w.weights[:0], r.Float64()
	for i := 0; i < min(max(n, 1), mostWorlds); i++ {
		if i == len(w.states) {
			w.states, w.secrets = append(w.states, s.game.NewState()), append(w.secrets, nil)
		}
		s.origin.Sample(w.states[i], r)
		w.weights, w.secrets[i] = append(w.weights, 1), w.secrets[i][:0]
		if s.beliefs {
			w.secrets[i] = s.book.Reveal(w.states[i], s.origin.Seat(), w.secrets[i])
		}
		if i == 0 && len(w.secrets[0]) > 0 {
			n *= spareWorlds
		}
	}
	for range rakings {
		for at, secret := range w.secrets[0] {
			w.rake(at, root.Belief(int(secret.Index)))
		}
	}
	for i := 1; i < len(w.weights); i++ {
		w.weights[i] += w.weights[i-1]
	}
}

// rake makes the worlds in which a secret is true weigh belief in all, and the
// others the rest, if there are both.
func (w *worlds) rake(secret int, belief float64) {
	var sums [2]float64
	for i, weight := range w.weights {
		sums[int(w.secrets[i][secret].Value)] += weight
	}
	if sums[0] == 0 || sums[1] == 0 {
		return
	}
	factors := [2]float64{(1 - belief) / sums[0], belief / sums[1]}
	for i := range w.weights {
		w.weights[i] *= factors[int(w.secrets[i][secret].Value)]
	}
}

// nextWorld picks by weight. Steps of the golden ratio cover the weights more
// evenly than random draws would.
func (w *worlds) nextWorld() engine.State {
	if w.at += math.Phi - 1; w.at >= 1 {
		w.at--
	}
	last := len(w.weights) - 1
	return w.states[sort.SearchFloat64s(w.weights[:last], w.at*w.weights[last])]
}
