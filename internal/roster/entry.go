// Package roster turns the text of --agents into players.
package roster

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// Limits on what --agents may hold.
const (
	MaxEntries = 64
	maxLabel   = 200
)

// Common are the parameters that every agent takes.
var Common = []engine.Param{
	{Name: "noise", Help: "the chance of a random move instead, as from a casual player", Default: 0.0, Max: 1},
	{Name: "as", Help: "the label in results", Default: ""},
}

// Params returns all the parameters that an agent takes.
func Params(spec agents.Spec) []engine.Param { return slices.Concat(spec.Params, Common) }

// An Entry is one agent of a run with its parameters filled in, as the
// manifest stores it.
type Entry struct {
	Label    string        `json:"label"`
	Agent    string        `json:"agent"`
	Params   engine.Values `json:"params"` // with noise, without as
	Revision int           `json:"revision"`
	Outside  bool          `json:"outside,omitempty"`
}

// ParseAll parses a list of agents and labels repeats apart: greedy, greedy#2.
func ParseAll(known []agents.Spec, game string, texts []string) ([]Entry, error) {
	if len(texts) > MaxEntries {
		return nil, usage.Errorf("%d agents are too many; the limit is %d", len(texts), MaxEntries)
	}
	entries := make([]Entry, len(texts))
	wanted := map[string]bool{}
	for i, text := range texts {
		var err error
		if entries[i], err = Parse(known, game, text); err != nil {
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

// A colon starts a parameter only before key=, so paths and labels may hold one.
var nextParam = regexp.MustCompile(`:\s*[\w.-]+\s*=`)

// Cut splits the text of an agent into its name and each key=value, unchecked.
func Cut(text string) (name string, params []string) {
	name, rest, more := strings.Cut(text, ":")
	if !more {
		return name, nil
	}
	from := 0
	for _, next := range nextParam.FindAllStringIndex(rest, -1) {
		params, from = append(params, rest[from:next[0]]), next[0]+1
	}
	return name, append(params, rest[from:])
}

// Parse reads name or name:key=value:key=value, for one of the known agents
// of a game. The label is the text itself, unless the key as gives one.
func Parse(known []agents.Spec, game, text string) (Entry, error) {
	text = strings.TrimSpace(text)
	name, settings := Cut(text)
	if name == "" {
		return Entry{}, usage.Errorf("an agent's name is missing; write --agents like mcts:sims=500,greedy")
	}
	spec, err := find(known, game, name)
	if err != nil {
		return Entry{}, err
	}
	given, label := engine.Values{}, spec.Name
	for _, setting := range settings {
		key, value, ok := strings.Cut(setting, "=")
		if !ok {
			return Entry{}, usage.Errorf("%s in agent %s is not key=value, as in mcts:sims=500", usage.Quote(setting), usage.Quote(text))
		}
		key = usage.Fold(key)
		if _, twice := given[key]; twice {
			return Entry{}, usage.Errorf("parameter %s of %s is given twice", usage.Quote(key), spec.Name)
		}
		given[key] = value
		label += ":" + key + "=" + strings.TrimSpace(value)
	}
	params, err := fill(spec, game, given)
	if err != nil {
		return Entry{}, err
	}
	if _, ok := given["as"]; ok {
		label = params.Text("as")
		if err := checkLabel(label); err != nil {
			return Entry{}, err
		}
	}
	delete(params, "as")
	return Entry{Label: label, Agent: spec.Name, Params: params, Revision: spec.Revision, Outside: spec.Outside}, nil
}

func checkLabel(label string) error {
	switch {
	case label == "":
		return usage.Errorf("the label after as= is empty")
	case utf8.RuneCountInString(label) > maxLabel:
		return usage.Errorf("the label %s is too long; the limit is %d characters", usage.Quote(label), maxLabel)
	case !utf8.ValidString(label) || strings.ContainsFunc(label, unicode.IsControl):
		return usage.Errorf("the label %s holds a control character or is not UTF-8", usage.Quote(label))
	}
	return nil
}

func find(known []agents.Spec, game, name string) (agents.Spec, error) {
	names := make([]string, len(known))
	for i, spec := range known {
		if usage.Fold(spec.Name) == usage.Fold(name) {
			return spec, nil
		}
		names[i] = spec.Name
	}
	if usage.Fold(name) == "human" {
		return agents.Spec{}, usage.Errorf("a person can take a seat only in: simulate play")
	}
	return agents.Spec{}, usage.Errorf("%w See: simulate list agents --game %s", usage.Unknown("agent", name, game, names), game)
}

func fill(spec agents.Spec, game string, given engine.Values) (engine.Values, error) {
	params, err := given.Fill(Params(spec), "parameter", spec.Name)
	if err != nil {
		return nil, usage.Errorf("%w See: simulate list agents %s --game %s", err, spec.Name, game)
	}
	return params, nil
}

// Split cuts the text of --agents at its commas. One that belongs to a label
// or a path is written twice.
func Split(list string) []string {
	const comma = "\x00" // no argument can hold this
	texts := strings.Split(strings.ReplaceAll(list, ",,", comma), ",")
	for i, text := range texts {
		texts[i] = strings.TrimSpace(strings.ReplaceAll(text, comma, ","))
	}
	return texts
}

// Join is the inverse of Split.
func Join(texts []string) string {
	escaped := make([]string, len(texts))
	for i, text := range texts {
		escaped[i] = strings.ReplaceAll(text, ",", ",,")
	}
	return strings.Join(escaped, ",")
}

// String writes the agent as it could be typed, with every parameter of its own.
func (e Entry) String() string {
	text := e.Agent
	for _, name := range slices.Sorted(maps.Keys(e.Params)) {
		if value := e.Params.Text(name); name != "noise" || value != "0" {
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
	return e.String() + ":as=" + e.Label
}
