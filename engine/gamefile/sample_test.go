package gamefile

import (
	"fmt"
	"slices"
	"testing"

	"github.com/bluffsim/bluffsim/engine"
)

// A believer lists every world that agrees with a seat's events, by brute force.
type believer struct {
	game   *engine.Game
	seat   engine.Seat
	worlds map[string]*belief
}

type belief struct {
	state  engine.State
	chance float64
}

func cardsOf(s engine.State) string { return fmt.Sprint(s.(*state).Zones) }

// follow keeps the worlds in which some move shows the seat these events.
func (b *believer) follow(events []engine.Event) {
	next := map[string]*belief{}
	alike := func(x, y engine.Event) bool { return x.For(b.seat) == y.For(b.seat) }
	for _, w := range b.worlds {
		for i := range w.state.NumMoves() {
			if move, _ := decodeMove(w.state.MoveAt(i)); !slices.ContainsFunc(events, func(e engine.Event) bool { return int(e.Kind-firstMove) == move }) {
				continue
			}
			s, log := b.game.NewState(), engine.Log{}
			s.CopyFrom(w.state)
			if s.Play(s.MoveAt(i), &log); !slices.EqualFunc(log, events, alike) {
				continue
			}
			key := cardsOf(s)
			if next[key] == nil {
				next[key] = &belief{state: s}
			}
			next[key].chance += w.chance / float64(w.state.NumMoves())
		}
	}
	b.worlds = next
}

// compare plays a random game, and holds one seat's samples against all the worlds
// that there are. It returns how much of their chance was never drawn, and the
// total variation distance, each as a mean over the positions that were tried.
func compare(t *testing.T, g *engine.Game, seed uint64, every, samples int) (missed, distance float64) {
	t.Helper()
	table, r, world, tried := engine.NewTable(g), engine.NewRand(seed), g.NewState(), 0.0
	b := believer{g, engine.Seat(r.Below(g.Players)), map[string]*belief{"": {g.NewState(), 1}}}
	for s, moves := table.State(), 1; s.Turn() != engine.Nobody && len(b.worlds) < 300; moves++ {
		from := len(table.Events())
		table.Play(engine.RandomMove(s, r))
		if b.follow(table.Events()[from:]); moves%every != 0 {
			continue
		}
		drawn, total := map[string]float64{}, 0.0
		for range samples {
			table.View(b.seat).Sample(world, r)
			key := cardsOf(world)
			if drawn[key] += 1 / float64(samples); b.worlds[key] == nil {
				t.Fatalf("seed %d, move %d: seat %d imagines %s, which cannot be. The truth is %s", seed, moves, b.seat+1, key, cardsOf(s))
			}
		}
		for _, w := range b.worlds {
			total += w.chance
		}
		for key, w := range b.worlds {
			distance += max(w.chance/total-drawn[key], 0)
			missed += w.chance / total * float64(bit(drawn[key] == 0))
		}
		tried++
	}
	return missed / max(tried, 1), distance / max(tried, 1)
}

func TestSamplesAreTheWorldsThatCanBe(t *testing.T) {
	for _, c := range []struct {
		path         string
		players      int
		rules        engine.Values
		games, every int
		distance     float64 // of which up to 0.1 comes from drawing only so many
	}{
		{"testdata/everything.star", 3, engine.Values{"turns": 25}, 40, 5, 0.15},
		{"testdata/spies.star", 5, nil, 6, 12, 0.25},
		{"testdata/traders.star", 3, engine.Values{"trades": 4}, 6, 6, 0.2},
		{"testdata/leduc.star", 2, nil, 5, 2, 0.1},
		{"../games/corgi-butt.star", 2, nil, 4, 10, 0.15},
		{"../games/cheat.star", 3, engine.Values{"ranks": 4, "suits": 2}, 10, 10, 0.15},
		{"../games/love-letter.star", 2, engine.Values{"tokens": 1}, 10, 4, 0.2},
	} {
		g, missed, distance := setUp(t, c.path, c.players, c.rules), 0.0, 0.0
		for seed := range c.games {
			m, d := compare(t, g, uint64(seed), c.every, 300)
			missed, distance = missed+m/float64(c.games), distance+d/float64(c.games)
		}
		t.Logf("%s: missed %.3f, distance %.3f", c.path, missed, distance)
		if missed > 0.05 || distance > c.distance {
			t.Errorf("%s: worlds with %.3f of the chance are never drawn, and the distance is %.3f", c.path, missed, distance)
		}
	}
}

// Where there are too many worlds to list, the search for one must still succeed.
func TestLongGamesKeepAWorld(t *testing.T) {
	for _, g := range []*engine.Game{
		setUp(t, "testdata/everything.star", 3, engine.Values{"turns": 300, "kinds": 8, "copies": 3}),
		setUp(t, "testdata/spies.star", 8, nil),
		setUp(t, "../games/cheat.star", 4, nil),
		setUp(t, "../games/perudo.star", 6, nil),
	} {
		table, r, world := engine.NewTable(g), engine.NewRand(1), g.NewState()
		for s, moves := table.State(), 0; s.Turn() != engine.Nobody && moves < 2000; moves++ {
			if table.Play(engine.RandomMove(s, r)); moves%20 == 0 {
				if table.View(0).Sample(world, r); world.Key(0) != s.Key(0) {
					t.Fatalf("%s, move %d: the world differs in what seat 1 knows", g.Spec.Title, moves)
				}
			}
		}
	}
}

// To explain a trade, several cards may have to have changed hands together.
func TestComparedSumsKeepAWorld(t *testing.T) {
	g, r := setUp(t, "testdata/traders.star", 4, engine.Values{"trades": 30}), engine.NewRand(1)
	table, world := engine.NewTable(g), g.NewState()
	for game := range 500 {
		s := table.State()
		for table.Reset(); s.Turn() != engine.Nobody; {
			table.Play(engine.RandomMove(s, r))
		}
		if table.View(0).Sample(world, r); world.Key(0) != s.Key(0) {
			t.Fatalf("game %d: the world differs in what seat 1 knows", game)
		}
	}
}
