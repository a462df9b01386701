package kuhhandel_test

import (
	"fmt"
	"log"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/kuhhandel"
)

// Ann and Bob trade for a cow. Cy sees how many cards they lay down and who
// wins, and is no longer sure of their money.
func Example() {
	g, err := kuhhandel.Spec.Setup(3, nil)
	if err != nil {
		log.Fatal(err)
	}
	table := engine.NewTable(g)
	for _, animal := range []string{"cow", "cow", "dog"} {
		draw, _ := g.ReadMove("draw " + animal)
		for _, m := range []engine.Move{kuhhandel.Auction, draw, kuhhandel.Pass, kuhhandel.Pass} {
			table.Play(m)
		}
	}
	before := len(table.Events())
	fmt.Println("Ann has", table.View(2).(*kuhhandel.View).Known(0))

	table.Play(kuhhandel.Trade(1, kuhhandel.Cow))
	table.Play(kuhhandel.Offer(kuhhandel.Fifty.Times(1) + kuhhandel.Zero.Times(1)))
	table.Play(kuhhandel.Counter(kuhhandel.Ten.Times(3)))

	cy := table.View(2).(*kuhhandel.View)
	for _, e := range cy.Seen()[before:] {
		if text := g.Narrate(e, []string{"Ann", "Bob", "Cy"}); text != "" {
			fmt.Println(text)
		}
	}
	fmt.Println("Ann has", cy.MoneyCards(0), "cards, among them", cy.Known(0))
	// Output:
	// Ann has 50+10+10+10+10+0+0
	// Ann challenges Bob to a trade for a cow.
	// Ann offers 2 cards face down.
	// Bob counters with 3 cards.
	// They compare the offers in secret.
	// Ann takes a cow from Bob.
	// Ann has 8 cards, among them 10+10
}

// An agent learns about its rivals from the events that it has seen.
func Example_events() {
	g, err := kuhhandel.Spec.Setup(3, nil)
	if err != nil {
		log.Fatal(err)
	}
	table := engine.NewTable(g)
	draw, _ := g.ReadMove("draw pig")
	for _, m := range []engine.Move{kuhhandel.Auction, draw, kuhhandel.Bid(20), kuhhandel.Pass, kuhhandel.Sell} {
		table.Play(m)
	}
	for _, e := range table.View(2).Seen() {
		if g.Spec.Events[e.Kind].Name == "pay" {
			fmt.Println("Seat", e.Seat+1, "pays", g.Describe(e)["money"])
		}
	}
	// Output: Seat 2 pays [10 10]
}
