package check_test

import (
	"context"
	"fmt"
	"log"

	"github.com/bluffsim/bluffsim/experiments"
	"github.com/bluffsim/bluffsim/experiments/check"
	"github.com/bluffsim/bluffsim/sim"
)

func Example() {
	config := check.Config{Setup: sim.Setup{Game: "claims", Agents: []string{"bluffer:lie=0.9"}}, Games: 4}
	r, err := experiments.Run(context.Background(), config, experiments.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(r.Passed, r.Agents[0].Decisions)
	// Output: true 40
}
