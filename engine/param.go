package engine

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/bluffsim/bluffsim/internal/usage"
)

// A Param declares one rule of a game or one parameter of an agent.
type Param struct {
	Name string // in lower case
	Help string
	// Default is an int, a float64 or a string, and gives the parameter its type.
	Default any
	// Min and Max bound a number that has no Choices.
	Min, Max float64
	// Choices, if any, are the only values allowed, as they are written.
	Choices []string
	// File marks a string as the path of a file, whose hash a run keeps.
	File bool
}

// Range says which values are allowed, in words.
func (p Param) Range() string {
	switch _, isText := p.Default.(string); {
	case len(p.Choices) > 0:
		return strings.Join(p.Choices, ", ")
	case p.File:
		return "a file"
	case isText:
		return "any text"
	}
	return written(p.Min) + " to " + written(p.Max)
}

// read converts a value, as typed or as decoded from a file, to the
// parameter's type. Its error goes on from the parameter's name.
func (p Param) read(value any) (any, error) {
	text := strings.TrimSpace(written(value))
	if len(p.Choices) > 0 {
		if !slices.Contains(p.Choices, usage.Fold(text)) {
			if near := usage.Nearest(text, p.Choices); near != "" {
				return nil, fmt.Errorf("cannot be %s; did you mean %q? It is one of %s", usage.Quote(text), near, p.Range())
			}
			return nil, fmt.Errorf("must be one of %s, not %s", p.Range(), usage.Quote(text))
		}
		text = usage.Fold(text)
	}
	if _, isText := p.Default.(string); isText {
		return text, nil
	}
	x, err := strconv.ParseFloat(text, 64)
	if n, ok := usage.Count(text); ok {
		x, err = float64(n), nil
	}
	fits := err == nil && (len(p.Choices) > 0 || x >= p.Min && x <= p.Max)
	if _, whole := p.Default.(int); whole {
		if advice := usage.Grouped(text); advice != "" {
			return nil, fmt.Errorf("must be a whole number without separators (%s), not %s", advice, usage.Quote(text))
		}
		if !fits || x != math.Trunc(x) {
			return nil, fmt.Errorf("must be a whole number from %s, not %s", p.Range(), usage.Quote(text))
		}
		return int(x), nil
	}
	if !fits {
		return nil, fmt.Errorf("must be a number from %s, not %s", p.Range(), usage.Quote(text))
	}
	return x, nil
}

// written returns a value as a user would type it, without an exponent.
func written(value any) string {
	if x, ok := value.(float64); ok && math.Abs(x) < 1e21 {
		return strconv.FormatFloat(x, 'f', -1, 64)
	}
	return fmt.Sprint(value)
}

// Values holds parameter values by name. Before Fill they may be text as it
// was typed; after it each has its parameter's type.
type Values map[string]any

// Fill checks the values against their declarations and returns them with the
// defaults added. what and owner word its errors: unknown rule "x" for skull.
func (v Values) Fill(params []Param, what, owner string) (Values, error) {
	filled := make(Values, len(params))
	names := make([]string, len(params))
	for i, p := range params {
		names[i] = p.Name
	}
	for _, name := range slices.Sorted(maps.Keys(v)) {
		i := slices.Index(names, usage.Fold(name))
		if i < 0 {
			return nil, usage.Unknown(what, name, owner, names)
		}
		if _, twice := filled[names[i]]; twice {
			return nil, usage.Errorf("%s %s of %s is given twice.", what, names[i], owner)
		}
		value, err := params[i].read(v[name])
		if err != nil {
			return nil, usage.Errorf("%s %s of %s %w.", what, names[i], owner, err)
		}
		filled[names[i]] = value
	}
	for _, p := range params {
		if _, given := filled[p.Name]; !given {
			filled[p.Name] = p.Default
		}
	}
	return filled, nil
}

// Int returns a filled value whose default is an int, and panics otherwise.
func (v Values) Int(name string) int { return v[name].(int) }

// Float returns a filled value whose default is a float64, and panics otherwise.
func (v Values) Float(name string) float64 { return v[name].(float64) }

// Text returns any value as it is written.
func (v Values) Text(name string) string { return written(v[name]) }
