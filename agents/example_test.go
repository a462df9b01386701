package agents_test

import (
	"fmt"
	"log"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/kuhn"
)

// An agent for Kuhn poker that plays only the king.
func ExampleFunc() {
	honest := agents.Func(func(v engine.View, _ *engine.Rand) engine.Move {
		strong, weak := kuhn.Bet, kuhn.Check
		if v.Allows(kuhn.Call) {
			strong, weak = kuhn.Call, kuhn.Fold
		}
		if v.(*kuhn.View).Card().Rank() == 2 {
			return strong
		}
		return weak
	})

	game, err := kuhn.Spec.Setup(2, nil)
	if err != nil {
		log.Fatal(err)
	}
	table, r := engine.NewTable(game), engine.NewRand(4)
	for state := table.State(); state.Turn() != engine.Nobody; {
		move := engine.RandomMove(state, r)
		if seat := state.Turn(); seat != engine.Chance {
			move = honest(table.View(seat), r)
		}
		fmt.Println(game.Format(move))
		table.Play(move)
	}
	// Output:
	// deal jack
	// deal king
	// check
	// bet
	// fold
}
