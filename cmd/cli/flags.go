package cli

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/bluffsim/bluffsim/cmd/internal/study"
	"github.com/bluffsim/bluffsim/experiments"
	"github.com/bluffsim/bluffsim/internal/option"
	"github.com/bluffsim/bluffsim/internal/shell"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// settings are the options that commands share. Each takes those that make sense for it.
type settings struct {
	experiments.Options
	NoSave  bool   `option:"no-save" help:"write nothing to disk"`
	Details bool   `option:"details" help:"also print the figures that the short answer leaves out"`
	DryRun  bool   `option:"dry-run" help:"only estimate the games, time and precision"`
	On      string `option:"on" choices:"local,slurm" help:"where to play"`

	slurm experiments.Slurm
}

// shared returns the settings of these names.
func (a *app) shared(names ...string) option.List { return option.Of(&a.settings).Only(names...) }

// command gives cmd a flag for each option, and runs it once they are set.
func (a *app) command(cmd *cobra.Command, run func(ctx context.Context, args []string) error, lists ...option.List) *cobra.Command {
	options := append(slices.Concat(lists...), a.shared("details")...)
	cmd.Flags().SortFlags = false
	for _, o := range options {
		var value pflag.Value = flagValue{o, a}
		help := o.Help
		if o.IsList() {
			value = listValue{flagValue{o, a}}
			if !o.Agents {
				help += "; repeatable"
			}
		}
		if f := cmd.Flags().VarPF(value, o.Name, "", help); o.IsSwitch() {
			f.NoOptDefVal = "true"
		}
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := a.python.Set(options, cmd.Name(), a.set); err != nil {
			return err
		}
		if err := a.settlePlace(options); err != nil {
			return err
		}
		return run(cmd.Context(), args)
	}
	return cmd
}

// optionsOf returns those that a command was given by [app.command].
func optionsOf(cmd *cobra.Command) (options option.List) {
	cmd.Flags().VisitAll(func(f *pflag.Flag) {
		if value, ok := f.Value.(interface{ option() *option.Option }); ok {
			options = append(options, value.option())
		}
	})
	return options
}

// settlePlace takes out and no-save as one choice, in which a flag overrides a study.
func (a *app) settlePlace(options option.List) error {
	out, noSave := options.Find("out"), options.Find("no-save")
	switch {
	case out == nil || !out.Given || !a.NoSave:
	case out.Inherited("") == noSave.Inherited(""):
		return usage.Errorf("{out} saves the result and {no-save} does not; give only one")
	case out.Inherited(""):
		out.Clear()
	default:
		noSave.Clear()
	}
	return nil
}

// set is o.Set with the home folder spelled out in paths.
func (a *app) set(o *option.Option, items []string) error {
	for i, item := range items {
		items[i] = study.WithHome(a.catalog, o, item)
	}
	return o.Set(items...)
}

// A flagValue sets an option.
type flagValue struct {
	o *option.Option
	a *app
}

func (v flagValue) option() *option.Option { return v.o }
func (v flagValue) Set(text string) error  { return v.a.set(v.o, v.o.Items(text)) }
func (v flagValue) String() string         { return v.o.Default }

// Type is what help calls the value.
func (v flagValue) Type() string {
	if v.o.IsSwitch() {
		return "bool"
	}
	return cmp.Or(v.o.Placeholder, strings.Join(v.o.Choices, "|"), "number")
}

// A listValue tells the shell's completion that a flag may be given again.
type listValue struct{ flagValue }

func (v listValue) GetSlice() []string { return v.o.Texts() }

// commandLine is the voice in which options are flags.
var commandLine = usage.Voice{
	Option: func(name string) string { return "--" + name },
	Step: func(s usage.Step) string {
		flag := ""
		if s.Value != "" {
			flag = " --" + s.Option + " " + shell.Quote(s.Value)
		} else if s.Option != "" {
			flag = " --" + s.Option
		}
		if s.Command == "" {
			return s.Purpose + ", give" + flag + "."
		}
		if slices.Contains([]string{"resume", "report", "merge"}, s.Command) {
			s.Command += " RUN"
		} else if s.File != "" {
			s.Command += " " + shell.Path(s.File)
		}
		return cmp.Or(s.Purpose, "See") + ": simulate " + s.Command + flag
	},
}
