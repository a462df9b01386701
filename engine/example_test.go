package engine_test

import (
	"fmt"
	"log"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/corgi"
)

// A seat sees every event, but not the secrets in those of others.
func ExampleTable() {
	game, err := corgi.Spec.Setup(2, engine.Values{"bones": 4})
	if err != nil {
		log.Fatal(err)
	}
	table := engine.NewTable(game)
	for _, text := range []string{"place face", "place butt", "bet 1"} {
		move, err := game.ReadMove(text)
		if err != nil || !table.State().Allows(move) {
			log.Fatalf("cannot play %q", text)
		}
		table.Play(move)
	}
	for _, event := range table.View(0).Seen() {
		fmt.Println(game.Narrate(event, []string{"North", "South"}))
	}
	// Output:
	// North starts a round.
	// North lays down a face.
	// South lays down a card.
	// North bets on finding 1 face.
}
