package playtest

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/unicode"

	"github.com/bluffsim/bluffsim/engine/corgi"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/sim"
)

const clean = "players,bones,own_flips,minutes\n3,10,top,12.5\n4,15,all,20\n3,10,top,14\n"

var knownGames = sim.Builtin().Games()

// read returns a sheet's games as "players/bones/minutes", and its remarks.
func read(text string) (games, said string, err error) {
	var r remarks
	all, err := readSheet([]byte(text), corgi.Spec, knownGames, nil, &r)
	var texts []string
	for _, g := range all {
		texts = append(texts, fmt.Sprintf("%d/%v/%.6g", g.game.Players, g.game.Rules["bones"], g.minutes))
		if g.game.Rules["own_flips"] == "all" {
			texts[len(texts)-1] += "/all"
		}
	}
	return strings.Join(texts, " "), fmt.Sprint(r.notes, r.warnings), err
}

func mustRead(t *testing.T, text, want, remark string) {
	t.Helper()
	if games, said, err := read(text); err != nil || games != want || !strings.Contains(said, remark) {
		t.Errorf("%.90q gives %q, %s, %v; want %q and %q", text, games, said, err, want, remark)
	}
}

func mustRefuse(t *testing.T, text, want string) {
	t.Helper()
	if games, _, err := read(text); !usage.Is(err) || !strings.Contains(err.Error(), want) {
		t.Errorf("%.90q gives %.80q, %v; want bad usage with %q", text, games, err, want)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(clean, ",", "\t"))
	for _, text := range []string{
		clean,
		wide,
		strings.Replace(clean, "12.5", "１２．５", 1),
		"Spiele M\xe4rz\n" + clean,
		"\ufeffOur playtests, May;;;\r\n;;;\r\nPlayers;BONES;Own flips;Minutes\r\n3;10;Top;12,5\r\n;;;\r\n4;15,0;all;20\r\n3;10;top;14\r\n\r\n",
		"sep=,\r\"players\", \"bones\",own_flips,minutes\r3,10,top,\"12,5\"\r4,15,all,20,,\r3,10,top,14",
		"who,players,bones,own_flips,minutes\nA,3,10,top,12.5\nB,4,15,all,20\nA,3,10,top,14\nAverage:,3,,,15.5\nTOTAL,,,,46.5\n,Sum,,,46.5\n",
		"No. of players,Bones to win,Own flips,Duration (min)\n3p,10,top,12m 30s\n4 players,15,all,0h 20m\n3,10,top,~14'\n",
		"players,bones,own_flips,time in seconds\n3,10,top,750\n4,15,all,1200\n3,10,top,14 min\n",
		"players,bones,own_flips,Time (mm:ss)\n3,10,top,12:30\n4,15,all,20:00\n3,10,top,0:14:00\n",
		"date,minutes (real),players,notes,own_flips,bones\n1 May,0:12:30,3,\"slow,\nfun\",,10\n2 May,20 min,4,6\" table,all,15\n,14.000,3,,top,10\n",
	} {
		mustRead(t, text, "3/10/12.5 4/15/20/all 3/10/14", "")
	}
}

func TestWhatIsLeftOutOrAssumedIsNamed(t *testing.T) {
	for _, c := range []struct{ text, games, remark string }{
		{"Players,Bone target,Length (h:mm),Time\n4,10,1:15,19:30", "4/10/75", `left out: "Time"`},
		{"#,players,minutes,remarks,rating,started,keep,winner's bones,note: Spaß\n1,4,15,fun,4,Ann,yes,17,3\n2,4,9", "4/15/15 4/15/9",
			`"#", "remarks", "rating", "started", "keep", "winner's bones" and "note: Spaß"`},
		{"players,minutes\n4,15m\n4,1h 15m\n4,1h15", "4/15/15 4/15/75 4/15/75", "taken to have had bones=15"},
		{"players,bones,minutes\n4,,7\n4,15,9\n4,,8", "4/15/7 4/15/9 4/15/8", ""},
		{"players,minutes\n4,15,rainy\n4,22", "4/15/15 4/15/22", "left out: no. 3"},
		{"players,minutes,notes\n4,15,\"good game\nred, blue, and green liked it\"\n4,22,", "4/15/15 4/15/22", `"notes"`},
		{"fun,players,minutes\ngood,4,15\nAverage,4,40\ngood,4,20", "4/15/15 4/15/40 4/15/20", ""},
		{"date;players;minutes\n1.3.;4;20\n2.3.;4;22\nMittelwert;4;21\nSumme;8;42", "4/15/20 4/15/22", "a sum or a mean of other rows: lines 4 and 5"},
		{"Evening,players,minutes\nMon,4,15\nTue,4,17\nTotal time,4,32\nLongest game,4,17", "4/15/15 4/15/17", "lines 4 and 5"},
		{"game,players,minutes\nSkull,4,9\nCorgi Butt v2,4,15\nCatan,4,1:30\nCorgi Butt Party,4,45\ncorgi-butt,4,17", "4/15/15 4/15/17", "another game than corgi-butt: lines 2, 4 and 5"},
		{"game,players,minutes\n1,4,15\nGame 2,4,17\nwe had cake", "4/15/15 4/15/17", "a remark: line 4"},
		{"Quantity,Players,Length,Incomplete\n1,4,15,0\n1,4,3,1\n1,4,0,0\n1,4,,0\n1,4,21,", "4/15/15 4/15/21", "unfinished or not timed: lines 3, 4 and 5"},
		{"Players,Length,Finished?\n4,15,yes\n4,3,no", "4/15/15", "line 3"},
	} {
		mustRead(t, c.text, c.games, c.remark)
	}
}

