package agenttest

import (
	"math"
	"slices"
	"testing"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/allocs"
)

// NewAgent makes an agent, with defaults for the parameters left out, or fails
// the test.
func NewAgent(t testing.TB, g *engine.Game, spec agents.Spec, params engine.Values) agents.Agent {
	t.Helper()
	filled, err := params.Fill(spec.Params, "parameter", spec.Name)
	if err != nil {
		t.Fatal(err)
	}
	agent, err := spec.New(g, filled)
	if err != nil {
		t.Fatal(err)
	}
	return agent
}

// Agent checks the promises of package agents over so many games, in which a
// share of the moves are random so that odd positions come up. The agent's
// moves are legal; a new agent with the same stream makes the same move, also
// when the secrets are others; a Mixer's odds are those of its moves; and once
// warm it allocates nothing.
func Agent(t testing.TB, g *engine.Game, spec agents.Spec, params engine.Values, games int) {
	t.Helper()
	veteran := NewAgent(t, g, spec, params)
	table, world, r := engine.NewTable(g), g.NewState(), engine.NewRand(1)
	decisions := 0
	tested := agents.Func(func(v engine.View, _ *engine.Rand) engine.Move {
		seed := r.Uint64()
		m := move(t, veteran, v, engine.NewRand(seed))
		// Making an agent can be costly, so the later decisions are spot-checked.
		if decisions++; decisions < 20 || r.Below(10) == 0 {
			if again := move(t, NewAgent(t, g, spec, params), v, engine.NewRand(seed)); again != m {
				t.Fatalf("%s plays %q, but a new one with the same view and stream plays %q", spec.Name, g.Format(m), g.Format(again))
			}
			v.Sample(world, r)
			other := g.NewView(v.Seat())
			other.Update(world, v.Seen(), 0)
			if again := move(t, veteran, other, engine.NewRand(seed)); again != m {
				t.Fatalf("%s plays %q, but %q when only the secrets differ", spec.Name, g.Format(m), g.Format(again))
			}
			if mixer, ok := veteran.(agents.Mixer); ok {
				checkOdds(t, g, veteran, mixer.Odds(v, nil), v, r)
			}
		}
		if r.Below(5) == 0 {
			return engine.RandomMove(v, r)
		}
		return m
	})
	lineUp := slices.Repeat([]agents.Agent{tested}, g.Players)
	for range games {
		playGame(t, table, lineUp, r)
	}

	lineUp = slices.Repeat([]agents.Agent{veteran}, g.Players)
	if n := allocs.Steady(func() { r.Seed(1); playGame(t, table, lineUp, r) }); n > 0 {
		t.Errorf("%s allocates %v times in a game that it has played before", spec.Name, n)
	}
}

func checkOdds(t testing.TB, g *engine.Game, agent agents.Agent, odds []agents.Odds, v engine.View, r *engine.Rand) {
	const draws = 200
	chances, total := map[engine.Move]float64{}, 0.0
	for _, o := range odds {
		if _, twice := chances[o.Move]; twice || !v.Allows(o.Move) || !(o.Chance >= 0) {
			t.Fatalf("Odds lists %q twice, against the rules or with the chance %v", g.Format(o.Move), o.Chance)
		}
		chances[o.Move] = o.Chance
		total += o.Chance
	}
	if math.Abs(total-1) > 1e-6 {
		t.Fatalf("Odds sum to %v", total)
	}
	counts := map[engine.Move]float64{}
	for range draws {
		m := move(t, agent, v, r)
		if counts[m]++; chances[m] == 0 {
			t.Fatalf("Move plays %q, to which Odds gives no chance", g.Format(m))
		}
	}
	for m, p := range chances {
		// Wide enough for thousands of comparisons, and for rare moves.
		if math.Abs(counts[m]-draws*p) > 5*math.Sqrt(max(0, draws*p*(1-p)))+5 {
			t.Fatalf("Move plays %q %v times in %d, but Odds gives it %v", g.Format(m), counts[m], draws, p)
		}
	}
}

// Mirror seats one agent everywhere for so many games. Every seat's win rate
// must be within slack, plus 4 standard errors, of a fair share. slack is for
// the advantage that the rules themselves give a seat.
func Mirror(t testing.TB, g *engine.Game, spec agents.Spec, params engine.Values, games int, slack float64) {
	t.Helper()
	lineUp := slices.Repeat([]agents.Agent{NewAgent(t, g, spec, params)}, g.Players)
	table, r, wins := engine.NewTable(g), engine.NewRand(1), make([]mean, g.Players)
	for range games {
		winners := playGame(t, table, lineUp, r)
		for seat := range wins {
			wins[seat].add(share(winners, engine.Seat(seat)))
		}
	}
	for seat, w := range wins {
		if math.Abs(w.value()-1/float64(g.Players)) > slack+4*w.stdErr() {
			t.Errorf("with %s in all %d seats, seat %d wins %.3f", spec.Name, g.Players, seat+1, w.value())
		}
	}
}

// WinRate returns the share of so many games that an agent wins, taking each
// seat in turn, against a rival in all the others.
func WinRate(t testing.TB, g *engine.Game, agent, rival agents.Agent, games int) float64 {
	t.Helper()
	var wins mean
	table, r := engine.NewTable(g), engine.NewRand(1)
	for i := range games {
		lineUp, seat := slices.Repeat([]agents.Agent{rival}, g.Players), engine.Seat(i%g.Players)
		lineUp[seat] = agent
		wins.add(share(playGame(t, table, lineUp, r), seat))
	}
	return wins.value()
}

func playGame(t testing.TB, table *engine.Table, lineUp []agents.Agent, r *engine.Rand) engine.SeatSet {
	table.Reset()
	s := table.State()
	for seat := s.Turn(); seat != engine.Nobody; seat = s.Turn() {
		if seat == engine.Chance || s.NumMoves() == 1 {
			table.Play(engine.RandomMove(s, r))
		} else {
			table.Play(move(t, lineUp[seat], table.View(seat), r))
		}
	}
	winners, _ := s.Result()
	return winners
}

func move(t testing.TB, agent agents.Agent, v engine.View, r *engine.Rand) engine.Move {
	m, err := agent.Move(v, r)
	if err != nil || !v.Allows(m) {
		t.Fatalf("the move %#x is illegal or failed (%v) in the view %+v", m, err, v.Data())
	}
	return m
}
