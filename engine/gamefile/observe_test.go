package gamefile

import (
	"crypto/sha256"
	"fmt"
	"testing"

	"github.com/bluffsim/bluffsim/engine"
)

// Users' networks rest on these, so a change needs a new inputsRevision, with the
// old one kept.
func TestInputsStayAsTheyWere(t *testing.T) {
	for name, want := range map[string]string{"everything": "52178008bd82", "spies": "228f0e36d277", "traders": "fb408643f824"} {
		spec := mustCompile(t, read(t, "testdata/"+name+".star"))
		g, _ := spec.Setup(spec.MaxSeats, nil)
		b, hash, table, r := g.Rulebook.(*book), sha256.New(), engine.NewTable(g), engine.NewRand(1)
		fmt.Fprint(hash, spec.PlayDigest, b.Description())
		var o engine.Observation
		for s := table.State(); s.Turn() != engine.Nobody; table.Play(engine.RandomMove(s, r)) {
			if seat := s.Turn(); seat != engine.Chance {
				b.Observe(table.View(seat), &o)
				fmt.Fprint(hash, o, b.Reveal(s, seat, nil))
			}
		}
		if got := fmt.Sprintf("%.6x", hash.Sum(nil)); got != want {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestAPersonsInputsStayInRange(t *testing.T) {
	g := setUp(t, "../games/coup.star", 6, nil)
	table, r := engine.NewTable(g), engine.NewRand(1)
	var o engine.Observation
	for s := table.State(); s.Turn() != engine.Nobody; table.Play(engine.RandomMove(s, r)) {
		g.Rulebook.(*book).ObserveForgetting(table.View(0), &o)
		for _, e := range o.Entries {
			if e.Value < -1 || e.Value > 1 {
				t.Fatalf("%s is %v", g.Rulebook.(*book).Description().Entries[e.Index], e.Value)
			}
		}
	}
}
