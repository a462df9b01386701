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

	"github.com/bluffsim/bluffsim/experiments/internal/run"
	"github.com/bluffsim/bluffsim/experiments/internal/runs"
	"github.com/bluffsim/bluffsim/internal/shell"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/display"
	"github.com/bluffsim/bluffsim/sim"
)

// ErrDetached says that the tasks go on without this process.
var ErrDetached = errors.New("the run goes on on the cluster")

// A Farm gets the games of one run played. Its Play is a run.Runner's Farm.
type Farm struct {
	Folder   *runs.Folder // with its lock held
	Catalog  *sim.Catalog // to time a few games here
	TaskArgs []string     // flags for TaskCommand, such as the bots
	Options  Options      // added to those that the run was last submitted with
	Shards   int          // 0 leaves it to the timing
	Retries  int          // how many more waves a round may take
	Detach   bool
	Progress run.Progress
	Say      func(format string, args ...any)

	client   client
	sleep    func(context.Context, time.Duration) error
	state    *state
	distrust error // why the stored options may not be used
	site     *site
	playable func(cell int) (*sim.Cell, error)
	perGame  map[int]time.Duration // by cell
	last     queue                 // what squeue last said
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
func (f *Farm) Play(ctx context.Context, round int, missing []run.Range) error {
	attaching := f.state == nil && Submitted(f.Folder)
	if f.state == nil {
		if err := f.open(); err != nil {
			return err
		}
	}
	f.Progress.Begin(round, run.Games(missing))
	err := f.play(ctx, missing, attaching)
	if errors.Is(err, ErrDetached) || err != nil && ctx.Err() != nil {
		f.sayLeft(ctx)
	} else if err == nil {
		_ = os.Remove(path(f.Folder, programCopy)) // there may be none
	}
	return err
}

func (f *Farm) open() error {
	if f.client == nil {
		f.client, f.sleep = execute, sleep
	}
	s := &state{Name: "bluffsim-" + strings.ToLower(rand.Text()[:10])}
	if err := load(f.Folder, stateFile, s); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if !jobName.MatchString(s.Name) || !clusterNames.MatchString(s.Cluster) || s.Waves < 0 || s.Shards < 0 {
		return usage.Errorf("%s is damaged; cancel the run's jobs, and delete that file", path(f.Folder, stateFile))
	}
	// Options that the user has typed again are theirs.
	s.Options = slices.DeleteFunc(s.Options, func(word string) bool { return slices.Contains(f.Options, word) })
	f.distrust = s.Options.harmless()
	s.Options, s.Shards = append(s.Options, f.Options...), cmp.Or(f.Shards, s.Shards)
	f.state, f.perGame = s, map[int]time.Duration{}
	f.playable = f.Folder.PlayableCells(f.Catalog)
	return nil
}

func (f *Farm) play(ctx context.Context, missing []run.Range, attaching bool) (err error) {
	if attaching {
		if f.last, err = f.queue(ctx); err != nil {
			return err
		}
		if live := f.last.live(); len(live) > 0 {
			f.Say("Attached to Slurm job %s.", live[0].job)
			missing, err = f.wait(ctx, live[0].job, missing)
		} else { // the last tasks may have ended since the folder was read
			missing, err = f.lacking(ctx, missing)
		}
	}
	for retry := 0; err == nil && len(missing) > 0; retry++ {
		var job string
		if job, err = f.submit(ctx, missing, retry); err != nil {
			return err
		}
		if missing, err = f.wait(ctx, job, missing); err == nil && len(missing) > 0 && retry == f.Retries {
			return f.failure(job, missing)
		}
	}
	return err
}

// wait returns the games that are still missing when none is, or when a job
// has no live task left.
func (f *Farm) wait(ctx context.Context, job string, missing []run.Range) (_ []run.Range, err error) {
	if f.Detach {
		return nil, ErrDetached
	}
	var unasked, unanswered time.Duration
	said := ""
	for pause, over := firstPause, false; ; pause = min(pause+pause/8, mostPause) {
		if over {
			pause = leastAsk // for the last parts to show on a shared file system
		}
		if err := f.sleep(ctx, pause); err != nil {
			return nil, err
		}
		if missing, err = f.lacking(ctx, missing); err != nil || len(missing) == 0 {
			return missing, err
		}
		if over {
			states, _ := f.last.of(job).summary()
			f.Say("Slurm job %s has ended (%s) with %s unplayed.", job, cmp.Or(states, "no longer listed"), results.Plural(run.Games(missing), "game"))
			return missing, nil
		}
		if unanswered, unasked = unanswered+pause, unasked+pause; unasked < leastAsk {
			continue
		}
		unasked = 0
		q, err := f.queue(ctx)
		if err != nil && (ctx.Err() != nil || unanswered > outage) {
			return nil, err
		} else if err != nil {
			continue
		}
		f.last, unanswered = q, 0
		live := q.of(job).live()
		if text, kinds := live.summary(); len(live) == 0 {
			over = true
		} else if kinds != said {
			f.Say("Slurm job %s: %s.", job, text)
			said = kinds
		}
	}
}

// queue lists the run's tasks.
func (f *Farm) queue(ctx context.Context) (queue, error) {
	return f.client.on(f.state.Cluster).queue(ctx, f.state.Name)
}

// lacking looks at the folder again, and returns what it still lacks.
func (f *Farm) lacking(ctx context.Context, missing []run.Range) ([]run.Range, error) {
	if err := f.Folder.Games.Scan(ctx); err != nil {
		return nil, err
	}
	still := f.Folder.Games.Lacks(missing)
	f.Progress.Played(run.Games(missing) - run.Games(still))
	return still, nil
}

// failure describes the first task of the last wave that left games unplayed.
func (f *Farm) failure(job string, missing []run.Range) error {
	w, err := loadWave(f.Folder, f.state.Waves)
	if err != nil {
		return err
	}
	index := 0
	for index < w.Tasks-1 && len(f.Folder.Games.Lacks(w.share(&f.Folder.Plan, index))) == 0 {
		index++
	}
	text := fmt.Sprintf("the cluster left %s unplayed after %s. Task %s_%d", results.Plural(run.Games(missing), "game"),
		results.Plural(int64(f.Retries+1), "attempt"), job, index)
	for _, t := range f.last.of(job) {
		if t.index == fmt.Sprint(index) {
			text += " (" + t.state + ")"
		}
	}
	log := path(f.Folder, logFile(f.state.Waves, index))
	lines, err := tail(log)
	if err != nil {
		return fmt.Errorf("%s left no log, so it never started; do the nodes share the folder %s?", text, f.Folder.Dir)
	}
	text += " wrote to " + log + ":"
	for _, line := range lines {
		text += "\n  " + display.Printable(line)
	}
	return errors.New(text)
}

// sayLeft says what goes on without this process, and how to get back to it.
func (f *Farm) sayLeft(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 3*time.Second)
	defer cancel()
	if q, err := f.queue(ctx); err != nil {
		f.Say("Slurm may still have tasks of this run.")
	} else if live := q.live(); len(live) > 0 {
		text, _ := live.summary()
		f.Say("Slurm job %s goes on: %s.", live[0].job, text)
	} else {
		f.Say("Slurm has no live task of this run.")
	}
	f.Say("To attach again: %s", shell.Join(slices.Concat([]string{"simulate", "resume", f.Folder.Dir}, f.TaskArgs)))
	where := ""
	if f.state.Cluster != "" {
		where = " --clusters=" + f.state.Cluster
	}
	f.Say("To cancel:       scancel --name=%s%s", f.state.Name, where)
}

func sleep(ctx context.Context, pause time.Duration) error {
	select {
	case <-time.After(pause):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
