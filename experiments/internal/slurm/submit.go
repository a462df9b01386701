package slurm

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/internal/atomicfile"
	"github.com/bluffsim/bluffsim/internal/shell"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
)

// submit sends the missing games off as one job array, and returns its number.
func (d *Dispatcher) submit(ctx context.Context, missing []runner.Range, retry int) (job string, err error) {
	if d.untrusted != nil {
		return "", d.untrusted
	}
	if d.state.Cluster = os.Getenv("SBATCH_CLUSTERS"); !validClusters(d.state.Cluster) {
		return "", usage.Errorf("SBATCH_CLUSTERS must be names of clusters, not %s", usage.Quote(d.state.Cluster))
	}
	tasks, limit := d.size(ctx, missing, retry)
	d.state.Waves++
	// Saved first: whenever this process dies, the name finds all that was submitted.
	if err := save(d.Folder, waveFile(d.state.Waves), wave{tasks, missing}); err != nil {
		return "", err
	}
	if err := save(d.Folder, stateFile, d.state); err != nil {
		return "", err
	}
	dir, err := filepath.Abs(d.Folder.Dir)
	if err != nil {
		return "", err
	}
	script, err := d.script(dir)
	if err != nil {
		return "", err
	}
	// Slurm's own requeueing has no bound, and can leave a task held for ever.
	defaults := Options{"--no-requeue", "--export=ALL", "--cpus-per-task=1"}
	if os.Getenv("SBATCH_TIMELIMIT") == "" { // which an option would override
		defaults = append(defaults, fmt.Sprint("--time=", int(limit/time.Minute)))
	}
	options := slices.Concat(defaults, d.state.Options, Options{
		"--job-name=" + d.state.Name, "--nodes=1", "--ntasks=1",
		"--open-mode=append", "--output=" + d.logPattern(dir),
	})
	if d.site.tasks > 0 { // or the site has no arrays, and this is a plain job
		options = append(options, fmt.Sprint("--array=0-", tasks-1))
	}
	job, cluster, err := d.client.submit(ctx, script, options)
	if err != nil {
		return "", err
	}
	if cluster != "" && cluster != d.state.Cluster && validClusters(cluster) {
		d.state.Cluster = cluster
		if err := save(d.Folder, stateFile, d.state); err != nil {
			return "", err
		}
	}
	job = cmp.Or(job, d.state.Name) // by which it is found all the same
	d.Say("Submitted Slurm job %s: %s in %s.", job, results.Plural(runner.Games(missing), "game"), results.Plural(int64(tasks), "task"))
	return job, nil
}

// logPattern sends Slurm's own messages, such as why it ended a task, to the
// task's log. No pattern can hold both a backslash and the task's index, so
// the script opens the log for itself too.
func (d *Dispatcher) logPattern(dir string) string {
	if strings.Contains(dir, `\`) || d.site.tasks == 0 {
		return "/dev/null"
	}
	return filepath.Join(strings.ReplaceAll(dir, "%", "%%"), slurmDir, logFile(d.state.Waves, "%a"))
}

// script returns what each task runs. It starts where this process stands, so
// that the relative paths in a bot's command hold.
func (d *Dispatcher) script(dir string) (string, error) {
	here, err := os.Getwd()
	if err != nil {
		return "", err
	}
	program, err := d.program(dir)
	if err != nil {
		return "", err
	}
	script := strings.Join([]string{
		"#!/bin/sh",
		"exec >>" + shell.Quote(filepath.Join(dir, slurmDir)) + "/" + logFile(d.state.Waves, "${SLURM_ARRAY_TASK_ID:-0}") + " 2>&1",
		"cd " + shell.Quote(here),
		"exec " + shell.Join(slices.Concat([]string{program, TaskCommand, dir, fmt.Sprint(d.state.Waves)}, d.TaskArgs)),
	}, "\n")
	// sbatch refuses a script that has a DOS line break, even inside quotes.
	return strings.ReplaceAll(script, "\r\n", "\r''\n") + "\n", nil
}

// programCopy is where a temporary program is kept while tasks need it.
const programCopy = "simulate"

// program returns the path at which the nodes find this program. One that
// go run built, or that lies in this machine's own temporary folder, is copied
// into the run folder.
func (d *Dispatcher) program(dir string) (string, error) {
	own, err := os.Executable()
	if err != nil || !strings.HasPrefix(own, os.TempDir()) && !strings.Contains(own, "go-build") {
		return own, err
	}
	data, err := os.ReadFile(own)
	if err != nil {
		return "", err
	}
	copied := filepath.Join(dir, slurmDir, programCopy)
	if err := atomicfile.Write(copied, data); err != nil {
		return "", err
	}
	return copied, os.Chmod(copied, 0o755)
}
