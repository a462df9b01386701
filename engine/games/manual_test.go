package games_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/engine/gamefile"
	"github.com/bluffsim/bluffsim/engine/games"
	"github.com/bluffsim/bluffsim/experiments"
	"github.com/bluffsim/bluffsim/experiments/check"
	"github.com/bluffsim/bluffsim/sim"
)

func read(t testing.TB, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// problem returns what check finds wrong with a file, or "".
func problem(t *testing.T, source string) string {
	t.Helper()
	t.Chdir(t.TempDir())
	if err := os.WriteFile("tales.star", []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	r, err := experiments.Run(t.Context(), check.Config{Setup: sim.Setup{Game: "tales.star"}, Games: 10}, experiments.Options{})
	switch {
	case err != nil:
		return err.Error()
	case r.Report.Problem != nil:
		return r.Report.Problem.Text
	case r.Report.OtherRules != nil:
		return r.Report.OtherRules.Text
	}
	return ""
}

// patch applies the parts of a recipe, each of which must fit in just one place.
func patch(t *testing.T, source, diff string) string {
	t.Helper()
	for part := range strings.SplitSeq(diff, "...\n") {
		before, after := "\n", "\n"
		for line := range strings.Lines(part) {
			if line[0] != '+' {
				before += line[1:]
			}
			if line[0] != '-' {
				after += line[1:]
			}
		}
		if n := strings.Count(source, before); n != 1 {
			t.Fatalf("these lines stand %d times in the file:%s", n, before)
		}
		source = strings.Replace(source, before, after, 1)
	}
	return source
}

func TestRecipes(t *testing.T) {
	corgi, _ := games.Source("corgi-butt")
	recipes := regexp.MustCompile("(?s)\n## (.*?)\n.*?```diff\n(.*?)```").FindAllStringSubmatch(read(t, "../../docs/recipes.md"), -1)
	cases := strings.Split(strings.TrimSpace(read(t, "testdata/recipes.txt")), "\n\n")
	if len(recipes) != len(cases) {
		t.Fatalf("the manual has %d recipes, and there are %d cases", len(recipes), len(cases))
	}
	for i, recipe := range recipes {
		t.Run(recipe[1], func(t *testing.T) {
			source, lines := patch(t, string(corgi), recipe[2]), strings.Split(cases[i], "\n")
			if wrong := problem(t, source); wrong != "" || lines[0] != recipe[1] {
				t.Fatal(lines[0], wrong)
			}
			spec, _ := gamefile.Compile("mine.star", []byte(source))
			runCase(t, spec, strings.Fields(lines[1]), lines[2:])
		})
	}
}

func TestTutorial(t *testing.T) {
	page := read(t, "../../docs/your-game.md")
	block := func(kind string) string {
		return regexp.MustCompile("(?s)```" + kind + "\n(.*?)```").FindStringSubmatch(page)[1]
	}
	source, want := block("python"), strings.Join(strings.Fields(block("text")), " ")
	if wrong := problem(t, source); wrong != "" {
		t.Error(wrong)
	}
	leaky := strings.Replace(source, "show(hand[table.claimant], top = 1)[0]", "top(hand[table.claimant])", 1)
	if got := regexp.MustCompile(`seat \d`).ReplaceAllString(problem(t, leaky), "seat"); !strings.HasPrefix(got, regexp.MustCompile(`seat \d`).ReplaceAllString(want, "seat")) {
		t.Errorf("the mistake gives: %s", got)
	}
}

func TestFilesAreShort(t *testing.T) {
	for _, name := range games.Names() {
		if source, _ := games.Source(name); strings.Count(string(source), "\n") > 200 {
			t.Errorf("%s has over 200 lines", name)
		}
	}
}
