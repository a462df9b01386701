package cli

import "github.com/spf13/cobra"

func (a *app) balanceCommands() []*cobra.Command { return nil }
