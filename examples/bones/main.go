// Bones prints how long Corgi Butt takes at each bone target.
package main

import (
	"context"
	"fmt"
	"log"

	"github.com/bluffsim/bluffsim/experiments"
	"github.com/bluffsim/bluffsim/experiments/sweep"
	"github.com/bluffsim/bluffsim/sim"
)

func main() {
	config := sweep.Config{Setup: sim.Setup{Players: 4, Agents: []string{"greedy"}}, Games: 2000, Vary: []string{"bones=6..18:3"}}
	r, err := experiments.Run(context.Background(), config, experiments.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, cell := range r.Cells {
		fmt.Printf("%v bones: %.1f minutes\n", cell.Setting["bones"], cell.Metrics["minutes"].Mean)
	}
}
