package agents

import (
	"encoding/json"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// A Spec declares an agent. Every agent also takes the parameters noise, as
// and revision.
type Spec struct {
	Name string
	Help string
	// Revision goes up whenever the same view and stream would give another
	// move, so that stored runs are never mixed.
	Revision int
	Params   []engine.Param
	// Outside marks a person or another program, whose games cannot be played
	// again from the seed and so are always stored as moves.
	Outside bool
	// New returns an agent for a game, given filled parameters. It is called
	// for each seat of each worker, on several goroutines at once.
	New func(g *engine.Game, params engine.Values) (Agent, error)

	// Earlier holds the revisions before this one, oldest first and each with
	// its own parameters. NAME:revision=N plays one, and so does a stored run.
	Earlier []Spec
	// AnyParams lets the agent take keys that it does not declare, as a bot
	// does. New gets each as a float64, a bool or a string, by how it is written.
	AnyParams bool
	// Warn, if set, returns a sentence that goes with every result of the agent
	// in this game, or "". A network may say that it was trained for other rules.
	Warn func(g *engine.Game, params engine.Values) string
}

// The parameters that every agent takes.
const (
	noiseKey    = "noise"
	labelKey    = "as"
	revisionKey = "revision"
)

// AllParams returns the agent's own parameters, and then those that every
// agent takes.
func (s Spec) AllParams() []engine.Param {
	all := append(slices.Clip(s.Params),
		engine.Param{Name: noiseKey, Help: "the chance of a random move instead", Default: 0.0, Max: 1},
		engine.Param{Name: labelKey, Help: "the label in results", Default: ""})
	if !s.ownsRevision() {
		all = append(all, engine.Param{Name: revisionKey, Help: "which released revision plays, if not the latest", Default: ""})
	}
	return all
}

// ownsRevision reports whether the key revision is the agent's own business.
func (s Spec) ownsRevision() bool {
	return s.AnyParams || slices.ContainsFunc(s.Params, func(p engine.Param) bool { return p.Name == revisionKey })
}

// At returns one revision of the agent: itself, or an earlier one.
func (s Spec) At(revision int) (Spec, error) {
	var numbers []string
	for _, r := range append(slices.Clip(s.Earlier), s) {
		if r.Revision == revision {
			return r, nil
		}
		numbers = append(numbers, strconv.Itoa(r.Revision))
	}
	return Spec{}, usage.Errorf("%s has no revision %d in this game; it has %s", s.Name, revision, strings.Join(numbers, ", "))
}

// Make checks the parameters and returns an agent for a game. Those left out
// have their defaults, and noise and revision work as on the command line.
func (s Spec) Make(g *engine.Game, params engine.Values) (Agent, error) {
	s, params, err := s.choose(g.Spec.Name, params)
	if err != nil {
		return nil, err
	}
	agent, err := s.New(g, params)
	if err != nil {
		return nil, err
	}
	return withNoise(agent, params.Float(noiseKey)), nil
}

// choose returns the revision that the values ask for, and the values checked
// against its parameters, with its defaults.
func (s Spec) choose(game string, given engine.Values) (_ Spec, filled engine.Values, err error) {
	declared, more := maps.Clone(given), engine.Values{}
	if text := strings.TrimSpace(given.Text(revisionKey)); given[revisionKey] != nil && !s.ownsRevision() {
		revision, err := strconv.Atoi(text)
		if err != nil {
			return s, nil, usage.Errorf("the revision of %s must be a whole number such as %d, not %s", s.Name, s.Revision, usage.Quote(text))
		}
		if s, err = s.At(revision); err != nil {
			return s, nil, err
		}
	}
	params := s.AllParams()
	for key := range given {
		if s.AnyParams && !slices.ContainsFunc(params, func(p engine.Param) bool { return p.Name == key }) {
			if !validKey.MatchString(key) {
				return s, nil, usage.Errorf("the key %s of %s must be 1 to 64 letters, digits, _, . or -", usage.Quote(key), s.Name)
			}
			more[key] = typed(given.Text(key))
			delete(declared, key)
		}
	}
	if filled, err = declared.Fill(params, "parameter", s.Name); err != nil {
		return s, nil, usage.See(err, "agents "+s.Name, game)
	}
	if !s.ownsRevision() {
		delete(filled, revisionKey)
	}
	maps.Copy(filled, more)
	return s, filled, nil
}

// typed reads a value that has no declaration as JSON would. A whole number
// too large for a float64 to hold exactly stays text.
func typed(text string) any {
	text = strings.TrimSpace(text)
	var value any
	if json.Unmarshal([]byte(text), &value) != nil {
		return text
	}
	switch x := value.(type) {
	case bool:
		return x
	case float64:
		if math.Abs(x) < 1<<53 {
			return x
		}
	}
	return text
}
