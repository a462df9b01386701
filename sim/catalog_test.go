package sim

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/kuhn"
	"github.com/bluffsim/bluffsim/results"
)

func spec(name, help string, revision int, params ...engine.Param) agents.Spec {
	return agents.Spec{Name: name, Help: help, Revision: revision, Params: params, New: func(*engine.Game, engine.Values) (agents.Agent, error) {
		return agents.Func(func(v engine.View, _ *engine.Rand) engine.Move { return v.MoveAt(0) }), nil
	}}
}

// resolve returns the entry for an agent as typed, and the help of what it finds.
func resolve(t *testing.T, c *Catalog, game, text string) (agents.Entry, string) {
	t.Helper()
	cell, err := Setup{Game: game, Agents: []string{text}}.Cell(c)
	if err != nil {
		return agents.Entry{}, err.Error()
	}
	found, err := cell.Entries[0].Spec(c.agentsOf(game), game)
	if err != nil {
		t.Fatal(err)
	}
	return cell.Entries[0], found.Help
}

func TestEachRevisionHasItsOwnParameters(t *testing.T) {
	c := Builtin()
	old := spec("tight", "old", 1, engine.Param{Name: "sims", Default: 5, Max: 9})
	c.AddAgent(old)
	later := spec("tight", "new", 3, engine.Param{Name: "depth", Default: 2, Max: 9})
	later.Earlier = []agents.Spec{old}
	c.AddAgent(later, "kuhn")
	for text, want := range map[string]string{
		"tight":                    "tight:depth=2 new",
		"tight:revision=3":         "tight:revision=3:depth=2 new",
		"tight:sims=7:Revision= 1": "tight:revision=1:sims=7 old",
		"tight:sims=7":             `unknown parameter "sims"`,
		"tight:revision=1:depth=2": `unknown parameter "depth"`,
		"tight:revision=2":         "no revision 2 in this game; it has 1, 3",
		"tight:revision=old":       "must be a whole number",
	} {
		if entry, help := resolve(t, c, "kuhn", text); !strings.Contains(entry.String()+" "+help, want) {
			t.Errorf("%s: got %s %s, want %s", text, entry, help, want)
		}
	}
	if _, help := resolve(t, c, "leduc", "tight"); help != "old" {
		t.Errorf("another game plays the %s one", help)
	}
}

func TestAUsersNamesHideBuiltInOnes(t *testing.T) {
	builtin := Builtin()
	builtin.AddAgent(spec("sharp", "built in", 1), "kuhn", "leduc")
	everywhere, once := builtin.Clone(), builtin.Clone()
	everywhere.AddAgent(spec("Sharp", "mine", 0, engine.Param{Name: "revision", Default: 0, Max: 9}))
	once.AddAgent(spec("sharp", "mine", 0), "kuhn")
	var got []string
	for _, c := range []*Catalog{builtin, everywhere, once} {
		for _, game := range []string{"kuhn", "leduc"} {
			_, help := resolve(t, c, game, "sharp")
			got = append(got, help)
		}
	}
	if want := []string{"built in", "built in", "mine", "mine", "mine", "built in"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if entry, _ := resolve(t, everywhere, "kuhn", "sharp:revision=7"); entry.Params["revision"] != 7 || entry.Pinned {
		t.Errorf("its own parameter was taken for the revision: %+v", entry)
	}
	everywhere.AddAgent(spec("greedy", "mine", 0))
	everywhere.AddAgent(spec("random", "mine", 0))
	for _, name := range []string{"greedy", "random"} {
		_, mine := resolve(t, everywhere, "skull", name)
		if _, ours := resolve(t, builtin, "skull", name); mine != "mine" || ours == "mine" {
			t.Errorf("%s is %q with the user's, and %q without", name, mine, ours)
		}
	}
}

func TestAUsersGameHidesABuiltInOne(t *testing.T) {
	builtin, mine := Builtin(), *kuhn.Spec
	c := builtin.Clone()
	mine.Name = "Skull"
	c.AddGame(&mine)
	got, err := c.Game("skull")
	if ours, _ := builtin.Game("skull"); err != nil || got != &mine || ours == &mine || len(c.Games()) != len(builtin.Games()) {
		t.Fatalf("got %v, %v", got, err)
	}
	if slices.ContainsFunc(c.Agents(got), named("greedy")) {
		t.Error("it has the hidden game's agents")
	}
}

func TestAnAgentsWarningGoesWithTheResult(t *testing.T) {
	c, wary := Builtin(), spec("wary", "", 1)
	wary.Warn = func(g *engine.Game, _ engine.Values) string { return map[int]string{5: "Too many seats."}[g.Players] }
	c.AddAgent(wary)
	for players, want := range map[int]bool{4: false, 5: true} {
		cell, err := Setup{Game: "skull", Players: players, Agents: []string{"wary", "wary"}}.Cell(c)
		if err != nil {
			t.Fatal(err)
		}
		if got := results.NewTally(&cell.Layout).Summary().Warnings; (strings.Count(strings.Join(got, ""), "Too many seats.") == 1) != want {
			t.Errorf("%d seats: %q", players, got)
		}
	}
}

// countdown is done from the so manyth time that it is asked.
type countdown struct {
	context.Context
	left int
}

func (c *countdown) Err() error {
	if c.left--; c.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestALongSearchCanBeInterrupted(t *testing.T) {
	for _, agent := range []string{"ismcts:sims=1000000", "mcts:revision=1:sims=1000000:noise=0.000001"} {
		cell, err := Setup{Game: "leduc", Agents: []string{agent}}.Cell(Builtin())
		if err != nil {
			t.Fatal(err)
		}
		s, err := NewSession(&countdown{context.Background(), 3}, Builtin(), cell)
		if err != nil {
			t.Fatal(err)
		}
		err = s.Run(0, new(results.Row))
		if d := s.Agent(s.Turn()).(agents.Explainer).Explain(); !errors.Is(err, context.Canceled) || d.Simulations == 0 || d.Simulations > 20 {
			t.Errorf("%s: %v after %d simulations", agent, err, d.Simulations)
		}
	}
}
