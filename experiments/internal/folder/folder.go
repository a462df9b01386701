// Package folder keeps a run in a folder, so that it survives a crash, opens in
// other tools and in later releases, and can be joined with its other shards.
// docs/runs.md describes the files.
//
// A folder may come from anyone. Nothing in it is trusted or executed, and
// summing it up needs no game or agent.
package folder

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/gofrs/flock"

	"github.com/bluffsim/bluffsim/experiments/internal/manifest"
	"github.com/bluffsim/bluffsim/experiments/internal/parquet"
	"github.com/bluffsim/bluffsim/internal/atomicfile"
	"github.com/bluffsim/bluffsim/internal/inputs"
	"github.com/bluffsim/bluffsim/internal/plainfile"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/sim"
)

// What a run folder holds.
const (
	manifestFile = "manifest.json"
	summaryFile  = "summary.json"
	findingFile  = "finding.json"
	examplesFile = "examples.jsonl"
	lockFile     = ".lock"
	gamesDir     = "games"
	asideDir     = "set-aside"
	plotsDir     = "plots"
	// ReportFile is the page to share.
	ReportFile = "report.html"
)

// A Program is what this program brings to a run.
type Program struct {
	Catalog *sim.Catalog
	Methods manifest.Methods
	Say     func(format string, args ...any) // hears of all that is odd but no error
}

// A Folder is an open run. It must be closed.
//
// Anyone may read it, and anyone may add games, as the tasks on a cluster do:
// Open, set Games.Only, Games.Scan, then Runner.Fill with the Playable plan.
// All other changes are for the one process that holds the lock.
type Folder struct {
	*manifest.Manifest
	Program // whose Catalog reads the run's own copies of its input files
	Dir     string
	Games   *parquet.Store // empty until it is scanned
	// AllowChange lets a run go on with agents that do not repeat its stored games.
	AllowChange bool

	files   *inputs.Set  // nil in a new run, whose files are its maker's to close
	lock    *flock.Flock // nil unless held
	made    []string     // the folders that Create made, outermost first
	fresh   bool         // this process made the plan and plays the games
	sources []string     // the shards that Merge made it from

	// What commit has yet to store.
	changed      bool // the history
	outdated     bool // the size or the method, which the saved result then lags behind
	storedChosen int
}

func (f *Folder) openGames() {
	f.Games = parquet.New(f.path(gamesDir), f.ID, &f.Plan)
	f.Games.Reject, f.storedChosen = f.reject, f.Chosen
}

func (f *Folder) path(name string) string { return filepath.Join(f.Dir, name) }

// Open reads a run's manifest.
func Open(dir string, p Program) (*Folder, error) {
	f := &Folder{Program: p, Dir: dir}
	if err := f.load(); err != nil {
		return nil, err
	}
	return f, nil
}

func (f *Folder) load() error {
	m, err := readManifest(f.Dir)
	if err != nil {
		return err
	}
	m.AddPayoffs(slices.Concat(sim.Builtin().Games(), f.Catalog.Games()))
	f.Manifest = m
	f.openGames()
	f.openFiles()
	return nil
}

func readManifest(dir string) (*manifest.Manifest, error) {
	path := filepath.Join(dir, manifestFile)
	if info, err := os.Stat(dir); errors.Is(err, fs.ErrNotExist) {
		return nil, usage.Errorf("there is no run folder %q", dir)
	} else if err == nil && !info.IsDir() {
		return nil, usage.Errorf("%q is a file; give the run's folder", dir)
	}
	text, err := plainfile.Read(path, manifest.MaxJSON)
	if errors.Is(err, fs.ErrNotExist) {
		if work, _ := OpenWork(dir); work != nil {
			return nil, usage.Errorf("%q was made by %s, which stores no games", dir, usage.Quote(work.Spec.Command))
		}
		return nil, usage.Errorf("%q is not a run folder: it has no %s", dir, manifestFile)
	} else if err != nil {
		return nil, usage.Errorf("cannot open the run: %w", err)
	}
	m, err := manifest.Parse(text)
	if err != nil {
		return nil, fmt.Errorf("cannot open %s: %w", path, err)
	}
	return m, nil
}

func (f *Folder) writeManifest() error {
	text, err := f.Encode()
	if err == nil {
		err = atomicfile.Write(f.path(manifestFile), text)
	}
	if err != nil {
		return fmt.Errorf("cannot save the run: %w", err)
	}
	return nil
}

// Lock takes the run's lock, which ends with Close or with the process.
func (f *Folder) Lock() error {
	for _, name := range []string{gamesDir, inputs.Dir, asideDir, plotsDir, lockFile, summaryFile, findingFile, examplesFile, ReportFile} {
		info, err := os.Lstat(f.path(name))
		switch folder := filepath.Ext(name) == ""; {
		case err != nil:
		case !info.IsDir() && !info.Mode().IsRegular() && (folder || name == lockFile): // other files are replaced
			return usage.Errorf("%s is a link or a device, and nothing is written outside a run's folder", f.path(name))
		case info.IsDir() != folder:
			return usage.Errorf("%s is in the way of the run's own; move it", f.path(name))
		}
	}
	lock := flock.New(f.path(lockFile), flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666))
	switch held, err := lock.TryLock(); {
	case locksUnsupported(err):
		// Some cluster file systems have no locks. The games are safe without.
	case err != nil:
		return fmt.Errorf("cannot write to the run folder: %w", err)
	case !held:
		return fmt.Errorf("another process is working on %q; wait for it, or stop it", f.Dir)
	}
	f.lock = lock
	return nil
}

// locksUnsupported reports whether an error of flock says that the file system has no locks.
func locksUnsupported(err error) bool {
	const notSupported = syscall.Errno(524) // Linux's own ENOTSUPP, which Cray's DVS lets out
	return errors.Is(err, errors.ErrUnsupported) || errors.Is(err, syscall.ENOLCK) || errors.Is(err, notSupported)
}

// Close gives up the lock, if it is held.
func (f *Folder) Close() {
	f.files.Close()
	if f.lock != nil {
		_ = f.lock.Close() // the process's end frees it anyway
		f.lock = nil
	}
}

// reject says that a file is not counted. The holder of the lock also moves
// it out of the way, where other tools will not count it either.
func (f *Folder) reject(path string, why error) {
	outcome := "is not counted"
	if f.lock != nil && filepath.Dir(path) == f.path(gamesDir) {
		aside := f.path(asideDir)
		if os.MkdirAll(aside, 0o777) == nil && os.Rename(path, filepath.Join(aside, filepath.Base(path))) == nil {
			outcome = "was moved to " + aside
		}
	}
	f.Say("Warning: %q %s, because %v.", path, outcome, why)
}

// Acquire takes the lock of an open run, and finds its games.
func (f *Folder) Acquire(ctx context.Context) error {
	if err := f.Lock(); err != nil {
		return err
	}
	// Its last holder may have extended the run since it was opened.
	if err := f.load(); err != nil {
		return err
	}
	return f.Games.Scan(ctx)
}
