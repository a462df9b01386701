package vm

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// Parse reads a file's syntax.
func Parse(name, source string) *syntax.File {
	options := syntax.FileOptions{While: true, TopLevelControl: true, GlobalReassign: true}
	file, err := options.Parse(name, source, 0)
	if err == nil {
		return file
	}
	wrong := syntax.Error{Msg: err.Error()}
	errors.As(err, &wrong)
	lines := strings.Split(source, "\n")
	at := min(max(int(wrong.Pos.Line), 1), len(lines))
	// The parser stands after a line break that it did not expect.
	if strings.HasPrefix(wrong.Msg, "got newline") && wrong.Pos.Col == 1 && at > 1 {
		at--
	}
	panic(&engine.Mistake{File: name, Line: at, Text: explain(wrong.Msg, lines[at-1])})
}

// syntaxAdvice holds, in order, parts of the parser's messages with plainer words.
var syntaxAdvice = [][2]string{
	{"got newline, want ':'", "this line must end in a colon"},
	{"got '=', want ':'", "to compare, write ==; a single = sets a name"},
	{"got indent", "this line is indented further than the one before it"},
	{"want indent", "this line must be indented, as the line before it ends in a colon"},
	{"unindent does not match", "this line's indentation matches no line above it. Use four spaces for each level, and no tabs"},
	{"unexpected newline in string", `a text has no closing quote. One of several lines goes between """ and """`},
	{"unexpected EOF in string", "a text has no closing quote"},
	{"got end of file", "a bracket that was opened above is never closed"},
	{"does not associate", "comparisons cannot be chained. Write a < b and b < c"},
	{"got for, want ','", "put square brackets around a loop inside a call, as in sum([x for x in values])"},
	{"got pass", "pass is a word of the language. Name the move PASS"},
	{"got '**'", "there is no **. Multiply, or look the power up in a list such as [1, 2, 4, 8]"},
	{"nesting", "brackets or blocks are nested too deeply"},
	{"want ','", "a comma or a closing bracket is missing, here or on the line before"},
}

// explain words an error of the parser for somebody who knows a little Python.
func explain(message, line string) string {
	words := strings.Fields(line)
	switch {
	case strings.ContainsAny(line, "“”‘’") && strings.Contains(message, "input character"):
		return `curly quotes cannot start a text. Use straight ones: "`
	case strings.Contains(message, "input character") && strings.Contains(line, "\u00a0"):
		return "this line has a no-break space, as text from a web page often does. Type its spaces again"
	case slices.Contains(words, "is") && strings.Contains(message, "got is"), slices.Contains(words, "is") && strings.Contains(message, "illegal token"):
		return "there is no `is`. Write == or !="
	case len(words) > 0 && (words[0] == "global" || words[0] == "nonlocal"):
		return "there is no " + words[0] + ". Keep a value that all functions change in shared(...) or per_seat(...)"
	case len(words) > 0 && slices.Contains([]string{"import", "from", "class", "try:", "del", "assert", "raise", "with"}, words[0]):
		return "a game file has no " + strings.TrimSuffix(words[0], ":") + ". It has def, if, for and while"
	case strings.Contains(message, "got string literal") && (strings.Contains(line, `f"`) || strings.Contains(line, `f'`)):
		return `there are no f-strings. Write say("{} wins {}.", p, n)`
	}
	for _, advice := range syntaxAdvice {
		if strings.Contains(message, advice[0]) {
			return advice[1]
		}
	}
	return "this line cannot be read: " + message
}

// otherNames holds advice for names that people expect and the language lacks.
var otherNames = map[string]string{
	"print":  `to tell the players something, write say("...")`,
	"random": "chance comes from draw, roll, or choose(CHANCE, ...)",
	"set":    "use a list",
	"dict":   "write a dict as {key: value}",
}

// resolveNames finds out what each name refers to.
func (c *compiler) resolveNames(file *syntax.File) {
	known := func(name string) bool { _, ok := c.known[name]; return ok }
	wrong, ok := errors.AsType[resolve.ErrorList](resolve.File(file, known, func(string) bool { return false }))
	if !ok {
		return
	}
	first := slices.MinFunc(wrong, func(a, b resolve.Error) int { return int(a.Pos.Line - b.Pos.Line) })
	c.line = first.Pos.Line
	rest, undefined := strings.CutPrefix(first.Msg, "undefined: ")
	if !undefined {
		c.fail("%s", first.Msg)
	}
	name, hint, _ := strings.Cut(rest, " ")
	if advice := otherNames[name]; advice != "" {
		c.fail("there is no %s; %s", name, advice)
	}
	near := strings.TrimSuffix(strings.TrimPrefix(hint, "(did you mean "), "?)")
	if near == "" {
		near = usage.Nearest(name, slices.DeleteFunc(slices.Sorted(maps.Keys(c.known)), func(n string) bool { return strings.ContainsAny(n, ". ") }))
	}
	if near != "" && near != name {
		c.fail("nothing is called %s; did you mean %s?", name, near)
	}
	c.fail("nothing is called %s. Define it first, or put it in quotes if it is a text", name)
}
