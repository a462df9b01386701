package cli

import "github.com/spf13/cobra"

func (a *app) solveCommands() []*cobra.Command { return nil }
