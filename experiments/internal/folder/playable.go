package folder

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"sync"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/internal/plainfile"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/internal/version"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// A File is one that an agent or a game reads.
type File struct {
	Path     string `json:"path"` // as the parameter has it
	Absolute string `json:"absolute"`
	SHA256   string `json:"sha256"`
}

func hashFile(path string) (string, error) {
	const largest = 4 << 30
	file, size, err := plainfile.Open(path, largest)
	if err != nil {
		return "", err
	}
	hash := sha256.New()
	_, err = io.Copy(hash, io.LimitReader(file, size))
	return fmt.Sprintf("%x", hash.Sum(nil)), errors.Join(err, file.Close())
}

// fileParams returns the names of those values that are paths.
func fileParams(params []engine.Param, values engine.Values) (names []string) {
	for _, p := range params {
		if path, _ := values[p.Name].(string); p.File && path != "" {
			names = append(names, p.Name)
		}
	}
	return names
}

// findAgent returns the revision that the entry names or, failing that, the latest.
func findAgent(known []agents.Spec, e agents.Entry) (agents.Spec, bool) {
	i := slices.IndexFunc(known, func(a agents.Spec) bool { return usage.Fold(a.Name) == usage.Fold(e.Agent) })
	if i < 0 {
		return agents.Spec{}, false
	}
	if spec, err := known[i].At(e.Revision); err == nil {
		return spec, true
	}
	return known[i], true
}

func hashFiles(catalog *sim.Catalog, plan *runner.Plan) ([]File, error) {
	paths := map[string]bool{}
	note := func(params []engine.Param, values engine.Values) {
		for _, name := range fileParams(params, values) {
			paths[values.Text(name)] = true
		}
	}
	for i := range plan.Cells {
		c := &plan.Cells[i]
		game, err := catalog.Game(c.Game)
		if err != nil {
			return nil, err
		}
		note(game.Rules, c.Rules)
		for _, e := range c.Entries {
			agent, _ := findAgent(catalog.Agents(game), e)
			note(agent.Params, e.Params)
		}
	}
	var files []File
	for _, path := range slices.Sorted(maps.Keys(paths)) {
		sum, err := hashFile(path)
		if err != nil {
			return nil, usage.Errorf("a saved run keeps the hash of each file that it reads, but %w", err)
		}
		absolute, err := filepath.Abs(path)
		if err != nil {
			return nil, err
		}
		files = append(files, File{path, absolute, sum})
	}
	return files, nil
}

// locate finds the file as it was: from here, or where it lay.
func (f File) locate() (string, error) {
	problem := "is gone"
	for _, path := range []string{f.Path, f.Absolute} {
		sum, err := hashFile(path)
		if err == nil && sum == f.SHA256 {
			return path, nil
		} else if err == nil {
			problem = "has changed"
		}
	}
	return "", usage.Errorf("the file %q %s since the run was made; put back the one with SHA-256 %.64q", f.Absolute, problem, f.SHA256)
}

// otherRevision refuses to mix what two revisions of something play.
func (m *Manifest) otherRevision(what string, stored, own int) error {
	return usage.Errorf("the run was made by bluffsim %s with revision %d of %s, and this program (%s) has revision %d, which plays other games. "+
		"Use that version to play on; export and report work with any", m.Version, stored, what, version.String(), own)
}

// game returns a cell's game, if it still has the rules that the run was played by.
func (m *Manifest) game(catalog *sim.Catalog, c *sim.Cell) (*engine.Game, error) {
	spec, err := catalog.Game(c.Game)
	if err != nil {
		return nil, usage.Errorf("the run was made by bluffsim %s with the game %s, which this program lacks", m.Version, usage.Quote(c.Game))
	}
	if spec.Revision != c.Revision {
		return nil, m.otherRevision(spec.Name, c.Revision, spec.Revision)
	}
	return spec.Setup(c.Players, c.Rules)
}

// Playable checks that the catalog would play the same games as the program
// that made the run, and returns the plan to play them by. That is the run's
// own, but with the paths of files as they are from here.
func (m *Manifest) Playable(catalog *sim.Catalog) (*runner.Plan, error) {
	plan := &runner.Plan{Spec: m.Spec, Chosen: m.Chosen}
	playable := m.PlayableCells(catalog)
	for i := range m.Cells {
		cell, err := playable(i)
		if err != nil {
			return nil, err
		}
		plan.Cells = append(plan.Cells, *cell)
	}
	return plan, nil
}

