package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/bluffsim/bluffsim/cmd/internal/listing"
	"github.com/bluffsim/bluffsim/internal/option"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/display"
)

func (a *app) listCommand() *cobra.Command {
	topics := []string{"games", "agents", "metrics"}
	cmd := &cobra.Command{
		Use:   "list games|agents|metrics [NAME]",
		Short: "Show what exists, with every parameter, default and range",
		Long: `Show what exists, with every parameter, default and range.

NAME narrows the list to one game, agent or metric. Agents and metrics differ
from game to game: name a game, with --game or as NAME, to see only its own.`,
		Example: `  simulate list games
  simulate list agents mcts --game kuhhandel
  simulate list metrics corgi-butt`,
		Args: cobra.RangeArgs(1, 2),
	}
	var only struct {
		Game string `option:"game,filled" as:"NAME" help:"only what concerns this game, or game file"`
	}
	list := func(topic, name string) (*results.Finding, error) {
		switch usage.Fold(topic) {
		case "games":
			return listing.Games(a.catalog, only.Game, name)
		case "agents":
			return listing.Agents(a.catalog, only.Game, name)
		case "metrics":
			return listing.Metrics(a.catalog, only.Game, name)
		}
		return nil, usage.Unknown("list", topic, "", topics)
	}
	a.command(cmd, func(_ context.Context, args []string) error {
		f, err := list(args[0], append(args, "")[1])
		if err != nil {
			return err
		}
		if a.Format == display.JSON { // a list has no finding, and is never partial
			out := display.Encoder(a.stdout)
			out.SetIndent("", "  ")
			return out.Encode(f.Data)
		}
		return a.print(f)
	}, option.Of(&only), a.shared("format"))
	cmd.ValidArgsFunction = func(_ *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		var words []string
		if len(args) == 0 {
			words = topics
		} else if f, err := list(args[0], ""); err == nil && len(args) == 1 {
			words = listing.Names(f)
		}
		return starting(typed, words), cobra.ShellCompDirectiveNoFileComp
	}
	return cmd
}
