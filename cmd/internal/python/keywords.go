package python

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/bluffsim/bluffsim/internal/option"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// Keywords are the arguments of a Python function that runs a command.
type Keywords struct {
	Given []Keyword `json:"keywords"`
	// Workers, unless it is 0, is how many games a batch needs side by side.
	Workers int `json:"workers"`
}

// A Keyword is one argument, with its value as text.
type Keyword struct {
	Name  string   `json:"name"`
	Type  string   `json:"type"`  // "bool", "str", "list" or "dict"
	Texts []string `json:"texts"` // of a dict, each KEY=VALUE
}

// Set gives the keywords to a command's options, each by means of set.
func (k Keywords) Set(options option.List, command string, set func(*option.Option, []string) error) error {
	for _, keyword := range k.Given {
		o := options.Lookup(strings.TrimRight(keyword.Name, "_"))
		if o == nil {
			return usage.Unknown("keyword", keyword.Name, command, options.Keys())
		}
		items := keyword.Texts
		switch {
		case o.IsSwitch() && keyword.Type != "bool":
			return usage.Errorf("%s must be True or False", keyword.Name)
		case !o.IsSwitch() && keyword.Type == "bool":
			return usage.Errorf("%s cannot be True; it is %s", keyword.Name, o.Help)
		case keyword.Type == "dict" && !o.Table: // one whole setting
			items = []string{strings.Join(items, ",")}
		case !o.IsList() && len(items) != 1:
			return usage.Errorf("%s takes one value, not a list", keyword.Name)
		}
		if err := set(o, items); err != nil {
			return err
		}
	}
	// Each worker would start a process of every bot.
	if workers, bots := options.Find("workers"), options.Find("bot"); k.Workers > 0 && workers != nil && (bots == nil || !bots.Given) {
		return workers.Set(strconv.Itoa(k.Workers))
	}
	return nil
}

// Voice words options as keywords, and commands as calls.
var Voice = usage.Voice{Option: keyword, Step: func(s usage.Step) string {
	var args []string
	for word := range strings.FieldsSeq(s.Command) {
		args = append(args, strconv.Quote(word))
	}
	if s.File != "" {
		args = append(args, strconv.Quote(s.File))
	}
	if s.Value != "" {
		args = append(args, keyword(s.Option)+"="+strconv.Quote(s.Value))
	} else if s.Option != "" {
		args = append(args, keyword(s.Option))
	}
	switch {
	case s.Command == "":
		return s.Purpose + ", give " + strings.Join(args, "") + "."
	case s.Purpose == "" || s.Command == "play" || s.Command == "replay": // which have no function of their own
		return cmp.Or(s.Purpose, "See") + ": bluffsim.command(" + strings.Join(args, ", ") + ")"
	}
	return s.Purpose + ": bluffsim." + s.Command + "(" + strings.Join(append([]string{"..."}, args[1:]...), ", ") + ")"
}}

func keyword(name string) string {
	if name == "from" {
		return "from_"
	}
	return option.Key(name)
}
