// Package policyfile saves what was learned: never over a file that it did not
// come from, and never so that two writers of one file both succeed.
package policyfile

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"

	"github.com/bluffsim/bluffsim/internal/atomicfile"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// ReportSuffix turns the path of a network or a strategy into that of its report's folder.
const ReportSuffix = ".report"

// A Target is a place to save at.
type Target struct {
	Path string
	// KeepEarlier gives a file that is replaced another name, which Save puts in Earlier.
	KeepEarlier bool
	Earlier     string

	replaces string // the hash of the one content that may be replaced, if any
	resumed  bool
}

// Claim says, before any work, whether something can be saved at path. A file there
// may be replaced only if from names it too. Then fromCopy has the content that
// the work starts from.
func Claim(path, from, fromCopy string) (*Target, error) {
	t := &Target{Path: path}
	if _, err := os.Lstat(path); err == nil {
		there, err := os.Stat(path)
		source, sourceErr := os.Stat(from)
		if err != nil || sourceErr != nil || !os.SameFile(there, source) {
			return nil, usage.Errorf("%q exists, and is never overwritten. Choose another {out} or, to train a policy file further, add {from} %[1]q", path)
		}
		if t.replaces, err = hashOf(fromCopy); err != nil {
			return nil, err
		}
	}
	if os.IsPathSeparator(path[len(path)-1]) {
		return nil, usage.Errorf("{out} names the policy file, not a folder such as %q", path)
	}
	dir := filepath.Dir(path)
	err := os.MkdirAll(dir, 0o777)
	if probe := atomicfile.TempName(dir); err == nil {
		if err = os.WriteFile(probe, nil, 0o666); err == nil {
			err = os.Remove(probe)
		}
	}
	if _, lookup := os.Lstat(path + ReportSuffix); err == nil && !errors.Is(lookup, os.ErrNotExist) {
		err = lookup // such as a name that is too long
	}
	if err != nil {
		return nil, usage.Errorf("cannot write %q: %w", path, errors.Unwrap(err))
	}
	return t, nil
}

// Reclaim is Claim for work that is resumed. The file may hold what the work
// started from, if fromCopy names that, or already what it will come to.
func Reclaim(path, fromCopy string) *Target {
	replaces, _ := hashOf(fromCopy) // "" if there is none
	return &Target{Path: path, replaces: replaces, resumed: true}
}

// In returns where the work whose report goes to dir is saved: in FILE for a dir
// FILE.report, and otherwise in dir under the given name.
func In(dir, name string) string {
	if path, ok := strings.CutSuffix(filepath.Clean(dir), ReportSuffix); ok {
		return path
	}
	return filepath.Join(dir, name)
}

// Save writes the file, so that a crash leaves the old one or the new one. It may
// be called again, and then replaces what it wrote.
func (t *Target) Save(s io.WriterTo) error {
	path := t.Path
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	temp, hash := atomicfile.TempName(filepath.Dir(path)), sha256.New()
	f, err := os.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err == nil {
		_, err = s.WriteTo(io.MultiWriter(f, hash))
		err = errors.Join(err, f.Sync(), f.Close())
	}
	if err != nil {
		_ = os.Remove(temp) // there may be none
		return fmt.Errorf("cannot save %q: %w", t.Path, err)
	}
	content := string(hash.Sum(nil))
	if err := t.install(temp, path, content); err != nil {
		if spare, failed := renameToFree(temp, path, "unsaved"); failed == nil {
			temp = spare
		}
		return fmt.Errorf("cannot save %q: %w. What was learned is in %q", t.Path, err, temp)
	}
	t.replaces = content
	return nil
}

// install gives a finished file its name.
func (t *Target) install(temp, path, content string) error {
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		return renameToNew(temp, path)
	}
	// Looking at the old file and replacing it are one step for all who hold this lock.
	if err := os.MkdirAll(path+ReportSuffix, 0o777); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(path+ReportSuffix, ".saving"))
	if lock.Lock() == nil { // some network file systems have no locks
		defer func() { _ = lock.Unlock() }() // it ends with the process at the latest
	}
	switch there, err := hashOf(path); {
	case err != nil:
		return err
	case there == content && t.resumed:
		return os.Remove(temp)
	case there != t.replaces:
		return errors.New("another command has written it meanwhile")
	case t.KeepEarlier:
		if err := t.keepEarlier(path); err != nil {
			return err
		}
	}
	return os.Rename(temp, path)
}

func (t *Target) keepEarlier(path string) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	temp := atomicfile.TempName(filepath.Dir(path))
	if err := atomicfile.Write(temp, data); err != nil {
		return err
	}
	t.Earlier, err = renameToFree(temp, path, "before")
	return err
}

// renameToFree names a file like path, with a word and the first number that is
// free: u.before-1.net for u.net.
func renameToFree(temp, path, word string) (string, error) {
	extension := filepath.Ext(path)
	for n := 1; ; n++ {
		name := fmt.Sprintf("%s.%s-%d%s", strings.TrimSuffix(path, extension), word, n, extension)
		if err := renameToNew(temp, name); !errors.Is(err, errTaken) {
			return name, err
		}
	}
}

var errTaken = errors.New("another file has appeared there")

// renameToNew is os.Rename, but fails if the name is taken.
func renameToNew(temp, path string) error {
	if os.Link(temp, path) == nil {
		return os.Remove(temp)
	}
	if _, err := os.Lstat(path); err == nil {
		return errTaken
	}
	return os.Rename(temp, path) // on a file system without links
}

func hashOf(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return string(hash.Sum(nil)), errors.Join(err, file.Close())
}
