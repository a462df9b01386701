package slurm

import (
	"cmp"
	"context"
	"math"
	"os"
	"strconv"
	"time"

	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

const (
	// taskTime is long beside Slurm's cost of starting a task, and short enough
	// to fill the gaps in a busy cluster.
	taskTime = 2 * time.Minute
	// mostTasks is more than most sites let one user run at once.
	mostTasks = 1000

	timingTime  = 2 * time.Second
	timingCells = 8
	// slowGame stands in for a game that did not end during the timing.
	slowGame = time.Minute
)

// size returns how many tasks to cut some work into, and the time limit for
// each. That is three times the estimate, and doubles with each retry.
func size(work float64, blocks int64, cores, shards, retry int, s site) (tasks int, limit time.Duration) {
	work /= float64(cores)
	tasks = cmp.Or(shards, int(min(math.Ceil(work/taskTime.Seconds()), mostTasks)))
	tasks = max(int(min(int64(tasks), blocks, int64(s.tasks))), 1)
	const year = 365 * 24 * 60
	minutes := min(math.Ceil((3*work/float64(tasks)/60+5)*math.Exp2(float64(retry))), year)
	limit = time.Duration(minutes) * time.Minute
	if s.time > 0 {
		limit = min(limit, s.time) // a longer one would wait in the queue for ever
	}
	return tasks, limit
}

func (d *Dispatcher) size(ctx context.Context, missing []runner.Range, retry int) (tasks int, limit time.Duration) {
	if d.site == nil {
		partition, _ := d.state.Options.value("partition", "p")
		d.site = new(d.client.on(d.state.Cluster).site(ctx, cmp.Or(partition, os.Getenv("SBATCH_PARTITION"))))
	}
	given, _ := d.state.Options.value("cpus-per-task", "c")
	cores, _ := strconv.Atoi(given)
	var blocks int64
	for _, r := range missing {
		size := d.Folder.Cells[r.Cell].BlockSize()
		blocks += (r.To+size-1)/size - r.From/size
	}
	return size(d.estimate(ctx, missing), blocks, max(cores, 1), d.state.Shards, retry, *d.site)
}

// estimate returns the core-seconds that some games will take, from a short
// timing of a few of their cells on this machine.
func (d *Dispatcher) estimate(ctx context.Context, ranges []runner.Range) float64 {
	n := min(len(ranges), timingCells)
	var seconds, games float64
	for i := range n {
		r := ranges[(2*i+1)*len(ranges)/(2*n)]
		if _, timed := d.perGame[r.Cell]; !timed {
			d.perGame[r.Cell] = d.time(ctx, r, timingTime/time.Duration(n))
		}
		seconds += d.perGame[r.Cell].Seconds() * float64(r.To-r.From)
		games += float64(r.To - r.From)
	}
	return seconds / games * float64(runner.Games(ranges))
}

// time returns how long a game of a range takes. An agent that fails here is
// left to fail in its task, where the node may have what it lacks.
func (d *Dispatcher) time(ctx context.Context, r runner.Range, budget time.Duration) time.Duration {
	cell, err := d.Folder.CellToPlay(r.Cell)
	if err != nil {
		return slowGame
	}
	ctx, cancel := context.WithTimeout(ctx, max(2*budget, time.Second))
	defer cancel()
	session, err := sim.NewSession(ctx, d.Folder.Catalog, cell)
	if err != nil {
		return slowGame
	}
	defer func() { _ = session.Close() }()
	const enough = 10_000
	var row results.Row
	start, took, games := time.Now(), time.Duration(0), int64(0)
	for games < min(r.To-r.From, enough) && took < budget && session.Run(r.From+games, &row) == nil {
		took, games = time.Since(start), games+1
	}
	if games == 0 {
		return slowGame
	}
	return took / time.Duration(games)
}
