package agents_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/bluffsim/bluffsim/agents"
	bettors "github.com/bluffsim/bluffsim/agents/corgi"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/kuhn"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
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

// A counter counts the decisions of the agent inside it.
type counter struct {
	inner     agents.Agent
	decisions *int
}

func (c counter) Unwrap() agents.Agent { return c.inner }

func (c counter) Move(v engine.View, r *engine.Rand) (engine.Move, error) {
	*c.decisions++
	return c.inner.Move(v, r)
}

// Any agent can be made with parameters and wrapped: here the scripted bluffer.
func ExampleSpec_Make() {
	var decisions int
	catalog := sim.Builtin()
	catalog.AddAgent(agents.Spec{Name: "counted", New: func(g *engine.Game, _ engine.Values) (agents.Agent, error) {
		inner, err := bettors.Bluffer.Make(g, engine.Values{"rate": 0.5})
		return counter{inner, &decisions}, err
	}}, "skull")

	cell, err := sim.Setup{Game: "skull", Agents: []string{"counted", "greedy", "cautious"}}.Cell(catalog)
	if err != nil {
		log.Fatal(err)
	}
	s, err := sim.NewSession(context.Background(), catalog, cell)
	if err != nil {
		log.Fatal(err)
	}
	if err := errors.Join(s.Run(0, new(results.Row)), s.Close()); err != nil {
		log.Fatal(err)
	}
	fmt.Println(decisions, "decisions in", len(s.Moves()), "moves")
	// Output: 11 decisions in 37 moves
}

func ExampleParse() {
	entry, err := agents.Parse([]agents.Spec{bettors.Cautious}, "skull", "cautious:risk=0.1:as=timid")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(entry.Label, "is", entry)
	// Output: timid is cautious:patience=0.8:risk=0.1:trap=0.6
}
