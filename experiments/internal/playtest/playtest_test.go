package playtest

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/bluffsim/bluffsim/engine/corgi"
	"github.com/bluffsim/bluffsim/experiments/internal/run"
	"github.com/bluffsim/bluffsim/internal/metrics"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/sim"
)

const clean = "players,bones,own_flips,minutes\n3,10,top,12.5\n4,15,all,20\n3,10,top,14\n"

func TestFilesAsPeopleSaveThem(t *testing.T) {
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(clean, ",", "\t"))
	for name, text := range map[string]string{
		"clean":       clean,
		"spreadsheet": "\ufeffOur playtests, May;;;\r\n;;;\r\nPlayers;BONES;Own flips;Minutes\r\n3;10;Top;12,5\r\n;;;\r\n4;15,0;all;20\r\n3;10;top;14\r\n\r\n",
		"quoted":      "sep=,\r\"players\", \"bones\",own_flips,minutes\r3,10,top,\"12,5\"\r4,15,all,20,,\r3,10,top,14",
		"totals":      "who,players,bones,own_flips,minutes\nA,3,10,top,12.5\nB,4,15,all,20\nA,3,10,top,14\nAverage:,3,,,15.5\nTOTAL,,,,46.5\n,Sum,,,46.5\n",
		"utf-16":      wide,
		"latin-1":     "Spiele M\xe4rz\n" + clean,
		"defaults":    "date,minutes (real),players,notes,own_flips,bones\n1 May,0:12:30,3,\"slow,\nfun\",,10\n2 May,20 min,4,6\" table,all\n,14.000,3,,,10\n",
	} {
		f, err := Read(strings.NewReader(text), corgi.Spec)
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		var got string
		for _, s := range f.Settings {
			got += fmt.Sprintln(s.Game.Players, s.Game.Rules["bones"], s.Game.Rules["own_flips"], s.Minutes)
		}
		if got != "3 10 top [12.5 14]\n4 15 all [20]\n" {
			t.Errorf("%s gives %q", name, got)
		}
	}
}

func TestRefusals(t *testing.T) {
	var varied strings.Builder
	for bones := 1; bones <= maxSettings+1; bones++ {
		fmt.Fprintf(&varied, "3,%d,5\n", bones)
	}
	for text, want := range map[string]string{
		"":                                          "no header",
		"title\n\nplayers;time\n3;5":                `line 3: the header has no column "minutes"`,
		"players,minutes\n":                         "no game",
		"players,bone,minutes\n3,5,5":               `line 1: "bone" is no rule of corgi-butt; did you mean "bones"`,
		"players,minutes,Minutes\n3,5,5":            "two columns",
		"players,minutes\n\n3,12,5":                 "line 3: the row has 3 cells",
		"players,minutes\n3,12:30":                  "line 2: minutes \"12:30\" could be",
		"players,minutes\n3,0":                      "line 2: minutes must be",
		"players,minutes\n3,NaN":                    "line 2: minutes must be",
		"players,minutes\n3,":                       "line 2: minutes is missing",
		"players,minutes\n3.5,5":                    "line 2: players must be a whole number",
		"players,minutes\n3,5\n9,5":                 "line 3: corgi-butt takes 2 to 8 players",
		"players;bones;minutes\n3;1.000;5":          "line 2: bones \"1.000\" could be thousands",
		"players,minutes,notes\n3,5,\"a\n4,6,b\n":   "line 2: a cell starts with a quote",
		"PK\x03\x04":                                "workbook",
		"players,bones,minutes\n" + varied.String(): "too many different settings",
		"players,minutes\n" + strings.Repeat("3,5\n", maxGames+1): "too many games",
		strings.Repeat("x", maxBytes+1):                           "too large",
	} {
		if _, err := Read(strings.NewReader(text), corgi.Spec); !usage.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want bad usage with %q", usage.Quote(text), err, want)
		}
	}
}

// Real games here take 1.5 times as long, and vary in pace as well as in length.
func TestTheScaleIntervalCovers(t *testing.T) {
	const runs = 500
	r := rand.New(rand.NewPCG(1, 2))
	length := func(mean float64) float64 { return mean * (0.4 + 0.3*(r.ExpFloat64()+r.ExpFloat64())) }
	for _, each := range []int{1, 3, 15} {
		missed := 0
		for range runs {
			samples := make([]sample, 2)
			for i := range samples {
				for range each {
					samples[i].real = append(samples[i].real, 1.5*length(float64(10+10*i))*(0.7+0.6*r.Float64()))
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

// Playtests that take twice as long give twice the scale, in every cell once,
// even in cells that share their metrics.
func TestCalibrate(t *testing.T) {
	scale := func(text string) float64 {
		cell, err := run.NewCell(sim.Builtin(), run.Spec{Game: "corgi-butt", Agents: []string{"random"}})
		if err != nil {
			t.Fatal(err)
		}
		p := &run.Plan{Cells: []sim.Cell{cell, cell}}
		f, err := Read(strings.NewReader(text), corgi.Spec)
		if err == nil {
			err = f.Calibrate(t.Context(), sim.Builtin(), p, 2)
		}
		if err != nil {
			t.Fatal(err)
		}
		at := cell.Metric(metrics.Minutes)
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

func FuzzRead(f *testing.F) {
	f.Add(clean)
	f.Add("\ufeffTitle\r\nPlayers;Minutes (real);notes\r\n3;12,5 min;\"a\nb\"\r\n4;0:10:00")
	f.Fuzz(func(t *testing.T, text string) {
		file, err := Read(strings.NewReader(text), corgi.Spec)
		if err != nil && !usage.Is(err) || err == nil && !(file.Settings[0].Minutes[0] > 0) {
			t.Errorf("%+v, %v", file, err)
		}
	})
}
