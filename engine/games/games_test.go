package games_test

import (
	"testing"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/enginetest"
	"github.com/bluffsim/bluffsim/engine/gamefile"
	"github.com/bluffsim/bluffsim/engine/games"
)

func load(t testing.TB, name string) *engine.Spec {
	t.Helper()
	source, err := games.Source(name)
	if err != nil {
		t.Fatal(err)
	}
	spec, err := gamefile.Compile(name, source)
	if err != nil {
		t.Fatal(err)
	}
	return spec
}

func TestConforms(t *testing.T) {
	shorter := map[string]engine.Values{"cheat": {"ranks": 4, "suits": 3}, "perudo": {"dice": 3}, "love-letter": {"tokens": 2}}
	for _, name := range games.Names() {
		t.Run(name, func(t *testing.T) {
			spec := load(t, name)
			enginetest.Run(t, spec, enginetest.Options{Games: 2, Players: []int{spec.MinSeats, spec.MaxSeats}, Rules: shorter[name], NoSecrets: name == "no-thanks"})
		})
	}
}
