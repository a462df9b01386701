// Package games holds the game files that come with the program.
package games

import (
	"embed"
	"slices"
	"sync"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/gamefile"
	"github.com/bluffsim/bluffsim/internal/usage"
)

//go:embed *.star
var files embed.FS

// Blank is the name of a small game with comments, to write one's own from.
const Blank = "blank"

// played lists the files that are played by name.
var played = []string{"coup", "love-letter", "perudo", "cheat", "for-sale", "no-thanks"}

// Names lists the files that a new game can start from. Corgi Butt is among them,
// though its name plays the game in Go.
func Names() []string { return slices.Concat([]string{Blank, "corgi-butt"}, played) }

// Source returns the file of one of the [Names].
func Source(name string) ([]byte, error) {
	if !slices.Contains(Names(), usage.Fold(name)) {
		return nil, usage.Unknown("game file", name, "", Names())
	}
	return files.ReadFile(usage.Fold(name) + gamefile.Extension)
}

// Specs returns the games that are played by name.
var Specs = sync.OnceValue(func() (specs []*engine.Spec) {
	for _, name := range played {
		source, _ := Source(name)
		spec, err := gamefile.Compile(name, source)
		if err != nil {
			panic(err)
		}
		specs = append(specs, spec)
	}
	return specs
})
