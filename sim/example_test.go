package sim_test

import (
	"context"
	"errors"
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

	cell, err := sim.Setup{Game: "kuhn", Agents: []string{"first", "mcts"}}.Cell(catalog)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(cell.Agents)
	// Output: [first mcts]
}

// The caller plays seat 1 of a game of Kuhn poker, and always takes the last move on offer.
func ExampleSession() {
	catalog := sim.Builtin()
	cell, err := sim.Setup{Game: "kuhn", Agents: []string{"human:as=me", "random"}}.Cell(catalog)
	if err != nil {
		log.Fatal(err)
	}
	s, err := sim.NewSession(context.Background(), catalog, cell)
	if err != nil {
		log.Fatal(err)
	}
	for err = s.Start(0, 0); err == nil; {
		var seat engine.Seat
		if seat, err = s.Advance(); seat == engine.Nobody {
			break
		}
		view := s.View(seat)
		err = s.Play(view.MoveAt(view.NumMoves() - 1))
	}
	if err := errors.Join(err, s.Close()); err != nil {
		log.Fatal(err)
	}
	game := s.Record()
	fmt.Println(game.Agents, game.Moves, game.Scores)
	// Output: [me random] [deal queen deal jack bet call] [2 -2]
}
