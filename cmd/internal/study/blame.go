package study

import (
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/agents/roster"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// Blame adds the study's line to a command's complaint about its input. The
// command knows no lines, but its error names the flag, and the item of a list.
func (c *Call) Blame(err error) error {
	if !usage.Is(err) {
		return err
	}
	flag, item := usage.Where(err)
	suspects := slices.DeleteFunc(slices.Clone(c.settings), func(s setting) bool { return s.flag != flag })
	i := slices.IndexFunc(suspects, func(s setting) bool { return s.holds(item) })
	if i < 0 && len(suspects) > 0 && suspects[0].line == suspects[len(suspects)-1].line {
		i = 0
	}
	if i < 0 {
		return usage.Errorf("%s: %w", c.path, err)
	}
	switch culprit := suspects[i]; {
	case culprit.line == 0:
		return err
	case strings.Contains(err.Error(), "unknown") && strings.Contains(culprit.value, "=") && (culprit.key() == commandKey || flagOf(c.command, culprit.key()) != nil):
		return c.errorf(culprit.line, "%s is inside a table here; move it above the first [table]", usage.Quote(culprit.key()))
	default:
		return c.errorf(culprit.line, "%w", err)
	}
}

// holds reports whether an item is the setting's value, its key, or one of its agents.
func (s setting) holds(item string) bool {
	if s.flag == agentsFlag || s.flag == againstFlag {
		return slices.ContainsFunc(roster.Split(s.value), func(agent string) bool {
			return agent == item || strings.Contains(agent+":", ":as="+item+":")
		})
	}
	return item != "" && (s.value == item || s.key() == usage.Fold(item))
}
