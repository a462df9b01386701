package gamefile

import (
	"bytes"
	"math"
	"os"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/bluffsim/bluffsim/agents/cfr"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/enginetest"
)

func read(t testing.TB, path string) string {
	t.Helper()
	source, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(source)
}

func mustCompile(t testing.TB, source string) *engine.Spec {
	t.Helper()
	spec, err := Compile("game.star", []byte(source))
	if err != nil {
		t.Fatal(err)
	}
	return spec
}

func setUp(t testing.TB, path string, players int, rules engine.Values) *engine.Game {
	t.Helper()
	g, err := mustCompile(t, read(t, path)).Setup(players, rules)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestConforms(t *testing.T) {
	for _, name := range []string{"everything", "kuhn", "liars-dice"} {
		enginetest.Run(t, mustCompile(t, read(t, "testdata/"+name+".star")), enginetest.Options{})
	}
}

// A census counts a game's tree, and finds what random play pays seat 1.
type census struct {
	game      *engine.Game
	sets      map[uint64]bool
	terminals int
}

func (c *census) walk(s engine.State) (value float64) {
	if s.Turn() == engine.Nobody {
		c.terminals++
		return float64(s.Score(0))
	}
	if s.Turn() != engine.Chance {
		c.sets[s.Key(s.Turn())] = true
	}
	next := c.game.NewState()
	for i := range s.NumMoves() {
		next.CopyFrom(s)
		next.Play(s.MoveAt(i), nil)
		value += c.walk(next) / float64(s.NumMoves())
	}
	return value
}

// The counts and values are OpenSpiel's.
func TestTreesAreThePublishedOnes(t *testing.T) {
	for _, want := range []struct {
		name                     string
		players, sets, terminals int
		random                   float64
	}{
		{"kuhn", 2, 12, 30, 1.0 / 8},
		{"kuhn", 3, 48, 312, math.NaN()},
		{"leduc", 2, 936, 5520, -5.0 / 64},
		{"liars-dice", 2, 24_576, 147_420, -7.0 / 216},
	} {
		c := census{game: setUp(t, "testdata/"+want.name+".star", want.players, nil), sets: map[uint64]bool{}}
		value := c.walk(c.game.NewState())
		if len(c.sets) != want.sets || c.terminals != want.terminals || math.Abs(value-want.random) > 1e-12 {
			t.Errorf("%+v: got %d sets, %d terminals and the value %v", want, len(c.sets), c.terminals, value)
		}
	}
}

func TestValuesAreThePublishedOnes(t *testing.T) {
	for _, want := range []struct {
		name  string
		rules engine.Values
		value float64
	}{
		{"leduc", nil, -0.085606424078},
		{"liars-dice", nil, -7.0 / 258},
		{"liars-dice", engine.Values{"wild": "off"}, -1.0 / 9},
	} {
		solver, err := cfr.NewSolver(setUp(t, "testdata/"+want.name+".star", 2, want.rules), cfr.Options{Algorithm: cfr.Plus})
		if err == nil {
			err = solver.Train(t.Context(), 400, nil)
		}
		if err != nil {
			t.Fatal(err)
		}
		// The true value lies between what the two best replies get.
		if e, err := solver.Evaluate(); err != nil || e.Exploitability > 0.002 || want.value > e.BestReply[0] || want.value < -e.BestReply[1] {
			t.Errorf("%+v: got %+v, %v", want, e, err)
		}
	}
}

func TestSavedAnywhereIsTheSameGame(t *testing.T) {
	source := read(t, "../games/love-letter.star")
	want := mustCompile(t, source)
	windows := strings.ReplaceAll(source, "\n", "\r\n")
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)
	for name, saved := range map[string]string{"CRLF": windows, "BOM": "\ufeff" + windows, "UTF-16": utf16, "CR": strings.ReplaceAll(source, "\n", "\r")} {
		if got := mustCompile(t, saved); got.Digest != want.Digest {
			t.Errorf("saved with %s, it is another file", name)
		}
	}
	if got := mustCompile(t, strings.ReplaceAll(source, "    ", "\t")); got.PlayDigest != want.PlayDigest {
		t.Error("with tabs it is another game")
	}
}

