// Simulate plays bluffing and bidding games between agents, and says who wins.
package main

import (
	"os"

	"github.com/bluffsim/bluffsim/cmd/cli"
	"github.com/bluffsim/bluffsim/sim"
)

func main() { os.Exit(cli.Main(sim.Builtin())) }
