package external

import (
	"errors"
	"path/filepath"
	"testing"
	"time"

	"github.com/bluffsim/bluffsim/internal/fault"
)

func TestABotIsChargedWithItsOwnTimeOnly(t *testing.T) {
	for _, c := range []struct {
		name         string
		tick, queued time.Duration // in each tick
		startup      int           // ticks
		want         int           // ticks until the time is up
	}{
		{"thinking", time.Second, 0, 0, 10},
		{"we are suspended between ticks", time.Hour, 0, 0, 10},
		{"it gets a quarter of a core", time.Second, 750 * time.Millisecond, 0, 1 + 9*4},
		{"it gets no core", time.Second, time.Second, 0, 100},
		{"it is slow to start", time.Second, 0, 4, 14},
		{"it never reads", time.Second, 0, 1000, 20},
	} {
		ticks, now := 0, time.Time{}
		k := clock{
			timeout:  10 * time.Second,
			starting: func() bool { return ticks <= c.startup },
			queued:   func() time.Duration { return time.Duration(ticks) * c.queued },
		}
		for up := false; !up; up = k.charge(now) {
			ticks, now = ticks+1, now.Add(c.tick)
		}
		if ticks != c.want {
			t.Errorf("%s: the time is up after %d ticks, want %d", c.name, ticks, c.want)
		}
	}
}

func TestAProgramThatCannotStartForfeitsNothing(t *testing.T) {
	_, err := startProcess(t.Context(), Bot{Command: []string{filepath.Join(t.TempDir(), "gone")}}, time.Second)
	if known, ok := errors.AsType[*fault.Error](err); !ok || !known.Fatal {
		t.Errorf("got %v", err)
	}
}
