package cli

import (
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/run"
	"github.com/bluffsim/bluffsim/internal/roster"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/display"
)

// Flags come in groups, so that each command takes those that make sense for it.

const defaultGame = "corgi-butt"

// gameFlags say what is played, and by whom.
type gameFlags struct {
	game    string
	rules   []string
	players count
	agents  []string
	seed    seed
}

// register adds the flags, but for those left out by name.
func (g *gameFlags) register(flags *pflag.FlagSet, without ...string) {
	g.players, g.seed = count{least: 1, most: 1000}, 1
	var all pflag.FlagSet
	all.StringVar(&g.game, "game", defaultGame, "the game's `name`; see: simulate list games")
	all.StringArrayVar(&g.rules, "rule", nil, "change a rule, as `KEY=VALUE`; repeatable")
	all.Var(&g.players, "players", "seats at the table (default: one per agent, and at least the game's minimum)")
	all.StringArrayVar(&g.agents, "agents", nil, "who plays, as `A,B,...`, each name or name:key=value; see: simulate list agents")
	all.Var(&g.seed, "seed", "the seed of all chance")
	all.VisitAll(func(f *pflag.Flag) {
		if !slices.Contains(without, f.Name) {
			flags.AddFlag(f)
		}
	})
}

// spec returns what the flags ask for. run.NewCell checks it.
func (g *gameFlags) spec() (run.Spec, error) {
	s := run.Spec{Game: g.game, Players: int(g.players.n), Seed: uint64(g.seed), Rules: engine.Values{}}
	for _, list := range g.agents {
		s.Agents = append(s.Agents, roster.Split(list)...)
	}
	for _, rule := range g.rules {
		key, value, ok := strings.Cut(rule, "=")
		if !ok {
			return s, usage.Errorf("--rule must be KEY=VALUE, such as bones=12, not %s", usage.Quote(rule))
		}
		if _, twice := s.Rules[usage.Fold(key)]; twice {
			return s, usage.Errorf("rule %s is given twice; to try several values, use: simulate sweep", usage.Quote(key))
		}
		s.Rules[usage.Fold(key)] = strings.TrimSpace(value)
	}
	return s, nil
}

// outFlags say where a command saves, if at all.
type outFlags struct {
	flags  *pflag.FlagSet
	out    string
	noSave bool
}

func (o *outFlags) register(flags *pflag.FlagSet, outHelp string) {
	o.flags = flags
	flags.StringVar(&o.out, "out", "", outHelp)
	flags.BoolVar(&o.noSave, "no-save", false, "write nothing to disk")
}

func (o *outFlags) check() error {
	switch {
	case o.out == "" && o.flags.Changed("out"): // the unset variable in a script's --out "$DIR"
		return usage.Errorf("--out is empty; give a path, or leave it out to save under runs")
	case o.out != "" && o.noSave:
		return usage.Errorf("--out saves the result and --no-save does not; give only one")
	}
	return nil
}

// changed counts those of the named flags that were given.
func changed(flags *pflag.FlagSet, names ...string) int { return len(given(flags, names...)) }

// given returns the values of those flags that were set, as Spec.Options.
func given(flags *pflag.FlagSet, names ...string) map[string][]string {
	options := map[string][]string{}
	for _, name := range names {
		if flags.Changed(name) {
			options[name] = []string{flags.Lookup(name).Value.String()}
		}
	}
	return options
}

// workersFlag adds --workers.
func workersFlag(flags *pflag.FlagSet) *count {
	workers := &count{n: int64(min(runtime.GOMAXPROCS(0), run.MaxWorkers)), least: 1, most: run.MaxWorkers}
	flags.Var(workers, "workers", "how many cores to use; never changes a result (default: all)")
	flags.Lookup("workers").DefValue = "0" // so that help is the same on every machine
	return workers
}

// formatFlag adds --format, for print.
func formatFlag(flags *pflag.FlagSet) *choice {
	format := oneOf(display.Table, display.JSON, display.CSV)
	flags.Var(&format, "format", "how to print the result")
	return &format
}

// print writes a finding to stdout. CSV has no place for warnings, so they go
// to stderr.
func (a *app) print(f *results.Finding, format *choice) error {
	if format.word == display.CSV {
		for _, warning := range f.Warnings {
			a.say("Warning: %s", warning)
		}
	}
	return display.Write(a.stdout, f, format.word)
}
