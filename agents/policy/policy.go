// Package policy is the agent that plays a file from simulate solve, train,
// exploit or critique.
package policy

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/cfr"
	"github.com/bluffsim/bluffsim/agents/guide"
	"github.com/bluffsim/bluffsim/agents/neural"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/inputs"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// Spec declares the agent.
var Spec = agents.Spec{
	Name:     "policy",
	Help:     "plays a file that solving, training, an attack or a critique has saved",
	Revision: 1,
	Params:   []engine.Param{{Name: "file", Help: "the policy file, made for the same game and rules", Default: "", File: true}},
	Warn: func(g *engine.Game, params engine.Values) string {
		if params.Text("file") == "" {
			return ""
		}
		return neural.Warn(g, params)
	},
	New: func(g *engine.Game, params engine.Values) (agents.Agent, error) {
		if params.Text("file") == "" {
			return nil, usage.Advise(usage.Errorf("it needs a file, as in policy:file=corgi.policy"), "To make one", "solve")
		}
		if n, err := neural.Load(params.Text("file")); err == nil {
			return n.NewPlayer(g)
		} else if !errors.Is(err, neural.ErrNotNetwork) {
			return nil, err
		}
		if rules, err := guide.Load(params.Text("file")); err == nil {
			return rules.NewAgent(g)
		} else if !errors.Is(err, guide.ErrNotGuide) {
			return nil, err
		}
		s, err := load(params.Text("file"), g)
		if err != nil {
			return nil, err
		}
		return s.NewAgent()
	},
}

// loaded holds each file once, for all seats and workers.
var loaded = struct {
	sync.Mutex
	files map[string]*cfr.Strategy
}{files: map[string]*cfr.Strategy{}}

func load(path string, g *engine.Game) (*cfr.Strategy, error) {
	loaded.Lock()
	defer loaded.Unlock()
	content := path
	if inputs.IsCopy(path) {
		content = filepath.Base(path)
	} else if info, err := os.Stat(path); err == nil {
		content += fmt.Sprint(" ", info.Size(), info.ModTime())
	}
	key := fmt.Sprintf("%q %s %d %v", content, g.Spec.Name, g.Players, g.Rules)
	if s := loaded.files[key]; s != nil {
		return s, nil
	}
	s, err := cfr.Load(path, func(string, engine.Values) (*engine.Game, error) { return g, nil })
	loaded.files[key] = s
	return s, err
}
