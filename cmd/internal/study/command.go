package study

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/internal/option"
	"github.com/bluffsim/bluffsim/internal/shell"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// Match names the command of a study that names none.
const Match = "match"

// The keys that are no options.
const (
	commandKey = "command"
	argsKey    = "args"
)

// A Command is one that a study may ask for.
type Command struct {
	Name      string
	Options   option.List
	TakesArgs bool
}

// A Call is the command of a study, whose options the study has set.
type Call struct {
	Command
	Args []string

	study    *Study
	paths    paths
	settings []setting
}

// A setting is one item that the study gave an option.
type setting struct {
	option *option.Option
	value
}

// Fill sets the options of the study's command, which is one of these. What is set
// afterwards overrides the study.
func (s *Study) Fill(commands []Command, catalog *sim.Catalog) (c *Call, err error) {
	c = &Call{study: s, paths: pathsFrom(filepath.Dir(s.path), catalog)}
	if c.Command, err = s.command(commands); err != nil {
		return nil, err
	}
	seen := map[string]int{}
	for _, e := range s.entries {
		name, o := usage.Fold(e.key[0]), c.Options.Lookup(e.key[0])
		if o != nil {
			name = o.Name
		}
		mindsCase := name == "vary" || name == "want" // whose keys hold labels, where A is not a
		whole := strings.Join(append([]string{name}, e.key[1:]...), ".")
		if !mindsCase {
			whole = usage.Fold(whole)
		}
		if first, twice := seen[whole]; twice {
			return nil, s.errorf(e.line, "%s is given twice; it is also in line %d", usage.Quote(strings.Join(e.key, ".")), first)
		}
		switch seen[whole] = e.line; {
		case name == commandKey:
		case whole == argsKey && c.TakesArgs:
			for _, v := range e.values {
				c.Args = append(c.Args, c.paths.ifThere(v.text))
			}
		case o == nil:
			return nil, c.unknown(e, commands)
		default:
			if err := c.set(o, e); err != nil {
				return nil, err
			}
		}
	}
	for _, o := range c.Options {
		o.Inherit()
	}
	return c, nil
}

// command finds the study's.
func (s *Study) command(commands []Command) (Command, error) {
	name, line := Match, 0
	for _, e := range s.entries {
		if usage.Fold(e.key[0]) != commandKey {
			continue
		}
		if len(e.key) > 1 || e.isList {
			return Command{}, s.errorf(e.line, `command takes one name, as in command = "sweep"`)
		}
		name, line = e.values[0].text, e.line
	}
	var names []string
	for _, command := range commands {
		if names = append(names, command.Name); command.Name == usage.Fold(name) {
			return command, nil
		}
	}
	return Command{}, s.errorf(line, "%w", usage.Unknown("command", name, "a study", names))
}

// set gives an option the values of an entry.
func (c *Call) set(o *option.Option, e entry) error {
	items, err := itemsOf(o, e)
	if err != nil {
		return c.study.errorf(e.line, "%w", err)
	}
	for _, item := range items {
		item.text = c.paths.in(o, item.text)
		if err := o.Set(item.text); err != nil {
			return c.study.errorf(item.line, "%w", usage.Bare(err))
		}
		c.settings = append(c.settings, setting{o, item})
	}
	return nil
}

// itemsOf checks that an entry has the type of its option, and returns its items.
func itemsOf(o *option.Option, e entry) (items []value, err error) {
	var texts []string
	for _, v := range e.values {
		texts = append(texts, v.text)
	}
	switch name, inTable := e.key[0], len(e.key) > 1; {
	case inTable && !o.Table:
		return nil, fmt.Errorf("%s cannot be a table; write %[1]s = ... above the first table", name)
	case e.isList && len(texts) == 0:
		return nil, errors.New("the list is empty; fill it, or leave the key out")
	case inTable:
		text := strings.Join(texts, ",")
		if e.isList && o.Name == "bot" {
			text = shell.Join(texts)
		}
		return []value{{text: strings.Join(e.key[1:], ".") + "=" + text, line: e.line}}, nil
	case o.Table && slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(text, "=") }):
		return nil, fmt.Errorf("%s must be a table: the line [%[1]s], then lines of key = value", name)
	case e.isList && !o.IsList():
		return nil, fmt.Errorf("%s takes one value, not a list; a sweep tries several under [vary]", name)
	case o.IsSwitch() && !e.values[0].isBool:
		return nil, fmt.Errorf("%s must be true or false, without quotes", name)
	case !o.IsSwitch() && e.values[0].isBool:
		return nil, fmt.Errorf("%s cannot be %s; it is %s", name, texts[0], o.Help)
	case !e.isList:
		for _, item := range o.Items(texts[0]) {
			items = append(items, value{text: item, line: e.values[0].line})
		}
		return items, nil
	}
	return e.values, nil
}

func (c *Call) unknown(e entry, commands []Command) error {
	var others []string
	for _, command := range commands {
		if command.Options.Lookup(e.key[0]) != nil {
			others = append(others, command.Name)
		}
	}
	if len(others) > 0 {
		return c.study.errorf(e.line, "%s has no key %s; it belongs to %s", c.Name, usage.Quote(e.key[0]), results.List(others))
	}
	return c.study.errorf(e.line, "%w", usage.Unknown("key", e.key[0], c.Name, append(c.Options.Keys(), commandKey)))
}
