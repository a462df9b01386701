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

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/unicode"

	"github.com/bluffsim/bluffsim/engine/corgi"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results/metrics"
	"github.com/bluffsim/bluffsim/sim"
)

const clean = "players,bones,own_flips,minutes\n3,10,top,12.5\n4,15,all,20\n3,10,top,14\n"

func read(text string) (*sheet, error) {
	return readSheet([]byte(text), corgi.Spec, sim.Builtin().Games())
}

func (s *sheet) games() (text string) {
	for _, set := range s.settings {
		text += fmt.Sprintln(set.game.Players, set.game.Rules["bones"], set.game.Rules["own_flips"], set.minutes)
	}
	return text
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(clean, ",", "\t"))
	for name, text := range map[string]string{
		"clean":        clean,
		"spreadsheet":  "\ufeffOur playtests, May;;;\r\n;;;\r\nPlayers;BONES;Own flips;Minutes\r\n3;10;Top;12,5\r\n;;;\r\n4;15,0;all;20\r\n3;10;top;14\r\n\r\n",
		"quoted":       "sep=,\r\"players\", \"bones\",own_flips,minutes\r3,10,top,\"12,5\"\r4,15,all,20,,\r3,10,top,14",
		"totals":       "who,players,bones,own_flips,minutes\nA,3,10,top,12.5\nB,4,15,all,20\nA,3,10,top,14\nAverage:,3,,,15.5\nTOTAL,,,,46.5\n,Sum,,,46.5\n",
		"own words":    "No. of players,Bones to win,Own flips,Duration (min)\n3p,10,top,12m 30s\n4 players,15,all,0h 20m\n3,10,top,~14'\n",
		"seconds":      "players,bones,own_flips,time in seconds\n3,10,top,750\n4,15,all,1200\n3,10,top,14 min\n",
		"typed quotes": "notes,players,bones,own_flips,minutes\n\"Wow\" said one,3,10,top,12.5\n\"unclosed,4,15,all,20\n\"ok\",3,10,top,14\n",
		"utf-16":       wide,
		"latin-1":      "Spiele M\xe4rz\n" + clean,
		"defaults":     "date,minutes (real),players,notes,own_flips,bones\n1 May,0:12:30,3,\"slow,\nfun\",,10\n2 May,20 min,4,6\" table,all\n,14.000,3,,,10\n",
	} {
		f, err := read(text)
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		if got := f.games(); got != "3 10 top [12.5 14]\n4 15 all [20]\n" {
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
		"":                                                          "no header",
		"title\n\nplayers;fun\n3;5":                                 `line 3: the header has no column "minutes"`,
		"players,minutes\n":                                         "no game",
		"players,bone,minutes\n3,5,5":                               `line 1: "bone" is no rule of corgi-butt; did you mean "bones"`,
		"players,minutes,Minutes\n3,5,5":                            "two columns",
		"players,minutes\n\n3,12,5":                                 "line 3: the row has 3 cells",
		"players,minutes\n3,12:30":                                  "line 2: minutes \"12:30\" could be",
		"players,minutes\n3,0":                                      "line 2: minutes must be",
		"players,minutes\n3,NaN":                                    "line 2: minutes must be",
		"players,minutes\n3,":                                       "line 2: minutes is missing",
		"players,minutes\n3.5,5":                                    "line 2: players must be a whole number",
		"players,minutes\n3,5\n9,5":                                 "line 3: corgi-butt takes 2 to 8 players",
		"players;bones;minutes\n3;1.000;5":                          "line 2: bones \"1.000\" could be thousands",
		"players,minutes,notes\n3,5,\"\n4,6,\"\n":                   "line 2: a cell starts with a quote",
		"players,minutes\n4,14:30:00":                               "A spreadsheet turns 14:30 into that",
		"players,minutes\n4,0.0104":                                 "fraction of a day, and this would be 15 minutes",
		"game,players,minutes\nskull,4,15\nkuhhandel,4,70":          "no row is a game of corgi-butt",
		"game,players,minutes\nskull,4,15\n,4,70":                   "line 3: the sheet has several games",
		"players,Target,minutes\n4,10,14":                           `did you mean "bones"`,
		"players,bnoes,minutes\n4,10,14":                            `did you mean "bones"`,
		"players,Bones tonight,minutes\n4,10,14":                    `did you mean "bones"`,
		"players,variant,minutes\n4,final-pass,14":                  `did you mean "raising"`,
		"date,players,minutes\n1.3.,4,20\n2.3.,4,22\nYhteensä,8,42": "line 4: is this a game?",
		"PK\x03\x04":                                                "workbook",
		"players,bones,minutes\n" + varied.String():                 "too many different settings",
		"players,minutes\n" + strings.Repeat("3,5\n", maxGames+1):   "too many games",
		strings.Repeat("x", maxBytes+1):                             "too large",
	} {
		if _, err := read(text); !usage.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want bad usage with %q", usage.Quote(text), err, want)
		}
	}
}

