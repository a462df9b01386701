// Package inputs reads each input file of a command once, and keeps it by its
// content. What happens to the original after that changes nothing.
//
// A command gets its [Set] from its catalog. A saved run copies the set into its
// folder with [Set.Keep], and later commands find it there with [Open].
package inputs

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/bluffsim/bluffsim/internal/usage"
)

// A File says which content a name stands for, as a manifest lists it.
type File struct {
	Path     string `json:"path"`     // the name, as it was typed
	Absolute string `json:"absolute"` // where it lay; empty if the command made it
	SHA256   string `json:"sha256"`
}

// A Set holds the files that a command has read, by their names as typed. It is
// safe for concurrent use. The zero value is empty, and a nil Set keeps nothing:
// it goes to the original every time.
type Set struct {
	mu    sync.Mutex
	files map[string]*content
	dir   string // the folder of a stored run, whose set takes no further file from outside
	temp  string // the folder for copies that no run holds, once one is needed

	making sync.Mutex // held by Make, whose function may use the set
}

// A content is in memory, in a copy, or both. With neither, it belongs to a
// stored run and has yet to be looked for.
type content struct {
	File
	data []byte
	copy string
}

func (c *content) found() bool { return c.data != nil || c.copy != "" }

// Read returns a file's bytes, which the caller must not change. It refuses more
// than limit of them. The original may be a pipe.
func (s *Set) Read(name string, limit int64) ([]byte, error) {
	if s == nil {
		return readAll(name, name, limit)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	c, err := s.find(name, func(c *content) (err error) {
		c.data, err = readAll(name, name, limit)
		c.SHA256 = hashOf(c.data)
		return err
	})
	switch {
	case err != nil:
		return nil, err
	case c.data == nil:
		c.data, err = readAll(name, c.copy, limit)
	case int64(len(c.data)) > limit:
		return nil, tooLarge(name, limit)
	}
	return c.data, err
}

// Path returns the path of a copy of the file, which never changes. It suits
// large files, and code that wants a path. [Named] mends that code's errors.
func (s *Set) Path(name string) (string, error) {
	if s == nil {
		return name, nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	c, err := s.find(name, func(c *content) error { return s.copyFrom(name, c) })
	if err != nil {
		return "", err
	}
	if c.copy == "" {
		err = s.writeCopy(c)
	}
	return c.copy, err
}

// Make returns a file that the command makes for itself, such as a network that
// it learns. It calls create only if the set lacks the name, so a resumed run
// gets what its first start made.
func (s *Set) Make(name string, create func() ([]byte, error)) ([]byte, error) {
	if s == nil {
		return create()
	}
	s.making.Lock()
	defer s.making.Unlock()
	if s.Has(name) {
		return s.Read(name, MaxBytes)
	}
	data, err := create()
	if err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.add(&content{File: File{Path: name, SHA256: hashOf(data)}, data: append([]byte{}, data...)})
	return data, nil
}

// Has reports whether the set holds a file of this name.
func (s *Set) Has(name string) bool {
	if s == nil {
		return false
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.files[name] != nil
}

// List returns the files in the order of their names.
func (s *Set) List() (files []File) {
	if s == nil {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, name := range slices.Sorted(maps.Keys(s.files)) {
		files = append(files, s.files[name].File)
	}
	return files
}

// Close removes the copies that no run holds.
func (s *Set) Close() {
	if s == nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.temp != "" {
		_ = os.RemoveAll(s.temp) // it is the system's to clear otherwise
	}
}

// find returns the content of a name. read fills in one that is new to the set.
func (s *Set) find(name string, read func(*content) error) (*content, error) {
	if c := s.files[name]; c != nil && c.found() {
		return c, nil
	} else if c != nil {
		return c, s.locate(c)
	}
	if s.dir != "" {
		return nil, usage.Errorf("the run holds no file %s", usage.Quote(name))
	}
	absolute, err := filepath.Abs(name)
	if err != nil {
		return nil, err
	}
	c := &content{File: File{Path: name, Absolute: absolute}}
	for _, other := range s.files {
		if other.Absolute == absolute { // one file, spelled in two ways
			c.SHA256, c.data, c.copy = other.SHA256, other.data, other.copy
		}
	}
	if !c.found() {
		if err := read(c); err != nil {
			return nil, err
		}
	}
	s.add(c)
	return c, nil
}

func (s *Set) add(c *content) {
	if s.files == nil {
		s.files = map[string]*content{}
	}
	s.files[c.Path] = c
}

func readAll(name, path string, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, unreadable(name, err)
	}
	defer func() { _ = file.Close() }() // it was only read
	data, err := io.ReadAll(io.LimitReader(file, limit+1))
	if err != nil {
		return nil, unreadable(name, err)
	} else if int64(len(data)) > limit {
		return nil, tooLarge(name, limit)
	}
	return data, nil
}

func hashOf(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

func unreadable(name string, err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	return usage.Errorf("the file %s cannot be read: %w", usage.Quote(name), err)
}

func tooLarge(name string, limit int64) error {
	return usage.Errorf("the file %s is larger than the limit of %.4g MiB", usage.Quote(name), float64(limit)/(1<<20))
}
