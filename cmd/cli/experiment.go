package cli

import (
	"cmp"
	"errors"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/bluffsim/bluffsim/experiments"
	"github.com/bluffsim/bluffsim/internal/shell"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// runFlags are those that every command has whose games are stored.
type runFlags struct {
	cmd     *cobra.Command
	game    gameFlags
	record  bool
	noMoves bool
	onFault choice
	bots    botFlags
	workers *count
	format  *choice
	save    outFlags
	shard   string
	cluster clusterFlags
}

const outHelp = "the run's `folder`, new or empty (default: a new one under runs)"

// newRunFlags adds them to a command, after its own. With them come --n, unless
// n is nil, and --playtests, unless playtests is.
func newRunFlags(cmd *cobra.Command, n *count, nHelp string, playtests *string) *runFlags {
	r := &runFlags{cmd: cmd, onFault: oneOf("stop", "forfeit")}
	flags := cmd.Flags()
	flags.SortFlags = false
	r.game.register(flags)
	if n != nil {
		flags.Var(n, "n", nHelp+", such as 5000, 100k or 1e6")
	}
	r.format = formatFlag(flags)
	r.workers = workersFlag(flags)
	if playtests != nil {
		flags.StringVar(playtests, "playtests", "", "fit the model to real games: a CSV or .xlsx `file` with the columns players, minutes and any rules, or records from play or serve")
	}
	r.bots.register(flags)
	flags.Var(&r.onFault, "on-fault", "whether an agent that fails stops the run or loses that game")
	flags.BoolVar(&r.record, "record", false, "also store each game's moves as one text, in the column record")
	flags.BoolVar(&r.noMoves, "no-moves", false, "store no moves; telling a game then needs its agents")
	r.save.register(flags, outHelp)
	flags.StringVar(&r.shard, "shard", "", "play only part `I/N`, from 1; see: simulate merge")
	r.cluster.register(flags)
	return r
}

// games returns a value for a flag that counts games.
func games(byDefault int64) *count { return &count{byDefault, 1, experiments.MaxGames} }

// inRounds hides --shard from the help of a command that picks its games as it
// goes. The flag stays, to be refused with the reason.
func (r *runFlags) inRounds() { r.cmd.Flags().Lookup("shard").Hidden = true }

// read returns what the flags ask for.
func (r *runFlags) read(a *app) (setup sim.Setup, o experiments.Options, err error) {
	setup, err = r.game.setup()
	setup.Record, setup.NoMoves, setup.Forfeit = r.record, r.noMoves, r.onFault.word == "forfeit"
	o = a.options(r.workers, &r.bots)
	o.Save, o.Dir, o.Shard, o.Format = !r.save.noSave, r.save.out, r.shard, r.format.word
	var clusterErr error
	o.Slurm, clusterErr = r.cluster.slurm()
	return setup, o, cmp.Or(err,
		notEmpty(r.cmd.Flags(), "playtests", "give a file, or leave it out for assumed minutes"),
		notEmpty(r.cmd.Flags(), "shard", "give I/N, such as 2/8, or leave it out to play all"),
		r.save.check(), clusterErr)
}

// options returns those that all commands share. Either argument may be nil.
func (a *app) options(workers *count, bots *botFlags) experiments.Options {
	a.bar = newBar(a.stderr)
	o := experiments.Options{Catalog: a.catalog, Log: func(line string) { a.say("%s", line) }, Progress: a.showProgress}
	if workers != nil {
		o.Workers = int(workers.n)
	}
	if bots != nil {
		o.Bots = bots.bots
		if timeout := time.Duration(bots.timeout); timeout != sim.DefaultBotTimeout {
			o.BotTimeout = timeout
		}
	}
	return o
}

// perform runs the experiment that a command's flags ask for. setup is the one
// inside config.
func perform[R results.Result](a *app, r *runFlags, setup *sim.Setup, config experiments.Config[R]) (err error) {
	var o experiments.Options
	if *setup, o, err = r.read(a); err != nil {
		return err
	}
	result, err := experiments.Run(r.cmd.Context(), config, o)
	return a.showRun(outcome(result), err, r.format)
}

// outcome returns the common part of a result, or nil if there is no result.
func outcome[R results.Result](result R) *results.Outcome {
	var none R
	if any(result) == any(none) {
		return nil
	}
	return result.Common()
}

// showRun prints what came of playing games, even if it is partial. It was
// saved before, so a closed pipe loses nothing.
func (a *app) showRun(o *results.Outcome, err error, format *choice) error {
	a.bar.clear()
	if errors.Is(err, experiments.ErrDetached) {
		return nil
	} else if o == nil {
		return err
	}
	err = errors.Join(err, a.print(a.asked(o.Finding, format), format))
	if a.bar.last.Sum > 0 {
		a.say("Played %s.", a.bar)
	}
	if o.Unfinished {
		a.sayUnfinished(o.Dir)
	} else {
		a.sayReport(o.Dir)
	}
	return err
}

// showWork is showRun for a command that stores no games, such as solve.
func (a *app) showWork(o *results.Outcome, err error, format *choice) error {
	if a.bar.clear(); o == nil {
		return err
	}
	err = errors.Join(err, a.print(a.asked(o.Finding, format), format))
	a.say("Took %.1f s.", time.Since(a.bar.start).Seconds())
	a.sayReport(o.Dir)
	return err
}

func (a *app) sayReport(dir string) {
	if dir != "" {
		a.say("Report: %s", filepath.Join(dir, experiments.ReportFile))
	}
}

func (a *app) sayUnfinished(dir string) {
	command := "simulate resume " + shell.Path(dir)
	if info, _ := experiments.Describe(dir); info.HasBots {
		command += " --bot NAME=COMMAND"
	}
	a.say("The run is unfinished. To go on: %s", command)
}
