package cli_test

import (
	"fmt"
	"os"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/cmd/cli"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/sim"
)

// An agent that is added to the catalog works in every command.
func ExampleMain() {
	catalog := sim.Builtin()
	catalog.AddAgent(agents.Spec{
		Name: "first", Help: "plays the first legal move", Revision: 1,
		New: func(*engine.Game, engine.Values) (agents.Agent, error) {
			return agents.Func(func(v engine.View, _ *engine.Rand) engine.Move { return v.MoveAt(0) }), nil
		},
	})

	// A real main leaves os.Args alone, and ends with os.Exit(cli.Main(catalog)).
	defer func(args []string) { os.Args = args }(os.Args)
	os.Args = []string{"mylab", "compare", "--game", "claims", "--agents", "random,first", "--no-save", "--format", "csv"}
	fmt.Println("exit status", cli.Main(catalog))
	// Output:
	// new,base,verdict,games,win_rate,ci95_low,ci95_high,margin
	// random,first,better,22,1,0.500463,1,0.02
	// exit status 0
}