func TestASheetThatCouldMeanTwoThingsGetsAQuestion(t *testing.T) {
	for text, want := range map[string]string{
		"players,bones,minutes\n4,8,10\n4,,11":                         "line 3: bones is blank. Was it 8 as above, or 15?",
		"players,bones,minutes\n4,8,\n4,,11":                           "line 3: bones is blank",
		"players,Winning score,minutes\n4,8,10":                        `could be "bones"`,
		"players,minutes,notes\n4,20\n4,22\n4,21,Average":              "line 4: is this a game",
		"players,minutes\n4,10\n,11":                                   "line 3: how many played?",
		"players,Knochen,minutes\n4,8,10":                              `line 1: what is the column "Knochen"? Its values could be "bones"`,
		"players,Target score,minutes\n4,10,14":                        `"Target score"? Its values could be "bones"`,
		"players,Bones tonight,minutes\n4,10,14":                       `could be "bones"`,
		"players,,minutes\n4,10,14":                                    "what is the column no. 2?",
		"players,variant,minutes\n4,final-pass,14":                     `could be "raising"`,
		"Jeu,players,minutes\nSkull,4,14":                              `could be "game"`,
		"Played to 8 bones\nplayers,minutes\n4,14":                     `line 1: does "Played to 8 bones" give the rule bones?`,
		"players,minutes\n4,14\nSkull\n4,9":                            "line 3: are the rows below games of skull",
		"players,hours,minutes\n3,1,5":                                 `"hours" and "minutes" gives the playing time?`,
		"players,Bones,Bone target,minutes\n3,5,6,9":                   "gives the rule bones?",
		"players,minutes\n3,12:30":                                     `line 2: is "12:30" minutes and seconds, or hours and minutes?`,
		"players,minutes\n4,14:30:00":                                  "A spreadsheet turns 14:30 into that",
		"game,players,minutes\nskull,4,15\ncorgi butt,4,9\n,4,70":      "line 4: is this a game of corgi-butt?",
		"game,players,minutes\ncorgi butt,4,9\nCorgi,4,7":              "line 3: is this a game of corgi-butt?",
		"game,players,minutes\ncorgi butt,4,9\nCorgi But,4,7":          "line 3: is this a game of corgi-butt?",
		"Quantity,Players,Length\n1,4,15\n3,4,54":                      `line 3: "Quantity" is "3". Is the time that of one game`,
		"players,minutes,notes\n4,15,\n4,3,abandoned for dinner":       "line 3: was this game played to its end?",
		"date,players,minutes\n1.3.,4,20\n2.3.,4,22\nYhteensä,8,42":    "line 4: is this a game",
		"day,players,minutes\nMon,4,20\nTue,4,22\nWed,4,9\nAll,4,51":   "line 5: is this a game",
		"day,players,minutes\nMon,4,20\nTue,4,22\nTotal so far,4,40":   "line 4: is this a game",
		"players,minutes\n4,20\n4,22\n8,42":                            "line 4: is this a game",
		"players,minutes\n\n3,12,5":                                    "line 3: the row has 3 cells",
		"players;bones;minutes\n3;1.000;5":                             "without separators",
		"players,minutes,notes\n3,5,\"\n4,6,\"\n":                      "line 2: a cell starts with a quote",
		"notes,players,minutes\n\"Wow\" said one,3,10\n\"ok\",4,9\n":   "line 2: a cell starts with a quote",
		"players,minutes,notes\n3,10,\"Wow\" said one\n4,9\n5,12,ok\n": "line 2: a cell starts with a quote",
	} {
		mustRefuse(t, text, want)
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"":                            "no header",
		"title\n\nplayers;fun\n3;5":   `both the columns "players" and "minutes"`,
		"players,minutes\n":           "no game",
		"players,minutes\n3,0":        "not timed: line 2",
		"players,minutes\n3,NaN":      "line 2: minutes must be",
		"players,minutes\n3.5,5":      "whole number",
		"players,minutes\n3,5\n9,5":   "line 3: corgi-butt takes 2 to 8 players",
		"players,minutes\n4,0.0104":   "fraction of a day, and this would be 15 minutes",
		"game,players,minutes\nA,4,9": "no row is a game of corgi-butt",
		"PK\x03\x04":                  "workbook",
		"players,minutes\n" + strings.Repeat("3,5\n", maxGames+1): "the limit is 10000 games",
		strings.Repeat("x", MaxSheetBytes+1):                      "too large",
	} {
		mustRefuse(t, text, want)
	}
}

