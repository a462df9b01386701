package manifest

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/sim"
)

// Repeatable returns the spec that plays the run's games again with a catalog.
// A name alone stands for an agent's latest revision, so one that has had a
// later revision since is given its number.
func (m *Manifest) Repeatable(catalog *sim.Catalog, methods Methods) *runner.Spec {
	spec := m.Spec
	game, err := catalog.Game(m.Cells[0].Game)
	if err != nil {
		return &spec
	}
	latest := map[string]int{}
	for _, agent := range catalog.Agents(game) {
		latest[usage.Fold(agent.Name)] = agent.Revision
	}
	outdated := map[string]int{}
	for i := range m.Cells {
		for _, e := range m.Cells[i].Entries {
			if name := usage.Fold(e.Agent); !e.Outside && !e.Pinned && e.Revision < latest[name] {
				outdated[name] = e.Revision
			}
		}
	}
	pin := func(texts []string) []string {
		texts = slices.Clone(texts)
		for i, text := range texts {
			name, params := agents.Cut(text)
			revision, ok := outdated[usage.Fold(name)]
			if !ok || slices.ContainsFunc(params, func(p string) bool { return strings.HasPrefix(usage.Fold(p), "revision") }) {
				continue
			}
			if texts[i] = fmt.Sprint(text, ":revision=", revision); len(params) == 0 {
				texts[i] += ":as=" + usage.Fold(name) // its label, by which other options name it
			}
		}
		return texts
	}
	spec.Agents, spec.Options = pin(spec.Agents), maps.Clone(spec.Options)
	for _, o := range methods[spec.Command].Options(&spec) {
		if texts, ok := spec.Options[o.Name]; ok && o.Agents {
			spec.Options[o.Name] = pin(texts)
		}
	}
	return &spec
}
