package cfr_test

import (
	"context"
	"fmt"
	"log"

	"github.com/bluffsim/bluffsim/agents/cfr"
	"github.com/bluffsim/bluffsim/engine/kuhn"
)

// Kuhn poker is worth -1/18 to the first seat.
func Example() {
	game, err := kuhn.Spec.Setup(2, nil)
	if err != nil {
		log.Fatal(err)
	}
	solver, err := cfr.NewSolver(game, cfr.Options{Algorithm: cfr.Plus})
	if err != nil {
		log.Fatal(err)
	}
	if err := solver.Train(context.Background(), 1000, nil); err != nil {
		log.Fatal(err)
	}
	e, err := solver.Evaluate()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("value %.4f, exploitability %.3f\n", e.Value, e.Exploitability)
	// Output: value -0.0556, exploitability 0.000
}
