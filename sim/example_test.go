package sim_test

import (
	"fmt"
	"log"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/sim"
)

// Passed to cli.Main, this catalog makes --agents first,mcts work in Kuhn poker.
func ExampleCatalog_AddAgent() {
	catalog := sim.Builtin()
	catalog.AddAgent(agents.Spec{
		Name: "first",
		Help: "makes the first legal move",
		New: func(*engine.Game, engine.Values) (agents.Agent, error) {
			return agents.Func(func(v engine.View, _ *engine.Rand) engine.Move { return v.MoveAt(0) }), nil
		},
	}, "kuhn")

	kuhn, err := catalog.Game("kuhn")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(catalog.Agents(kuhn)[0].Name)
	// Output: first
}
