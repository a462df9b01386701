package study

import (
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/sim"
)

var catalog = func() *sim.Catalog {
	c := sim.Builtin()
	c.AddAgent(agents.Spec{
		Name: "reader", Params: []engine.Param{{Name: "file", Default: "", File: true}},
		New: func(*engine.Game, engine.Values) (agents.Agent, error) { return nil, errors.ErrUnsupported },
	})
	return c
}()

// tree has a flag of every kind.
func tree() *cobra.Command {
	root := &cobra.Command{Use: "simulate"}
	sweep := &cobra.Command{Use: "sweep"}
	root.AddCommand(sweep, &cobra.Command{Use: "replay", Args: cobra.ExactArgs(1)}, &cobra.Command{Use: "run", DisableFlagParsing: true})
	sweep.Flags().StringArray("vary", nil, "`KEY=VALUES`")
	for _, cmd := range []*cobra.Command{root, sweep} {
		cmd.SetFlagErrorFunc(func(_ *cobra.Command, err error) error { return usage.Errorf("%w", err) })
		flags := cmd.Flags()
		flags.StringArray("agents", nil, "`A,B`, each name:key=value")
		flags.StringArray("rule", nil, "`KEY=VALUE`")
		flags.StringArray("bot", nil, "`NAME=COMMAND`")
		flags.Uint64("n", 0, "the games to play")
		flags.Bool("no-save", false, "")
		flags.String("out", "", "`DIR`")
		flags.String("playtests", "", "`FILE.csv`")
	}
	return root
}

func argsOf(path, text string, overrides ...string) (string, error) {
	s, err := parse(path, []byte(text))
	if err != nil {
		return "", err
	}
	call, err := s.Call(tree(), catalog, overrides)
	if err != nil {
		return "", err
	}
	return strings.Join(call.Args(), " "), nil
}

const sweep = `command = "sweep"
agents = ["mcts:as=Zoë, too", "greedy"] # a comment
n = 1_000
no_save = true

[vary]
players = "3..6"
mcts.sims = [50, 200]

[rules]
cats = 0
`

const sweepArgs = "sweep --agents=mcts:as=Zoë,, too --agents=greedy --n=1000 --no-save=true --vary=players=3..6 --vary=mcts.sims=50,200 --rule=cats=0"

func TestAnyWayOfSavingGivesTheSameCommand(t *testing.T) {
	windows := strings.ReplaceAll(sweep, "\n", "\r\n")
	little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)
	big, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(windows)
	for _, text := range []string{
		sweep, "\ufeff" + windows, little, big, strings.ReplaceAll(sweep, "\n", "\r"), "# caf\xe9\n" + sweep,
		strings.NewReplacer("\n", " \n\n\t", "command", "Command", "sweep", " Sweep", "[rules]", "[ RULE ]").Replace(sweep),
		strings.Replace(sweep, "mcts.sims", "[vary.mcts]\nsims", 1),
	} {
		if got, err := argsOf("s.toml", text); got != sweepArgs {
			t.Errorf("%q gives %s, %v", text, got, err)
		}
	}
}

