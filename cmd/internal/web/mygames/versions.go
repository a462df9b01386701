package mygames

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/bluffsim/bluffsim/engine/gamefile"
)

// A Version is a text that a game once had. No two of a game are alike.
type Version struct {
	Name   string
	Number int // from 1
	Kept   time.Time
	size   int64
}

func (f *Folder) versionPath(name string, number int) string {
	return filepath.Join(f.dir, "versions", fmt.Sprint(name, ".v", number, gamefile.Extension))
}

// allVersions returns those of every game, the highest number first.
func (f *Folder) allVersions() (versions []Version) {
	dir := filepath.Join(f.dir, "versions")
	files, _ := os.ReadDir(dir) // a folder that is not there holds none
	for _, file := range files {
		if name, number, ok := Split(filepath.Join(dir, file.Name())); ok {
			if info, err := file.Info(); err == nil {
				versions = append(versions, Version{name, number, info.ModTime(), info.Size()})
			}
		}
	}
	slices.SortStableFunc(versions, func(a, b Version) int { return b.Number - a.Number })
	return versions
}

// Versions returns those of a game, the latest first.
func (f *Folder) Versions(name string) []Version {
	return slices.DeleteFunc(f.allVersions(), func(v Version) bool { return v.Name != name })
}

// Removed returns the names of the games of which only versions are left.
func (f *Folder) Removed() (names []string) {
	for _, v := range f.allVersions() {
		names = append(names, v.Name)
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool {
		_, err := os.Lstat(f.path(name))
		return err == nil
	})
}

func (f *Folder) version(name string, number int) ([]byte, error) {
	if !isName(name) {
		return nil, ErrNoGame
	}
	return read(f.versionPath(name, number))
}

// Text returns that of a version.
func (f *Folder) Text(name string, number int) (string, error) {
	data, err := f.version(name, number)
	return textOf(data), err
}

// Keep makes a game's file a version, unless it is one, and returns its number.
func (f *Folder) Keep(name string) (int, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.keepCurrent(name)
}

func (f *Folder) keepCurrent(name string) (int, error) {
	data, err := f.current(name)
	if err != nil {
		return 0, err
	}
	return f.keep(name, data)
}

func (f *Folder) keep(name string, data []byte) (int, error) {
	f.keptAt[name] = time.Now()
	next := 1
	for _, v := range f.Versions(name) {
		if next = max(next, v.Number+1); v.size != int64(len(data)) {
			continue
		}
		if kept, err := f.version(name, v.Number); err == nil && bytes.Equal(kept, data) {
			return v.Number, nil
		}
	}
	return next, write(f.versionPath(name, next), data)
}

// SetAside keeps a text as a version, and leaves the game's file alone. It returns 0 if the
// file or a version had that text already.
func (f *Folder) SetAside(name, text string) (int, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	data, err := f.current(name)
	if text = textOf([]byte(text)); err != nil || textOf(data) == text || len(text) > largestFile {
		return 0, err
	}
	before := len(f.Versions(name))
	number, err := f.keep(name, []byte(text))
	if len(f.Versions(name)) == before {
		return 0, err
	}
	return number, err
}

// Restore gives a game the text of a version, and keeps the one that it had.
func (f *Folder) Restore(name string, number int) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	data, err := f.version(name, number)
	if err != nil {
		return err
	}
	if _, err := f.keepCurrent(name); err != nil && !errors.Is(err, ErrNoGame) {
		return err
	}
	return f.replace(name, data)
}
