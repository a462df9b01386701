package experiments

import (
	"cmp"
	"context"
	"strconv"

	"github.com/google/shlex"

	"github.com/bluffsim/bluffsim/experiments/internal/folder"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/experiments/internal/slurm"
	"github.com/bluffsim/bluffsim/internal/option"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// Slurm sends a run's games to a cluster. Its tasks start this program again
// with the arguments [TaskCommand], a folder and a number, which cli.Main
// answers by calling [Task].
type Slurm struct {
	// Detach returns ErrDetached, and Resume attaches again.
	Detach      bool     `option:"detach" help:"return once the tasks are submitted; resume attaches again"`
	Partition   string   `option:"partition" as:"NAME" help:"the partition"`
	Account     string   `option:"account" as:"NAME" help:"the account to charge"`
	CPUsPerTask int      `option:"cpus-per-task" range:"1..1024" help:"cores for each task (default 1)"`
	Time        string   `option:"time" as:"LIMIT" help:"each task's time limit, as sbatch takes it (default: from a short timing)"`
	Shards      int      `option:"shards" range:"1..1e6" help:"how many tasks (default: from a short timing)"`
	Retries     *int     `option:"retries" range:"0..1000" help:"how often to submit again what failed (default 5)"`
	Sbatch      []string `option:"sbatch" as:"OPTIONS" help:"any other options of sbatch, such as --mem=2G"`
}

const defaultRetries = 5

// ErrDetached says that a run's tasks go on without this process.
var ErrDetached = slurm.ErrDetached

// TaskCommand is the first argument that a cluster's task is started with.
const TaskCommand = slurm.TaskCommand

// check is called before any folder is made or changed.
func (c *Slurm) check(saved bool, shard runner.Shard) error {
	switch {
	case c == nil:
		return nil
	case !saved:
		return usage.At("on", "", usage.Errorf("{on} slurm needs a run folder that the nodes share; leave out {no-save}"))
	case shard.Count > 0:
		return usage.At("shard", "", usage.Errorf("{on} slurm cuts the run into shards itself; leave out {shard}, or set their number with {shards}"))
	}
	if err := option.Of(c).Complete(); err != nil {
		return err
	}
	if _, err := c.options(); err != nil {
		return err
	}
	return usage.At("on", "", slurm.Installed())
}

// options returns the arguments for sbatch.
func (c *Slurm) options() (options slurm.Options, err error) {
	cpus := ""
	if c.CPUsPerTask != 0 {
		cpus = strconv.Itoa(c.CPUsPerTask)
	}
	for _, pair := range [][2]string{{"partition", c.Partition}, {"account", c.Account}, {"cpus-per-task", cpus}, {"time", c.Time}} {
		if pair[1] != "" {
			options = append(options, "--"+pair[0]+"="+pair[1])
		}
	}
	for _, text := range c.Sbatch {
		words, err := shlex.Split(text)
		if err != nil {
			err = usage.Errorf("cannot read {sbatch} %s: %w", usage.Quote(text), err)
		} else {
			err = slurm.Options(words).Check()
		}
		if err != nil {
			return nil, usage.At("sbatch", text, err)
		}
		options = append(options, words...)
	}
	return options, nil
}

// dispatch returns the Runner.Dispatch for a run whose lock is held, or nil to play here.
func (in *invocation) dispatch(f *folder.Folder) func(context.Context, int, []runner.Range) error {
	c := in.Slurm
	if c == nil {
		return nil
	}
	options, _ := c.options() // they were checked
	dispatcher := &slurm.Dispatcher{
		Folder: f, Options: options, Progress: &in.meter, Say: in.say,
		Shards: c.Shards, Retries: *cmp.Or(c.Retries, new(defaultRetries)), Detach: c.Detach,
	}
	for _, bot := range in.Bots {
		dispatcher.TaskArgs = append(dispatcher.TaskArgs, "--bot", bot)
	}
	if in.BotTimeout != 0 {
		dispatcher.TaskArgs = append(dispatcher.TaskArgs, "--bot-timeout", in.BotTimeout.String())
	}
	return dispatcher.Play
}

// Task plays one task of a job array, which is the given wave of the run in dir.
func Task(ctx context.Context, dir string, wave int, o Options) error {
	in, f, err := open(ctx, dir, o)
	if err != nil {
		return asInputError(err)
	}
	defer in.close()
	return asInputError(slurm.Task(ctx, f, wave))
}
