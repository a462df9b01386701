package sim_test

import (
	"reflect"
	"slices"
	"testing"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

func must(t testing.TB, err error) {
	if err != nil {
		t.Helper()
		t.Fatal(err)
	}
}

func open(t testing.TB, catalog *sim.Catalog, setup sim.Setup) *sim.Session {
	t.Helper()
	cell, err := setup.Cell(catalog)
	must(t, err)
	s, err := sim.NewSession(t.Context(), catalog, cell)
	must(t, err)
	t.Cleanup(func() { must(t, s.Close()) })
	return s
}

// playOut plays the outside seats at random to the end of the game.
func playOut(t testing.TB, s *sim.Session, r *engine.Rand) {
	for {
		seat, err := s.Advance()
		if must(t, err); seat == engine.Nobody {
			return
		}
		must(t, s.Play(engine.RandomMove(s.View(seat), r)))
	}
}

func TestASteppedGameIsTheRunnersGame(t *testing.T) {
	catalog := sim.Builtin()
	for _, game := range catalog.Games() {
		s := open(t, catalog, sim.Setup{Game: game.Name, Agents: []string{"random", "random:noise=0.5"}})
		for index := range int64(4) {
			var want results.Row
			must(t, s.Run(index, &want))
			moves := slices.Clone(s.Moves())
			must(t, s.Start(index, engine.Only(1)))
			for i, move := range moves {
				moved, err := s.Step()
				if must(t, err); !moved {
					must(t, s.Play(move))
				}
				if len(s.Moves()) != i+1 {
					t.Fatalf("%s: %d moves after %d steps", game.Name, len(s.Moves()), i+1)
				}
			}
			if s.Turn() != engine.Nobody || !reflect.DeepEqual(*s.Row(), want) {
				t.Errorf("%s:\ngot  %+v\nwant %+v", game.Name, *s.Row(), want)
			}
		}
	}
}

func TestPlayRefusesWhatItCannotPlay(t *testing.T) {
	s := open(t, sim.Builtin(), sim.Setup{Game: "kuhn", Agents: []string{"human", "random"}})
	must(t, s.Start(0, 0))
	if s.Play(s.State().MoveAt(0)) == nil {
		t.Error("the caller dealt a card")
	}
	_, err := s.Advance()
	must(t, err)
	if before := len(s.Moves()); s.Play(1<<63) == nil || len(s.Moves()) != before {
		t.Error("an illegal move was played")
	}
	if s.Start(0, engine.Only(2)) == nil || s.Run(0, new(results.Row)) == nil {
		t.Error("a game began with a seat that nobody plays")
	}
}

func TestSteppingAllocatesNothing(t *testing.T) {
	s, r := open(t, sim.Builtin(), sim.Setup{Game: "corgi-butt", Players: 4, Agents: []string{"greedy"}}), new(engine.Rand)
	if n := testing.AllocsPerRun(10, func() {
		r.Seed(1)
		must(t, s.Start(7, engine.Only(0)|engine.Only(2)))
		playOut(t, s, r)
	}); n > 0 {
		t.Errorf("a game allocates %v times", n)
	}
}

func TestResumeKeepsTheDeal(t *testing.T) {
	s := open(t, sim.Builtin(), sim.Setup{Game: "leduc", Agents: []string{"human", "human"}})
	for index := range int64(10) {
		must(t, s.Start(index, 0))
		for seat, _ := s.Advance(); seat != engine.Nobody; seat, _ = s.Advance() {
			must(t, s.Play(s.View(seat).MoveAt(1)))
		}
		want := s.Record()
		must(t, s.Resume(index, 0, s.Moves()[:3]))
		for seat, _ := s.Advance(); seat != engine.Nobody; seat, _ = s.Advance() {
			must(t, s.Play(s.View(seat).MoveAt(1)))
		}
		if got := s.Record(); !reflect.DeepEqual(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
	if s.Resume(0, 0, []engine.Move{1 << 63}) == nil {
		t.Error("an illegal move was played")
	}
}

// BenchmarkSession times a four-seat game of random play, whole and with every
// seat played from outside.
func BenchmarkSession(b *testing.B) {
	s, r := open(b, sim.Builtin(), sim.Setup{Players: 4, Agents: []string{"random"}}), engine.NewRand(1)
	b.Run("whole", func(b *testing.B) {
		var row results.Row
		for index := int64(0); b.Loop(); index++ {
			if err := s.Run(index, &row); err != nil {
				b.Fatal(err)
			}
		}
	})
	b.Run("stepped", func(b *testing.B) {
		for index := int64(0); b.Loop(); index++ {
			must(b, s.Start(index, engine.FirstSeats(4)))
			playOut(b, s, r)
		}
	})
}
