package study

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/bluffsim/bluffsim/internal/usage"
)

var (
	// A complaint's asides name settings that are not at fault: the cell of a
	// grid, examples and advice.
	asides = regexp.MustCompile(`^at "[^"]*": |, (such as|as in) .*?(, not |$)|(; | See: ).*`)
	quoted = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)
	word   = regexp.MustCompile(`[\pL\d_-]+(?:\.[\pL\d_-]+)*`)
)

// Blame adds the study's line to a command's complaint about its input.
//
// Only the command can judge a rule, an agent or a goal, and it knows no lines.
// But every complaint names what it refuses, so the line is that of the setting
// that the complaint shares most with. If none stands out, no line is named.
func (c *Call) Blame(err error) error {
	if !usage.Is(err) {
		return err
	}
	complaint := usage.Fold(asides.ReplaceAllString(err.Error(), " "))
	var culprit setting
	best, tied := 0, true
	for _, s := range c.settings {
		if score := c.likeness(s, complaint); score > best {
			culprit, best, tied = s, score, false
		} else if score == best && s.line != culprit.line {
			tied = true
		}
	}
	switch {
	case tied:
		return usage.Errorf("%s: %w", c.path, err)
	case culprit.line == 0:
		return err
	case strings.Contains(complaint, "unknown") && (culprit.key() == commandKey || flagOf(c.command, culprit.key()) != nil):
		return c.errorf(culprit.line, "%s is inside a table here; move it above the first [table]", usage.Quote(culprit.key()))
	}
	return c.errorf(culprit.line, "%w", err)
}

// likeness weighs the signs that a complaint is about a setting.
func (c *Call) likeness(s setting, complaint string) (score int) {
	said, value := word.FindAllString(complaint, -1), usage.Fold(s.value)
	words := word.FindAllString(strings.ReplaceAll(value, "..", " "), -1)
	for _, quote := range quoted.FindAllString(complaint, -1) {
		text, _ := strconv.Unquote(quote)
		_, afterKey, _ := strings.Cut(value, "=")
		if text == value || text == s.key() || text != "" && text == afterKey || slices.Contains(words, text) {
			score += 4
		} else if len(text) > 2 && strings.Contains(value, text) {
			score += 2
		}
	}
	if slices.Contains(said, "--"+s.flag) {
		score += 2
	} else if slices.Contains(said, s.flag) || slices.Contains(said, strings.TrimSuffix(s.flag, "s")) {
		score++
	}
	if f := c.command.Flags().Lookup(s.flag); takesPath(f) && value != "" && strings.Contains(complaint, value) {
		score += 4
	} else if repeats(f) {
		// The names in mcts:sims=500 or mcts.sims=1,2; a number could be anyone's.
		for _, w := range word.FindAllString(strings.ReplaceAll(value, ".", " "), -1) {
			if strings.Trim(w, "-0123456789") != "" && slices.Contains(said, w) {
				score++
			}
		}
		if isKeyed(f) && slices.Contains(said, s.key()) {
			score += 2
		}
	}
	return score
}
