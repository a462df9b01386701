package cli

import (
	"errors"
	"io"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/bluffsim/bluffsim/agents/roster"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments"
	"github.com/bluffsim/bluffsim/internal/phrase"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/display"
	"github.com/bluffsim/bluffsim/sim"
)

// Flags come in groups, so that each command takes those that make sense for it.

// gameFlags say what is played, and by whom.
type gameFlags struct {
	flags   *pflag.FlagSet
	game    string
	rules   []string
	players count
	agents  []string
	seed    seed
}

// register adds the flags, but for those left out by name.
func (g *gameFlags) register(flags *pflag.FlagSet, without ...string) {
	g.flags, g.players, g.seed = flags, count{least: 1, most: 1000}, seed(sim.DefaultSeed)
	var all pflag.FlagSet
	all.StringVar(&g.game, "game", sim.DefaultGame, "the game's `name`; see: simulate list games")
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

// setup returns what the flags ask for. Those that were not given are left to
// the Config's defaults.
func (g *gameFlags) setup() (sim.Setup, error) {
	s := sim.Setup{Players: int(g.players.n), Rules: engine.Values{}}
	if g.flags.Changed("game") {
		s.Game = g.game
	}
	if g.flags.Changed("seed") {
		s.Seed = new(uint64(g.seed))
	}
	s.Agents = splitAgents(g.agents)
	for _, rule := range g.rules {
		key, value, ok := strings.Cut(rule, "=")
		if !ok {
			return s, usage.At("rule", rule, usage.Errorf("--rule must be KEY=VALUE, such as bones=12, not %s", usage.Quote(rule)))
		}
		if _, twice := s.Rules[usage.Fold(key)]; twice {
			return s, usage.Errorf("rule %s is given twice; to try several values, use: simulate sweep", usage.Quote(key))
		}
		s.Rules[usage.Fold(key)] = strings.TrimSpace(value)
	}
	return s, notEmpty(g.flags, "game", "see: simulate list games")
}

func splitAgents(lists []string) (agents []string) {
	for _, list := range lists {
		agents = append(agents, roster.Split(list)...)
	}
	return agents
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
	if o.out != "" && o.noSave {
		return usage.Errorf("--out saves the result and --no-save does not; give only one")
	}
	return notEmpty(o.flags, "out", "give a path, or leave it out to save under runs")
}

// notEmpty catches the unset variable in a script's --out "$DIR", which a
// Config would take for the default.
func notEmpty(flags *pflag.FlagSet, name, advice string) error {
	if f := flags.Lookup(name); f != nil && f.Changed && f.Value.String() == "" {
		return usage.At(name, "", usage.Errorf("--%s is empty; %s", name, advice))
	}
	return nil
}

// changed counts those of the named flags that were given.
func changed(flags *pflag.FlagSet, names ...string) (n int) {
	for _, name := range names {
		if flags.Changed(name) {
			n++
		}
	}
	return n
}

// workersFlag adds --workers.
func workersFlag(flags *pflag.FlagSet) *count {
	workers := &count{n: int64(min(runtime.GOMAXPROCS(0), experiments.MaxWorkers)), least: 1, most: experiments.MaxWorkers}
	flags.Var(workers, "workers", "how many cores to use; never changes a result (default: all)")
	flags.Lookup("workers").DefValue = "0" // so that help is the same on every machine
	return workers
}

// formatFlag adds --format, for print.
func formatFlag(flags *pflag.FlagSet) *choice {
	format := oneOf(display.Formats()...)
	flags.Var(&format, "format", "how to print the result")
	return &format
}

// print writes a finding to stdout. CSV has no place for warnings, and LaTeX
// hides them in comments, so they go to stderr.
func (a *app) print(f *results.Finding, format *choice) error {
	f = a.asked(f, format)
	if format.word == display.CSV || format.word == display.LaTeX {
		for _, warning := range f.Warnings {
			a.say("Warning: %s", warning)
		}
	}
	out := a.data(format.word)
	return errors.Join(display.Write(out, f, format.word), out.Close())
}

// data returns stdout for a format. Characters that would steer a terminal are
// spelled out, which leaves JSON's meaning as it is. CSV would change, so it
// stays as it is unless it does go to a terminal.
func (a *app) data(format string) io.WriteCloser {
	if !isTerminal(a.stdout) && format != display.JSON {
		return nopCloser{a.stdout}
	}
	return phrase.Writer(a.stdout)
}

type nopCloser struct{ io.Writer }

func (nopCloser) Close() error { return nil }