func TestFlagsOverride(t *testing.T) {
	got, err := argsOf("dir/s.toml", sweep, "--vary", "Players=2", "--agents", "a", "--agents=b", "--rule", "bones=3", "--n", "5", "--out", "here")
	want := "sweep --agents=a --n=5 --vary=Players=2 --vary=mcts.sims=50,200 --rule=cats=0 --agents=b --rule=bones=3 --out=here"
	if got != want {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestPathsStartFromTheStudy(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.Mkdir("my dir", 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join("my dir", "bot.py"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]string{
		`playtests = 'data\real.csv'`:                        "--playtests=my dir/data/real.csv",
		`out = "/runs/a"`:                                    "--out=/runs/a",
		`agents = ["reader:file=a.policy:as=a.b"]`:           "--agents=reader:file=my dir/a.policy:as=a.b",
		`bots.a = "python3 bot.py --rate 0.5 --w=bot.py"`:    "--bot=a=cd 'my dir' && python3 bot.py --rate 0.5 --w=bot.py",
		`bots.a = "cd bots && ./a"`:                          "--bot=a=cd 'my dir/bots' && ./a",
		`bots = {a = ["./python3", "two words"]}`:            "--bot=a=cd 'my dir' && ./python3 'two words'",
		"command = 'sweep'\nvary.reader.file = ['a', 'b/c']": "sweep --vary=reader.file=my dir/a,my dir/b/c",
		"command = 'replay'\nargs = ['bot.py']":              "replay -- my dir/bot.py",
	} {
		if got, err := argsOf("my dir/s.toml", text); got != want {
			t.Errorf("%s gives %s, %v", text, got, err)
		}
	}
}

func manyKeys(n int) string {
	var b strings.Builder
	for i := range n {
		b.WriteString("rules.r" + strconv.Itoa(i) + " = 1\n")
	}
	return b.String()
}

var mistakes = map[string]string{
	"":                                     "is empty",
	"n = 1\nagent = ['a']":                 `line 2: unknown key "agent" for match; did you mean "agents"?`,
	"[rulse]\nbones = 1":                   `line 2: unknown key "rulse" for match; did you mean "rules"?`,
	"[vary]\nbones = 1":                    `line 2: match has no key "vary"; it belongs to sweep`,
	"\ncommand = 'swep'":                   `line 2: unknown command "swep" for a study; did you mean "sweep"?`,
	"command = 'run'":                      `line 1: unknown command "run"`,
	"command = []":                         "line 1: command takes one name",
	"n = [1, 2]":                           "line 1: n takes one value, not a list",
	"n = 'many'":                           `line 1: n cannot be "many"; it is the games to play`,
	"n = true":                             "line 1: n cannot be true",
	"n = 2024-01-01":                       "line 1: a study has no dates",
	"no_save = 'yes'":                      "line 1: no_save must be true or false",
	"rules = 5":                            "line 1: rules must be a table",
	"[agents]\nmcts = 1":                   "line 2: agents cannot be a table",
	"agents = []":                          "line 1: the list is empty",
	"agents = [['a']]":                     "line 1: a list holds only text and numbers",
	"[[rules]]":                            "line 1: a study's tables have single brackets",
	"n = 1\nN = 2":                         `line 2: "N" is given twice; it is also in line 1`,
	"rule.a = 1\n[rules]\na = 2":           `line 3: "rules.a" is given twice`,
	"[vary]\nbones = 6..24":                `line 2: cannot read "bones = 6..24"`,
	"n = 100k":                             "needs quotes",
	"n = 1\nagents = ['a'\n\n":             "line 2: cannot read",
	"out = “a”":                            "straight quotes",
	"n: 5":                                 "a line is key = value",
	"\n" + `out = "C:\Users\me"`:           "forward slashes",
	"\n" + `out = "runs\new"`:              "line 2: in double quotes a backslash starts an escape",
	"\nout = 'caf\xe9'":                    "line 2: this is not UTF-8",
	"a.b.c.d.e = 1":                        "nested too deeply",
	"a = " + strings.Repeat("[", 60_000):   "nested more than",
	strings.Repeat("# comment\n", 100_000): "the limit is 64 KiB",
	manyKeys(1001):                         "line 1001: there are too many keys",
}

func TestMistakesNameTheirLineAndCause(t *testing.T) {
	for text, want := range mistakes {
		if _, err := argsOf("s.toml", text); !usage.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %s", text, err, want)
		}
	}
}

func FuzzStudy(f *testing.F) {
	f.Add(sweep)
	f.Add(`bots = {a = ["./x", "y"], b = "python3 'a b.py'"}` + "\nagents = 'reader:file=x:as=y'")
	for text := range mistakes {
		f.Add(text[:min(len(text), 100)])
	}
	f.Fuzz(func(t *testing.T, text string) {
		s, err := parse("dir/s.toml", []byte(text))
		var call *Call
		if err == nil {
			call, err = s.Call(tree(), catalog, nil)
		}
		if err == nil {
			if args := call.Args(); len(args) == 0 || args[0] == "run" {
				t.Fatalf("the command is %q", args)
			}
			err = call.Blame(usage.Errorf("%s", text))
		}
		if !usage.Is(err) || !strings.HasPrefix(err.Error(), "dir/s.toml") {
			t.Fatalf("the error is %v", err)
		}
	})
}
