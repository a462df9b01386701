package cli

import (
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/bluffsim/bluffsim/internal/usage"
)

func init() { cobra.AddTemplateFunc("flagSections", flagSections) }

// addHelp adds cobra's commands help and completion. Left alone, they would
// answer a wrong argument with status 0.
func addHelp(root *cobra.Command) {
	root.SetUsageTemplate(strings.Replace(root.UsageTemplate(), ".LocalFlags.FlagUsages", "flagSections .LocalFlags", 1))
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()

	help, _, _ := root.Find([]string{"help"})
	help.Example = "  simulate help compare"
	help.Args = func(_ *cobra.Command, args []string) error {
		if cmd, _, _ := root.Find(args); cmd == root {
			return knownCommand(root, args)
		}
		return nil
	}

	completion, _, _ := root.Find([]string{"completion"})
	completion.Example = "  source <(simulate completion bash)"
	completion.Args = cobra.ArbitraryArgs
	completion.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) > 0 {
			return usage.Unknown("shell", args[0], "", commandNames(cmd))
		}
		return usage.Errorf("name a shell: %s. See: simulate completion bash --help", strings.Join(commandNames(cmd), ", "))
	}
	for _, shell := range completion.Commands() {
		shell.Args = asUsage(nil)
	}
}

// flagSections lists flags for help. Those for a cluster, which few need, come
// apart from the rest.
func flagSections(flags *pflag.FlagSet) string {
	var common, cluster pflag.FlagSet
	flags.VisitAll(func(f *pflag.Flag) {
		if isForSlurm(f.Name) {
			cluster.AddFlag(f)
		} else {
			common.AddFlag(f)
		}
	})
	if !cluster.HasAvailableFlags() {
		return common.FlagUsages()
	}
	return common.FlagUsages() + "\nFlags with --on slurm:\n" + cluster.FlagUsages()
}
