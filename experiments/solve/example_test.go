package solve_test

import (
	"context"
	"fmt"
	"log"

	"github.com/bluffsim/bluffsim/experiments"
	"github.com/bluffsim/bluffsim/experiments/solve"
	"github.com/bluffsim/bluffsim/sim"
)

// Leduc poker has 936 information sets, and is worth -0.0856 to the first seat.
func Example() {
	r, err := experiments.Run(context.Background(), solve.Config{Setup: sim.Setup{Game: "leduc"}, Games: 100}, experiments.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%d information sets, value %.4f\n", r.InfoSets, r.Value)
	// Output: 936 information sets, value -0.0856
}
