package study

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/bluffsim/bluffsim/agents/roster"
	"github.com/bluffsim/bluffsim/internal/shell"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// matchCommand names what runs without a command.
const matchCommand = "match"

// The keys that are not flags.
const (
	commandKey = "command"
	argsKey    = "args"
)

// The flags whose values are more than text to a study.
const (
	agentsFlag  = "agents"
	againstFlag = "against"
	skilledFlag = "skilled"
	botFlag     = "bot"
	varyFlag    = "vary"
)

// A Call is a study as a command with its flags.
type Call struct {
	*Study
	command  *cobra.Command
	paths    paths
	settings []setting
	args     []string
}

// A setting is one use of a flag.
type setting struct {
	flag, value string
	line        int // 0 for the command line
}

// key returns the KEY of a KEY=VALUE.
func (s setting) key() string {
	key, _, _ := strings.Cut(s.value, "=")
	return usage.Fold(key)
}

// Call checks the study against a command tree, and lets the flags in overrides
// replace the study's own. It uses up the tree, whose flags it sets.
func (s *Study) Call(root *cobra.Command, catalog *sim.Catalog, overrides []string) (*Call, error) {
	c := &Call{Study: s, command: root, paths: newPaths(s.path, catalog)}
	for _, e := range s.entries {
		if usage.Fold(e.key[0]) == commandKey {
			if err := c.choose(root, e); err != nil {
				return nil, err
			}
		}
	}
	seen := map[string]int{}
	for _, e := range s.entries {
		name, err := c.add(e)
		if err != nil {
			return nil, err
		}
		mindsCase := name == varyFlag || name == "want" // whose keys hold labels, where A is not a
		if name = strings.Join(append([]string{name}, e.key[1:]...), "."); !mindsCase {
			name = usage.Fold(name)
		}
		if first, twice := seen[name]; twice {
			return nil, s.errorf(e.line, "%s is given twice; it is also in line %d", usage.Quote(strings.Join(e.key, ".")), first)
		}
		seen[name] = e.line
	}
	return c, c.override(overrides)
}

// Args returns the arguments that follow the program's name.
func (c *Call) Args() (args []string) {
	if c.command.HasParent() {
		args = append(args, c.command.Name())
	} else if len(c.settings) == 0 {
		args = append(args, "--"+agentsFlag+"=") // or the root would print its help
	}
	for _, s := range c.settings {
		args = append(args, "--"+s.flag+"="+s.value)
	}
	if len(c.args) > 0 {
		args = append(append(args, "--"), c.args...)
	}
	return args
}

// choose finds the study's command.
func (c *Call) choose(root *cobra.Command, e entry) error {
	if len(e.key) > 1 || e.isList {
		return c.errorf(e.line, `command takes one name, as in command = "sweep"`)
	}
	name, names := usage.Fold(e.values[0].text), []string{matchCommand}
	if name == matchCommand {
		return nil
	}
	for _, cmd := range root.Commands() {
		// A command that reads its own flags, as the one for studies does, has none to set.
		if cmd.Hidden || cmd.DisableFlagParsing || cmd.Name() == "help" || cmd.Name() == "completion" {
			continue
		}
		if names = append(names, cmd.Name()); cmd.Name() == name {
			c.command = cmd
			return nil
		}
	}
	return c.errorf(e.line, "%w", usage.Unknown("command", e.values[0].text, "a study", names))
}

func repeats(f *pflag.Flag) bool {
	_, ok := f.Value.(pflag.SliceValue)
	return ok
}

// isKeyed reports whether a flag takes KEY=VALUE, which a study writes as a table.
func isKeyed(f *pflag.Flag) bool {
	placeholder, _ := pflag.UnquoteUsage(f)
	return repeats(f) && strings.Contains(placeholder, "=")
}

// flagOf returns a command's flag for a key, which may have underscores for
// dashes and, if the flag repeats, a plural: [rules] for --rule.
func flagOf(cmd *cobra.Command, key string) *pflag.Flag {
	name := strings.ReplaceAll(usage.Fold(key), "_", "-")
	if f := cmd.Flags().Lookup(name); f != nil && !f.Hidden && name != "help" {
		return f
	}
	if f := cmd.Flags().Lookup(strings.TrimSuffix(name, "s")); f != nil && repeats(f) {
		return f
	}
	return nil
}

