package runner_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/sim"
)

func TestEveryBlockSeatsAgentsEqually(t *testing.T) {
	for players := 2; players <= 8; players++ {
		for agents := 1; agents <= players; agents++ {
			size := players
			for size%agents != 0 {
				size += players
			}
			spec := runner.Spec{Game: "skull", Players: players, Agents: slices.Repeat([]string{"random"}, agents), N: int64(3 * size)}
			for block := range slices.Chunk(rowsOf(t, runner.Runner{}, spec), size) {
				var held [8][8]int
				for _, row := range block {
					for seat, agent := range row.Lineup[:players] {
						held[agent][seat]++
					}
				}
				for agent := range agents {
					if want := slices.Repeat([]int{size / agents}, players); !slices.Equal(held[agent][:players], want) {
						t.Fatalf("%d agents in %d seats: agent %d held them %v times", agents, players, agent, held[agent])
					}
				}
			}
		}
	}
}

func TestNeighboursVary(t *testing.T) {
	seen := map[[8]uint8]bool{}
	rows := rowsOf(t, runner.Runner{}, runner.Spec{Game: "skull", Players: 4, Agents: []string{"random", "random"}, N: 80})
	for _, row := range rows {
		seen[row.Lineup] = true
	}
	if len(seen) != 6 { // AABB in four rotations, and ABAB in two
		t.Errorf("line-ups: %v", seen)
	}
	if first := rows[0].Lineup; first != [8]uint8{0, 1, 0, 1} {
		t.Errorf("the first game seats %v, not the order given", first)
	}
}

func TestAgentsNeverChangeADeal(t *testing.T) {
	decks := func(agents ...string) (decks []string) {
		spec := runner.Spec{Game: "kuhhandel", Players: 3, Agents: agents, N: 6, Record: true}
		for _, row := range rowsOf(t, runner.Runner{Archive: new(shelf)}, spec) {
			draws := slices.DeleteFunc(strings.Split(row.Moves, "\n"), func(m string) bool { return !strings.HasPrefix(m, "draw") })
			decks = append(decks, strings.Join(draws, ","))
		}
		return decks
	}
	plain, other := decks("random"), decks("random:noise=0.5", "random")
	if !slices.Equal(plain, other) {
		t.Errorf("other agents got other decks:\n%v\n%v", plain, other)
	}
	if distinct := slices.Compact(plain); len(distinct) != 2 || strings.Count(distinct[0], "draw") != 40 {
		t.Errorf("want one deck of 40 for each of two blocks, got %q", distinct)
	}
}

func TestShardsCoverEveryGameOnce(t *testing.T) {
	plan := &runner.Plan{Cells: make([]sim.Cell, 2)}
	plan.Cells[0].Players, plan.Cells[0].Agents = 2, []string{"a", "b"}
	plan.Cells[1].Players, plan.Cells[1].Agents = 3, []string{"a", "b"}
	ranges := []runner.Range{{Cell: 0, From: 0, To: 101}, {Cell: 1, From: 5, To: 20}}
	for _, count := range []int{1, 2, 7, 200} {
		played := map[[2]int64]int{}
		for index := 1; index <= count; index++ {
			for _, r := range (runner.Shard{Index: index, Count: count}).Cut(plan, ranges) {
				for game := r.From; game < r.To; game++ {
					played[[2]int64{int64(r.Cell), game}]++
				}
			}
		}
		for _, r := range ranges {
			for game := r.From; game < r.To; game++ {
				if n := played[[2]int64{int64(r.Cell), game}]; n != 1 || len(played) != 116 {
					t.Fatalf("%d shards play %d games, and game %d of cell %d %d times", count, len(played), game, r.Cell, n)
				}
			}
		}
	}
}
