package solve

import (
	"cmp"
	"context"
	"maps"
	"os"
	"path/filepath"

	"github.com/bluffsim/bluffsim/agents/cfr"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/policyfile"
	"github.com/bluffsim/bluffsim/experiments/internal/reply"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/internal/inputs"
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

	resumed bool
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

// Resume is for experiments.Resume: it returns the job that goes on in a folder.
func Resume(spec runner.Spec, _ string) runner.Job[*Result] {
	return Config{
		Setup: spec.Setup(), Algorithm: spec.Option("algorithm"), Iterations: reply.Count(spec, "iterations"),
		From: spec.Option("from"), Budget: reply.Count(spec, "budget"), Games: spec.N, resumed: true,
	}.Job()
}

func (c Config) do(ctx context.Context, env *runner.Env) (_ *results.Finding, err error) {
	defer engine.Catch(&err)
	c.Algorithm = cmp.Or(c.Algorithm, cfr.Auto)
	target, fromCopy, err := c.files(env)
	if err != nil {
		return nil, err
	}
	trainer := reply.Trainer{Budget: c.Budget, Games: env.Spec.N, Seed: env.Spec.Seed, Workers: env.Workers, Progress: env.Progress}
	var from *cfr.Strategy
	if fromCopy != "" {
		if from, err = c.load(fromCopy, env.Catalog, env.Spec); err != nil {
			return nil, usage.At("from", "", inputs.Named(err, fromCopy, cmp.Or(c.From, fromCopy)))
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
	// One longer run gives the same, so the report's command needs no file.
	s, bots := job.solver.Info(), env.Spec.Bots
	env.Spec = runner.NewSpec("solve", sim.Setup{Game: s.Game.Spec.Name, Rules: s.Game.Rules, Seed: &trainer.Seed}, env.Spec.N)
	env.Spec.Bots = bots
	env.Spec.Set("algorithm", s.Algorithm)
	env.Spec.SetCount("iterations", job.until)
	env.Spec.SetCount("budget", c.Budget)
	env.Spec.Set("from", c.From)
	k, err := c.keeper(env, job, target)
	if err != nil {
		return nil, err
	}
	if err := k.train(ctx); err != nil {
		return nil, err
	}
	delete(env.Spec.Options, "from")
	env.Spec.SetCount("iterations", job.done())
	return job.conclude(ctx)
}

const policyName = "strategy.policy" // in the report's folder, without Out

// files returns the place of Out, if there is one, and the path of the strategy to
// go on from, if there is one.
func (c Config) files(env *runner.Env) (target *policyfile.Target, fromCopy string, err error) {
	if c.From != "" {
		if fromCopy, err = env.Catalog.Files().Path(c.From); err != nil {
			return nil, "", usage.At("from", "", err)
		}
	}
	if c.resumed {
		path := policyfile.In(env.Dir, policyName)
		if _, err := os.Stat(path); err == nil {
			fromCopy = path
		}
		return policyfile.Reclaim(path, fromCopy), fromCopy, nil
	}
	if c.Out != "" {
		target, err = policyfile.Claim(c.Out, c.From, fromCopy)
	}
	return target, fromCopy, usage.At("out", "", err)
}

// keeper takes the folder of the report, if anything is to be saved.
func (c Config) keeper(env *runner.Env, job *job, target *policyfile.Target) (*keeper, error) {
	k := &keeper{env: env, job: job, target: target}
	if c.Out != "" {
		env.Dir = c.Out + policyfile.ReportSuffix
	} else if err := env.NewFolder(); err != nil || env.Dir == "" {
		return k, err
	}
	if target == nil && job.until > job.done() {
		k.target = &policyfile.Target{Path: filepath.Join(env.Dir, policyName)}
	}
	if c.resumed {
		k.restoreCurve()
	}
	return k, usage.At("out", "", env.Begin(env.Dir))
}

// load reads the file of From. The other fields may repeat what it says, but not differ.
func (c Config) load(path string, catalog *sim.Catalog, spec runner.Spec) (*cfr.Strategy, error) {
	loaded, err := cfr.Load(path, func(name string, stored engine.Values) (*engine.Game, error) {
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
