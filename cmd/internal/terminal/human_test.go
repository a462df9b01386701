package terminal

import (
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/agents/agenttest"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/claims"
	"github.com/bluffsim/bluffsim/engine/kuhhandel"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// bid has a person answer in an auction, and returns the move.
func bid(t *testing.T, typed string) (string, error) {
	g := agenttest.Setup(t, kuhhandel.Spec, 3, nil)
	v := agenttest.Play(t, g, "auction", "draw cow").View(1)
	c := &Console{In: strings.NewReader(typed), Out: io.Discard, Game: g, Names: []string{"a", "b", "c"}}
	m, _, err := c.Ask(v)
	if err != nil {
		return "", err
	}
	if !v.Allows(m) {
		t.Errorf("%q gives the illegal move %s", typed, g.Format(m))
	}
	return g.Format(m), nil
}

func TestWhatIsTyped(t *testing.T) {
	for typed, want := range map[string]string{
		"1":                                   "pass",
		"\ufeff BID  170 \r\n":                "bid 170",
		"p\n":                                 "pass",
		"moves\n28\n":                         "bid 270",
		"bid 27\nbid\n0\n99\nhint\nbid 20\n":  "bid 20",
		strings.Repeat("x", 1e5) + "\npass\n": "pass",
	} {
		if got, err := bid(t, typed); got != want || err != nil {
			t.Errorf("%.40q gives %q, %v; want %q", typed, got, err, want)
		}
	}
	for _, typed := range []string{"", "nonsense", "QUIT\npass\n"} {
		if _, err := bid(t, typed); !errors.Is(err, ErrQuit) {
			t.Errorf("%q gives %v", typed, err)
		}
	}
	if _, err := bid(t, strings.Repeat("x", 2<<20)); !usage.Is(err) {
		t.Errorf("an endless line gives %v", err)
	}
}

func TestTheScreenIsClearedBetweenPeople(t *testing.T) {
	var out strings.Builder
	g := agenttest.Setup(t, claims.Spec, 2, engine.Values{"hand": 1})
	c := &Console{In: strings.NewReader("\nclaim cat\n\naccept\n"), Out: &out, Game: g, Names: []string{"Ann", "Bo"}, People: 0b11, Terminal: true}
	table := agenttest.Play(t, g, "deal cow", "deal pig")
	for seat := range engine.Seat(2) {
		m, _, err := c.Ask(table.View(seat))
		if err != nil {
			t.Fatal(err)
		}
		table.Play(m)
	}
	ann, bo, _ := strings.Cut(out.String(), "\x1b[2J")
	if !strings.Contains(ann, "dealt a cow") || strings.Contains(ann, "a pig") || !strings.Contains(bo, "dealt a pig") || strings.Contains(bo, "a cow") {
		t.Errorf("Ann sees\n%s\nBo sees\n%s", ann, bo)
	}
}

func FuzzTyping(f *testing.F) {
	f.Add("moves\ntable\nlog\nbid 1\n-3\nbid 30\n")
	f.Fuzz(func(t *testing.T, typed string) {
		if _, err := bid(t, typed); err != nil && !errors.Is(err, ErrQuit) && !usage.Is(err) {
			t.Errorf("%q gives %v", typed, err)
		}
	})
}
