// Command strength measures the figures of docs/agents.md, and prints its tables:
//
//	go run ./cmd/internal/tools/strength [-games 0.5] [STUDY...]
//
// Without a name it does every study, which takes hours on two cores.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"maps"
	"runtime"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/neural"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments"
	"github.com/bluffsim/bluffsim/experiments/exploit"
	"github.com/bluffsim/bluffsim/sim"
)

const seed = 31

func main() {
	b := &bench{catalog: sim.Builtin()}
	flag.Float64Var(&b.share, "games", 1, "the `share` of the usual games to measure with")
	flag.IntVar(&b.workers, "workers", runtime.GOMAXPROCS(0), "cores to use")
	flag.IntVar(&b.settings, "settings", 20, "how many rules the study rules draws")
	flag.Parse()
	ctx := context.Background()
	b.ctx, b.catalog = ctx, b.catalog.WithLearning(ctx, sim.Learning{Workers: b.workers})

	all, names := slices.Sorted(maps.Keys(studies)), flag.Args()
	if len(names) == 0 {
		names = all
	}
	for _, name := range names {
		if studies[name] == nil {
			log.Fatal("name some of these studies: ", all)
		}
		fmt.Printf("\n## %s\n\n", name)
		studies[name](b)
	}
}

// A bench plays the games of the studies. Any failure ends the program.
type bench struct {
	ctx               context.Context
	catalog           *sim.Catalog
	share             float64
	workers, settings int
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func (b *bench) game(name string, players int, rules engine.Values) *engine.Game {
	return must(must(b.catalog.Game(name)).Setup(players, rules))
}

func (b *bench) scripts(g *engine.Game) (names []string) {
	for _, script := range b.catalog.Scripts(g.Spec) {
		names = append(names, script.Name)
	}
	return names
}

// wins returns the percentage of games that one agent wins at a table of a rival.
func (b *bench) wins(g *engine.Game, agent, rival string, games int) float64 {
	seat := func(text string) neural.Rival {
		return neural.Rival{Name: text, New: func() (agents.Agent, error) { return b.catalog.NewAgent(b.ctx, g, text) }}
	}
	duel := neural.Duel{Game: g, Player: seat(agent), Rival: seat(rival), Seed: seed, Workers: b.workers}
	payoffs, share := must(duel.Play(b.ctx, max(int(b.share*float64(games)), 1))), 1/float64(g.Players)
	for _, p := range payoffs {
		share += p.Own / float64(len(payoffs))
	}
	return 100 * share
}

// attack returns the percentage of games that a reply wins, after so many of training.
func (b *bench) attack(g *engine.Game, agent string, budget int64) float64 {
	setup := sim.Setup{Game: g.Spec.Name, Players: g.Players, Rules: g.Rules, Agents: []string{agent}, Seed: new(uint64(seed))}
	config := exploit.Config{Setup: setup, Method: exploit.Learned, Budget: budget, Games: max(int64(b.share*10_000), 1)}
	return 100 * must(experiments.Run(b.ctx, config, experiments.Options{Catalog: b.catalog, Workers: b.workers})).WinRate.Mean
}

// row prints a row of a Markdown table, with percentages to one decimal.
func row(cells ...any) {
	var texts []string
	for _, cell := range cells {
		if x, ok := cell.(float64); ok {
			cell = fmt.Sprintf("%.1f", x)
		}
		texts = append(texts, fmt.Sprint(cell))
	}
	fmt.Println("| " + strings.Join(texts, " | ") + " |")
}

func heading(cells ...any) {
	row(cells...)
	fmt.Println("|---|" + strings.Repeat("--:|", len(cells)-1))
}
