// Package slurm plays a run's games on a Slurm cluster.
//
// The games that a run folder lacks go off as one job array, a wave. Its tasks
// write into the same folder. When they have all ended, whatever is still
// missing, for whatever reason, goes off as the next wave. Only the folder says
// what is finished, and Slurm is asked only what is still alive, so no
// accounting is needed and this process can stop at any moment.
package slurm

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/bluffsim/bluffsim/experiments/internal/folder"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/internal/shell"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/display"
)

// ErrDetached says that the tasks go on without this process.
var ErrDetached = errors.New("the run goes on on the cluster")

// A Dispatcher gets the games of one run played. Its Play is a run.Runner's Dispatch.
type Dispatcher struct {
	Folder   *folder.Folder // with its lock held
	TaskArgs []string       // flags for TaskCommand, such as the bots
	Options  Options        // added to those that the run was last submitted with
	Shards   int            // 0 leaves it to the timing
	Retries  int            // how many more waves a round may take
	Detach   bool
	Progress runner.Progress
	Say      func(format string, args ...any)

	client    client
	sleep     func(context.Context, time.Duration) error
	state     *state
	untrusted error // why the stored options may not be used
	site      *site
	perGame   map[int]time.Duration // by cell
	last      queue                 // what squeue last said
}

// The folder is looked at often at first, and Slurm less, so that a short run
// is quick and a long one is no burden on the site.
const (
	firstPause = 500 * time.Millisecond
	leastAsk   = 5 * time.Second
	mostPause  = time.Minute
	// outage is how long squeue may fail, as it does while a controller restarts.
	outage = 15 * time.Minute
)

// Play returns when the folder has these games.
func (d *Dispatcher) Play(ctx context.Context, round int, missing []runner.Range) error {
	attaching := d.state == nil && Submitted(d.Folder)
	if d.state == nil {
		if err := d.open(); err != nil {
			return err
		}
	}
	d.Progress.Begin(round, runner.Games(missing))
	err := d.play(ctx, missing, attaching)
	if errors.Is(err, ErrDetached) || err != nil && ctx.Err() != nil {
		d.sayLeft(ctx)
	} else if err == nil {
		_ = os.Remove(path(d.Folder, programCopy)) // there may be none
	}
	return err
}

func (d *Dispatcher) open() error {
	if d.client == nil {
		d.client, d.sleep = execute, sleep
	}
	s := &state{Name: "bluffsim-" + strings.ToLower(rand.Text()[:10])}
	if err := load(d.Folder, stateFile, s); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if !jobName.MatchString(s.Name) || !validClusters(s.Cluster) || s.Waves < 0 || s.Shards < 0 {
		return usage.Errorf("%s is damaged; cancel the run's jobs, and delete that file", path(d.Folder, stateFile))
	}
	// Options that the user has typed again are theirs.
	s.Options = slices.DeleteFunc(s.Options, func(word string) bool { return slices.Contains(d.Options, word) })
	d.untrusted = s.Options.checkResourcesOnly()
	s.Options, s.Shards = append(s.Options, d.Options...), cmp.Or(d.Shards, s.Shards)
	d.state, d.perGame = s, map[int]time.Duration{}
	return nil
}

func (d *Dispatcher) play(ctx context.Context, missing []runner.Range, attaching bool) (err error) {
	if attaching {
		if d.last, err = d.queue(ctx); err != nil {
			return err
		}
		if live := d.last.live(); len(live) > 0 {
			d.Say("Attached to Slurm job %s.", live[0].job)
			missing, err = d.wait(ctx, live[0].job, missing)
		} else { // the last tasks may have ended since the folder was read
			missing, err = d.lacking(ctx, missing)
		}
	}
	for retry := 0; err == nil && len(missing) > 0; retry++ {
		var job string
		if job, err = d.submit(ctx, missing, retry); err != nil {
			return err
		}
		if missing, err = d.wait(ctx, job, missing); err == nil && len(missing) > 0 && retry == d.Retries {
			return d.failure(job, missing)
		}
	}
	return err
}

