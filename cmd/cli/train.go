package cli

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/bluffsim/bluffsim/experiments"
	"github.com/bluffsim/bluffsim/experiments/train"
)

func (a *app) trainCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "train --out FILE",
		Short: "Learn a player for a game, its rules and a seat count",
		Long: `Learn a player for a game, its rules and a seat count: a small network, which
plays itself or else the rivals of --against. The agent policy:file=FILE plays
it. To play changed rules you need not train: expert learns them by itself.

The folder FILE.report gets the page and the learning curve. After Ctrl-C or a
crash, simulate resume FILE.report goes on. The same seed gives the same file on
any machine.

An existing file is replaced only when --out and --from both name it, and then
keeps its content under another name.`,
		Example: `  simulate train --players 5 --rule cats=2 --rule bones=9 --out five.net
  simulate train --game kuhhandel --players 4 --from expert --against tracker --out trader.net
  simulate --agents policy:file=five.net,expert --players 5 --rule cats=2 --rule bones=9`,
	}
	var (
		config  train.Config
		game    gameFlags
		against []string
		bots    botFlags
		out     outFlags
	)
	flags, budget, n := cmd.Flags(), games(0), games(train.DefaultGames)
	flags.SortFlags = false
	out.register(flags, "the network's `file` (default: one in a new folder under runs)")
	flags.Var(budget, "budget", "games to learn from (default: a few minutes' worth)")
	flags.StringVar(&config.From, "from", "", "a network's `file` to start from, or expert for the shipped one")
	flags.StringArrayVar(&against, "against", nil, "learn against these rivals alone, as `A,B,...`")
	game.register(flags, "agents")
	flags.Lookup("players").Usage = "seats at the table (default: the game's minimum)"
	flags.Var(n, "n", "fresh games to measure with, against each rival")
	format, workers := formatFlag(flags), workersFlag(flags)
	bots.register(flags)
	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		config.Setup, err = game.setup()
		if err = cmp.Or(err, out.check(), notEmpty(flags, "from", "give a network's file, or leave it out to start afresh")); err != nil {
			return err
		}
		config.Against, config.Out, config.Budget, config.Games = splitAgents(against), out.out, budget.n, n.n
		o := a.options(workers, &bots)
		o.Save, o.Format = !out.noSave, format.word
		result, err := experiments.Run(cmd.Context(), config, o)
		return a.showWork(outcome(result), err, format)
	}
	return cmd
}