// workbook has three games of 9 bones on the tab Sheet1, with a header in row 2, and is then changed.
func workbook(t testing.TB, change func(b *excelize.File) error) string {
	b := excelize.NewFile()
	err := errors.Join(fill(b, "Sheet1", 9), change(b))
	data, writeErr := b.WriteToBuffer()
	if err = errors.Join(err, writeErr); err != nil {
		t.Fatal(err)
	}
	return data.String()
}

func fill(b *excelize.File, tab string, bones int) error {
	_, err := b.NewSheet(tab)
	for i, cells := range [][]any{{"Players", "Bones", "Minutes"}, {4, bones, 15}, {4, bones, 18}, {4, bones, 21}} {
		err = errors.Join(err, b.SetSheetRow(tab, fmt.Sprint("B", i+2), &cells))
	}
	return err
}

// timed gives the first game's time a value and a format, which is a built-in one's number or a code.
func timed(value, format any) func(*excelize.File) error {
	return func(b *excelize.File) error {
		style := new(excelize.Style)
		if code, ok := format.(string); ok {
			style.CustomNumFmt = &code
		} else {
			style.NumFmt = format.(int)
		}
		id, err := b.NewStyle(style)
		return errors.Join(err, b.SetCellValue("Sheet1", "D3", value), b.SetCellStyle("Sheet1", "D3", "D3", id))
	}
}

func TestATimeGoesByItsValueAndFormat(t *testing.T) {
	const days = 14.5 / 1440
	for format, value := range map[any]any{
		20: days, 45: days, 46: days, "[m]": days, "[s]": days, `[mm]" min"`: days, `h"h" mm"m"`: days, "[$-F400]h:mm:ss AM/PM": days,
		1: 14.5, 12: 14.5, 21: "14.5", `0 "mins"`: 14.5, `0.0 "h"`: 14.5 / 60, `0\s`: 870, `"Time: "0;[Red]-0`: 14.5,
	} {
		t.Run(fmt.Sprint(format), func(t *testing.T) { mustRead(t, workbook(t, timed(value, format)), "4/9/14.5 4/9/18 4/9/21", "") })
	}
	mustRefuse(t, workbook(t, timed(14.5/24, 20)), "line 3: did this game take 14 hours?")
	mustRefuse(t, workbook(t, timed(14.5, "d.m.")), "line 3: minutes must be")
}

func TestWorkbooks(t *testing.T) {
	const tab = "Sheet1"
	for name, change := range map[string]func(b *excelize.File) error{
		"merged rule": func(b *excelize.File) error {
			return errors.Join(b.SetCellValue(tab, "C4", nil), b.SetCellValue(tab, "C5", nil), b.MergeCell(tab, "C3", "C5"))
		},
		"header in two rows": func(b *excelize.File) error {
			return errors.Join(b.SetSheetRow(tab, "B1", &[]any{"Players", "Rules", "Minutes"}), b.MergeCell(tab, "B1", "B2"), b.MergeCell(tab, "D1", "D2"))
		},
		"formula": func(b *excelize.File) error {
			return errors.Join(b.SetCellValue(tab, "C4", nil), b.SetCellFormula(tab, "C4", "B4+5"))
		},
		"side note": func(b *excelize.File) error { return b.SetSheetRow(tab, "F3", &[]any{"rainy", 18}) },
		"hidden tab": func(b *excelize.File) error {
			err := errors.Join(fill(b, tab, 5), fill(b, "Current", 9))
			b.SetActiveSheet(1)
			return errors.Join(err, b.SetSheetVisible(tab, false))
		},
		"tab of the game": func(b *excelize.File) error {
			return errors.Join(fill(b, tab, 5), fill(b, "Skull", 2), fill(b, "Corgi Butt", 9))
		},
	} {
		t.Run(name, func(t *testing.T) { mustRead(t, workbook(t, change), "4/9/15 4/9/18 4/9/21", "") })
	}
	mustRead(t, workbook(t, func(b *excelize.File) error { return fill(b, "June", 5) }), "4/9/15 4/9/18 4/9/21", `on "June" are left out`)
	mustRefuse(t, workbook(t, func(b *excelize.File) error { return b.SetRowVisible(tab, 4, false) }), "line 4: this row is hidden")
	mustRefuse(t, workbook(t, func(b *excelize.File) error { return b.MergeCell(tab, "D3", "D4") }), "line 4: the time is merged")
}

func FuzzRead(f *testing.F) {
	f.Add(clean)
	f.Add(workbook(f, timed(0.01, "[m]")))
	f.Add("game,Bone target,players,time (h)\ncorgi,5,3,1h 5m\nTotal,,3,1\n\"a\" b")
	f.Add("\ufeffTitle\r\nPlayers;Minutes (real);notes\r\n3;12,5 min;\"a\nb\"\r\n4;0:10:00")
	f.Fuzz(func(t *testing.T, text string) {
		if games, _, err := read(text); err != nil && !usage.Is(err) || err == nil && games == "" {
			t.Errorf("%q, %v", games, err)
		}
	})
}
