package experiments_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments"
	"github.com/bluffsim/bluffsim/experiments/compare"
	"github.com/bluffsim/bluffsim/experiments/match"
	"github.com/bluffsim/bluffsim/experiments/sweep"
	"github.com/bluffsim/bluffsim/sim"
)

// A game of Claims takes three moves for each card that is dealt.
func ExampleRun() {
	config := sweep.Config{Setup: sim.Setup{Game: "claims", Agents: []string{"greedy"}}, Games: 100, Vary: []string{"hand=3..5"}}
	r, err := experiments.Run(context.Background(), config, experiments.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, cell := range r.Cells {
		fmt.Println(cell.Setting["hand"], "cards:", cell.Metrics["moves"].Mean, "moves")
	}
	// Output:
	// 3 cards: 18 moves
	// 4 cards: 24 moves
	// 5 cards: 30 moves
}

func ExampleRun_compare() {
	config := compare.Config{Setup: sim.Setup{Agents: []string{"greedy", "random"}}, Margin: 0.05}
	r, err := experiments.Run(context.Background(), config, experiments.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(r.Verdict, r.CI[0] > 0.5)
	// Output: better true
}

func ExampleOpen() {
	ctx := context.Background()
	dir, err := os.MkdirTemp("", "run")
	if err != nil {
		log.Fatal(err)
	}
	config := match.Config{Setup: sim.Setup{Game: "kuhn", Agents: []string{"random"}}, Games: 100}
	_, played := experiments.Run(ctx, config, experiments.Options{Dir: dir})
	r, opened := experiments.Open[*match.Result](ctx, dir)
	if err := errors.Join(played, opened, os.RemoveAll(dir)); err != nil {
		log.Fatal(err)
	}
	fmt.Println(r.Game, r.Games, r.Partial)
	// Output: kuhn 100 false
}

func ExampleInputError() {
	config := match.Config{Setup: sim.Setup{Agents: []string{"greedy"}, Rules: engine.Values{"bones": 0}}}
	_, err := experiments.Run(context.Background(), config, experiments.Options{})
	if bad, ok := errors.AsType[*experiments.InputError](err); ok {
		fmt.Println(bad.Field, bad.Item)
	}
	// Output: rule bones
}

func ExampleRepeat() {
	config := sweep.Config{Setup: sim.Setup{Agents: []string{"greedy"}, Rules: engine.Values{"cats": 0}}, Vary: []string{"bones=6..24"}}
	recipe := experiments.Repeat(config, experiments.Options{})
	fmt.Println(recipe.Args)
	fmt.Print(recipe.Study)
	// Output:
	// [sweep --game corgi-butt --rule cats=0 --agents greedy --seed 1 --vary bones=6..24 --n 10000]
	// command = 'sweep'
	// game = 'corgi-butt'
	// agents = ['greedy']
	// seed = 1
	// vary = 'bones=6..24'
	// n = 10000
	//
	// [rules]
	// cats = 0
}
