package gamefile

import (
	"errors"
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/engine"
)

// The first part of testdata/mistakes.txt begins every other that has no game(...).
// In each, ### marks the line at fault, and what its error must say.
func TestMistakes(t *testing.T) {
	parts := strings.Split(read(t, "testdata/mistakes.txt"), "\n---\n")
	for _, part := range parts[1:] {
		source := part
		if !strings.Contains(part, "game(") {
			source = parts[0] + "\n" + part
		}
		if !strings.Contains(source, "win(") {
			source += "\n    finish()\n"
		}
		before, after, _ := strings.Cut(source, "### ")
		want, _, _ := strings.Cut(after, "\n")
		line := 1 + strings.Count(before, "\n")
		if rest, anywhere := strings.CutPrefix(want, "no line: "); anywhere {
			want, line = rest, 0
		}
		spec, err := Compile("game.star", []byte(strings.Replace(source, "### "+want, "", 1)))
		if err == nil {
			err = playAround(spec, 50)
		}
		if got, ok := errors.AsType[*engine.Mistake](err); !ok || got.Line != line || !strings.Contains(got.Text, want) {
			t.Errorf("%s\nwant line %d, got: %v", part, line, err)
		}
	}
}

func TestHugeFilesAreRefused(t *testing.T) {
	const start = `game("G", language = 1, seats = 2)` + "\n"
	for source, want := range map[string]string{
		start + strings.Repeat("# words\n", 40_000):                            "the limit is 256",
		start + "x = " + strings.Repeat("(", 5000) + strings.Repeat(")", 5000): "nested",
		start + "x = " + strings.Repeat("[", 200) + strings.Repeat("]", 200):   "nested",
		start + "x = 1" + strings.Repeat(" + 1", 50_000):                       "nested",
		start + "x = " + strings.Repeat("-", 100_000) + "1":                    "nested",
		start + "x = [1" + strings.Repeat(" for a in [1]", 10_000) + "]":       "nested",
		start + "x = [" + strings.Repeat("1,", 20_000) + "]":                   "the limit is 10,000",
		start + "# caf\xe9\n": "not in UTF-8",
		"":                    "begins with",
	} {
		if _, err := Compile("game.star", []byte(source)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q: want %q, got %v", source, want, err)
		}
	}
}
