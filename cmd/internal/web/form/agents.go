package form

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/sim"
)

// Agents holds what a page may seat in one game.
type Agents struct {
	game  string
	rules []engine.Param
	known []agents.Spec
	runs  string // the only folder in which an agent's file may lie
}

// AgentsOf returns the agents of a game, those that play like people first.
func AgentsOf(catalog *sim.Catalog, game *engine.Spec, runs string) Agents {
	known := catalog.Agents(game)
	rank := func(a agents.Spec) int { return -slices.Index([]string{"mcts", "expert", "regular", "casual"}, a.Name) }
	slices.SortStableFunc(known, func(a, b agents.Spec) int { return cmp.Compare(rank(a), rank(b)) })
	return Agents{game.Name, game.AllRules(), known, runs}
}

// Options lists the agents that play with no file given.
func (a Agents) Options() (options []Option) {
	for _, spec := range a.known {
		if spec.Name != "policy" {
			options = append(options, Option{Value: spec.Name, Label: spec.Name, Help: Sentence(spec.Help)})
		}
	}
	return options
}

// First returns the first of these agents that plays the game, or else any that does.
func (a Agents) First(names ...string) string {
	options := a.Options()
	for _, name := range names {
		if slices.ContainsFunc(options, func(o Option) bool { return o.Value == name }) {
			return name
		}
	}
	if options == nil {
		return ""
	}
	return options[0].Value
}

// Check returns an agent's text with the path of any file resolved in the runs
// folder, and refuses a path that leads out of it.
func (a Agents) Check(text string) (string, error) {
	entry, err := agents.Parse(a.known, a.game, text)
	if err != nil {
		return "", err
	}
	spec, err := entry.Spec(a.known, a.game)
	if err != nil {
		return "", err
	}
	name, settings := agents.Cut(strings.TrimSpace(text))
	for i, setting := range settings {
		key, path, _ := strings.Cut(setting, "=")
		if slices.ContainsFunc(spec.Params, func(p engine.Param) bool { return p.File && p.Name == usage.Fold(key) }) {
			if path, err = Inside(a.runs, strings.TrimSpace(path)); err != nil {
				return "", err
			}
			settings[i] = key + "=" + path
		}
	}
	return strings.Join(append([]string{name}, settings...), ":"), nil
}

// NamesFile reports whether a key such as policy.file may be a rule or a parameter that names a file.
func (a Agents) NamesFile(key string) bool {
	params := slices.Clone(a.rules)
	for _, spec := range a.known {
		params = append(params, spec.Params...)
	}
	return slices.ContainsFunc(params, func(p engine.Param) bool { return p.File && strings.HasSuffix("."+usage.Fold(key), "."+p.Name) })
}

// Inside returns the path of something that lies in dir, links followed.
func Inside(dir, name string) (string, error) {
	root, err := os.OpenRoot(dir)
	if err == nil {
		_, err = root.Stat(name)
		err = errors.Join(err, root.Close())
	}
	// One message for all causes, so that it tells nothing of files elsewhere.
	if err != nil || !filepath.IsLocal(name) {
		return "", usage.Errorf("%w", notInside(name))
	}
	return filepath.Join(dir, name), nil
}

func notInside(name string) error {
	return fmt.Errorf("the runs folder holds nothing called %s, and a page can name no file outside it", usage.Quote(name))
}
