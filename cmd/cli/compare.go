package cli

import "github.com/spf13/cobra"

func (a *app) compareCommands() []*cobra.Command { return nil }
