package roster

import (
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/kuhn"
	"github.com/bluffsim/bluffsim/internal/option"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// first always makes the first legal move.
type first struct{}

func (first) Move(v engine.View, _ *engine.Rand) (engine.Move, error) { return v.MoveAt(0), nil }
func (first) Odds(v engine.View, buf []agents.Odds) []agents.Odds {
	return append(buf, agents.Odds{Move: v.MoveAt(0), Chance: 1})
}

var known = []agents.Spec{{
	Name:   "mcts",
	Params: []engine.Param{{Name: "sims", Default: 100, Min: 1, Max: 1000}, {Name: "file", Default: "", File: true}},
	New:    func(*engine.Game, engine.Values) (agents.Agent, error) { return first{}, nil },
}, {Name: "bot", AnyParams: true}}

func TestLabelsAndParameters(t *testing.T) {
	entries, err := ParseAll(known, "g", option.Split(`mcts, MCTS ,mcts:as=mcts#2,mcts: Sims = 5:file=C:\a,,b.bin,mcts:as=a: b`))
	if err != nil {
		t.Fatal(err)
	}
	var labels []string
	for _, e := range entries {
		labels = append(labels, e.Label)
	}
	if want := []string{"mcts", "mcts#3", "mcts#2", `mcts:sims=5:file=C:\a,b.bin`, "a: b"}; !slices.Equal(labels, want) {
		t.Errorf("got %q, want %q", labels, want)
	}
	if got, want := entries[3].String(), `mcts:file=C:\a,b.bin:sims=5`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	for i, e := range entries {
		if got := e.Labelled(); got != e.String()+map[int]string{4: ":as=a: b"}[i] {
			t.Errorf("%s is shown as %s", e.Label, got)
		}
	}
}

func TestBadAgents(t *testing.T) {
	for text, want := range map[string]string{
		"mtcs":               `unknown agent "mtcs" for g; did you mean "mcts"?`,
		"mcts:sim=5":         `unknown parameter "sim" for mcts; did you mean "sims"?`,
		"mcts:500":           `"500" in agent "mcts:500" is not key=value`,
		"mcts:noise=2":       `must be a number from 0 to 1`,
		"mcts:sims=1:sims=2": `given twice`,
		"mcts:as=":           `is empty`,
		"mcts:as=a\nb":       `control character`,
		"mcts,":              `name is missing`,
	} {
		if _, err := ParseAll(known, "g", option.Split(text)); !usage.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestUndeclaredKeysAreTypedAsInJSON(t *testing.T) {
	e, err := agents.Parse(known, "g", "bot:Depth=3:rate=0.50:fast=false:id=007:seed=18446744073709551615:revision=2:noise=0.1")
	want := engine.Values{"depth": 3.0, "rate": 0.5, "fast": false, "id": "007", "seed": "18446744073709551615", "revision": 2.0, "noise": 0.1}
	if err != nil || !maps.Equal(e.Params, want) {
		t.Errorf("got %#v, %v", e.Params, err)
	}
	if _, err := agents.Parse(known, "g", "bot:a b=1"); !usage.Is(err) {
		t.Errorf("a key with a space gives %v", err)
	}
}

func TestNoise(t *testing.T) {
	g, err := kuhn.Spec.Setup(2, nil)
	if err != nil {
		t.Fatal(err)
	}
	table, r := engine.NewTable(g), engine.NewRand(1)
	for table.State().Turn() == engine.Chance {
		table.Play(engine.RandomMove(table.State(), r))
	}
	player, err := known[0].Make(g, engine.Values{"noise": 0.5})
	if err != nil {
		t.Fatal(err)
	}
	// Half the moves are random, and half of those are the other of two.
	view, slips := table.View(0), 0.0
	for range 10_000 {
		if move, _ := player.Move(view, r); move == kuhn.Bet {
			slips++
		}
	}
	odds, want := player.(agents.Mixer).Odds(view, nil), []agents.Odds{{Move: kuhn.Check, Chance: 0.75}, {Move: kuhn.Bet, Chance: 0.25}}
	if math.Abs(slips-2500) > 150 || !slices.Equal(odds, want) {
		t.Errorf("%v slips in 10,000, at odds of %v", slips, odds)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("mcts:sims=5:as=a,,b,mcts:noise=.1")
	f.Add("bot:depth=1e3:revision=x,mcts:revision=0")
	f.Fuzz(func(t *testing.T, list string) {
		entries, err := ParseAll(known, "g", option.Split(list))
		if err != nil && !usage.Is(err) {
			t.Fatal(err)
		}
		for i, e := range entries {
			if slices.ContainsFunc(entries[:i], func(other agents.Entry) bool { return other.Label == e.Label }) {
				t.Fatalf("two agents are labelled %q", e.Label)
			}
		}
		if again := option.Split(option.Join(option.Split(list))); err == nil && !slices.Equal(again, option.Split(list)) {
			t.Fatalf("%q comes back as %q", list, again)
		}
	})
}
