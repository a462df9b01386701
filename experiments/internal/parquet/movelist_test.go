package parquet

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// playMatch plays a match into a store, and returns each game's moves as text.
func playMatch(t testing.TB, s *Store, n int64) (moves []string) {
	t.Helper()
	must(t, (&runner.Runner{Catalog: sim.Builtin(), Workers: 2, Archive: s}).Fill(t.Context(), s.table.plan, []runner.Range{{To: n}}))
	session, err := sim.NewSession(t.Context(), sim.Builtin(), &s.table.plan.Cells[0])
	must(t, err)
	for index := range n {
		must(t, session.Run(index, new(results.Row)))
		moves = append(moves, strings.Join(session.Record().Moves, "\n"))
	}
	must(t, session.Close())
	return moves
}

func matchPlan(t testing.TB, game string, agents ...string) *runner.Plan {
	cell, err := runner.NewCell(sim.Builtin(), sim.Setup{Game: game, Agents: agents})
	must(t, err)
	return &runner.Plan{Cells: []sim.Cell{cell}, MoveLists: true}
}

func storedMoves(t *testing.T, dir string, plan *runner.Plan, r runner.Range) (moves []string) {
	t.Helper()
	s := New(dir, "id", plan)
	s.WithMoves = true
	must(t, errors.Join(s.Scan(t.Context()), s.Read(t.Context(), r, func(rows []results.Row) {
		for _, row := range rows {
			moves = append(moves, row.Moves)
		}
	})))
	return moves
}

func TestPlayedMovesComeBackFromFewBytes(t *testing.T) {
	for game, c := range map[string]struct{ games, bytesEach int64 }{
		"corgi-butt": {2500, 80}, // two pages
		"kuhhandel":  {200, 600}, // thousands of distinct moves, and 340 to a game
	} {
		dir, plan := t.TempDir(), matchPlan(t, game, "greedy", "bluffer")
		want := playMatch(t, New(dir, "id", plan), c.games)
		for _, from := range []int64{0, c.games - 3} {
			if !slices.Equal(storedMoves(t, dir, plan, games(0, from, c.games)), want[from:]) {
				t.Errorf("%s: from game %d, other moves came back", game, from)
			}
		}
		info, err := os.Stat(files(dir)[0])
		if must(t, err); len(files(dir)) != 1 || info.Size() > c.games*c.bytesEach {
			t.Errorf("%s takes %d bytes a game", game, info.Size()/c.games)
		}
	}
}

func TestOneGameMayHaveMoreDistinctMovesThanTwoBytesCount(t *testing.T) {
	dir, plan := t.TempDir(), mixedPlan()
	plan.Spec.Record = false
	rows := made(plan, games(0, 0, 3))
	var long strings.Builder
	for i := range pageMoves + 5 {
		fmt.Fprintln(&long, "bid", i%70_000)
	}
	rows[0].Moves, rows[1].Moves, rows[2].Moves = "", strings.TrimSpace(long.String()), "pass"
	s := New(dir, "id", plan)
	must(t, errors.Join(s.Write(0, rows, nil), s.Flush()))
	if !slices.Equal(storedMoves(t, dir, plan, games(0, 0, 3)), []string{"", rows[1].Moves, "pass"}) {
		t.Error("other moves came back")
	}
}
