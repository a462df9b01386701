package slurm

import (
	"context"
	"os"
	"runtime"
	"strconv"

	"github.com/bluffsim/bluffsim/experiments/internal/run"
	"github.com/bluffsim/bluffsim/experiments/internal/runs"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// TaskCommand is the command that a task runs, with a run folder and the
// number of a wave. It calls Task.
const TaskCommand = "slurm-task"

// Task plays this array task's share of a wave, on the cores that Slurm gave it.
func Task(ctx context.Context, folder *runs.Folder, catalog *sim.Catalog, number int, say func(string, ...any)) error {
	index, _ := strconv.Atoi(os.Getenv("SLURM_ARRAY_TASK_ID")) // a plain job is task 0
	cores, _ := strconv.Atoi(os.Getenv("SLURM_CPUS_PER_TASK"))
	cores = min(max(cores, 1), run.MaxWorkers)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))

	w, err := loadWave(folder, number)
	if err != nil {
		return err
	}
	if index < 0 || index >= w.Tasks {
		return usage.Errorf("wave %d has no task %d", number, index)
	}
	share := w.share(&folder.Plan, index)
	// A wave holds only missing games, so a task need not read the parts of all
	// the others, unless Slurm itself has started it again.
	if os.Getenv("SLURM_RESTART_COUNT") != "" {
		folder.Games.Only = share
		if err := folder.Games.Scan(ctx); err != nil {
			return err
		}
	}
	say("Playing %s on %s of node %s.", results.Plural(run.Games(folder.Games.Lacks(share)), "game"),
		results.Plural(int64(cores), "core"), os.Getenv("SLURMD_NODENAME"))
	runner := run.Runner{Catalog: catalog, Workers: cores, Archive: folder.Games, Playable: folder.PlayableCells(catalog)}
	return runner.Fill(ctx, &folder.Plan, share)
}
