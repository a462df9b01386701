// Package atomicfile writes files so that a crash or a full disk leaves either
// the whole new file or what was there before.
package atomicfile

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
)

// The dot hides unfinished files from shells, pandas and DuckDB.
const prefix = ".tmp-"

// TempName returns a name in dir that no other process or machine will pick.
func TempName(dir string) string { return filepath.Join(dir, prefix+rand.Text()) }

// IsTemp reports whether TempName made a file's name.
func IsTemp(name string) bool { return strings.HasPrefix(name, prefix) }

// Write puts data at path.
func Write(path string, data []byte) error {
	return Render(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// Render puts at path all that render writes, unless it fails.
func Render(path string, render func(io.Writer) error) error {
	temp := TempName(filepath.Dir(path))
	file, err := os.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err == nil {
		out := bufio.NewWriter(file)
		// Each step is taken, and the first error counts.
		if err = cmp.Or(render(out), out.Flush(), file.Sync(), file.Close()); err == nil {
			err = os.Rename(temp, path)
		}
		if err != nil {
			_ = os.Remove(temp) // Sweep gets it otherwise
		}
	}
	if failure, ok := errors.AsType[*os.PathError](err); ok {
		failure.Path = path
	}
	return err
}

// Sweep removes what crashed writers left in dir, as far as it can.
func Sweep(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if IsTemp(entry.Name()) {
			_ = os.RemoveAll(filepath.Join(dir, entry.Name()))
		}
	}
}
