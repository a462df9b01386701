package playtest

import (
	"encoding/json"
	"fmt"
	"math"
	"regexp"
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/engine/corgi"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/metrics"
	"github.com/bluffsim/bluffsim/sim"
)

// recorded returns games in which all seats are people who play as an agent does.
// They take twice the assumed time over placing and passing, and nothing else is timed.
func recorded(t testing.TB, agent string, games int64) string {
	catalog := sim.Builtin()
	cell, err := sim.Setup{Game: "corgi-butt", Players: 4, Agents: []string{agent}}.Cell(catalog)
	if err != nil {
		t.Fatal(err)
	}
	session, err := sim.NewSession(t.Context(), catalog, cell)
	if err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	for index := range games {
		if err := session.Run(index, new(results.Row)); err != nil {
			t.Fatal(err)
		}
		r := session.Record()
		r.People = []int{1, 2, 3, 4}
		for _, move := range r.Moves {
			r.Seconds = append(r.Seconds, map[string]float64{"plac": 6, "pass": 4}[move[:4]])
		}
		if err := json.NewEncoder(&text).Encode(r); err != nil {
			t.Fatal(err)
		}
	}
	return text.String()
}

func TestPlantedTraitsAndSecondsAreRecovered(t *testing.T) {
	planted := map[string]float64{"sight": 0.8, "memory": 0.6, "caution": -1.5, "habit": 2.5, "bluff": 1.5}
	agent := "regular:spread=0"
	for name, value := range planted {
		agent += fmt.Sprintf(":%s=%v", name, value)
	}
	p, err := calibrated(t, "casual", recorded(t, agent, 80)+`{"game":"kuhn","players":2,"moves":[]}`)
	if err != nil {
		t.Fatal(err)
	}
	cell := p.Cells[1]
	notes := strings.Join(cell.Notes, "\n")
	t.Log(notes)
	for name, want := range planted {
		var got, lo, hi float64
		_, err := fmt.Sscanf(regexp.MustCompile(name+` \S+ \(.*?\)`).FindString(notes), name+" %f (%f to %f)", &got, &lo, &hi)
		// Twice the interval is four standard errors, which hold whatever the network.
		if err != nil || math.Abs(got-want) > hi-lo || name != "memory" && hi-lo > 1 || cell.Entries[0].Params[name] != got {
			t.Errorf("%s is %v (%v to %v), and %v in the run; planted was %v", name, got, lo, hi, cell.Entries[0].Params[name], want)
		}
	}
	var fitted, casual float64
	if _, err := fmt.Sscanf(regexp.MustCompile(`chance of .*`).FindString(notes), "chance of %f%% (geometric mean). Unfitted, casual gives it %f%%", &fitted, &casual); err != nil || fitted <= casual {
		t.Errorf("held out, the fit gives %v%% and casual %v%%: %v", fitted, casual, err)
	}
	if m := cell.Metrics[cell.Metric(metrics.Minutes)]; m.Assumed || math.Abs(60*m.Scale-2) > 1e-9 || !strings.Contains(notes, "place 6.0 (assumed 3)") || !strings.Contains(notes, "line 81") {
		t.Errorf("minutes are %+v", m)
	}
}

func TestATraitThatIsSetStays(t *testing.T) {
	p, err := calibrated(t, "regular:habit=0.123", recorded(t, "greedy", 1))
	if err != nil || p.Cells[0].Entries[0].Params["habit"] != 0.123 || !strings.Contains(fmt.Sprint(p.Cells[0].Warnings), "none to test") {
		t.Errorf("%+v, %v", p.Cells[0], err)
	}
}

func TestBadRecords(t *testing.T) {
	for text, want := range map[string]string{
		`{"game":"skull","players":3,"moves":[]}`:             "no record is a game of corgi-butt",
		`{"game":"corgi-butt","players":3,"moves":["bet 9"]}`: "line 1: move 1",
		"\n{\"game\":": "line 2",
	} {
		if _, err := calibrated(t, "casual", text); !usage.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v", text, err)
		}
	}
}

func FuzzRecords(f *testing.F) {
	f.Add(`{"game":"corgi-butt","players":2,"moves":["place face","place cat"],"people":[2],"seconds":[0,2.5]}`)
	catalog := sim.Builtin()
	f.Fuzz(func(t *testing.T, text string) {
		all, err := readRecords([]byte(text), corgi.Spec, catalog)
		if err != nil {
			if !usage.Is(err) {
				t.Error(err)
			}
		} else if factor, ok := all.fitSeconds(); ok && !(factor.CI[0] > 0 && factor.CI[1] < math.Inf(1)) {
			t.Error(factor)
		}
	})
}
