package agents

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/usage"
)

const maxLabel = 200

var validKey = regexp.MustCompile(`^[\w.-]{1,64}$`)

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
func Parse(known []Spec, game, text string) (Entry, error) {
	text = strings.TrimSpace(text)
	name, settings := Cut(text)
	if name == "" {
		return Entry{}, usage.Errorf("an agent's name is missing; write {agents} like mcts:sims=500,greedy")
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
	_, pinned := given[revisionKey]
	pinned = pinned && !spec.ownsRevision()
	spec, params, err := spec.choose(game, given)
	if err != nil {
		return Entry{}, err
	}
	if _, ok := given[labelKey]; ok {
		label = params.Text(labelKey)
		if err := checkLabel(label); err != nil {
			return Entry{}, err
		}
	}
	delete(params, labelKey)
	return Entry{Label: label, Agent: spec.Name, Params: params, Revision: spec.Revision, Outside: spec.Outside, Pinned: pinned}, nil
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

func find(known []Spec, game, name string) (Spec, error) {
	names := make([]string, len(known))
	for i, spec := range known {
		if usage.Fold(spec.Name) == usage.Fold(name) {
			return spec, nil
		}
		names[i] = spec.Name
	}
	if usage.Fold(name) == "human" {
		return Spec{}, usage.Advise(usage.Errorf("a person cannot take a seat here"), "To play yourself", "play")
	}
	return Spec{}, usage.See(usage.Unknown("agent", name, game, names), "agents", game)
}
