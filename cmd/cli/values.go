package cli

import (
	"slices"
	"strconv"
	"strings"

	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
)

// The errors of these flag values go on from the flag's name; see flagError.

// A count is a flag's whole number, which may be written 1e6, 100k or 100_000.
type count struct {
	n, least, most int64
}

func (c *count) Set(text string) error {
	if n, ok := usage.Count(text); ok && n >= c.least && n <= c.most {
		c.n = n
		return nil
	}
	hint := ""
	if advice := usage.Grouped(text); advice != "" {
		hint = " without separators (" + advice + ")"
	} else if c.most >= 1e6 {
		hint = ", such as 5000, 100k or 1e6"
	}
	return usage.Errorf("must be a whole number from %d to %s%s", c.least, results.Count(c.most), hint)
}

func (c *count) String() string { return strconv.FormatInt(c.n, 10) }
func (c *count) Type() string   { return "number" }

// A seed is a flag's 64-bit number, always decimal.
type seed uint64

func (s *seed) Set(text string) error {
	n, err := strconv.ParseUint(strings.ReplaceAll(strings.TrimSpace(text), "_", ""), 10, 64)
	if err != nil {
		return usage.Errorf("must be a whole number from 0 to 2^64-1")
	}
	*s = seed(n)
	return nil
}

func (s *seed) String() string { return strconv.FormatUint(uint64(*s), 10) }
func (s *seed) Type() string   { return "number" }

// A choice is a flag that takes one of a few words.
type choice struct {
	word  string
	words []string
}

// oneOf returns a choice whose default is the first word.
func oneOf(words ...string) choice { return choice{words[0], words} }

func (c *choice) Set(text string) error {
	if !slices.Contains(c.words, usage.Fold(text)) {
		return usage.Errorf("must be one of %s", strings.Join(c.words, ", "))
	}
	c.word = usage.Fold(text)
	return nil
}

func (c *choice) String() string { return c.word }
func (c *choice) Type() string   { return strings.Join(c.words, "|") }
