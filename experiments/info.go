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
	"github.com/bluffsim/bluffsim/experiments/internal/slurm"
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
}

// Describe says what a stored run is, without reading its games.
func Describe(dir string) (Info, error) {
	if work, err := folder.OpenWork(dir); err != nil {
		return Info{}, asInputError(err)
	} else if work != nil {
		spec := &work.Spec
		return Info{
			Dir: dir, Command: spec.Command, Game: spec.Game, Version: work.Version, Format: cmp.Or(work.Output, "table"),
			HasBots: len(spec.Bots) > 0, NoGames: true, Recipe: Recipe{spec.Args(), spec.Study()},
		}, nil
	}
	f, err := openQuietly(dir)
	if err != nil {
		return Info{}, asInputError(err)
	}
	stat, err := os.Stat(dir)
	if err != nil {
		return Info{}, err
	}
	spec := f.Repeatable(sim.Builtin())
	return Info{
		Dir: dir, Command: f.Spec.Command, Game: f.Spec.Game, Version: f.Version, Changed: stat.ModTime(),
		Format: cmp.Or(f.Output, "table"), HasBots: len(f.Spec.Bots) > 0,
		OnSlurm: slurm.Submitted(f) && slurm.Installed() == nil,
		Recipe:  Recipe{spec.Args(), spec.Study()},
	}, nil
}

// Finding returns the finding that was last saved, or nil if there is none. It
// is much quicker than [Open], and may lag behind the games of a killed run.
func (i Info) Finding() *results.Finding {
	f, err := openQuietly(i.Dir)
	if err != nil {
		return nil
	}
	return f.StoredFinding()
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
		if info, err := Describe(filepath.Join(dir, entry.Name())); err == nil && !info.NoGames {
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
	spec := config.Job().Spec
	spec.Bots = o.Bots
	return Recipe{spec.Args(), spec.Study()}
}
