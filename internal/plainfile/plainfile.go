// Package plainfile reads the files of a folder that nobody vouches for. It
// never waits on a pipe or a device, and refuses a file that is too large.
package plainfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
)

// Open opens a plain file of at most so many bytes, and returns its size.
func Open(path string, most int64) (*os.File, int64, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, 0, err
	case !info.Mode().IsRegular():
		return nil, 0, &fs.PathError{Op: "read", Path: path, Err: errors.New("not a plain file")}
	case info.Size() > most:
		return nil, 0, &fs.PathError{Op: "read", Path: path, Err: fmt.Errorf("larger than the limit of %d MiB", most>>20)}
	}
	file, err := os.Open(path)
	return file, info.Size(), err
}

// Read returns all of such a file.
func Read(path string, most int64) ([]byte, error) {
	file, size, err := Open(path, most)
	if err != nil {
		return nil, err
	}
	data := make([]byte, size)
	_, err = io.ReadFull(file, data)
	return data, errors.Join(err, file.Close())
}