// add turns an entry into settings, and returns the name of its flag.
func (c *Call) add(e entry) (string, error) {
	switch name := usage.Fold(e.key[0]); {
	case name == commandKey:
		return name, nil
	case name == argsKey && len(e.key) == 1 && c.command.HasParent() && c.command.Args != nil:
		for _, v := range e.values {
			c.args = append(c.args, c.paths.ifThere(v.text))
		}
		return name, nil
	}
	f := flagOf(c.command, e.key[0])
	if f == nil {
		return "", c.unknown(e)
	}
	values, err := c.valuesFor(f, e)
	if err != nil {
		return "", err
	}
	for _, v := range values {
		text := c.paths.in(f, v.text)
		if err := f.Value.Set(text); usage.Is(err) {
			return "", c.errorf(v.line, "%s %w, not %s", e.key[0], err, usage.Quote(v.text))
		} else if err != nil {
			return "", c.errorf(v.line, "%s cannot be %s; it is %s", e.key[0], usage.Quote(v.text), help(f))
		}
		c.settings = append(c.settings, setting{f.Name, text, v.line})
	}
	return f.Name, nil
}

func help(f *pflag.Flag) string {
	_, text := pflag.UnquoteUsage(f)
	return text
}

// valuesFor checks an entry's type, and returns a value for each use of its flag.
func (c *Call) valuesFor(f *pflag.Flag, e entry) ([]value, error) {
	name, isSwitch := e.key[0], f.Value.Type() == "bool"
	var texts []string
	for _, v := range e.values {
		texts = append(texts, v.text)
	}
	switch inTable := len(e.key) > 1; {
	case inTable && !isKeyed(f):
		return nil, c.errorf(e.line, "%s cannot be a table; write %[1]s = ... above the first table", name)
	case e.isList && len(texts) == 0:
		return nil, c.errorf(e.line, "the list is empty; fill it, or leave the key out")
	case inTable:
		text := strings.Join(texts, ",")
		if e.isList && f.Name == botFlag {
			text = shell.Join(texts)
		}
		return []value{{text: strings.Join(e.key[1:], ".") + "=" + text, line: e.line}}, nil
	case isKeyed(f) && slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(text, "=") }):
		return nil, c.errorf(e.line, "%s must be a table: the line [%[1]s], then lines of key = value", name)
	case e.isList && !repeats(f):
		return nil, c.errorf(e.line, "%s takes one value, not a list; a sweep tries several under [vary]", name)
	case isSwitch && !e.values[0].isBool:
		return nil, c.errorf(e.line, "%s must be true or false, without quotes", name)
	case !isSwitch && e.values[0].isBool:
		return nil, c.errorf(e.line, "%s cannot be %s; it is %s", name, texts[0], help(f))
	}
	values := slices.Clone(e.values)
	if e.isList && (f.Name == agentsFlag || f.Name == againstFlag) {
		for i := range values {
			values[i].text = roster.Join(texts[i : i+1]) // one agent, even if its label has a comma
		}
	}
	return values, nil
}

func (c *Call) unknown(e entry) error {
	name := matchCommand
	if c.command.HasParent() {
		name = c.command.Name()
	}
	var others []string
	if flagOf(c.command.Root(), e.key[0]) != nil {
		others = append(others, matchCommand)
	}
	for _, cmd := range c.command.Root().Commands() {
		if !cmd.Hidden && flagOf(cmd, e.key[0]) != nil {
			others = append(others, cmd.Name())
		}
	}
	if len(others) > 0 {
		return c.errorf(e.line, "%s has no key %s; it belongs to %s", name, usage.Quote(e.key[0]), results.List(others))
	}
	keys := []string{commandKey}
	c.command.Flags().VisitAll(func(f *pflag.Flag) {
		if plural := f.Name + "s"; plural == "rules" || plural == "bots" {
			keys = append(keys, plural)
		} else if flagOf(c.command, f.Name) != nil {
			keys = append(keys, f.Name)
		}
	})
	return c.errorf(e.line, "%w", usage.Unknown("key", e.key[0], name, keys))
}

// override lets each flag replace the study's setting of it. A KEY=VALUE
// replaces only that key, in its place, since the order of axes matters.
func (c *Call) override(args []string) error {
	c.command.InitDefaultHelpFlag()
	flags := c.command.Flags()
	err := flags.ParseAll(args, func(f *pflag.Flag, text string) error {
		s := setting{flag: f.Name, value: text}
		replaced := func(old setting) bool {
			return old.line > 0 && old.flag == s.flag && (!isKeyed(f) || old.key() == s.key())
		}
		at := slices.IndexFunc(c.settings, replaced)
		if at < 0 {
			at = len(c.settings)
		}
		c.settings = slices.Insert(slices.DeleteFunc(c.settings, replaced), at, s)
		return flags.Set(f.Name, text)
	})
	if err != nil {
		return c.command.FlagErrorFunc()(c.command, err)
	}
	if flags.NArg() > 0 {
		return usage.Errorf("unexpected argument %s; only flags follow the study's name", usage.Quote(flags.Arg(0)))
	}
	// Where to save is one choice, made with two flags.
	for _, pair := range [][2]string{{"out", "no-save"}, {"no-save", "out"}} {
		if flags.Changed(pair[0]) {
			c.settings = slices.DeleteFunc(c.settings, func(s setting) bool { return s.line > 0 && s.flag == pair[1] })
		}
	}
	return nil
}
