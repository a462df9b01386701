package slurm

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bluffsim/bluffsim/experiments/internal/folder"
	"github.com/bluffsim/bluffsim/experiments/internal/manifest"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/experiments/match"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// A cluster stands in for Slurm, on a clock of its own. .ci/slurm tests the real one.
type cluster struct {
	t   *testing.T
	dir string
	// fate is the state in which a task ends. Only a COMPLETED one plays.
	fate   func(wave, task int) string
	delay  time.Duration // until tasks start
	outage time.Duration // until squeue answers

	name string // where jobs go, if not to the cluster that is asked by default

	now       time.Duration
	tasks     queue
	submitted [][]string
	asked     int
}

func (c *cluster) command(_ context.Context, _ string, command ...string) (out string, _ error) {
	switch command[0] {
	case "sbatch":
		c.submitted = append(c.submitted, command)
		var last int
		if _, err := fmt.Sscanf(command[len(command)-2], "--array=0-%d", &last); err != nil {
			c.t.Fatal(command, err)
		}
		for i := range last + 1 {
			c.tasks = append(c.tasks, task{fmt.Sprint(len(c.submitted)), fmt.Sprint(i), "PENDING", "Priority"})
		}
		if slices.Contains(command, "--quiet") {
			return "", nil
		}
		return strings.TrimSuffix(fmt.Sprintf("Welcome 2 the cluster\n%d;%s", len(c.submitted), c.name), ";") + "\n", nil
	case "squeue":
		if c.asked++; c.now < c.outage {
			return "", errors.New("no controller")
		}
		if c.name != "" && !slices.Contains(command, "--clusters="+c.name) {
			return "", nil
		}
		for _, t := range c.tasks {
			out += strings.Join([]string{t.job, t.index, t.state, t.reason}, "|") + "\n"
		}
		return out, nil
	}
	if command[len(command)-1] == "config" {
		return "MaxArraySize            = 1001\nSchedulerParameters     = max_array_tasks=4\n", nil
	}
	return "PartitionName=long Default=NO MaxTime=2-00:00:00\nPartitionName=short Default=YES MaxTime=00:08:00\n", nil
}

