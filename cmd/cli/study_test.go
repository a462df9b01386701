package cli

import (
	"bytes"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/sim"
)

func runStudyFile(t *testing.T, path string, flags ...string) ([]byte, error) {
	t.Helper()
	var out bytes.Buffer
	a := &app{catalog: sim.Builtin(), stdin: strings.NewReader(""), stdout: &out, stderr: io.Discard}
	err := a.execute(t.Context(), append([]string{"run", path, "--no-save"}, flags...))
	return out.Bytes(), err
}

func TestShippedStudiesRun(t *testing.T) {
	paths, _ := filepath.Glob("../../experiments/*.toml")
	if len(paths) == 0 {
		t.Fatal("there are no studies")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			size := []string{"--n", "2"}
			if text, _ := os.ReadFile(path); bytes.Contains(text, []byte(`command = "balance"`)) {
				size = []string{"--budget", "300"}
			}
			out, err := runStudyFile(t, path, append(size, "--format", "json")...)
			if err != nil {
				t.Fatal(err)
			}
			var summary struct {
				Finding string
				Partial bool
			}
			if err := json.Unmarshal(out, &summary); err != nil || summary.Finding == "" || summary.Partial {
				t.Errorf("got %+v, %v", summary, err)
			}
		})
	}
}

// These mistakes are found by the commands, which know no lines.
func TestACommandsComplaintNamesTheStudysLine(t *testing.T) {
	const (
		match   = "agents = ['random', 'greedy']\n"
		sweep   = "command = 'sweep'\n" + match + "[vary]\ncats = [0, 1]\n"
		balance = "command = 'balance'\n[vary]\nbones = '3..5'\n[want]\nseat_gap = '..0.03'\n"
	)
	path := filepath.Join(t.TempDir(), "s.toml")
	for text, want := range map[string]string{
		match + "game = 'skul'":                                              `line 2: unknown game "skul"; did you mean "skull"?`,
		match + "players = 9":                                                "line 2: corgi-butt takes 2 to 8 players",
		match + "n = 0":                                                      "line 2: n must be a whole number",
		match + "[rules]\nbone = 3\ncats = 1":                                `line 3: unknown rule "bone"`,
		match + "[rules]\ncats = 0\nbones = 0":                               "line 4: rule bones",
		match + "[rules]\nn = 3":                                             `line 3: "n" is inside a table here`,
		"agents = [\n'greedy',\n'gredy']":                                    `line 3: unknown agent "gredy"`,
		"agents = [\n'mcts:sims=3',\n'mcts:sims=0']":                         "line 3: parameter sims of mcts",
		"agents = ['x', 'greedy']\nbots.x = './missing'":                     "line 2: bot x",
		"playtests = 'missing.csv'\n" + match:                                "line 1: playtests",
		sweep + "bones = '0..3'":                                             "line 5: ",
		sweep + "players = '1..3'":                                           "line 5: ",
		sweep + "greedy.nose = [0, 1]":                                       `line 5: unknown key "greedy.nose"`,
		"metric = ['moves',\n'minuts']\n" + sweep:                            `line 2: unknown metric "minuts"`,
		balance + "minutes = [13, 17]":                                       "line 6: want must be METRIC=LO..HI",
		"skilled = 'mtcs'\n" + balance:                                       `line 1: unknown agent "mtcs"`,
		"command = 'compare'\nmargin = 7\n" + match:                          "line 2: ",
		"metric = 'bones'\n" + sweep + "bones = [3, 4]":                      `line 1: unknown metric "bones"`,
		"at = ['players=3',\n'bones=0']\n" + sweep:                           "line 2: ",
		"against = ['greedy',\n'gredy']\ncommand = 'sweep'\nagents = 'mcts'": `line 2: unknown agent "gredy"`,
		"base = ['cats=7']\n" + sweep:                                        "line 1: ",
		"n = 5":                                                              "s.toml: no agents are given",
	} {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := runStudyFile(t, path); !usage.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}
