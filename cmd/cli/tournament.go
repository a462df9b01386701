package cli

import (
	"github.com/spf13/cobra"

	"github.com/bluffsim/bluffsim/internal/experiments/tournament"
	"github.com/bluffsim/bluffsim/internal/run"
)

func (a *app) tournamentCommands() []*cobra.Command {
	cmd := &cobra.Command{
		Use:   "tournament --agents A,B,C,...",
		Short: "Rate a pool of agents on the Elo scale",
		Long: `Rate a pool of agents on the Elo scale, and show who beats whom.

Every line-up of the pool plays --n games on the same deals. Where there are
more than --lineups, a sample plays, with every agent in equally many.`,
		Example: `  simulate tournament --agents mcts:sims=100,greedy,bluffer,cautious,random --n 1000
  simulate tournament --agents greedy,bluffer,cautious,random,greedy:noise=0.1 --players 4`,
	}
	cmd.Flags().Var(&count{200, 1, run.MaxCells}, tournament.Lineups, "the most line-ups to play")
	a.experiment(cmd, tournament.Method, 10_000, "games for each line-up")
	cmd.Flags().Lookup("players").Usage = "seats at the table (default: the game's minimum)"
	return []*cobra.Command{cmd}
}
