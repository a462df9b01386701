package inputs

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/bluffsim/bluffsim/internal/atomicfile"
	"github.com/bluffsim/bluffsim/internal/plainfile"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// MaxBytes is the size of the largest file that a set copies.
const MaxBytes = 4 << 30

// A copy is named for its SHA-256, with the original's extension if that is plain.
var copyPattern = regexp.MustCompile(`^[0-9a-f]{64}(\.[0-9A-Za-z]{1,16})?$`)

// copyName returns the name of the file's copy.
func (f File) copyName() string {
	if name := f.SHA256 + filepath.Ext(f.Path); copyPattern.MatchString(name) {
		return name
	}
	return f.SHA256
}

// IsCopy reports whether a path is named as a copy is. Its last element then
// tells its content, wherever it lies.
func IsCopy(path string) bool { return copyPattern.MatchString(filepath.Base(path)) }

// copyFrom copies a file to the temporary folder, and gives c that copy and its hash.
func (s *Set) copyFrom(path string, c *content) error {
	file, size, err := plainfile.Open(path, MaxBytes)
	if err != nil {
		return unreadable(c.Path, err)
	}
	defer func() { _ = file.Close() }() // it was only read
	return s.copyTemp(io.LimitReader(file, size), c)
}

func (s *Set) writeCopy(c *content) error { return s.copyTemp(bytes.NewReader(c.data), c) }

func (s *Set) copyTemp(from io.Reader, c *content) (err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("cannot copy %s to the folder for temporary files: %w", usage.Quote(c.Path), err)
		}
	}()
	if s.temp == "" {
		if s.temp, err = os.MkdirTemp("", "bluffsim-"); err != nil {
			return err
		}
	}
	file, err := os.Create(atomicfile.TempName(s.temp))
	if err != nil {
		return err
	}
	hash := sha256.New()
	_, err = io.Copy(io.MultiWriter(file, hash), from)
	if err = cmp.Or(err, file.Close()); err != nil {
		return err
	}
	c.SHA256 = fmt.Sprintf("%x", hash.Sum(nil))
	path := filepath.Join(s.temp, c.copyName())
	if err = os.Rename(file.Name(), path); err == nil {
		c.copy = path
	}
	return err
}

// holds reports whether the file at path has this SHA-256.
func holds(path, sum string) bool {
	file, size, err := plainfile.Open(path, MaxBytes)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }() // it was only read
	hash := sha256.New()
	_, err = io.Copy(hash, io.LimitReader(file, size))
	return err == nil && fmt.Sprintf("%x", hash.Sum(nil)) == sum
}

// NameIn returns a text with the file's name wherever it has the copy's path.
func NameIn(text, path, name string) string {
	return strings.NewReplacer(usage.Quote(path), usage.Quote(name), fmt.Sprintf("%q", path), fmt.Sprintf("%q", name), path, name).Replace(text)
}

// Named is NameIn for an error, which may be nil.
func Named(err error, path, name string) error {
	if err == nil {
		return nil
	}
	return reworded{err, NameIn(err.Error(), path, name)}
}

type reworded struct {
	error
	text string
}

func (e reworded) Error() string { return e.text }
func (e reworded) Unwrap() error { return e.error }
