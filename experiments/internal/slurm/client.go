package slurm

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bluffsim/bluffsim/internal/usage"
)

// A client runs one of Slurm's commands, and returns what it printed.
type client func(ctx context.Context, stdin string, command ...string) (string, error)

// Installed returns an error unless this machine can submit to Slurm.
func Installed() error {
	for _, program := range []string{"sbatch", "squeue"} {
		if _, err := exec.LookPath(program); err != nil {
			return usage.Errorf("{on} slurm needs Slurm's %s, which is not on the PATH; run this on the cluster's login node", program)
		}
	}
	return nil
}

func execute(ctx context.Context, stdin string, command ...string) (string, error) {
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	// These would hide our tasks from squeue, make sbatch block, or start tasks that no wave has.
	cmd.Env = slices.DeleteFunc(os.Environ(), func(v string) bool {
		return strings.HasPrefix(v, "SQUEUE_") || strings.HasPrefix(v, "SBATCH_WAIT=") || strings.HasPrefix(v, "SBATCH_ARRAY_INX=")
	})
	var stderr bytes.Buffer
	cmd.Stdin, cmd.Stderr, cmd.WaitDelay = strings.NewReader(stdin), &stderr, time.Second
	out, err := cmd.Output()
	if ctx.Err() != nil {
		return "", ctx.Err()
	} else if err != nil {
		return "", fmt.Errorf("%s failed (%w): %s", command[0], err, strings.TrimSpace(stderr.String()))
	}
	return string(out), nil
}

// A site's wrapper may print a banner before the job's number and its cluster.
var submitted = regexp.MustCompile(`(?m)^(\d+)(?:;(.*?))?\s*\z`)

// submit hands a script to sbatch, and returns the job's number and cluster, if
// sbatch tells them. With --quiet it does not, though the job is queued.
func (c client) submit(ctx context.Context, script string, options []string) (job, cluster string, err error) {
	out, err := c(ctx, script, slices.Concat([]string{"sbatch"}, options, []string{"--parsable"})...)
	if told := submitted.FindStringSubmatch(out); told != nil {
		job, cluster = told[1], told[2]
	}
	return job, cluster, err
}

// on returns the client that asks some clusters, in place of this machine's own.
func (c client) on(clusters string) client {
	if clusters == "" {
		return c
	}
	return func(ctx context.Context, stdin string, command ...string) (string, error) {
		return c(ctx, stdin, slices.Insert(slices.Clone(command), 1, "--clusters="+clusters)...)
	}
}

// A task is one element of a job array.
type task struct {
	job, index    string
	state, reason string
}

// ended lists the states in which a task will play no more. A task whose node
// was lost can stay COMPLETING for as long as the node is away.
var ended = []string{
	"BOOT_FAIL", "CANCELLED", "COMPLETED", "COMPLETING", "DEADLINE", "FAILED",
	"NODE_FAIL", "OUT_OF_MEMORY", "PREEMPTED", "REVOKED", "TIMEOUT",
}

type queue []task

// queue lists the user's tasks of a name. Slurm forgets those that ended after
// a few minutes, so only the live ones can be relied on.
func (c client) queue(ctx context.Context, name string) (queue, error) {
	out, err := c(ctx, "", "squeue", "--me", "--all", "--array", "--noheader", "--states=all", "--name="+name, "--format=%F|%K|%T|%r")
	var q queue
	for line := range strings.Lines(out) {
		if f := strings.SplitN(strings.TrimSpace(line), "|", 4); len(f) == 4 {
			q = append(q, task{f[0], f[1], f[2], f[3]})
		}
	}
	return q, err
}

func (q queue) live() queue {
	return slices.DeleteFunc(slices.Clone(q), func(t task) bool { return slices.Contains(ended, t.state) })
}

// of keeps the tasks of one job, or all if the run's name stands in for its number.
func (q queue) of(job string) queue {
	if jobName.MatchString(job) {
		return q
	}
	return slices.DeleteFunc(slices.Clone(q), func(t task) bool { return t.job != job })
}

// summary counts the tasks by state: "2 running, 6 pending (Priority)". kinds
// is the same without the counts.
func (q queue) summary() (text, kinds string) {
	counts := map[string]int{}
	for _, t := range q {
		kind := strings.ToLower(t.state)
		if t.state == "PENDING" && t.reason != "None" {
			kind += " (" + t.reason + ")"
		}
		counts[kind]++
	}
	names := slices.Sorted(maps.Keys(counts))
	kinds = strings.Join(names, ", ")
	for i, name := range names {
		names[i] = fmt.Sprint(counts[name], " ", name)
	}
	return strings.Join(names, ", "), kinds
}

// A site holds the limits of a cluster.
type site struct {
	tasks int           // in one array
	time  time.Duration // 0 if there is none
}

// site asks for the limits of the named partitions, or of the default one.
// Where scontrol is closed to users, Slurm's defaults stand in.
func (c client) site(ctx context.Context, partitions string) site {
	s := site{tasks: 1001}
	config, _ := c(ctx, "", "scontrol", "show", "config")
	for i, limit := range regexp.MustCompile(`(?m)(?:^MaxArraySize\s*=\s*|max_array_tasks=)(\d+)`).FindAllStringSubmatch(config, -1) {
		if n, err := strconv.Atoi(limit[1]); err == nil && (i == 0 || n < s.tasks) {
			s.tasks = n
		}
	}
	listing, _ := c(ctx, "", "scontrol", "--all", "--oneliner", "show", "partition")
	for line := range strings.Lines(listing) {
		facts := map[string]string{}
		for word := range strings.FieldsSeq(line) {
			key, value, _ := strings.Cut(word, "=")
			facts[key] = value
		}
		if partitions == "" && facts["Default"] == "YES" || slices.Contains(strings.Split(partitions, ","), facts["PartitionName"]) {
			if limit := duration(facts["MaxTime"]); limit > 0 && (s.time == 0 || limit < s.time) {
				s.time = limit
			}
		}
	}
	return s
}

// duration reads [days-]hours:minutes:seconds, and returns 0 for UNLIMITED.
func duration(text string) time.Duration {
	if !strings.Contains(text, "-") {
		text = "0-" + text
	}
	var d, h, m, s time.Duration
	if _, err := fmt.Sscanf(text, "%d-%d:%d:%d", &d, &h, &m, &s); err != nil {
		return 0
	}
	return (d*24+h)*time.Hour + m*time.Minute + s*time.Second
}
