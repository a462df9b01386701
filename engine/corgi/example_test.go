package corgi_test

import (
	"encoding/json"
	"fmt"
	"log"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/corgi"
)

// Ann's cat steals Bob's bet. This is the round as Bob sees it.
func Example() {
	g, err := corgi.Spec.Setup(2, nil)
	if err != nil {
		log.Fatal(err)
	}
	table := engine.NewTable(g)
	for _, m := range []engine.Move{
		corgi.Place(corgi.Face), corgi.Place(corgi.Butt), corgi.Place(corgi.Cat), corgi.Place(corgi.Face),
		corgi.Bet(1), corgi.Bet(2), corgi.Pass, corgi.Flip(1), corgi.Flip(0),
	} {
		table.Play(m)
	}
	names, bob := []string{"Ann", "Bob"}, table.View(1)
	for _, e := range bob.Seen() {
		fmt.Println(g.Narrate(e, names))
	}
	fmt.Print(bob.Picture(names))
	data, _ := json.Marshal(bob.Data())
	fmt.Println(string(data))
	// Output:
	// Ann starts a round.
	// Ann lays down a card.
	// Bob lays down a butt.
	// Ann lays down a card.
	// Bob lays down a face.
	// Ann bets on finding 1 face.
	// Bob raises to 2.
	// Ann passes.
	// Bob flips their own top card: a face.
	// Bob flips Ann's top card: a cat.
	// Ann takes over the bet of 2 from Bob.
	//   Seat   Bones  Cards  Pile (top last)  Said
	// > 1 Ann  0/15   5      ?                holds 2
	//   2 Bob  0/15   5      butt
	// Ann is flipping: face (Bob), cat (Ann). Found 1 of 2 faces.
	// Your hand: face face cat.
	// {"seat":2,"phase":"flipping","hand":{"butt":0,"cat":1,"face":2},"pile":["butt"],"on_table":2,"bet":2,"holder":1,"found":1,"seats":[{"seat":1,"bones":0,"cards":5,"height":1,"flipped":["cat"],"bet":1,"passed":true},{"seat":2,"bones":0,"cards":5,"height":1,"flipped":["face"],"bet":2,"passed":false}]}
}
