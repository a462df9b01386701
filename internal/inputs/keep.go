package inputs

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/internal/atomicfile"
	"github.com/bluffsim/bluffsim/internal/plainfile"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// Dir is the folder, within a run's, that holds its files.
const Dir = "files"

// Open returns the set of the run in dir, whose manifest lists these files. Each
// is checked against its hash when it is first asked for.
func Open(dir string, files []File) *Set {
	s := &Set{dir: dir}
	for _, f := range files {
		s.add(&content{File: f})
	}
	return s
}

// locate finds a stored run's file in its folder or, as the runs of earlier
// releases have none there, under its name or where it lay.
func (s *Set) locate(c *content) error {
	if !copyPattern.MatchString(c.copyName()) || strings.Contains(c.SHA256, ".") {
		return usage.Errorf("the run gives the file %s a hash that is no SHA-256", usage.Quote(c.Path))
	}
	kept := filepath.Join(s.dir, Dir, c.copyName())
	if holds(kept, c.SHA256) {
		c.copy = kept
		return nil
	}
	problem := "is gone"
	for _, path := range []string{c.Path, c.Absolute} {
		if _, err := os.Stat(path); err != nil {
			continue
		}
		problem = "has changed"
		if !holds(path, c.SHA256) {
			continue
		}
		original := content{File: c.File}
		if err := s.copyFrom(path, &original); err != nil {
			return err
		} else if original.SHA256 == c.SHA256 {
			c.copy = original.copy
			return nil
		}
	}
	return usage.Errorf("the file %q %s since the run was made, and the run has no sound copy of it. Put back the one with SHA-256 %s, or copy it to %q",
		c.Path, problem, c.SHA256, kept)
}

// Keep copies the files that have been read or made into the run folder dir, and
// uses those copies from then on. It passes over those that are there already.
func (s *Set) Keep(dir string) error {
	if s == nil {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	var spare []string
	for _, c := range s.files {
		kept := filepath.Join(dir, Dir, c.copyName())
		if !c.found() || c.copy == kept {
			continue
		}
		if err := c.keep(dir, kept); err != nil {
			return fmt.Errorf("cannot save a copy of %s: %w", usage.Quote(c.Path), err)
		}
		if filepath.Dir(c.copy) == s.temp {
			spare = append(spare, c.copy)
		}
		c.copy = kept
	}
	// They go now, because after kill -9 nothing would remove them.
	for _, path := range spare {
		_ = os.Remove(path) // Close tries again
	}
	if s.temp != "" && os.Remove(s.temp) == nil {
		s.temp = ""
	}
	return nil
}

// Prune removes from the run folder dir the copies of files that the set lacks.
func (s *Set) Prune(dir string) {
	files := s.List()
	entries, _ := os.ReadDir(filepath.Join(dir, Dir)) // there may be none
	for _, entry := range entries {
		name := entry.Name()
		if IsCopy(name) && !slices.ContainsFunc(files, func(f File) bool { return f.copyName() == name }) {
			_ = os.Remove(filepath.Join(dir, Dir, name)) // it only takes space
		}
	}
}

func (c *content) keep(dir, kept string) error {
	if holds(kept, c.SHA256) {
		return nil
	}
	// Not MkdirAll, which would bring back a run that its owner has deleted.
	if err := os.Mkdir(filepath.Dir(kept), 0o777); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	if c.share(dir, kept) {
		return nil
	}
	err := atomicfile.Render(kept, func(w io.Writer) error {
		if c.data != nil {
			_, err := io.Copy(w, bytes.NewReader(c.data))
			return err
		}
		file, _, err := plainfile.Open(c.copy, MaxBytes)
		if err != nil {
			return err
		}
		_, err = io.Copy(w, file)
		return errors.Join(err, file.Close())
	})
	if err == nil {
		_ = os.Chmod(kept, 0o444) // against a slip in an editor; not every file system can
	}
	return err
}

// largeFile is the size from which runs share one copy of a file. Smaller ones,
// such as sheets and game files, are those that someone might edit in place.
const largeFile = 64 << 10

// share makes kept a hard link to another run's copy of a large file. The content
// then takes its space once, each folder is whole by itself, and the space is
// free once the last of them is deleted.
func (c *content) share(dir, kept string) bool {
	if info, err := os.Stat(c.copy); len(c.data) < largeFile && (err != nil || info.Size() < largeFile) {
		return false
	}
	temp := atomicfile.TempName(filepath.Dir(kept))
	for _, other := range nearby(dir) {
		if os.Link(filepath.Join(other, Dir, c.copyName()), temp) != nil {
			continue
		}
		if info, err := os.Lstat(temp); err == nil && info.Mode().IsRegular() && holds(temp, c.SHA256) && os.Rename(temp, kept) == nil {
			return true
		}
		_ = os.Remove(temp) // the next link fails otherwise, and the file is copied
	}
	return false
}

// nearby lists where other runs may be: beside dir, and up to two levels below
// the working directory.
func nearby(dir string) []string {
	here := folders(".")
	all := append(folders(filepath.Join(dir, "..")), here...)
	for _, folder := range here {
		all = append(all, folders(folder)...)
	}
	return all
}

func folders(dir string) (paths []string) {
	entries, _ := os.ReadDir(dir) // one that cannot be read has nothing to share
	for _, entry := range entries {
		if entry.IsDir() {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	return paths
}
