package cli

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"github.com/bluffsim/bluffsim/agents/cfr"
	"github.com/bluffsim/bluffsim/experiments"
	"github.com/bluffsim/bluffsim/experiments/solve"
)

type solveRequest struct {
	replyFlags
	algorithm  choice
	iterations count
	from       string
}

func (a *app) solveCommand() *cobra.Command {
	r := &solveRequest{algorithm: oneOf(solve.Algorithms()...), iterations: count{0, 1, cfr.MaxIterations}}
	cmd := &cobra.Command{
		Use:   "solve",
		Short: "Compute a near-unbeatable strategy for two seats",
		Long: `Compute a near-unbeatable strategy for two seats, say how exploitable it is,
and show what it does. The agent policy:file=FILE plays it.

cfr, cfr+ and dcfr pass over the whole game tree, so it must be small. mccfr
samples games, one an iteration, and takes any size. auto picks cfr+ if it can.

--out FILE saves the strategy, and the folder FILE.report gets the page and the
plot of exploitability against iterations. Without --out, all go to a new folder
under runs. After Ctrl-C or a crash, simulate resume goes on in that folder.

--from FILE goes on training, with the file's game, rules, algorithm and seed,
until there have been --iterations in all. That gives the same as one longer run.
With no more to do, it only reports. An existing file is replaced only by its own
continuation, when --out and --from name the same file.`,
		Example: `  simulate solve --game leduc --algorithm cfr+ --iterations 1000
  simulate solve --algorithm mccfr --out corgi.policy
  simulate solve --from corgi.policy --out corgi.policy --iterations 1e6
  simulate --agents policy:file=corgi.policy,mcts`,
		RunE: func(cmd *cobra.Command, _ []string) error { return a.solve(cmd.Context(), r) },
	}
	flags := cmd.Flags()
	flags.Var(&r.algorithm, "algorithm", "how to solve")
	flags.Var(&r.iterations, "iterations", "iterations in all (default: 1000, and for mccfr as many as the game needs)")
	flags.StringVar(&r.from, "from", "", "a policy `file` to go on from")
	r.register(flags, "the policy `file` to write (default: one in a new folder under runs)", "agents")
	return cmd
}

func (a *app) solve(ctx context.Context, r *solveRequest) error {
	setup, err := r.game.setup()
	if err = cmp.Or(err, r.check(), notEmpty(r.flags, "from", "give a policy file, or leave it out to start afresh")); err != nil {
		return err
	}
	config := solve.Config{
		Setup: setup, Algorithm: r.algorithm.word, Iterations: r.iterations.n,
		From: r.from, Out: r.out, Budget: r.budget.n, Games: r.n.n,
	}
	o := a.options(r.workers, nil)
	o.Save, o.Format = !r.noSave, r.format.word
	result, err := experiments.Run(ctx, config, o)
	return a.showWork(outcome(result), err, r.format)
}
