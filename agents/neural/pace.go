package neural

// A pace holds the constants of a training that no option sets. Of each pair, the
// first is the actor's and the second the critic's.
type pace struct {
	criticRate float64
	momentum   [2]float64
	fall       [2]float64 // the share of its rate that is gone by the end
	decay      float64    // of the weights, as a multiple of the rate
	batch      float64    // as a multiple of the usual size
	averaged   float64    // the network that plays is an average over about this last share of the training so far
	barrier    float64    // that of a rule, as a multiple of its temperature
	// The weights of the actor's other outputs, beside 1 for its moves.
	valueWeight, beliefWeight float64
}

var (
	// settling comes to rest. It suits a reply, whose rivals stand still, and a short game.
	settling = pace{
		criticRate: 0.004, momentum: [2]float64{0.9, 0.9}, fall: [2]float64{1, 1}, batch: 1,
		averaged: 0.05, barrier: 0.2, valueWeight: 0.5, beliefWeight: 0.02,
	}
	// circling suits self-play in a longer game, which swings around an equilibrium.
	// Momentum widens the swings, and a rate that fell to 0 would stop in the middle of
	// one. So this keeps moving, and averages over several.
	circling = pace{
		criticRate: 0.003, momentum: [2]float64{0.3, 0.7}, fall: [2]float64{0.7, 0.5}, decay: 0.2, batch: 0.7,
		averaged: 0.15, barrier: 0.6, valueWeight: 0.1, beliefWeight: 0.005,
	}
)
