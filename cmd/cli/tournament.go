package cli

import "github.com/spf13/cobra"

func (a *app) tournamentCommands() []*cobra.Command { return nil }
