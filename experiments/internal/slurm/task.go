package slurm

import (
	"context"
	"os"
	"runtime"
	"strconv"

	"github.com/bluffsim/bluffsim/experiments/internal/folder"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
)

// TaskCommand is the command that a task runs, with a run folder and the
// number of a wave. It calls Task.
const TaskCommand = "slurm-task"

// Task plays this array task's share of a wave, on the cores that Slurm gave it.
func Task(ctx context.Context, f *folder.Folder, number int) error {
	index, _ := strconv.Atoi(os.Getenv("SLURM_ARRAY_TASK_ID")) // a plain job is task 0
	cores, _ := strconv.Atoi(os.Getenv("SLURM_CPUS_PER_TASK"))
	cores = min(max(cores, 1), runner.MaxWorkers)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))

	w, err := loadWave(f, number)
	if err != nil {
		return err
	}
	if index < 0 || index >= w.Tasks {
		return usage.Errorf("wave %d has no task %d", number, index)
	}
	share := w.share(&f.Plan, index)
	// A wave holds only missing games, so a task need not read the parts of all
	// the others, unless Slurm itself has started it again.
	if os.Getenv("SLURM_RESTART_COUNT") != "" {
		f.Games.Only = share
		if err := f.Games.Scan(ctx); err != nil {
			return err
		}
	}
	f.Say("Playing %s on %s of node %s.", results.Plural(runner.Games(f.Games.Lacks(share)), "game"),
		results.Plural(int64(cores), "core"), os.Getenv("SLURMD_NODENAME"))
	run := runner.Runner{Catalog: f.Catalog, Workers: cores, Archive: f.Games, Playable: f.CellToPlay}
	return run.Fill(ctx, &f.Plan, share)
}
