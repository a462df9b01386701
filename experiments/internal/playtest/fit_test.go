package playtest

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/metrics"
	"github.com/bluffsim/bluffsim/sim"
)

// Real games here take 1.5 times as long, and vary in pace as well as in length.
func TestTheScaleIntervalCovers(t *testing.T) {
	const runs = 500
	r := rand.New(rand.NewPCG(1, 2))
	length := func(mean float64) float64 { return mean * (0.4 + 0.3*(r.ExpFloat64()+r.ExpFloat64())) }
	for _, each := range []int{1, 3, 15} {
		missed := 0
		for range runs {
			samples := []*setting{{}, {}}
			for i := range samples {
				for range each {
					samples[i].games = append(samples[i].games, timedGame{minutes: 1.5 * length(float64(10+10*i)) * (0.7 + 0.6*r.Float64())})
				}
				for range each * gamesPerPlaytest {
					samples[i].simulated = append(samples[i].simulated, length(float64(10+10*i)))
				}
			}
			if e := fit(samples); e.CI[0] > 1.5 || e.CI[1] < 1.5 {
				missed++
			}
		}
		if missed > runs*7/100 || each == 15 && missed < runs/50 {
			t.Errorf("with %d playtests, %d of %d intervals miss", 2*each, missed, runs)
		}
	}
}

// calibrated returns a plan of two cells that share their metrics.
func calibrated(t *testing.T, agent, text string) (*runner.Plan, error) {
	t.Helper()
	return calibratedFor(t, sim.Setup{Agents: []string{agent}}, text)
}

func calibratedFor(t *testing.T, setup sim.Setup, text string) (*runner.Plan, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "playtests")
	spec := runner.NewSpec(runner.Match, &struct{ sim.Setup }{setup})
	cell, err := runner.NewCell(sim.Builtin(), spec.Setup())
	if err = errors.Join(err, os.WriteFile(path, []byte(text), 0o600)); err != nil {
		t.Fatal(err)
	}
	p := &runner.Plan{Spec: spec, Cells: []sim.Cell{cell, cell}}
	work, _, err := Calibration(path, nil)(&runner.Env{Catalog: sim.Builtin().WithLearning(t.Context(), sim.Learning{Off: true}), Workers: 2, Say: t.Logf}, p)
	if err != nil {
		return p, err
	}
	return p, work(t.Context())
}

// Playtests that take twice as long give twice the scale, in every cell once.
func TestCalibrate(t *testing.T) {
	scale := func(text string) float64 {
		p, err := calibrated(t, "random", text)
		if err != nil {
			t.Fatal(err)
		}
		at := p.Cells[0].Metric(metrics.Minutes)
		m := p.Cells[1].Metrics[at]
		if m.Assumed || m.Scale != p.Cells[0].Metrics[at].Scale || m.ScaleCI[0] >= m.Scale || m.ScaleCI[1] <= m.Scale {
			t.Errorf("minutes are %+v", m)
		}
		return m.Scale
	}
	if ratio := scale("players,minutes\n4,30\n3,20") / scale("players,minutes\n3,10\n4,15"); math.Abs(ratio-2) > 1e-4 {
		t.Errorf("the scale grows %v times", ratio)
	}
}

func TestSheetsThatTheModelDoesNotFit(t *testing.T) {
	defer func(usual int) { leastInAll = usual }(leastInAll)
	leastInAll = 0 // these gaps show in few games
	for rows, want := range map[string]string{
		"3,15,14\n3,15,11\n3,15,16\n6,15,30\n6,15,36\n6,15,27": "[] <nil>",
		"3,15,20\n3,15,22\n3,15,21\n6,15,14\n6,15,16\n6,15,13": "games with players above 3 took 0.7 times as long as the others",
		"4,3,20\n4,3,22\n4,3,21\n4,20,18\n4,20,22\n4,20,19":    "games with bones above 3",
		"4,15,20\n4,15,22\n4,15,21\n4,15,210":                  "on line 5",
		"4,15,900\n4,15,1100":                                  "If the times are seconds",
		"4,15,0.25\n4,15,0.3":                                  "If the times are hours",
	} {
		p, err := calibrated(t, "greedy", "players,bones,minutes\n"+rows)
		if got := fmt.Sprint(p.Cells[1].Warnings, err); !strings.Contains(got, want) {
			t.Errorf("%q gives %s, want %q", rows, got, want)
		}
	}
}

// meanMinutes plays games that the fit has not seen.
func meanMinutes(t *testing.T, cell *sim.Cell) (mean float64) {
	const games = 300
	session, err := sim.NewSession(t.Context(), sim.Builtin(), cell)
	if err != nil {
		t.Fatal(err)
	}
	var row results.Row
	at := cell.Metric(metrics.Minutes)
	for index := range int64(games) {
		if err := session.Run(index, &row); err != nil {
			t.Fatal(err)
		}
		mean += float64(row.Metrics[at]) * cell.Metrics[at].Scale / games
	}
	return mean
}

func TestARuleWithoutAColumnIsTheRuns(t *testing.T) {
	setup := sim.Setup{Players: 4, Agents: []string{"greedy"}, Rules: engine.Values{"Bones": "8"}}
	p, err := calibratedFor(t, setup, "players,minutes\n4,10\n4,11\n4,9\n4,10\n4,12\n4,10")
	if err != nil {
		t.Fatal(err)
	}
	if got := meanMinutes(t, &p.Cells[0]); math.Abs(got-10.33) > 0.7 || !strings.Contains(fmt.Sprint(p.Cells[0].Notes), "bones=8") {
		t.Errorf("games that were timed at 10.3 minutes take %.1f, with %q", got, p.Cells[0].Notes)
	}
}