// wait returns the games that are still missing when none is, or when a job
// has no live task left.
func (d *Dispatcher) wait(ctx context.Context, job string, missing []runner.Range) (_ []runner.Range, err error) {
	if d.Detach {
		return nil, ErrDetached
	}
	var unasked, unanswered time.Duration
	said := ""
	for pause, over := firstPause, false; ; pause = min(pause+pause/8, mostPause) {
		if over {
			pause = leastAsk // for the last parts to show on a shared file system
		}
		if err := d.sleep(ctx, pause); err != nil {
			return nil, err
		}
		if missing, err = d.lacking(ctx, missing); err != nil || len(missing) == 0 {
			return missing, err
		}
		if over {
			states, _ := d.last.of(job).summary()
			d.Say("Slurm job %s has ended (%s) with %s unplayed.", job, cmp.Or(states, "no longer listed"), results.Plural(runner.Games(missing), "game"))
			return missing, nil
		}
		if unanswered, unasked = unanswered+pause, unasked+pause; unasked < leastAsk {
			continue
		}
		unasked = 0
		q, err := d.queue(ctx)
		if err != nil && (ctx.Err() != nil || unanswered > outage) {
			return nil, err
		} else if err != nil {
			continue
		}
		d.last, unanswered = q, 0
		live := q.of(job).live()
		if text, kinds := live.summary(); len(live) == 0 {
			over = true
		} else if kinds != said {
			d.Say("Slurm job %s: %s.", job, text)
			said = kinds
		}
	}
}

// queue lists the run's tasks.
func (d *Dispatcher) queue(ctx context.Context) (queue, error) {
	return d.client.on(d.state.Cluster).queue(ctx, d.state.Name)
}

// lacking looks at the folder again, and returns what it still lacks.
func (d *Dispatcher) lacking(ctx context.Context, missing []runner.Range) ([]runner.Range, error) {
	if err := d.Folder.Games.Scan(ctx); err != nil {
		return nil, err
	}
	still := d.Folder.Games.Lacks(missing)
	d.Progress.Played(runner.Games(missing) - runner.Games(still))
	return still, nil
}

// failure describes the first task of the last wave that left games unplayed.
func (d *Dispatcher) failure(job string, missing []runner.Range) error {
	w, err := loadWave(d.Folder, d.state.Waves)
	if err != nil {
		return err
	}
	index := 0
	for index < w.Tasks-1 && len(d.Folder.Games.Lacks(w.share(&d.Folder.Plan, index))) == 0 {
		index++
	}
	text := fmt.Sprintf("the cluster left %s unplayed after %s. Task %s_%d", results.Plural(runner.Games(missing), "game"),
		results.Plural(int64(d.Retries+1), "attempt"), job, index)
	for _, t := range d.last.of(job) {
		if t.index == fmt.Sprint(index) {
			text += " (" + t.state + ")"
		}
	}
	log := path(d.Folder, logFile(d.state.Waves, index))
	lines, err := tail(log)
	if err != nil {
		return fmt.Errorf("%s left no log, so it never started; do the nodes share the folder %s?", text, d.Folder.Dir)
	}
	text += " wrote to " + log + ":"
	for _, line := range lines {
		text += "\n  " + display.Printable(line)
	}
	return errors.New(text)
}

// sayLeft says what goes on without this process, and how to get back to it.
func (d *Dispatcher) sayLeft(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 3*time.Second)
	defer cancel()
	if q, err := d.queue(ctx); err != nil {
		d.Say("Slurm may still have tasks of this run.")
	} else if live := q.live(); len(live) > 0 {
		text, _ := live.summary()
		d.Say("Slurm job %s goes on: %s.", live[0].job, text)
	} else {
		d.Say("Slurm has no live task of this run.")
	}
	d.Say("To attach again: %s", shell.Join(slices.Concat([]string{"simulate", "resume", d.Folder.Dir}, d.TaskArgs)))
	where := ""
	if d.state.Cluster != "" {
		where = " --clusters=" + d.state.Cluster
	}
	d.Say("To cancel:       scancel --name=%s%s", d.state.Name, where)
}

func sleep(ctx context.Context, pause time.Duration) error {
	select {
	case <-time.After(pause):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