// Each sheet gives these games, and says what it left out or assumed.
func TestWhatIsLeftOutIsNamed(t *testing.T) {
	for _, c := range []struct{ text, games, remark string }{
		{"Players,Bone target,Duration (min)\n4,10,14\n4,10,16", "4 10 top [14 16]", `"Bone target" is read as the rule bones`},
		{"players,minutes,remarks,rating,started,cards,keep,knockouts,winner's bones\n4,15,fun,4,Ann,5,yes,2,17", "4 15 top [15]",
			`left out: "remarks", "rating", "started", "cards", "keep", "knockouts" and "winner's bones"`},
		{"players,minutes\n4,15m\n4,1h 15m\n4,1h15", "4 15 top [15 75 75]", "default rules where they name none: bones=15"},
		{"players,bones,minutes\n4,15,9\n4,,8", "4 15 top [9 8]", "no bones on line 3, so 15 is assumed"},
		{"players,minutes,notes\n4,15,\"Wow\" said one\n4,22,\"ok\"", "4 15 top [15 22]", `"notes"`},
		{"players,minutes,notes\n4,15,\"good game\nred, blue, and green liked it\"\n4,22,", "4 15 top [15 22]", `"notes"`},
		{"fun,players,minutes\ngood,4,15\nAverage,4,40\ngood,4,20", "4 15 top [15 40 20]", "not the mean of others: line 3"},
		{"date;players;minutes\n1.3.;4;20\n2.3.;4;22\nMittelwert;4;21\nSumme;8;42", "4 15 top [20 22]", "a sum or a mean of other rows: lines 4 and 5"},
		{"game,players,minutes\nSkull,4,9\nCorgi Butt,4,15\nCatan,4,1:30\ncorgi,4,17", "4 15 top [15 17]", "another game than corgi-butt: lines 2 and 4"},
		{"game,players,minutes\n1,4,15\n2,4,17\nwe stopped early", "4 15 top [15 17]", "a remark: line 4"},
		{"players,minutes\n4,20\n4,22\n8,42", "4 15 top [20 22]\n8 15 top [42]", "Line 4 of the playtests is counted as a game"},
	} {
		s, err := read(c.text)
		if err != nil {
			t.Errorf("%q: %v", c.text, err)
		} else if said := fmt.Sprint(s.notes, s.warnings); s.games() != c.games+"\n" || !strings.Contains(said, c.remark) {
			t.Errorf("%q gives %q and %s", c.text, s.games(), said)
		}
	}
}

// workbook has a tab for each name. Its times are in a spreadsheet's own format.
func workbook(t testing.TB, days float64, tabs ...string) string {
	book := excelize.NewFile()
	clock, err := book.NewStyle(&excelize.Style{NumFmt: 20}) // h:mm
	whole, _ := book.NewStyle(&excelize.Style{NumFmt: 1})
	for _, tab := range tabs {
		_, _ = book.NewSheet(tab)
		err = errors.Join(err,
			book.SetSheetRow(tab, "B3", &[]any{"Players", "Bones", "Minutes"}),
			book.SetSheetRow(tab, "B4", &[]any{4, len(tab), days}), book.SetCellStyle(tab, "D4", "D4", clock),
			book.SetSheetRow(tab, "B6", &[]any{4, len(tab), 12.25}), book.SetCellStyle(tab, "D6", "D6", whole))
	}
	data, writeErr := book.WriteToBuffer()
	if err = errors.Join(err, writeErr); err != nil {
		t.Fatal(err)
	}
	return data.String()
}

func TestWorkbooks(t *testing.T) {
	s, err := read(workbook(t, 14.5/1440, "Skull", "May", "Corgi Butt"))
	if err != nil {
		t.Fatal(err)
	}
	if s.games() != "4 10 top [14.5 12.25]\n" || !strings.Contains(fmt.Sprint(s.notes), `"Skull"`) || !strings.Contains(fmt.Sprint(s.warnings), `"May"`) {
		t.Errorf("got %s with %v", s.games(), s.remarks)
	}
	if _, err := read(workbook(t, 14.5/24, "May")); !usage.Is(err) || !strings.Contains(err.Error(), `line 4: minutes "14:30:00" would be a game of 14 hours`) {
		t.Errorf("14:30 typed into a cell gives %v", err)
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

// calibrated returns a plan of two cells that share their metrics.
func calibrated(t *testing.T, agent, text string) (*runner.Plan, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "playtests")
	spec := runner.NewSpec(runner.Match, sim.Setup{Game: "corgi-butt", Agents: []string{agent}}, 1)
	spec.Set(Option, path)
	cell, err := runner.NewCell(sim.Builtin(), spec)
	if err = errors.Join(err, os.WriteFile(path, []byte(text), 0o600)); err != nil {
		t.Fatal(err)
	}
	p := &runner.Plan{Spec: spec, Cells: []sim.Cell{cell, cell}}
	return p, Calibration(t.Context(), &runner.Env{Catalog: sim.Builtin(), Workers: 2, Say: t.Logf}, p)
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

func FuzzRead(f *testing.F) {
	f.Add(clean)
	f.Add(workbook(f, 0.01, "May"))
	f.Add("game,Bone target,players,time (h)\ncorgi,5,3,1h 5m\nTotal,,3,1\n\"a\" b")
	f.Add("\ufeffTitle\r\nPlayers;Minutes (real);notes\r\n3;12,5 min;\"a\nb\"\r\n4;0:10:00")
	f.Fuzz(func(t *testing.T, text string) {
		file, err := read(text)
		if err != nil && !usage.Is(err) || err == nil && !(file.settings[0].minutes[0] > 0) {
			t.Errorf("%+v, %v", file, err)
		}
	})
}
