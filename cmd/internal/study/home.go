package study

import (
	"os"
	"os/user"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/bluffsim/bluffsim/sim"
)

// ExpandHome lets the paths in a command's flags start from the home folder. A
// shell does that for --out ~/a, but not for --out=~/a or policy:file=~/a, and
// on Windows not at all.
func ExpandHome(flags *pflag.FlagSet, catalog *sim.Catalog) {
	p := paths{files: fileParams(catalog), folder: ".", of: fromHome}
	expand := func(f *pflag.Flag, value string) string {
		if !strings.ContainsAny(value, "~$%") {
			return value // exactly as it was typed
		}
		return p.in(f, value)
	}
	flags.Visit(func(f *pflag.Flag) {
		// Text takes any value, so neither can fail.
		if list, ok := f.Value.(pflag.SliceValue); ok {
			values := list.GetSlice()
			for i := range values {
				values[i] = expand(f, values[i])
			}
			_ = list.Replace(values)
		} else if f.Value.Type() == "string" {
			_ = f.Value.Set(expand(f, f.Value.String()))
		}
	})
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
