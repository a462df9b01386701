package check

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/agenttest"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/claims"
	"github.com/bluffsim/bluffsim/engine/corgi"
)

func from(newAgent func() agents.Func) func() (agents.Agent, error) {
	return func() (agents.Agent, error) { return newAgent(), nil }
}

func always(f agents.Func) func() (agents.Agent, error) {
	return from(func() agents.Func { return f })
}

func check(ctx context.Context, g *engine.Game, newAgent func() (agents.Agent, error), games int, seed uint64) (Report, error) {
	session, err := randomTable(ctx, g, seed)
	if err != nil {
		return Report{}, err
	}
	return (&checker{ctx: ctx, session: session, game: g, newAgent: newAgent, seed: seed}).run(games)
}

func firstMove(v engine.View, _ *engine.Rand) engine.Move { return v.MoveAt(0) }

func TestEveryKindIsTriedEvenInOneGame(t *testing.T) {
	g := agenttest.Setup(t, corgi.Spec, 3, engine.Values{"own_butt": "choose"})
	report, err := check(t.Context(), g, always(firstMove), 1, 1)
	if err != nil || !report.Passed || !report.Legal || !*report.Repeatable {
		t.Fatalf("got %+v, %v", report, err)
	}
	var kinds []string
	for _, kind := range report.Kinds {
		if kinds = append(kinds, kind.Name); kind.Decisions < 5 {
			t.Errorf("%s was tried %d times", kind.Name, kind.Decisions)
		}
	}
	if want := []string{"bet", "bet or pass", "bet or place", "discard", "flip", "place"}; !slices.Equal(kinds, want) {
		t.Errorf("got the kinds %q", kinds)
	}
}

func TestFlawsAreFoundAndNamed(t *testing.T) {
	ownStream := engine.NewRand(1)
	for _, c := range []struct {
		want      string
		legal     bool
		newPlayer func() (agents.Agent, error)
	}{
		{`illegal move "accept"`, false, always(func(engine.View, *engine.Rand) engine.Move { return claims.Accept })},
		{"panicked: oops", false, always(func(engine.View, *engine.Rand) engine.Move { panic("oops") })},
		{"only on the seed", true, always(func(v engine.View, _ *engine.Rand) engine.Move { return engine.RandomMove(v, ownStream) })},
		{"from game to game", true, from(func() agents.Func {
			r := engine.NewRand(1)
			return func(v engine.View, _ *engine.Rand) engine.Move { return engine.RandomMove(v, r) }
		})},
	} {
		g := agenttest.Setup(t, claims.Spec, 2, nil)
		report, err := check(t.Context(), g, c.newPlayer, 4, 1)
		if err != nil || report.Passed || report.Legal != c.legal || !strings.Contains(report.Problem.Text, c.want) {
			t.Fatalf("got %+v, %+v, %v; want %s", report, report.Problem, err, c.want)
		}
		if (report.Repeatable != nil) != c.legal || c.legal && *report.Repeatable {
			t.Errorf("%s: repeatable is %v", c.want, report.Repeatable)
		}
		if turn := agenttest.Play(t, g, report.Problem.Moves...).State().Turn(); int(turn)+1 != report.Problem.Seat {
			t.Errorf("%s: the moves lead to the turn of seat %d, not %d", c.want, turn+1, report.Problem.Seat)
		}
	}
}

func TestAnInterruptIsNoVerdict(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	_, err := check(ctx, agenttest.Setup(t, claims.Spec, 2, nil), always(func(v engine.View, r *engine.Rand) engine.Move {
		interrupt()
		return firstMove(v, r)
	}), 4, 1)
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
