package mcts_test

import (
	"fmt"
	"log"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/mcts"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/kuhn"
)

// The search finds that a jack should fold to a bet in Kuhn poker.
func Example() {
	game, err := kuhn.Spec.Setup(2, nil)
	if err != nil {
		log.Fatal(err)
	}
	table := engine.NewTable(game)
	for _, text := range []string{"deal king", "deal jack", "bet"} {
		move, err := game.ReadMove(text)
		if err != nil {
			log.Fatal(err)
		}
		table.Play(move)
	}
	agent, err := mcts.Textbook.Make(game, engine.Values{"sims": 200})
	if err != nil {
		log.Fatal(err)
	}
	move, err := agent.Move(table.View(1), engine.NewRand(1))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(game.Format(move), "after", agent.(agents.Explainer).Explain().Simulations, "simulations")
	// Output: fold after 200 simulations
}