func TestOnlyWordsKeepThePlayDigest(t *testing.T) {
	source := read(t, "../games/corgi-butt.star")
	original := mustCompile(t, source)
	names := func(spec *engine.Spec) string {
		g, _ := spec.Setup(2, nil)
		d := g.Rulebook.(engine.Observable).Description()
		return strings.Join(d.Entries, " ") + strings.Join(d.Slots, " ")
	}
	words := []string{
		"Be the first", "Be first", "# What each", "# How each", `"Corgi Butt"`, `"Pug Tail"`, "{seat} passes.", "holder", "seconds = 8", "seconds = 9",
		"makes the bet of", "does it with", `, help = "face cards per seat"`, "", `"""Returns whether the bet is made."""`, "",
	}
	reworded := mustCompile(t, strings.NewReplacer(words...).Replace(source))
	if reworded.PlayDigest != original.PlayDigest || reworded.Digest == original.Digest || names(reworded) != names(original) {
		t.Error("other words must give another file, with the same play and the same inputs for a network")
	}
	for from, to := range map[string]string{
		">= BONES": "> BONES", `"bones", 15`: `"bones", 14`, "left(starter)": "right(starter)", "stack = True": "stack = False",
		"            table.holder, table.bet = p, said\n        p = left(p)": "            table.holder, table.bet = p, said\n            p = left(p)",
	} {
		if !strings.Contains(source, from) || mustCompile(t, strings.Replace(source, from, to, 1)).PlayDigest == original.PlayDigest {
			t.Errorf("%q in place of %q passes for the original", to, from)
		}
	}
}

// FuzzFile wants nothing but a Mistake from any file, in compiling or in play.
func FuzzFile(f *testing.F) {
	for _, path := range []string{"testdata/everything.star", "testdata/kuhn.star", "testdata/liars-dice.star", "../games/blank.star", "../games/love-letter.star"} {
		f.Add([]byte(read(f, path)))
	}
	f.Fuzz(func(t *testing.T, source []byte) {
		spec, err := Compile("game.star", source)
		if err == nil {
			err = playAround(spec, 300)
		}
		if err != nil && !bytes.HasPrefix([]byte(err.Error()), []byte("game.star")) {
			t.Errorf("the error does not name the file: %v", err)
		}
	})
}

// playAround makes some random moves at the most seats, and looks at each in every way.
func playAround(spec *engine.Spec, moves int) (err error) {
	defer engine.Catch(&err)
	g, err := spec.Setup(spec.MaxSeats, nil)
	if err != nil {
		return err
	}
	table, world, r := engine.NewTable(g), g.NewState(), engine.NewRand(1)
	names := strings.Fields("A B C D E F G H")
	g.Rulebook.(engine.Explained).RulesText()
	for s := table.State(); moves > 0; moves-- {
		if s.Turn() == engine.Nobody {
			g.Tell(table.Events(), names)
			for _, e := range table.Events() {
				g.Describe(e)
			}
			table.Reset()
		}
		if s.Turn() != engine.Chance {
			v := table.View(s.Turn())
			v.Picture(names)
			v.Sample(world, r)
		}
		table.Play(engine.RandomMove(s, r))
	}
	return nil
}

// Python works from left to right, so a variable that was read stays as it was read.
func TestSharedVariablesAreReadInOrder(t *testing.T) {
	const start = `game("G", language = 1, seats = 2)
t = shared(a = 1, b = 20)
same = t
PASS = move("pass")
def bump():
    t.a += 300
    return 4000
def play():
    `
	for code, want := range map[string]int{
		"t.b = t.a + bump() + t.a":                   1 + 4000 + 301,
		"t.a += bump(); t.b = t.a":                   1 + 4000,
		"t.a, t.b = t.b, t.a":                        1,
		"same.a, same.b = t.b, t.a":                  1,
		"t.b, x = 5, t.b; t.b = x":                   20,
		"same.b += t.a":                              21,
		"t.b = [t.a for _ in [1] if bump()][0]":      301,
		"x = t.a; bump(); t.b = x":                   1,
		"t.a = [3]; x = t.a; t.a += [4]; t.b = x[1]": 4,
	} {
		g, err := mustCompile(t, start+code+"; score[seat(1)] = t.b; choose(seat(1), PASS); finish()").Setup(2, nil)
		if err != nil || g.NewState().Score(0) != want {
			t.Errorf("%s: got %d, %v, want %d", code, g.NewState().Score(0), err, want)
		}
	}
}
