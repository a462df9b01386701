package neural

import (
	"embed"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// Before you replace a network that the second release had, move it to package
// legacy: that release's runs are played again with it.
//
//go:embed networks
var networks embed.FS

// shipped holds, by file, a function that reads its network once.
var shipped sync.Map

func readShipped(path string) (*Network, error) {
	read, _ := shipped.LoadOrStore(path, sync.OnceValues(func() (*Network, error) {
		data, err := networks.ReadFile(path)
		if err != nil {
			return nil, err
		}
		return Parse(data)
	}))
	return read.(func() (*Network, error))()
}

// FileFor returns the path of the network for a game in Go, within a folder
// networks. Small tables may have their own: GAME.N.net plays at up to N seats, and
// GAME.net at the rest.
func FileFor(folder fs.FS, g *engine.Game) string {
	for seats := g.Players; seats <= engine.MaxSeats; seats++ {
		own := fmt.Sprintf("networks/%s.%d.net", g.Spec.Name, seats)
		if _, err := fs.Stat(folder, own); err == nil {
			return own
		}
	}
	return "networks/" + g.Spec.Name + ".net"
}

// Shipped returns the network that comes with a game. A game file has one as long
// as its rules are those of a shipped file, whatever its name and its words.
func Shipped(g *engine.Game) (*Network, error) {
	if n := Nearest(g); n != nil {
		if _, err := n.fits(g); err == nil {
			return n, nil
		}
	}
	return nil, usage.Advise(usage.Errorf("no network is shipped for %s", g.Spec.Name), "To make one", "train")
}

// Nearest returns the shipped network that learning a game should start from, or
// nil. For a game file that is the one whose inputs and moves are most like its own.
func Nearest(g *engine.Game) (nearest *Network) {
	book, err := observable(g)
	if err != nil {
		return nil
	}
	if g.Spec.PlayDigest == "" {
		if n, err := readShipped(FileFor(networks, g)); err == nil && n.Starts(g) == nil {
			return n
		}
		return nil
	}
	paths, _ := fs.Glob(networks, "networks/files/*.net") // the pattern is sound
	var all []*Network
	for _, path := range paths {
		if n, err := readShipped(path); err == nil && n.header.PlayDigest == g.Spec.PlayDigest {
			return n
		} else if err == nil {
			all = append(all, n)
		}
	}
	best := 0.5 // below which it is another game
	for _, n := range all {
		if likeness := n.likeness(book.Description()); likeness > best {
			nearest, best = n, likeness
		}
	}
	return nearest
}

// Reader returns the companion of a shipped network, or nil if it has none: a like
// network, trained on among many other styles, so that it tells from a game so far
// how its rivals differ and what pays against them. A rival can fool it by posing,
// so it never plays alone.
func Reader(g *engine.Game, n *Network) *Network {
	path := FileFor(networks, g)
	if own, err := readShipped(path); err != nil || own != n {
		return nil
	}
	reader, _ := readShipped(strings.TrimSuffix(path, ".net") + ".reader.net") // nil if there is none
	return reader
}

// shownRanges has, for each game, the one rule whose range its networks have been
// measured over. docs/agents.md has the study.
var shownRanges = map[string]struct {
	rule        string
	least, most int
}{
	"corgi-butt": {"bones", 1, 24},
	"skull":      {"bones", 2, 3},
	"kuhhandel":  {"animals", 4, 10},
	"claims":     {"hand", 1, 6},
}

// Shown reports whether a shipped network has been shown to play a game well, at
// its seats and under its rules.
func Shown(g *engine.Game) bool {
	n, err := Shipped(g)
	if err != nil || !slices.Contains(n.header.Players, g.Players) {
		return false
	}
	shown := shownRanges[g.Spec.Name]
	return !slices.ContainsFunc(g.Spec.AllRules(), func(rule engine.Param) bool {
		value := g.Rule(rule.Name)
		if n, whole := value.(int); whole && rule.Name == shown.rule && n >= shown.least && n <= shown.most {
			return false
		}
		return value != rule.Default
	})
}
