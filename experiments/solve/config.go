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
	sim.Setup  `only:"game,players,rule,seed" players:"seats at the table, which must be 2"`
	Algorithm  string `option:"algorithm" default:"auto" choices:"auto,cfr,cfr+,dcfr,mccfr" help:"how to solve"`
	Iterations int64  `option:"iterations" help:"iterations in all (default: 1000, and for mccfr as many as the game needs)"`
	From       string `option:"from,path" as:"FILE" help:"a policy file to go on from, with its game, rules, algorithm and seed"`
	Out        string `option:"out,path,unstored" as:"FILE" help:"the policy file to write, with its report in FILE.report (default: both in a new folder under runs)"`
	EFG        string `option:"efg,path,unstored" as:"FILE" help:"also write the game's tree to this file, in Gambit's format"`
	Budget     int64  `option:"budget" help:"games to train a best reply on, where it cannot be worked out exactly (default: by the game)"`
	Games      int64  `option:"n" default:"10000" label:"games" help:"fresh games to measure with"`
}

var help = runner.Help{
	Summary: "Compute a near-unbeatable strategy for two seats",
	Text: `It says how exploitable the strategy is, and shows what it does. The agent
policy:file=FILE plays it.

cfr, cfr+ and dcfr pass over the whole game tree, so it must be small. mccfr
samples games, one an iteration, and takes any size. auto picks cfr+ if it can.

--out FILE saves the strategy, and the folder FILE.report gets the page and the
plot of exploitability against iterations. Without --out, all go to a new folder
under runs. After Ctrl-C or a crash, simulate resume goes on in that folder.

--from FILE goes on training, with the file's game, rules, algorithm and seed,
until there have been --iterations in all. That gives the same as one longer run.
With no more to do, it only reports. An existing file is replaced only by its own
continuation, when --out and --from name the same file.`,
	Examples: `  simulate solve --game leduc --algorithm cfr+ --iterations 1000
  simulate solve --algorithm mccfr --out corgi.policy
  simulate solve --from corgi.policy --out corgi.policy --iterations 1e6
  simulate --agents policy:file=corgi.policy,mcts`,
}

// Job is for experiments.Run.
func (c Config) Job() runner.Job[*Result] {
	return runner.Job[*Result]{Method: runner.Method{Name: "solve", Help: help, Without: []string{"bot", "bot-timeout"}}, Do: c.do}
}

func (c Config) do(ctx context.Context, env *runner.Env) (_ *results.Finding, err error) {
	defer engine.Catch(&err)
	target, fromCopy, err := c.files(env)
	if err != nil {
		return nil, err
	}
	trainer := reply.Trainer{Budget: c.Budget, Games: c.Games, Seed: c.SeedValue(), Workers: env.Workers, Progress: env.Progress}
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
	if err == nil {
		err = job.writeEFG(ctx, c.EFG)
	}
	if err != nil {
		return nil, err
	}
	// One longer run gives the same, so the report's command needs no file.
	s, repeat := job.solver.Info(), c
	repeat.Setup = sim.Setup{Game: s.Game.Spec.Name, Rules: s.Game.Rules, Seed: &trainer.Seed}
	repeat.Algorithm, repeat.Iterations = s.Algorithm, job.until
	env.Describe(&repeat)
	k, err := c.keeper(env, job, target)
	if err != nil {
		return nil, err
	}
	if err := k.train(ctx); err != nil {
		return nil, err
	}
	repeat.From, repeat.Iterations = "", job.done()
	env.Describe(&repeat)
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
	if env.Resumed {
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
	if env.Resumed {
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
		return nil, usage.Errorf("%s was trained by %s, so %s cannot go on from it; leave out {algorithm}", usage.Quote(c.From), usage.Quote(s.Algorithm), c.Algorithm)
	case c.Seed != nil && s.Algorithm == cfr.MonteCarlo && *c.Seed != s.Seed:
		return nil, usage.Errorf("%s was trained with seed %d, not %d; leave out {seed}", usage.Quote(c.From), s.Seed, *c.Seed)
	}
	return loaded, nil
}
