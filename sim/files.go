package sim

import (
	"bytes"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/inputs"
)

// WithFiles returns a copy of the catalog that reads through a set every game
// file, and every file that a rule or an agent's parameter names. It is for this
// module's commands; the package experiments calls it for each run.
func (c *Catalog) WithFiles(files *inputs.Set) *Catalog {
	c = c.Clone()
	c.files, c.withCopies = files, map[*engine.Spec]*engine.Spec{}
	for _, game := range c.games {
		c.withCopies[game] = c.gameWithCopies(game)
	}
	return c
}

// Files returns the set from [Catalog.WithFiles], or a nil one that keeps nothing.
func (c *Catalog) Files() *inputs.Set { return c.files }

func isFile(p engine.Param) bool { return p.File }

// withCopies calls use with the path of its copy in place of each file's name.
func withCopies[T any](files *inputs.Set, params []engine.Param, values engine.Values, use func(engine.Values) (T, error)) (made T, err error) {
	given := maps.Clone(values)
	names := map[string]string{} // by the path of the copy
	for _, p := range params {
		if name, _ := values[p.Name].(string); p.File && name != "" {
			path, err := files.Path(name)
			if err != nil {
				return made, err
			}
			given[p.Name], names[path] = path, name
		}
	}
	made, err = use(given)
	for path, name := range names {
		err = inputs.Named(err, path, name)
	}
	return made, err
}

// gameWithCopies returns a game whose rules name copies, if any names a file.
func (c *Catalog) gameWithCopies(game *engine.Spec) *engine.Spec {
	if c.files == nil || !slices.ContainsFunc(game.AllRules(), isFile) {
		return game
	}
	wrapped := *game
	wrapped.New = func(players int, rules engine.Values) (engine.Rulebook, error) {
		return withCopies(c.files, game.AllRules(), rules, func(rules engine.Values) (engine.Rulebook, error) { return game.New(players, rules) })
	}
	return &wrapped
}

// agentWithCopies is gameWithCopies for every revision of an agent.
func (c *Catalog) agentWithCopies(agent agents.Spec) agents.Spec {
	if c.files == nil {
		return agent
	}
	wrapped := agent
	wrapped.Earlier = nil
	for _, earlier := range agent.Earlier {
		wrapped.Earlier = append(wrapped.Earlier, c.agentWithCopies(earlier))
	}
	if !slices.ContainsFunc(agent.Params, isFile) {
		return wrapped
	}
	wrapped.New = func(g *engine.Game, params engine.Values) (agents.Agent, error) {
		return withCopies(c.files, agent.Params, params, func(copies engine.Values) (agents.Agent, error) { return agent.New(g, copies) })
	}
	if agent.Warn != nil {
		wrapped.Warn = func(g *engine.Game, params engine.Values) string {
			// If a file cannot be read, making the agent fails and says why.
			warning, _ := withCopies(c.files, agent.Params, params, func(copies engine.Values) (string, error) {
				text := agent.Warn(g, copies)
				for _, p := range agent.Params {
					if p.File && copies.Text(p.Name) != "" {
						text = inputs.NameIn(text, copies.Text(p.Name), params.Text(p.Name))
					}
				}
				return text, nil
			})
			return warning
		}
	}
	return wrapped
}

// maxGameFile is the size of the largest game file, in bytes.
const maxGameFile = 1 << 20

// A gameFormat compiles the game files that have one extension.
type gameFormat struct {
	extension string
	compile   func(name string, source []byte) (*engine.Spec, error)

	mu       sync.Mutex
	compiled map[string]compiledGame // the latest of each name
}

type compiledGame struct {
	source []byte
	spec   *engine.Spec
}

// AddGameFormat makes [Catalog.Game] take a name with this extension, such as
// ".star", for the path of a game file. The game's Name is then that path as it
// was typed, by which a stored run finds its own copy of the file again.
func (c *Catalog) AddGameFormat(extension string, compile func(name string, source []byte) (*engine.Spec, error)) {
	c.formats = append(slices.Clip(c.formats), &gameFormat{extension: extension, compile: compile, compiled: map[string]compiledGame{}})
}

// formatOf returns nil for a name that is no game file's.
func (c *Catalog) formatOf(name string) *gameFormat {
	for _, format := range c.formats {
		if strings.EqualFold(filepath.Ext(name), format.extension) {
			return format
		}
	}
	return nil
}

// game compiles a file once for as long as its content stays the same.
func (f *gameFormat) game(files *inputs.Set, name string) (*engine.Spec, error) {
	source, err := files.Read(name, maxGameFile)
	if err != nil {
		return nil, err
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if known, ok := f.compiled[name]; ok && bytes.Equal(known.source, source) {
		return known.spec, nil
	}
	spec, err := f.compile(name, source)
	if err != nil {
		return nil, err
	}
	spec.Name = name
	f.compiled[name] = compiledGame{source, spec}
	return spec, nil
}
