package experiments

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/bluffsim/bluffsim/experiments/internal/folder"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/experiments/internal/slurm"
	"github.com/bluffsim/bluffsim/internal/inputs"
	"github.com/bluffsim/bluffsim/internal/option"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// Info says what a stored run is.
type Info struct {
	Dir     string
	Command string // such as "match" or "sweep"
	Game    string
	Version string    // of the program that made it
	Changed time.Time // when its folder last did
	Format  string    // Options.Format
	HasBots bool      // then Resume needs Options.Bots
	OnSlurm bool      // it was submitted to a cluster, and this machine can reach one
	// NoGames marks the folder of a command such as train, which stores no games.
	// Only Resume takes it.
	NoGames bool
	Recipe

	spec *runner.Spec
	run  *folder.Folder // nil with NoGames
	work *folder.Work   // nil without
}

// Describe says what a stored run is, without reading its games.
func Describe(dir string) (Info, error) {
	work, err := folder.OpenWork(dir)
	if err != nil {
		return Info{}, asInputError(err)
	}
	var changed time.Time
	if stat, err := os.Stat(dir); err == nil { // otherwise opening it says what is wrong
		changed = stat.ModTime()
	}
	if work != nil {
		info := describe(dir, &work.Spec, work.Output)
		info.Version, info.Changed, info.NoGames, info.work = work.Version, changed, true, work
		return info, nil
	}
	f, err := openQuietly(dir)
	if err != nil {
		return Info{}, asInputError(err)
	}
	info := describe(dir, f.Repeatable(f.Catalog, f.Methods), f.Output)
	info.Version, info.Changed, info.run = f.Version, changed, f
	info.OnSlurm = slurm.Submitted(f) && slurm.Installed() == nil
	return info, nil
}

func describe(dir string, spec *runner.Spec, format string) Info {
	return Info{Dir: dir, Command: spec.Command, Game: spec.Game, Format: cmp.Or(format, "table"), HasBots: len(spec.Bots) > 0, Recipe: recipe(spec), spec: spec}
}

// Config returns the Config that asks for the run again.
func (i Info) Config() (Any, error) { return configOf(i.spec) }

// Cells returns what the run plays: each setting, with its agents.
func (i Info) Cells() []sim.Cell {
	if i.run == nil {
		return nil
	}
	return i.run.Cells
}

// File returns the content of a file that the Config names, as the run read it.
func (i Info) File(name string, limit int64) ([]byte, error) {
	if i.run == nil {
		return nil, usage.Errorf("the run holds no file %s", usage.Quote(name))
	}
	files := inputs.Open(i.Dir, i.run.AllFiles())
	defer files.Close()
	return files.Read(name, limit)
}

// Finding returns the finding that was last saved, or nil if there is none. It
// is much quicker than [Open], and may lag behind the games of a killed run.
func (i Info) Finding() *results.Finding {
	if i.NoGames {
		return i.work.Finding()
	}
	return i.run.StoredFinding()
}

// List describes the runs in the folders just below dir, the latest first.
// Folders that hold no run that can be opened are left out.
func List(dir string) ([]Info, error) {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var all []Info
	for _, entry := range entries {
		if info, err := Describe(filepath.Join(dir, entry.Name())); err == nil {
			all = append(all, info)
		}
	}
	slices.SortStableFunc(all, func(a, b Info) int { return b.Changed.Compare(a.Changed) })
	return all, nil
}

// A Recipe repeats a run outside Go.
type Recipe struct {
	Args  []string // the arguments after "simulate"
	Study string   // the text of a TOML file, for "simulate run"
}

// Repeat returns the command and the study that do what a Config asks for.
func Repeat[R results.Result](config Config[R], o Options) Recipe {
	completed := Of(config)
	_ = completed.Options().Complete() // the command refuses what is wrong
	return recipe(new(completed.spec(o)))
}

func recipe(spec *runner.Spec) Recipe {
	var method runner.Method
	if k, ok := kindNamed(spec.Command); ok {
		method = k.zero.Job().Method
	}
	options := method.Options(spec)
	if spec.Command != runner.Match {
		command := option.Loose("command")
		_ = command.Set(spec.Command) // it takes any text
		options = slices.Insert(options, 0, command)
	}
	return Recipe{method.Args(spec), options.TOML()}
}