// PlayableCells returns Playable for one cell at a time, which also serves those
// that are chosen later. It is safe for concurrent use.
func (m *Manifest) PlayableCells(catalog *sim.Catalog) func(cell int) (*sim.Cell, error) {
	var mu sync.Mutex
	found := map[string]string{}
	return func(i int) (*sim.Cell, error) {
		mu.Lock()
		defer mu.Unlock()
		cell, err := m.playable(catalog, m.Cells[i], found)
		if err != nil {
			return nil, err
		}
		stored, counted := &m.Cells[i], cell.Metrics
		lost := func(metric results.Metric) bool {
			at := cell.Metric(metric.Name)
			return at < 0 || counted[at].Per != metric.Per
		}
		if !slices.Equal(cell.Endings, stored.Endings) || slices.ContainsFunc(stored.Metrics, lost) {
			return nil, usage.Errorf("the run was made by bluffsim %s, in which %s had other metrics or endings; use that version to play on", m.Version, cell.Game)
		}
		// The game may have gained metrics. The runner keeps those that the run began with.
		cell.Layout = stored.Layout
		if !slices.EqualFunc(counted, stored.Metrics, func(a, b results.Metric) bool { return a.Name == b.Name }) {
			cell.Metrics = counted
		}
		return &cell, nil
	}
}

// playable returns a cell that makes the same moves as a stored one. It has this
// program's metrics and endings, so its rows may differ. found remembers where
// the files are.
func (m *Manifest) playable(catalog *sim.Catalog, c sim.Cell, found map[string]string) (sim.Cell, error) {
	game, err := m.game(catalog, &c)
	if err != nil {
		return c, err
	}
	// A cell may also list endings that only other cells of its run can have.
	both := []sim.Cell{c, sim.Seat(game, nil, 0)}
	sim.ShareEndings(game.Spec, both)
	c.Endings = both[0].Endings
	if err := c.CountAs(game, c.MetricsRevision); err != nil {
		return c, err
	}
	for _, name := range fileParams(game.Spec.Rules, c.Rules) {
		// A rule's value is part of the result, so it cannot be pointed elsewhere.
		if path, err := m.locate(c.Rules.Text(name), found); err != nil {
			return c, err
		} else if path != c.Rules.Text(name) {
			return c, usage.Errorf("the rule %s reads %q; run this in the folder where the run was started", name, path)
		}
	}
	c.Entries = slices.Clone(c.Entries)
	for i := range c.Entries {
		e := &c.Entries[i]
		agent, ok := findAgent(catalog.Agents(game.Spec), *e)
		switch {
		case e.Outside && !agent.Outside && len(m.Spec.Bots) == 0:
			return c, usage.Errorf("the run has the outside agent %s, whose code is not stored. If it is a Python function, give it again: bots={%q: function}", usage.Quote(e.Agent), e.Agent)
		case e.Outside && !agent.Outside: // a built-in agent may have its name
			return c, usage.Errorf("the run has the bot %s, and a stored command is never run; give --bot again. It was: %.500q", usage.Quote(e.Agent), m.Spec.Bots)
		case !ok || agent.Outside != e.Outside:
			return c, usage.Errorf("the run was made by bluffsim %s with the agent %s, which this program lacks", m.Version, usage.Quote(e.Agent))
		case agent.Revision != e.Revision:
			return c, m.otherRevision("the agent "+agent.Name, e.Revision, agent.Revision)
		}
		for _, name := range fileParams(agent.Params, e.Params) {
			e.Params = maps.Clone(e.Params)
			if e.Params[name], err = m.locate(e.Params.Text(name), found); err != nil {
				return c, err
			}
		}
	}
	return c, nil
}

func (m *Manifest) locate(path string, found map[string]string) (_ string, err error) {
	if found[path] == "" {
		i := slices.IndexFunc(m.Files, func(f File) bool { return f.Path == path })
		if i < 0 {
			return "", usage.Errorf("the manifest lacks the hash of %s", usage.Quote(path))
		}
		found[path], err = m.Files[i].locate()
	}
	return found[path], err
}
