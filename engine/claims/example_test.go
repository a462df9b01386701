package claims_test

import (
	"fmt"
	"log"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/claims"
)

// Seat 1 holds a cow and claims a pig. Seat 2 holds all four pigs, and so knows.
func Example() {
	g, err := claims.Spec.Setup(2, engine.Values{"hand": 4})
	if err != nil {
		log.Fatal(err)
	}
	table := engine.NewTable(g)
	for _, text := range []string{
		"deal cow", "deal cat", "deal dog", "deal goat",
		"deal pig", "deal pig", "deal pig", "deal pig",
		"claim pig",
	} {
		m, err := g.ReadMove(text)
		if err != nil {
			log.Fatal(err)
		}
		table.Play(m)
	}

	v := table.View(1).(*claims.View)
	if claim, _ := v.Claim(); v.Unseen(claim) == 0 {
		table.Play(claims.Challenge)
	}
	fmt.Println(table.State().Score(0), table.State().Score(1))
	// Output: -1 0
}
