package cli

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/bluffsim/bluffsim/agents/cfr/mccfr"
	"github.com/bluffsim/bluffsim/agents/cfr/strategy"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/exploit"
	"github.com/bluffsim/bluffsim/experiments/run"
	"github.com/bluffsim/bluffsim/experiments/solve"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
)

type solveRequest struct {
	replyFlags
	algorithm  choice
	iterations count
	from       string
}

func (a *app) solveCommand() *cobra.Command {
	r := &solveRequest{algorithm: oneOf(solve.Algorithms...), iterations: count{0, 1, strategy.MaxIterations}}
	cmd := &cobra.Command{
		Use:   "solve",
		Short: "Compute a near-unbeatable strategy for two seats",
		Long: `Compute a near-unbeatable strategy for two seats, say how exploitable it is,
and show what it does. The agent policy:file=FILE plays it.

cfr, cfr+ and dcfr pass over the whole game tree, so it must be small. mccfr
samples games, one an iteration, and takes any size. auto picks cfr+ if it can.

--out FILE saves the strategy, and the folder FILE.report gets the page and the
plot of exploitability against iterations. Without --out, all go to a new folder
under runs. Ctrl-C saves what has been learned.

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
	spec, err := r.game.spec()
	if err != nil {
		return err
	}
	if err := r.check(); err != nil {
		return err
	}
	if r.out != "" {
		if err := solve.CheckOut(r.out, r.from); err != nil {
			return err
		}
	}
	progress := a.progress("iteration")
	trainer := r.trainer(progress)
	var from *strategy.Strategy
	if r.flags.Changed("from") {
		if from, err = a.loadStrategy(r, spec); err != nil {
			return err
		}
		if trainer.Game = from.Game; from.Algorithm == mccfr.Algorithm {
			trainer.Seed = from.Seed
		}
	} else if trainer.Game, err = exploit.TwoSeats(a.catalog, spec); err != nil {
		return err
	}
	job, err := solve.New(trainer, r.algorithm.word, r.iterations.n, from)
	if err != nil {
		return err
	}
	path, folder, err := r.destination(job)
	if err != nil {
		return err
	}
	defer folder.removeIfEmpty()
	if err := a.train(ctx, job, progress, path, r.from); err != nil {
		return err
	}
	finding, err := job.Conclude(ctx)
	if progress.clear(); err != nil {
		return err
	}
	s := job.Strategy
	same := run.Spec{Command: "solve", Game: s.Game.Spec.Name, Rules: s.Game.Rules, N: r.n.n, Seed: trainer.Seed, Options: given(r.flags, "budget")}
	same.Options["algorithm"], same.Options["iterations"] = []string{s.Algorithm}, []string{fmt.Sprint(s.Iterations)}
	return a.conclude(finding, r.format, folder, same.Args(), progress)
}

// destination returns where the strategy and its report go. The path is empty
// if no strategy is to be saved.
func (r *solveRequest) destination(job *solve.Job) (path string, folder reportFolder, err error) {
	switch {
	case r.out != "":
		return r.out, reportFolder{dir: r.out + ".report"}, nil
	case r.noSave:
		return "", reportFolder{}, nil
	}
	if folder, err = newReportFolder("", "solve"); err == nil && job.Iterations > job.Strategy.Iterations {
		path = filepath.Join(folder.dir, "strategy.policy")
	}
	return path, folder, err
}

// train saves what was learned even if training is cut short.
func (a *app) train(ctx context.Context, job *solve.Job, progress *progress, path, from string) error {
	stopped := job.Train(ctx)
	progress.clear()
	if path == "" || job.Strategy.Iterations == 0 {
		return stopped
	}
	if err := solve.Save(job.Strategy, path, from); err != nil {
		return err
	}
	a.say("Saved the strategy after %s: %s", results.Plural(job.Strategy.Iterations, "iteration"), path)
	if stopped != nil {
		a.say("To go on: simulate solve --from %s --out %[1]s --iterations %d", pathWord(path), job.Iterations)
	}
	return stopped
}

// loadStrategy reads the file of --from. Flags may repeat what it says, but not differ.
func (a *app) loadStrategy(r *solveRequest, spec run.Spec) (*strategy.Strategy, error) {
	s, err := strategy.Load(r.from, func(h strategy.Header) (*engine.Game, error) {
		if !r.flags.Changed("game") {
			spec.Game = h.Game
		}
		if game, err := a.catalog.Game(spec.Game); err == nil && game.Name == h.Game && h.Rules != nil {
			rules := maps.Clone(h.Rules)
			maps.Copy(rules, spec.Rules)
			spec.Rules = rules
		}
		return exploit.TwoSeats(a.catalog, spec)
	})
	switch {
	case err != nil:
		return nil, err
	case r.algorithm.word != solve.Auto && r.algorithm.word != s.Algorithm:
		return nil, usage.Errorf("%s was trained by %s, so %s cannot go on from it; leave out --algorithm", usage.Quote(r.from), usage.Quote(s.Algorithm), r.algorithm.word)
	case r.flags.Changed("seed") && s.Algorithm == mccfr.Algorithm && spec.Seed != s.Seed:
		return nil, usage.Errorf("%s was trained with seed %d, not %d; leave out --seed", usage.Quote(r.from), s.Seed, spec.Seed)
	}
	return s, nil
}
