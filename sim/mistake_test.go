package sim

import (
	"errors"
	"regexp"
	"testing"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/kuhn"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
)

// faultyBook is Kuhn poker as a game file with a mistake in the move fold.
type faultyBook struct{ engine.Rulebook }

func (b faultyBook) NewState() engine.State { return faultyState{b.Rulebook.NewState()} }

func (b faultyBook) NewView(seat engine.Seat) engine.View {
	return faultyView{b.Rulebook.NewView(seat)}
}

type faultyView struct{ engine.View }

func (v faultyView) Update(s engine.State, seen []engine.Event, from int) {
	v.View.Update(s.(faultyState).State, seen, from)
}

type faultyState struct{ engine.State }

var mistake = &engine.Mistake{File: "my.star", Line: 7, Text: "division by zero"}

func (s faultyState) Play(m engine.Move, log *engine.Log) {
	if m == kuhn.Fold {
		panic(mistake)
	}
	s.State.Play(m, log)
}

func TestAGameFilesMistakeIsNoAgentsFault(t *testing.T) {
	catalog, faulty := Builtin(), *kuhn.Spec
	faulty.New = func(players int, rules engine.Values) (engine.Rulebook, error) {
		book, err := kuhn.Spec.New(players, rules)
		return faultyBook{book}, err
	}
	faulty.Bluff, faulty.Metrics = "", nil
	catalog.AddGame(&faulty, agents.Spec{Name: "searcher", New: func(*engine.Game, engine.Values) (agents.Agent, error) {
		return agents.Func(func(engine.View, *engine.Rand) engine.Move { panic(mistake) }), nil
	}})
	for agent, want := range map[string]string{"random": `after these moves: deal \w+, deal \w+, .*bet, fold\. It was game \d+\.$`, "searcher": `after these moves: deal \w+, deal \w+\. It was game 0, while searcher was thinking ahead\.$`} {
		cell, err := Setup{Game: "kuhn", Agents: []string{agent}, Forfeit: true}.Cell(catalog)
		if err != nil {
			t.Fatal(err)
		}
		s, err := NewSession(t.Context(), catalog, cell)
		for index := int64(0); err == nil && index < 100; index++ {
			err = s.Run(index, new(results.Row))
		}
		if !errors.Is(err, mistake) || !usage.Is(err) || !regexp.MustCompile(want).MatchString(err.Error()) {
			t.Errorf("%s: %v", agent, err)
		}
	}
}
