package cli

import (
	"github.com/spf13/cobra"

	"github.com/bluffsim/bluffsim/experiments"
	"github.com/bluffsim/bluffsim/experiments/tournament"
)

func (a *app) tournamentCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "tournament --agents A,B,C,...",
		Short: "Rate a pool of agents on the Elo scale",
		Long: `Rate a pool of agents on the Elo scale, and show who beats whom.

Every line-up of the pool plays --n games on the same deals. Where there are
more than --lineups, a sample plays, with every agent in equally many.
In a game played for a score, agents are rated by their mean score.`,
		Example: `  simulate tournament --agents mcts:sims=100,greedy,bluffer,cautious,random --n 1000
  simulate tournament --agents greedy,bluffer,cautious,random,greedy:noise=0.1 --players 4`,
	}
	n, lineups := games(tournament.DefaultGames), &count{tournament.DefaultLineups, 1, experiments.MaxCells}
	cmd.Flags().Var(lineups, "lineups", "the most line-ups to play")
	r := newRunFlags(cmd, n, "games for each line-up", nil)
	cmd.Flags().Lookup("players").Usage = "seats at the table (default: the game's minimum)"
	cmd.RunE = func(*cobra.Command, []string) error {
		config := &tournament.Config{Games: n.n, Lineups: int(lineups.n)}
		return perform(a, r, &config.Setup, config)
	}
	return cmd
}
