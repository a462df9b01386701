package folder

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/internal/atomicfile"
	"github.com/bluffsim/bluffsim/internal/inputs"
	"github.com/bluffsim/bluffsim/internal/plainfile"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/internal/version"
	"github.com/bluffsim/bluffsim/results"
)

const (
	workFile   = "work.json"
	workFormat = 1
)

// A Work is the folder of a command that stores no games but can be resumed, such
// as train. It holds the command and its input files. The checkpoint beside them
// is the command's own business.
type Work struct {
	Format   int           `json:"format"`
	Version  string        `json:"version"`
	Spec     runner.Spec   `json:"spec"`
	Output   string        `json:"output,omitempty"` // the --format that it prints in
	Files    []inputs.File `json:"files,omitempty"`
	Finished bool          `json:"finished"`

	folder Folder // for its lock and its finding
}

// OpenWork returns nil if dir is no such folder.
func OpenWork(dir string) (*Work, error) {
	path := filepath.Join(dir, workFile)
	if _, err := os.Stat(path); err != nil {
		return nil, nil //nolint:nilerr // whoever opens it as a run says what is wrong
	}
	text, err := plainfile.Read(path, 1<<20)
	if err != nil {
		return nil, usage.Errorf("cannot open the run: %w", err)
	}
	w := &Work{folder: Folder{Dir: dir}}
	switch err := json.Unmarshal(text, w); {
	case w.Format > workFormat:
		return nil, usage.Errorf("cannot open %s: it has format %d, and this release reads up to %d; install a newer release", path, w.Format, workFormat)
	case err != nil:
		return nil, usage.Errorf("cannot open %s: it is damaged: %w", path, usage.JSON(err, text))
	}
	return w, nil
}

// BeginWork locks dir, which must be new, empty or the folder of earlier work.
func BeginWork(dir string) (*Work, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, usage.Errorf("cannot make the folder for the report: %w", err)
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, usage.Errorf("cannot use the folder for the report: %w", err)
	}
	has := func(is func(name string) bool) bool {
		return slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return is(e.Name()) })
	}
	switch {
	case has(func(name string) bool { return name == manifestFile }):
		return nil, usage.Errorf("%q holds a stored run, which is never overwritten. Choose another {out}", dir)
	case has(func(name string) bool { return name != lockFile && !atomicfile.IsTemp(name) }) && !has(isOfWork):
		return nil, usage.Errorf("the report would go into %q, which holds other files. Choose another {out}", dir)
	}
	w := &Work{Format: workFormat, Version: version.String(), folder: Folder{Dir: dir}}
	return w, w.folder.Lock()
}

// isOfWork reports whether a file shows its folder to be that of a command such
// as train, in this release or an earlier one.
func isOfWork(name string) bool {
	return name == workFile || name == ReportFile || strings.HasPrefix(name, "checkpoint")
}

// Start saves the command, and the files that it has read so far.
func (w *Work) Start(spec runner.Spec, output string, files *inputs.Set) error {
	w.Spec, w.Output, w.Files = spec, output, files.List()
	if err := w.write(); err != nil {
		return err
	}
	if err := files.Keep(w.folder.Dir); err != nil {
		return err
	}
	files.Prune(w.folder.Dir)
	return nil
}

// Finish saves the result, after the summary.
func (w *Work) Finish(finding *results.Finding) error {
	w.Finished = true
	return errors.Join(w.folder.writeFinding(*finding, 0), w.write())
}

// Finding returns the result of finished work, or nil.
func (w *Work) Finding() *results.Finding {
	if !w.Finished {
		return nil
	}
	return w.folder.StoredFinding()
}

// Close gives up the lock.
func (w *Work) Close() { w.folder.Close() }

func (w *Work) write() error {
	text, err := json.MarshalIndent(w, "", "  ")
	if err == nil {
		err = atomicfile.Write(w.folder.path(workFile), append(text, '\n'))
	}
	if err != nil {
		return fmt.Errorf("cannot save the run: %w", err)
	}
	return nil
}
