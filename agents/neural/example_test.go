package neural_test

import (
	"context"
	"fmt"
	"log"

	"github.com/bluffsim/bluffsim/agents/neural"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/kuhn"
)

// A few thousand games teach that a king is worth a call.
func ExampleTrainer() {
	game, err := kuhn.Spec.Setup(2, nil)
	if err != nil {
		log.Fatal(err)
	}
	trainer, err := neural.NewTrainer(neural.Config{Settings: []neural.Setting{{Game: game}}, Games: 10_000, Hidden: []int{64}, Rate: 0.005})
	if err != nil {
		log.Fatal(err)
	}
	if err := trainer.Train(context.Background(), 10_000, nil); err != nil {
		log.Fatal(err)
	}
	player, _ := trainer.NewAgent()

	table := engine.NewTable(game)
	for _, text := range []string{"deal jack", "deal king", "bet"} {
		move, _ := game.ReadMove(text)
		table.Play(move)
	}
	move, _ := player.Move(table.View(1), engine.NewRand(1))
	fmt.Println(game.Format(move))
	// Output: call
}
