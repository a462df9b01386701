package study

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/option"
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

type config struct {
	Agents    []string      `option:"agents,agents"`
	Games     int64         `option:"n" help:"the games to play"`
	NoSave    bool          `option:"no-save"`
	Vary      []string      `option:"vary,table"`
	Rules     engine.Values `option:"rule,table"`
	Bots      []string      `option:"bot,table"`
	Game      string        `option:"game"`
	Out       string        `option:"out,path"`
	Playtests string        `option:"playtests,path"`
}

func commands() []Command {
	return []Command{{Name: Match, Options: option.Of(new(config)).Without("vary")}, {Name: "sweep", Options: option.Of(new(config))}, {Name: "replay", TakesArgs: true}}
}

// argsOf returns the command line that does what a study does.
func argsOf(path, text string) (string, error) {
	s, err := parse(path, []byte(text))
	if err != nil {
		return "", err
	}
	call, err := s.Fill(commands(), catalog)
	if err != nil {
		return "", err
	}
	return strings.TrimPrefix(strings.Join(slices.Concat([]string{call.Name}, call.Options.Flags(), call.Args), " "), "match "), nil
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

const sweepArgs = "sweep --agents mcts:as=Zoë,, too,greedy --n 1000 --no-save --vary players=3..6 --vary mcts.sims=50,200 --rule cats=0"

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

func TestPathsStartFromTheStudy(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.Mkdir("my dir", 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join("my dir", "bot.py"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]string{
		`playtests = 'data\real.csv'`:                        "--playtests my dir/data/real.csv",
		`game = "games/mine.star"`:                           "--game my dir/games/mine.star",
		`game = "skull"`:                                     "--game skull",
		`out = "/runs/a"`:                                    "--out /runs/a",
		`agents = ["reader:file=a.policy:as=a.b"]`:           "--agents reader:file=my dir/a.policy:as=a.b",
		`bots.a = "python3 bot.py --rate 0.5 --w=bot.py"`:    "--bot a=cd 'my dir' && python3 bot.py --rate 0.5 --w=bot.py",
		`bots.a = "cd bots && ./a"`:                          "--bot a=cd 'my dir/bots' && ./a",
		`bots = {a = ["./python3", "two words"]}`:            "--bot a=cd 'my dir' && ./python3 'two words'",
		"command = 'sweep'\nvary.reader.file = ['a', 'b/c']": "sweep --vary reader.file=my dir/a,my dir/b/c",
		"command = 'replay'\nargs = ['bot.py']":              "replay my dir/bot.py",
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
	"n = 'many'":                           "line 1: n must be a whole number",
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
			call, err = s.Fill(commands(), catalog)
		}
		if err == nil {
			err = call.Blame(usage.Errorf("%s", text))
		}
		if !usage.Is(err) || !strings.HasPrefix(err.Error(), "dir/s.toml") {
			t.Fatalf("the error is %v", err)
		}
	})
}
