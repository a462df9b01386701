// Package policyfile saves what was learned, and never over a file that it did
// not come from.
package policyfile

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/bluffsim/bluffsim/internal/atomicfile"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// Check says, before any work, whether a strategy can be saved at path. Only
// the file that it goes on from may be replaced.
func Check(path, from string) error {
	if taken(path, from) {
		return usage.Errorf("%q exists, and is never overwritten. Choose another --out or, to train a policy file further, add --from %[1]q", path)
	}
	if os.IsPathSeparator(path[len(path)-1]) {
		return usage.Errorf("--out names the policy file, not a folder such as %q", path)
	}
	dir := filepath.Dir(path)
	err := os.MkdirAll(dir, 0o777)
	if probe := atomicfile.TempName(dir); err == nil {
		if err = os.WriteFile(probe, nil, 0o666); err == nil {
			err = os.Remove(probe)
		}
	}
	if _, lookup := os.Lstat(path + ".report"); err == nil && !errors.Is(lookup, os.ErrNotExist) {
		err = lookup // such as a name that is too long
	}
	if err != nil {
		return usage.Errorf("cannot write %q: %w", path, errors.Unwrap(err))
	}
	return nil
}

func taken(path, from string) bool {
	if _, err := os.Lstat(path); err != nil {
		return false
	}
	there, err := os.Stat(path)
	source, sourceErr := os.Stat(from)
	return err != nil || sourceErr != nil || !os.SameFile(there, source)
}

// Save writes a policy file, so that a crash leaves the old one or the new one.
func Save(s io.WriterTo, path, from string) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	temp := atomicfile.TempName(filepath.Dir(path))
	f, err := os.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err == nil {
		_, err = s.WriteTo(f)
		err = errors.Join(err, f.Sync(), f.Close())
	}
	if err != nil {
		_ = os.Remove(temp) // there may be none
		return fmt.Errorf("cannot save the strategy as %q: %w", path, err)
	}
	if taken(path, from) {
		err = errors.New("another file has appeared there")
	} else {
		err = os.Rename(temp, path)
	}
	if err != nil {
		return fmt.Errorf("cannot save the strategy as %q: %w; it is in %q", path, err, temp)
	}
	return nil
}
