package cli

import "github.com/spf13/cobra"

func (a *app) playCommands() []*cobra.Command { return nil }
