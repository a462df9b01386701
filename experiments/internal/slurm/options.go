package slurm

import (
	"regexp"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/internal/shell"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// Options are the user's arguments for sbatch. Later ones win.
type Options []string

// reserved are the options that a Dispatcher sets or cannot work with, and their short forms.
var reserved = [][2]string{
	{"array", "a"}, {"job-name", "J"}, {"output", "o"}, {"error", "e"},
	{"wait", "W"}, {"clusters", "M"}, {"wrap", ""}, {"test-only", ""},
	{"help", "h"}, {"usage", ""}, {"version", "V"}, // which submit nothing
}

// Check refuses options that would break the run.
func (o Options) Check() error {
	if len(o) > 0 && !strings.HasPrefix(o[0], "-") {
		return usage.Errorf("{sbatch} takes options of sbatch, such as {sbatch}=--mem=2G, not %s", usage.Quote(o[0]))
	}
	for _, names := range reserved {
		_, given := o.value(names[0], names[1])
		if given && names[0] == "clusters" {
			return usage.Errorf("sbatch's --clusters cannot be passed on; name the cluster in the variable SBATCH_CLUSTERS")
		} else if given {
			return usage.Errorf("sbatch's --%s cannot be passed on, because simulate submits and follows the job array itself", names[0])
		}
	}
	return nil
}

// switches are sbatch's short options that take no value, and so can be joined
// to another, as in -vW.
const switches = "hHOQsvVW"

// value returns the last value of an option, in any of the ways to write it.
// sbatch takes any start of a long name for the whole.
func (o Options) value(long, short string) (value string, given bool) {
	for i, word := range o {
		rest, attached, found := "", false, false
		if name, isLong := strings.CutPrefix(word, "--"); isLong {
			name, rest, attached = strings.Cut(name, "=")
			found = name != "" && strings.HasPrefix(long, name)
		} else if letters, isShort := strings.CutPrefix(word, "-"); isShort && short != "" {
			rest, found = strings.CutPrefix(strings.TrimLeft(letters, strings.ReplaceAll(switches, short, "")), short)
			attached = rest != ""
		}
		if found && !attached && i+1 < len(o) {
			rest = o[i+1]
		}
		if found {
			value, given = rest, true
		}
	}
	return value, given
}

var asksForResources = regexp.MustCompile(`^--(account|constraint|cpus-per-task|exclude|exclusive|gres|hint|licenses|` +
	`mem|mem-per-cpu|nice|nodelist|partition|qos|quiet|requeue|reservation|time|time-min|tmp|wckey)(=|$)`)

// checkResourcesOnly returns an error unless the options only ask for resources. Others
// can run programs or write files, so they are never taken from a run folder,
// which may be someone else's.
func (o Options) checkResourcesOnly() error {
	if slices.ContainsFunc(o, func(word string) bool { return !asksForResources.MatchString(word) }) {
		return usage.Errorf("more tasks must be submitted, and the run's sbatch options are of a kind that is not taken from a folder. "+
			"If they are yours, resume with {sbatch}=%s", shell.Quote(shell.Join(slices.Concat([]string{"sbatch"}, o))[len("sbatch "):]))
	}
	return nil
}
