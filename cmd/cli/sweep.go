package cli

import (
	"github.com/spf13/cobra"

	"github.com/bluffsim/bluffsim/experiments"
	"github.com/bluffsim/bluffsim/experiments/sweep"
)

const varyHelp = "what to vary, as `KEY=VALUES`: a rule, players or AGENT.param, over 6..24, 0..1:0.25 or a,b,c; repeatable"

func (a *app) sweepCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "sweep --vary KEY=VALUES",
		Short: "Play a grid of rules, seat counts or agent parameters",
		Long: `Play a grid of rules, seat counts or agent parameters.

Every setting plays the same deals, and is compared with a base. The answer leads
with the largest real changes, out of all the metrics.`,
		Example: `  simulate sweep --agents greedy --players 4 --vary bones=6..24
  simulate sweep --agents greedy --vary players=3..6 --vary cats=0,1 --base cats=0
  simulate sweep --agents greedy,bluffer --vary greedy.noise=0..1:0.25 --n 100k --dry-run
  simulate sweep --agents greedy --at players=3,bones=17 --at players=4,bones=14 --vary cats=0,1
  simulate sweep --agents bluffer --against greedy,cautious --vary players=2..4 --format latex`,
	}
	n, config, flags := games(sweep.DefaultGames), new(sweep.Config), cmd.Flags()
	flags.StringArrayVar(&config.Vary, "vary", nil, varyHelp)
	flags.StringArrayVar(&config.At, "at", nil, "play one whole `setting`, such as players=3,bones=17, or with a name bones=9,as=quick; repeatable, and crossed with any --vary")
	against := flags.StringArray("against", nil, "play the one agent alone at a table of each of these rivals, given as `A,B,...`")
	flags.StringArrayVar(&config.Base, "base", nil, "compare each cell with the one that has `KEY=VALUE` and is otherwise the same; repeatable (default: the cell at the current settings, with the same seats)")
	flags.StringArrayVar(&config.Metrics, "metric", nil, "show this metric, or AGENT.win_rate and the like, by `name`; repeatable (default: those that change most)")
	r := newRunFlags(cmd, n, "games in each cell", &config.Playtests)
	dryRun := flags.Bool("dry-run", false, "only estimate the games, time and precision")
	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		config.Against = splitAgents(*against)
		if config.Games = n.n; !*dryRun {
			return perform(a, r, &config.Setup, config)
		}
		if config.Setup, _, err = r.read(a); err != nil {
			return err
		}
		forecast, err := experiments.Run(cmd.Context(), sweep.DryRun(*config), a.options(r.workers, &r.bots))
		if err != nil {
			return err
		}
		return a.print(forecast.Finding, r.format)
	}
	return cmd
}
