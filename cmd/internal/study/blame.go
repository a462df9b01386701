package study

import (
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/internal/usage"
)

// Blame adds the study's line to a command's complaint about its input. The
// command knows no lines, but its error names the option, and the item of a list.
func (c *Call) Blame(err error) error {
	if !usage.Is(err) {
		return err
	}
	name, item := usage.Where(err)
	o := c.Options.Find(name)
	suspects := slices.DeleteFunc(slices.Clone(c.settings), func(s setting) bool { return s.option != o || !o.Inherited(s.text) })
	i := slices.IndexFunc(suspects, func(s setting) bool { return s.holds(item) })
	switch {
	case i >= 0:
	case o != nil && len(suspects) < len(o.Texts()): // it may be what overrides the study
		return err
	case len(suspects) > 0 && suspects[0].line == suspects[len(suspects)-1].line:
		i = 0
	default:
		return usage.Errorf("%s: %w", c.study.path, usage.Bare(err))
	}
	culprit := suspects[i]
	if key := culprit.key(); o.Table && strings.Contains(err.Error(), "unknown") && (key == commandKey || c.Options.Lookup(key) != nil) {
		return c.study.errorf(culprit.line, "%s is inside a table here; move it above the first [table]", usage.Quote(key))
	}
	return c.study.errorf(culprit.line, "%w", usage.Bare(err))
}

// key returns the KEY of a KEY=VALUE.
func (s setting) key() string {
	key, _, _ := strings.Cut(s.text, "=")
	return usage.Fold(key)
}

// holds reports whether an item is the setting's value, its key, or its agent's label.
func (s setting) holds(item string) bool {
	return item != "" && (s.text == item || s.key() == usage.Fold(item) || s.option.Agents && strings.Contains(s.text+":", ":as="+item+":"))
}