func (c *cluster) sleep(ctx context.Context, pause time.Duration) error {
	c.now += pause
	for i, t := range c.tasks {
		if t.state != "PENDING" || c.now < c.delay {
			continue
		}
		var wave, index int
		if _, err := fmt.Sscan(t.job+" "+t.index, &wave, &index); err != nil {
			return err
		}
		f, err := folder.Open(c.dir, program(c.t))
		if err != nil {
			return err
		}
		c.t.Setenv("SLURM_ARRAY_TASK_ID", t.index)
		if c.tasks[i].state = c.fate(wave, index); c.tasks[i].state == "COMPLETED" {
			err = Task(ctx, f, wave)
		} else {
			err = os.WriteFile(path(f, logFile(wave, index)), []byte("starting\nout of luck\n"), 0o644)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func program(t *testing.T) folder.Program {
	return folder.Program{Catalog: sim.Builtin(), Methods: manifest.Methods{runner.Match: (match.Config{}).Job().Method}, Say: t.Logf}
}

type noProgress struct{}

func (noProgress) Begin(int, int64) {}
func (noProgress) Played(int64)     {}

// newCluster returns a cluster with a run to play, and that run's local finding.
func newCluster(t *testing.T) (*cluster, *results.Finding) {
	for _, name := range []string{"SBATCH_CLUSTERS", "SBATCH_TIMELIMIT", "SBATCH_PARTITION"} {
		t.Setenv(name, "")
	}
	plan, err := match.Config{Setup: sim.Setup{Game: "kuhn", Agents: []string{"random"}}, Games: 400}.Job().Plan(sim.Builtin())
	if err != nil {
		t.Fatal(err)
	}
	m, err := manifest.New((match.Config{}).Job().Method, plan, nil)
	if err != nil {
		t.Fatal(err)
	}
	m.Output = "table"
	f, err := folder.Create(filepath.Join(t.TempDir(), "run"), m, program(t))
	if err != nil {
		t.Fatal(err)
	}
	defer f.Close()
	e, err := (match.Config{}).Job().Method.New(&m.Plan)
	if err != nil {
		t.Fatal(err)
	}
	local, err := (&runner.Runner{Catalog: sim.Builtin()}).Run(t.Context(), &m.Plan, e)
	if err != nil {
		t.Fatal(err)
	}
	return &cluster{t: t, dir: f.Dir, fate: func(int, int) string { return "COMPLETED" }}, local
}

// resume is one command's work on the run.
func (c *cluster) resume(d Dispatcher) (*results.Finding, error) {
	f, err := folder.Open(c.dir, program(c.t))
	if err != nil {
		return nil, err
	}
	defer f.Close()
	if err := f.Acquire(c.t.Context()); err != nil {
		return nil, err
	}
	d.Folder, d.Progress, d.Say, d.client, d.sleep = f, noProgress{}, c.t.Logf, c.command, c.sleep
	outcome, err := f.Run(c.t.Context(), runner.Runner{Dispatch: d.Play})
	if err != nil {
		return nil, err
	}
	return outcome.Finding, nil
}

func TestLostTasksAreSubmittedAgain(t *testing.T) {
	c, want := newCluster(t)
	c.fate = func(wave, task int) string {
		if wave == 1 {
			return []string{"COMPLETED", "TIMEOUT", "PREEMPTED", "NODE_FAIL"}[task]
		}
		return "COMPLETED"
	}
	got, err := c.resume(Dispatcher{Shards: 50, Retries: 1})
	if err != nil || !reflect.DeepEqual(got, want) || len(c.submitted) != 2 {
		t.Fatalf("%v after %d waves\ngot  %+v\nwant %+v", err, len(c.submitted), got, want)
	}
	// The limit doubles, but not past the partition's.
	if !slices.Contains(c.submitted[0], "--time=6") || !slices.Contains(c.submitted[1], "--time=8") {
		t.Errorf("submitted %q", c.submitted)
	}
}

func TestRetriesAreBounded(t *testing.T) {
	c, _ := newCluster(t)
	c.fate = func(_, task int) string { return []string{"COMPLETED", "FAILED"}[task] }
	_, err := c.resume(Dispatcher{Shards: 2, Retries: 2})
	if err == nil || len(c.submitted) != 3 || !strings.Contains(err.Error(), "Task 3_1 (FAILED)") || !strings.HasSuffix(err.Error(), "\n  out of luck") {
		t.Errorf("after %d waves: %v", len(c.submitted), err)
	}
}

func TestAttachingSubmitsNothingAndPollsGently(t *testing.T) {
	c, want := newCluster(t)
	c.delay = time.Hour
	for range 2 {
		if _, err := c.resume(Dispatcher{Detach: true}); !errors.Is(err, ErrDetached) || c.now > 0 {
			t.Fatalf("detached with %v after %v", err, c.now)
		}
	}
	got, err := c.resume(Dispatcher{})
	if err != nil || !reflect.DeepEqual(got, want) || len(c.submitted) != 1 || c.asked > 90 {
		t.Errorf("%v, after %d waves and %d calls of squeue in an hour", err, len(c.submitted), c.asked)
	}
}

func TestASilentControllerIsWaitedFor(t *testing.T) {
	for outage, survives := range map[time.Duration]bool{5 * time.Minute: true, time.Hour: false} {
		c, _ := newCluster(t)
		c.outage, c.delay = outage, outage
		if _, err := c.resume(Dispatcher{Retries: 5}); (err == nil) != survives || len(c.submitted) != 1 {
			t.Errorf("an outage of %v: %v, after %d waves", outage, err, len(c.submitted))
		}
	}
}

func TestOnlyHarmlessOptionsComeFromAFolder(t *testing.T) {
	c, _ := newCluster(t)
	c.fate = func(wave, _ int) string { return []string{"FAILED", "COMPLETED"}[wave-1] }
	if _, err := c.resume(Dispatcher{Options: Options{"--partition=long", "--mail-user=me"}}); err == nil {
		t.Fatal("the first wave did not fail")
	}
	if _, err := c.resume(Dispatcher{}); !usage.Is(err) || len(c.submitted) != 1 {
		t.Fatalf("submitted %q: %v", c.submitted, err)
	}
	if _, err := c.resume(Dispatcher{Options: Options{"--mail-user=me"}}); err != nil || !slices.Contains(c.submitted[1], "--partition=long") {
		t.Errorf("submitted %q: %v", c.submitted, err)
	}
}

func TestAQueuedJobIsNeverLost(t *testing.T) {
	for name, how := range map[string]struct {
		cluster, variable string
		options           Options
	}{
		"on the cluster in SBATCH_CLUSTERS": {"other", "other,third", nil},
		"on a cluster that the site chose":  {"other", "", nil},
		"quiet":                             {"", "", Options{"--quiet"}},
		"quiet, on another cluster":         {"other", "other", Options{"--quiet"}},
	} {
		t.Run(name, func(t *testing.T) {
			c, want := newCluster(t)
			c.name, c.delay = how.cluster, time.Hour
			t.Setenv("SBATCH_CLUSTERS", how.variable)
			if _, err := c.resume(Dispatcher{Options: how.options, Detach: true}); !errors.Is(err, ErrDetached) {
				t.Fatal(err)
			}
			t.Setenv("SBATCH_CLUSTERS", "") // in another login
			if got, err := c.resume(Dispatcher{Retries: 5}); err != nil || !reflect.DeepEqual(got, want) || len(c.submitted) != 1 {
				t.Errorf("attached again: %v, after %d waves", err, len(c.submitted))
			}

			c, _ = newCluster(t)
			c.name, c.delay = how.cluster, time.Hour
			t.Setenv("SBATCH_CLUSTERS", how.variable)
			if _, err := c.resume(Dispatcher{Options: how.options, Retries: 5}); err != nil || len(c.submitted) != 1 {
				t.Errorf("attached throughout: %v, after %d waves", err, len(c.submitted))
			}
		})
	}
}

func TestTheUsersTimeLimitStands(t *testing.T) {
	c, _ := newCluster(t)
	t.Setenv("SBATCH_TIMELIMIT", "3")
	if _, err := c.resume(Dispatcher{}); err != nil || strings.Contains(strings.Join(c.submitted[0], " "), "--time=") {
		t.Errorf("submitted %q: %v", c.submitted, err)
	}
}

func TestOptionsAreReadAsSbatchReadsThem(t *testing.T) {
	for _, word := range []string{"--cluster=other", "--clusters", "-Mother", "-vM", "--job=mine", "--out=log", "--arr=1-3", "-vW", "--wait", "--test"} {
		if !usage.Is(Options{"--mem=1G", word}.Check()) {
			t.Errorf("%s passes", word)
		}
	}
	good := Options{"--cluster-constraint=x", "--wait-all-nodes=1", "--exclusive", "--account", "me", "-Q", "-vpMain", "-c", "4", "--cpus-per-t=8"}
	partition, _ := good.value("partition", "p")
	cores, _ := good.value("cpus-per-task", "c")
	if err := good.Check(); err != nil || partition != "Main" || cores != "8" {
		t.Errorf("partition %q and %q cores: %v", partition, cores, err)
	}
}

func TestSize(t *testing.T) {
	const day = 24 * 3600.0
	for _, c := range []struct {
		work          float64
		blocks        int64
		cores, shards int
		site          site
		tasks         int
		limit         time.Duration
	}{
		{1, 1000, 1, 0, site{tasks: 1001}, 1, 6 * time.Minute},
		{3600, 1000, 1, 0, site{tasks: 1001}, 30, 11 * time.Minute},
		{3600, 1000, 10, 0, site{tasks: 1001}, 3, 11 * time.Minute},
		{3600, 2, 1, 50, site{tasks: 1001}, 2, 95 * time.Minute},
		{100 * day, 1e9, 1, 0, site{tasks: 5000}, 1000, 437 * time.Minute},
		{100 * day, 1e9, 1, 0, site{100, time.Hour}, 100, time.Hour},
		{3600, 1000, 1, 0, site{}, 1, 185 * time.Minute},
	} {
		if tasks, limit := size(c.work, c.blocks, c.cores, c.shards, 0, c.site); tasks != c.tasks || limit != c.limit {
			t.Errorf("%+v: got %d tasks of %v", c, tasks, limit)
		}
	}
}
