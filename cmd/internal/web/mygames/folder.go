// Package mygames keeps the owner's game files, and their earlier versions.
//
//	games/tales.star               the game, which any editor may change
//	games/versions/tales.v3.star   a version, which never changes
//	games/versions/tales.typed     what the app last saved, should another editor overwrite it
package mygames

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode"

	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/gamefile"
	"github.com/bluffsim/bluffsim/engine/games"
	"github.com/bluffsim/bluffsim/internal/atomicfile"
	"github.com/bluffsim/bluffsim/internal/plainfile"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/sim"
)

const (
	// largestFile is above the limit of the language, so that a text that is too long
	// to play is still saved.
	largestFile  = 4 * gamefile.MaxSize
	longestTitle = 60 // bytes

	// A text becomes a version this long into an edit, or before it loses so many bytes at once.
	keepEvery = 10 * time.Minute
	largeCut  = 400
)

// ErrNoGame is the error for a game or a version that the folder lacks.
var ErrNoGame = usage.Errorf("there is no such game or version under My games")

// A Folder holds the owner's games. Many goroutines may use it.
type Folder struct {
	dir     string
	catalog *sim.Catalog

	mu     sync.Mutex
	keptAt map[string]time.Time // when each game was last made sure of as a version
}

// Open returns the games of a runs folder, which need not exist.
func Open(runs string, catalog *sim.Catalog) *Folder {
	return &Folder{dir: filepath.Join(runs, "games"), catalog: catalog, keptAt: map[string]time.Time{}}
}

// A File is a game as it stands.
type File struct {
	Name, Path string
	Text       string
	Stamp      string // differs whenever the content does
}

func (f *Folder) path(name string) string { return filepath.Join(f.dir, name+gamefile.Extension) }

func (f *Folder) typedPath(name string) string {
	return filepath.Join(f.dir, "versions", name+".typed")
}

// read follows no link, which could lead out of the folder.
func read(path string) ([]byte, error) {
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() {
		return nil, ErrNoGame
	}
	return plainfile.Read(path, largestFile)
}

func write(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return atomicfile.Write(path, data)
}

// textOf returns a file as a page shows it.
func textOf(data []byte) string {
	decoded, _, _ := transform.Bytes(textunicode.BOMOverride(textunicode.UTF8.NewDecoder()), data) // it replaces bad bytes
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(decoded))
}

func stampOf(data []byte) string { return fmt.Sprintf("%.8x", sha256.Sum256(data)) }

// An Entry is a game in the list.
type Entry struct {
	Name    string
	Changed time.Time
	Spec    *engine.Spec // nil if it has a mistake
}

// List returns the games, with the one that was changed last first.
func (f *Folder) List() (entries []Entry) {
	files, _ := os.ReadDir(f.dir) // a folder that is not there holds none
	for _, file := range files {
		name, ok := strings.CutSuffix(file.Name(), gamefile.Extension)
		if info, err := file.Info(); ok && err == nil && info.Mode().IsRegular() && isName(name) {
			spec, _ := f.catalog.Game(f.path(name)) // the editor shows the mistake
			entries = append(entries, Entry{name, info.ModTime(), spec})
		}
	}
	slices.SortStableFunc(entries, func(a, b Entry) int { return b.Changed.Compare(a.Changed) })
	return entries
}

// Read returns a game's file.
func (f *Folder) Read(name string) (File, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	data, err := f.current(name)
	return File{name, f.path(name), textOf(data), stampOf(data)}, err
}

// current returns a game's bytes. If another program has replaced what was typed in
// the app, that first becomes a version.
func (f *Folder) current(name string) ([]byte, error) {
	if !isName(name) {
		return nil, ErrNoGame
	}
	data, err := read(f.path(name))
	if typed, absent := read(f.typedPath(name)); absent == nil && !bytes.Equal(typed, data) {
		if _, err := f.keep(name, typed); err != nil {
			return nil, err
		}
		_ = os.Remove(f.typedPath(name)) // or it is found among the versions next time
	}
	return data, err
}

// Save replaces a game's text, which was edited from the one with the stamp base. If the
// file has been changed since, that text is kept, and displaced is its version.
func (f *Folder) Save(name, text, base string) (stamp string, displaced int, err error) {
	data := []byte(textOf([]byte(text)))
	if len(data) > largestFile {
		return "", 0, usage.Errorf("a game can have %d KiB, and this text has %d", gamefile.MaxSize>>10, len(data)>>10)
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	old, err := f.current(name)
	switch {
	case errors.Is(err, ErrNoGame) && isName(name):
		err = nil // it was removed under an open editor, and comes back
	case err != nil || bytes.Equal(old, data):
	case stampOf(old) != base:
		displaced, err = f.keep(name, old)
	case time.Since(f.keptAt[name]) > keepEvery || len(old)-len(data) > largeCut:
		_, err = f.keep(name, old)
	}
	if err == nil {
		err = f.replace(name, data)
	}
	return stampOf(data), displaced, err
}

// replace leaves a link of that name alone.
func (f *Folder) replace(name string, data []byte) error {
	if info, err := os.Lstat(f.path(name)); err == nil && !info.Mode().IsRegular() {
		return ErrNoGame
	}
	if err := write(f.typedPath(name), data); err != nil {
		return err
	}
	return write(f.path(name), data)
}

var (
	titleInFile = regexp.MustCompile(`(?m)^game\("[^"]*"`)
	notInName   = regexp.MustCompile(`[^\pL\pN]+`)
)

// Create starts a game from a shipped file, and returns its name.
func (f *Folder) Create(title, from string) (string, error) {
	title = strings.Join(strings.Fields(title), " ")
	if title == "" || len(title) > longestTitle || strings.ContainsFunc(title, func(r rune) bool { return !unicode.IsPrint(r) || r == unicode.ReplacementChar }) {
		return "", usage.Errorf("give your game a title of up to %d letters. You can change it later", longestTitle)
	}
	source, err := games.Source(from)
	if err != nil {
		return "", err
	}
	first := strings.Trim(notInName.ReplaceAllString(strings.ToLower(title), "-"), "-")
	if !isName(first) {
		first = "game"
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	name := first
	for n := 2; f.taken(name); n++ {
		name = fmt.Sprint(first, "-", n)
	}
	source = titleInFile.ReplaceAllLiteral(source, []byte("game("+strconv.Quote(title)))
	if _, err := f.keep(name, source); err != nil {
		return "", err
	}
	return name, f.replace(name, source)
}

func (f *Folder) taken(name string) bool {
	_, err := os.Lstat(f.path(name))
	return err == nil || len(f.Versions(name)) > 0
}

// Remove deletes a game's file, and keeps its text as a version.
func (f *Folder) Remove(name string) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if _, err := f.keepCurrent(name); err != nil {
		return err
	}
	if err := os.Remove(f.path(name)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// Game returns the game that a key names. For a file as it stands, that is the version
// that it is kept as, so that no later edit changes what was played or asked.
func (f *Folder) Game(key string) (*engine.Spec, error) {
	name, version, ok := Split(key)
	if !ok {
		return nil, ErrNoGame
	}
	if version == 0 {
		f.mu.Lock()
		defer f.mu.Unlock()
		data, err := f.current(name)
		if err == nil {
			_, err = f.catalog.Game(f.path(name)) // a text with a mistake needs no version
		}
		if err == nil {
			version, err = f.keep(name, data)
		}
		if err != nil {
			return nil, err
		}
	}
	if _, err := read(f.versionPath(name, version)); err != nil {
		return nil, err
	}
	return f.catalog.Game(f.versionPath(name, version))
}
