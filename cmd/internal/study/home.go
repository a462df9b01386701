package study

import (
	"os"
	"os/user"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/internal/option"
	"github.com/bluffsim/bluffsim/sim"
)

// WithHome lets the paths in one item of an option start from the home folder. A shell
// does that for --out ~/a, but not for --out=~/a or policy:file=~/a, and on Windows
// not at all.
func WithHome(catalog *sim.Catalog, o *option.Option, text string) string {
	if !strings.ContainsAny(text, "~$%") {
		return text // exactly as it was typed
	}
	return paths{catalog, ".", fromHome}.in(o, text)
}

// fromHome spells out the home folder at the start of a path: ~, ~ann or $HOME.
func fromHome(path string) string {
	first := path[:strings.IndexAny(path+"/", `/\`)]
	home := ""
	if slices.Contains([]string{"~", "$HOME", "${HOME}", "%USERPROFILE%"}, first) {
		home, _ = os.UserHomeDir()
	} else if name, ok := strings.CutPrefix(first, "~"); ok {
		if u, err := user.Lookup(name); err == nil {
			home = u.HomeDir
		}
	}
	if home == "" {
		return path
	}
	return filepath.ToSlash(home) + path[len(first):]
}
