package solve

import (
	"cmp"
	"context"
	"maps"
	"path/filepath"

	"github.com/bluffsim/bluffsim/agents/cfr"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/policyfile"
	"github.com/bluffsim/bluffsim/experiments/internal/reply"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/internal/shell"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// A Config asks for a near-unbeatable strategy for two seats. It takes no agents.
type Config struct {
	sim.Setup
	Algorithm  string // one of Algorithms; "auto" if empty
	Iterations int64  // in all, with those of From; by the algorithm if 0
	// From is a policy file to go on from, with its game, rules, algorithm and seed.
	From string
	// Out is the policy file to write, and Out.report the folder for the report.
	// Without it both go to the folder that the options ask for, if any.
	Out    string
	Budget int64 // games to train a best reply on, where it cannot be worked out
	Games  int64 // fresh games to measure with; 10,000 if 0
}

// Job is for experiments.Run.
func (c Config) Job() runner.Job[*Result] {
	spec := runner.NewSpec("solve", c.Setup, cmp.Or(c.Games, reply.DefaultGames))
	spec.Set("algorithm", c.Algorithm)
	spec.SetCount("iterations", c.Iterations)
	spec.SetCount("budget", c.Budget)
	spec.Set("from", c.From)
	return runner.Job[*Result]{Spec: spec, Do: c.do, Err: cmp.Or(runner.CheckCount("budget", c.Budget), runner.CheckCount("iterations", c.Iterations))}
}

func (c Config) do(ctx context.Context, env *runner.Env) (_ *results.Finding, err error) {
	if c.Algorithm = cmp.Or(c.Algorithm, cfr.Auto); c.Out != "" {
		if err := policyfile.Check(c.Out, c.From); err != nil {
			return nil, usage.At("out", "", err)
		}
	}
	trainer := reply.Trainer{Budget: c.Budget, Games: env.Spec.N, Seed: env.Spec.Seed, Workers: env.Workers, Progress: env.Progress}
	var from *cfr.Strategy
	if c.From != "" {
		if from, err = c.load(env.Catalog, env.Spec); err != nil {
			return nil, usage.At("from", "", err)
		}
		if trainer.Game = from.Info().Game; from.Info().Algorithm == cfr.MonteCarlo {
			trainer.Seed = from.Info().Seed
		}
	} else if trainer.Game, err = reply.TwoSeats(env.Catalog, env.Spec); err != nil {
		return nil, err
	}
	job, err := newJob(trainer, c.Algorithm, c.Iterations, from)
	if err != nil {
		return nil, err
	}
	path, err := c.destination(env, job)
	if err != nil {
		return nil, err
	}
	if err := c.train(ctx, env, job, path); err != nil {
		return nil, err
	}
	// One longer run gives the same, so the report's command needs no file.
	s := job.solver.Info()
	env.Spec = runner.NewSpec("solve", sim.Setup{Game: s.Game.Spec.Name, Rules: s.Game.Rules, Seed: &trainer.Seed}, env.Spec.N)
	env.Spec.Set("algorithm", s.Algorithm)
	env.Spec.SetCount("iterations", s.Iterations)
	env.Spec.SetCount("budget", c.Budget)
	return job.conclude(ctx)
}

// destination returns where the strategy goes, or "" if none is to be saved.
func (c Config) destination(env *runner.Env, job *job) (string, error) {
	if c.Out != "" {
		env.Dir = c.Out + ".report"
		return c.Out, nil
	}
	if err := env.NewFolder(); err != nil || env.Dir == "" || job.until == job.done() {
		return "", err
	}
	return filepath.Join(env.Dir, "strategy.policy"), nil
}

// train saves what was learned even if training is cut short.
func (c Config) train(ctx context.Context, env *runner.Env, job *job, path string) error {
	stopped := job.train(ctx)
	if path == "" || job.done() == 0 {
		return stopped
	}
	if err := policyfile.Save(job.solver, path, c.From); err != nil {
		return err
	}
	env.Say("Saved the strategy after %s: %s", results.Plural(job.done(), "iteration"), path)
	if stopped != nil {
		env.Say("To go on: simulate solve --from %s --out %[1]s --iterations %d", shell.Path(path), job.until)
	}
	return stopped
}

// load reads the file of From. The other fields may repeat what it says, but not differ.
func (c Config) load(catalog *sim.Catalog, spec runner.Spec) (*cfr.Strategy, error) {
	loaded, err := cfr.Load(c.From, func(name string, stored engine.Values) (*engine.Game, error) {
		spec.Game = cmp.Or(c.Game, name)
		if game, err := catalog.Game(spec.Game); err == nil && game.Name == name && stored != nil {
			rules := maps.Clone(stored)
			maps.Copy(rules, spec.Rules)
			spec.Rules = rules
		}
		return reply.TwoSeats(catalog, spec)
	})
	if err != nil {
		return nil, err
	}
	switch s := loaded.Info(); {
	case c.Algorithm != cfr.Auto && c.Algorithm != s.Algorithm:
		return nil, usage.Errorf("%s was trained by %s, so %s cannot go on from it; leave out --algorithm", usage.Quote(c.From), usage.Quote(s.Algorithm), c.Algorithm)
	case c.Seed != nil && s.Algorithm == cfr.MonteCarlo && *c.Seed != s.Seed:
		return nil, usage.Errorf("%s was trained with seed %d, not %d; leave out --seed", usage.Quote(c.From), s.Seed, *c.Seed)
	}
	return loaded, nil
}
