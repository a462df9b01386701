package agents

import (
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// An Entry is one agent of a run with its parameters filled in, as a run folder
// stores it. Its methods take the known agents of the game, which a catalog lists.
type Entry struct {
	Label    string        `json:"label"`
	Agent    string        `json:"agent"`
	Params   engine.Values `json:"params"` // with noise, without as
	Revision int           `json:"revision"`
	Outside  bool          `json:"outside,omitempty"`
	Pinned   bool          `json:"pinned,omitempty"` // the revision was asked for by its number
}

// Spec finds the revision of the agent that the entry names.
func (e Entry) Spec(known []Spec, game string) (Spec, error) {
	spec, err := find(known, game, e.Agent)
	if err != nil {
		return Spec{}, err
	}
	return spec.At(e.Revision)
}

// New returns the agent, ready to take a seat. If it is [Interruptible] it
// stops thinking when ctx is done. [Close] it after its last game.
func (e Entry) New(ctx context.Context, known []Spec, g *engine.Game) (Agent, error) {
	spec, err := e.Spec(known, g.Spec.Name)
	if err != nil {
		return nil, err
	}
	agent, err := spec.Make(g, e.Params)
	if err != nil {
		return nil, usage.Errorf("agent %s: %w", e.Label, err)
	}
	if thinker, ok := As[Interruptible](agent); ok {
		thinker.SetContext(ctx)
	}
	return agent, nil
}

// With returns the entry with another value for one parameter, and the same label.
func (e Entry) With(known []Spec, game, param string, value any) (Entry, error) {
	spec, err := e.Spec(known, game)
	if err != nil {
		return e, err
	}
	given := engine.Values{}
	maps.Copy(given, e.Params)
	given[param] = value
	_, e.Params, err = spec.choose(game, given)
	delete(e.Params, labelKey)
	return e, err
}

// String writes the agent as it could be typed, with every parameter of its own.
func (e Entry) String() string {
	text := e.Agent
	if e.Pinned {
		text += ":" + revisionKey + "=" + strconv.Itoa(e.Revision)
	}
	for _, name := range slices.Sorted(maps.Keys(e.Params)) {
		if value := e.Params.Text(name); name != noiseKey || value != "0" {
			text += ":" + name + "=" + value
		}
	}
	return text
}

// Labelled is String with the label too, if that does not tell the agent.
func (e Entry) Labelled() string {
	if rest, ok := strings.CutPrefix(e.Label, e.Agent); ok && (rest == "" || rest[0] == ':' || rest[0] == '#') {
		return e.String()
	}
	return e.String() + ":" + labelKey + "=" + e.Label
}
