package sim_test

import (
	"math"
	"testing"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// withFailing returns the catalog with the agent "failing", which plays at
// random and panics on about one request in so many.
func withFailing(oneIn int) *sim.Catalog {
	c := sim.Builtin()
	c.AddAgent(agents.Spec{Name: "failing", New: func(*engine.Game, engine.Values) (agents.Agent, error) {
		return agents.Func(func(v engine.View, r *engine.Rand) engine.Move {
			if r.Below(oneIn) == 0 {
				panic("oops")
			}
			return engine.RandomMove(v, r)
		}), nil
	}})
	return c
}

func tally(t *testing.T, catalog *sim.Catalog, setup sim.Setup, games int64, each func(*sim.Session, *results.Row)) *results.Summary {
	cell, err := setup.Cell(catalog)
	must(t, err)
	s, sum, rows := open(t, catalog, setup), results.NewTally(&cell.Layout), make([]results.Row, 1)
	for index := range games {
		must(t, s.Run(index, &rows[0]))
		sum.Add(rows)
		each(s, &rows[0])
	}
	return sum.Summary()
}

// With a random stand-in, the table is the same as one with a second random player.
func TestTheOthersPlayOnAgainstAStandIn(t *testing.T) {
	const games = 600
	setup := sim.Setup{Agents: []string{"failing", "greedy", "cautious", "random"}, Forfeit: true}
	got := tally(t, withFailing(1), setup, games, func(s *sim.Session, row *results.Row) {
		if s.State().Turn() != engine.Nobody || row.Winners == 0 || row.Winners&row.Forfeits != 0 {
			t.Fatalf("game %d is unfinished, or has the winners %b", row.Index, row.Winners)
		}
	})
	setup.Agents[0] = "random"
	want := tally(t, sim.Builtin(), setup, games, func(*sim.Session, *results.Row) {})
	for i, a := range got.Agents[1:] {
		if fair := want.Agents[i+1].WinRate; math.Abs(a.WinRate-fair) > 0.08 {
			t.Errorf("%s wins %v, and %v beside a second random player", a.Name, a.WinRate, fair)
		}
	}
	if a := got.Agents[0]; a.WinRate != 0 || a.Forfeits != games || a.Reasons["panicked"] != games || got.Metrics["ending.forfeit"].Mean != 1 {
		t.Errorf("got %+v, and the endings %v", a, got.Endings)
	}
}

func TestEveryGameHasAWinnerWhoeverFails(t *testing.T) {
	for _, game := range sim.Builtin().Games() {
		setup, all := sim.Setup{Game: game.Name, Agents: []string{"failing"}, Forfeit: true}, 0
		summary := tally(t, withFailing(3), setup, 40, func(s *sim.Session, row *results.Row) {
			everyone := row.Forfeits.Len() == game.MinSeats
			if everyone {
				all++
			}
			if row.Winners == 0 || !everyone && row.Winners&row.Forfeits != 0 || (s.Record().Faults != nil) != (row.Forfeits != 0) {
				t.Errorf("%s: %+v", game.Name, row)
			}
		})
		if forfeits := summary.Agents[0].Forfeits; all == 0 || forfeits > 40 {
			t.Errorf("%s: all seats failed in %d games, and %d of 40 were forfeited", game.Name, all, forfeits)
		}
	}
}

// The hash and the winners are those that the first release gives.
func TestACellOfTheFirstReleaseEndsAtTheFault(t *testing.T) {
	s := open(t, withFailing(1), sim.Setup{Agents: []string{"failing", "greedy", "random"}})
	s.Forfeit = true
	var row results.Row
	if must(t, s.Run(0, &row)); row.Winners != 0b110 || row.Forfeits != 0b001 || len(s.Moves()) != 0 || row.Hash != engine.Mix(0, 0) {
		t.Errorf("got %+v after %d moves", row, len(s.Moves()))
	}
}
