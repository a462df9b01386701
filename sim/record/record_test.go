package record_test

import (
	"bytes"
	"encoding/json"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/sim"
	"github.com/bluffsim/bluffsim/sim/record"
)

const clean = `{"game": "corgi-butt", "players": 2, "rules": {"bones": 4}, "moves": ["place face", "place cat", "bet 1"]}` + "\n"

func replayAll(text string) (games []*record.Replay, errs []error) {
	for line := range record.Lines(strings.NewReader(text)) {
		var game *record.Replay
		if line.Err == nil {
			game, line.Err = line.Record.Replay(sim.Builtin())
		}
		games, errs = append(games, game), append(errs, line.Err)
	}
	return games, errs
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	if err != nil {
		t.Fatal(err)
	}
	want := record.Verdict{Status: "decision", Seat: 2, Legal: []string{"bet 2", "pass"}, Scores: []int{0, 0}, Winners: []int{}}
	for _, text := range []string{
		clean, wide, "\ufeff" + clean, "\r\n  \r\n" + strings.ReplaceAll(clean, "\n", "\r\n\r\n"),
		strings.ToUpper(clean), strings.ReplaceAll(clean, "place ", " place   "),
		strings.Replace(clean, "{", `{"agents": 3, "index": "x", "note": [], "format_version": 1.0,`, 1),
	} {
		games, errs := replayAll(text)
		if len(games) != 1 || errs[0] != nil {
			t.Fatalf("%q: %v", text, errs)
		}
		got := games[0].Verdict()
		if slices.Sort(got.Legal); !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %+v", text, got)
		}
	}
}

func TestLinesAreNumberedWhateverEndsThem(t *testing.T) {
	for _, end := range []string{"\n", "\r\n", "\r"} {
		var numbers []int
		for line := range record.Lines(strings.NewReader(strings.ReplaceAll(clean+"\n"+clean, "\n", end))) {
			if numbers = append(numbers, line.Number); line.Err != nil {
				t.Errorf("%q: %v", end, line.Err)
			}
		}
		if !slices.Equal(numbers, []int{1, 3}) {
			t.Errorf("%q gives the lines %v", end, numbers)
		}
	}
}

func TestBrokenRecords(t *testing.T) {
	for text, want := range map[string]string{
		`{"game": "corgi-butt"`:                  `not valid JSON`,
		`{`:                                      `a line of its own`,
		`{"format_version": 2, "game": []}`:      `format_version is 2`,
		`{"format_version": "next"}`:             `format_version must be a whole number`,
		`[1]`:                                    `a record is a JSON object`,
		`null`:                                   `"game" is missing`,
		`{"game": "skull"}`:                      `"players" is missing`,
		`{"game": "skul", "players": 2}`:         `did you mean "skull"?`,
		`{"game": "skull", "players": "two"}`:    `"players" must be a whole number`,
		`{"game": "skull", "players": 9}`:        `skull takes 2 to 8 players, not 9`,
		`{"game": "kuhn", "moves": [1]}`:         `"moves" must be a list of texts`,
		strings.Replace(clean, "cat", "catt", 1): `move 2: "place catt" is no move of corgi-butt; did you mean "place cat"?`,
		strings.Replace(clean, "t 1", "t 3", 1):  `move 3: "bet 3" is not legal here; seat 1 can play`,
		strings.Repeat("[", 1_000_000):           `not valid JSON`,
	} {
		_, errs := replayAll(text + "\n" + clean)
		if len(errs) != 2 || !usage.Is(errs[0]) || !strings.Contains(errs[0].Error(), want) || errs[1] != nil {
			t.Errorf("%.60s: got %v, want %s and then a good record", text, errs, want)
		}
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) {
	clear(p)
	return len(p), nil
}

func TestAnEndlessLineIsRefused(t *testing.T) {
	lines := slices.Collect(record.Lines(io.MultiReader(strings.NewReader(clean), endless{})))
	if len(lines) != 2 || !usage.Is(lines[1].Err) || lines[1].Number != 2 {
		t.Errorf("got %+v", lines)
	}
}

func TestASeatsStoryKeepsSecrets(t *testing.T) {
	games, _ := replayAll(clean)
	for viewer, knows := range map[engine.Seat]bool{engine.Nobody: true, 0: false, 1: true} {
		if story := strings.Join(games[0].Story(viewer), " "); strings.Contains(story, "cat") != knows {
			t.Errorf("as seat %d: %s", viewer+1, story)
		}
	}
}

func TestSeatCountsAsDataFramesWriteThem(t *testing.T) {
	for value, want := range map[string]int{`3`: 3, `3.0`: 3, `"3"`: 3, `2.5`: 0, `"NaN"`: 0, `"Inf"`: 0, `1e99`: 0, `[3]`: 0} {
		r, err := record.Parse([]byte(`{"game": "skull", "players": ` + value + `}`))
		if r.Players != want || usage.Is(err) != (want == 0) {
			t.Errorf("%s gives %d, %v", value, r.Players, err)
		}
	}
}

// FuzzReplay reaches every game's notation and rules too.
func FuzzReplay(f *testing.F) {
	for _, spec := range sim.Builtin().Games() {
		g, err := spec.Setup(spec.MinSeats, nil)
		if err != nil {
			f.Fatal(err)
		}
		record, state, r := record.Record{Game: spec.Name, Players: g.Players, Rules: g.Rules}, g.NewState(), engine.NewRand(1)
		for state.Turn() != engine.Nobody && len(record.Moves) < 60 {
			move := engine.RandomMove(state, r)
			state.Play(move, nil)
			record.Moves = append(record.Moves, g.Format(move))
		}
		text, err := json.Marshal(record)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(string(text))
	}
	f.Fuzz(func(t *testing.T, text string) {
		games, errs := replayAll(text)
		for i, game := range games {
			if errs[i] != nil && !usage.Is(errs[i]) {
				t.Fatal(errs[i])
			}
			if errs[i] == nil && (game.Verdict().Status == "" || len(game.Story(0)) == 0) {
				t.Fatal("a good record has no verdict or no story")
			}
		}
	})
}

func TestTheLongestGameIsReadBack(t *testing.T) {
	text, err := json.Marshal(record.Record{Game: "skull", Players: 2, Moves: slices.Repeat([]string{"discard butt"}, sim.MaxMoves)})
	if err != nil {
		t.Fatal(err)
	}
	lines := slices.Collect(record.Lines(bytes.NewReader(text)))
	if len(lines) != 1 || lines[0].Err != nil || len(lines[0].Record.Moves) != sim.MaxMoves {
		t.Errorf("got %d lines, the first with %v", len(lines), lines[0].Err)
	}
}
