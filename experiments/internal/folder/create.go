package folder

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/bluffsim/bluffsim/experiments/internal/manifest"
	"github.com/bluffsim/bluffsim/internal/atomicfile"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// Create starts a run in dir, which must be new or empty, and holds its lock.
// Without a dir it makes one under runs. The files that the program's catalog has
// read are copied into it.
func Create(dir string, m *manifest.Manifest, p Program) (*Folder, error) {
	f := &Folder{Manifest: m, Dir: dir, Program: p, fresh: true}
	if err := f.create(); err != nil {
		f.Close()
		f.removeMade()
		return nil, err
	}
	return f, nil
}

// CheckNew says, before any long work, whether Create would refuse dir for what it holds.
func CheckNew(dir string) error {
	if info, err := os.Stat(dir); err == nil && info.IsDir() {
		return (&Folder{Dir: dir}).checkEmpty()
	}
	return nil
}

func (f *Folder) create() error {
	if err := f.makeDir(); err != nil {
		return usage.Errorf("cannot make the run folder: %w. Choose another with {out}, or use {no-save}", err)
	}
	f.openGames()
	// The first look keeps a lock file out of other people's folders, and the
	// second settles a race.
	for _, step := range []func() error{f.checkEmpty, f.Lock, f.checkEmpty} {
		if err := step(); err != nil {
			return err
		}
	}
	if err := errors.Join(f.writeManifest(), f.keepFiles()); err != nil {
		f.Discard()
		return err
	}
	return nil
}

func (f *Folder) makeDir() error {
	if f.Dir != "" {
		return f.mkdirAll(filepath.Clean(f.Dir))
	}
	if err := f.mkdirAll("runs"); err != nil {
		return err
	}
	var err error
	if f.Dir, err = NewDir(f.Spec.Command); err == nil {
		f.made = append(f.made, f.Dir)
	}
	return err
}

// NewDir makes a folder under runs, named for the time and a command.
func NewDir(command string) (string, error) {
	if err := os.MkdirAll("runs", 0o777); err != nil {
		return "", err
	}
	name := filepath.Join("runs", time.Now().Format("20060102-150405-")+command)
	for dir, n := name, 2; ; dir, n = fmt.Sprint(name, "-", n), n+1 {
		if err := os.Mkdir(dir, 0o777); !errors.Is(err, fs.ErrExist) {
			return dir, err
		}
	}
}

// mkdirAll is os.MkdirAll, but remembers what it made.
func (f *Folder) mkdirAll(dir string) error {
	var absent []string
	for d := dir; d != filepath.Dir(d); d = filepath.Dir(d) {
		if _, err := os.Lstat(d); err == nil {
			break
		}
		absent = append(absent, d)
	}
	slices.Reverse(absent)
	f.made = absent
	return os.MkdirAll(dir, 0o777)
}

// checkEmpty lets pass what a crash before the manifest leaves.
func (f *Folder) checkEmpty() error {
	entries, err := os.ReadDir(f.Dir)
	switch {
	case err != nil:
		return usage.Errorf("cannot use the run folder: %w", err)
	case slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == manifestFile }):
		return usage.Advise(usage.Errorf("%q already holds a run, which is never overwritten. Choose another {out}", f.Dir), "To go on with it", "resume")
	case slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() != lockFile && !atomicfile.IsTemp(e.Name()) }):
		return usage.Errorf("%q is not empty; {out} must be a new or an empty folder", f.Dir)
	}
	return nil
}

// Discard undoes Create, with all that was saved since.
func (f *Folder) Discard() {
	entries, _ := os.ReadDir(f.Dir)
	f.Close()
	for _, entry := range entries {
		_ = os.RemoveAll(f.path(entry.Name())) // there is already a better error to report
	}
	f.removeMade()
}

func (f *Folder) removeMade() {
	for _, dir := range slices.Backward(f.made) {
		_ = os.Remove(dir) // fails if someone else has put something there
	}
}
