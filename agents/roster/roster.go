// Package roster reads lists of agents.
package roster

import (
	"fmt"
	"strings"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// MaxEntries is the most agents that a list may hold.
const MaxEntries = 64

// ParseAll parses a list of agents and labels repeats apart: greedy, greedy#2.
func ParseAll(known []agents.Spec, game string, texts []string) ([]agents.Entry, error) {
	if len(texts) > MaxEntries {
		return nil, usage.Errorf("%d agents are too many; the limit is %d", len(texts), MaxEntries)
	}
	entries := make([]agents.Entry, len(texts))
	wanted := map[string]bool{}
	for i, text := range texts {
		var err error
		if entries[i], err = agents.Parse(known, game, text); err != nil {
			if strings.Contains(text, ",") {
				err = usage.Errorf("%w\nBetween agents, write one comma; two in a row stand for a comma inside a label or a path", err)
			}
			return nil, err
		}
		wanted[entries[i].Label] = true
	}
	given := map[string]bool{}
	for i, e := range entries {
		label := e.Label
		for n := 2; given[label] || label != e.Label && wanted[label]; n++ {
			label = fmt.Sprintf("%s#%d", e.Label, n)
		}
		entries[i].Label, given[label] = label, true
	}
	return entries, nil
}
