package slurm

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/bluffsim/bluffsim/experiments/internal/folder"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/internal/atomicfile"
	"github.com/bluffsim/bluffsim/internal/plainfile"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// What a Dispatcher keeps in a run folder. None of it says which games are finished:
// only the stored games do.
const (
	slurmDir  = "slurm"
	stateFile = "state.json"
	maxFile   = 64 << 20
)

// A state lets resume find the run's tasks, and submit more in the same way.
type state struct {
	Name  string `json:"name"`  // of all the run's jobs
	Waves int    `json:"waves"` // how many were submitted
	// Cluster is where the last wave went, if not to this machine's own.
	Cluster string  `json:"cluster,omitempty"`
	Shards  int     `json:"shards,omitempty"`
	Options Options `json:"options"`
}

var (
	jobName      = regexp.MustCompile(`^bluffsim-[a-z0-9]{1,32}$`)
	clusterNames = regexp.MustCompile(`^[\w.,-]*$`)
)

// validClusters tests the length apart, since a pattern that counts to 1000 slows every start.
func validClusters(names string) bool { return len(names) <= 1000 && clusterNames.MatchString(names) }

// A wave is the work of one job array.
type wave struct {
	Tasks  int            `json:"tasks"`
	Ranges []runner.Range `json:"ranges"`
}

func (w *wave) share(plan *runner.Plan, task int) []runner.Range {
	return runner.Shard{Index: task + 1, Count: w.Tasks}.Cut(plan, w.Ranges)
}

func waveFile(number int) string { return fmt.Sprintf("wave-%d.json", number) }

// logFile names a task's log, and for the task "%a" gives sbatch the pattern.
func logFile(number int, task any) string { return fmt.Sprintf("wave-%d-task-%v.log", number, task) }

func path(f *folder.Folder, name string) string {
	return filepath.Join(f.Dir, slurmDir, name)
}

// Submitted reports whether a run has been sent to Slurm before.
func Submitted(f *folder.Folder) bool {
	_, err := os.Stat(path(f, stateFile))
	return err == nil
}

func save(f *folder.Folder, name string, value any) error {
	dir := path(f, "")
	if err := os.Mkdir(dir, 0o777); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	if info, err := os.Lstat(dir); err != nil || !info.IsDir() {
		return usage.Errorf("%s is not a plain folder, and nothing is written outside a run's folder", dir)
	}
	text, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return atomicfile.Write(path(f, name), append(text, '\n'))
}

func load(f *folder.Folder, name string, value any) error {
	text, err := plainfile.Read(path(f, name), maxFile)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(text, value); err != nil {
		return usage.Errorf("%s is damaged (%w); cancel the run's jobs, and delete that file", path(f, name), err)
	}
	return nil
}

func loadWave(f *folder.Folder, number int) (*wave, error) {
	w := new(wave)
	if err := load(f, waveFile(number), w); err != nil {
		return nil, err
	}
	fits := w.Tasks >= 1 && w.Tasks <= runner.MaxShards
	for _, r := range w.Ranges {
		fits = fits && r.Cell >= 0 && r.Cell < len(f.Cells) && r.From >= 0 && r.From <= r.To && r.To <= runner.MaxGames
	}
	if !fits {
		return nil, usage.Errorf("%s does not fit the run", path(f, waveFile(number)))
	}
	return w, nil
}

// tail returns the last lines of a log. It follows no link, as they are shown.
func tail(path string) ([]string, error) {
	const lines, most = 15, 4096
	if _, err := os.Readlink(path); err == nil {
		return nil, usage.Errorf("%s is a link", path)
	}
	file, size, err := plainfile.Open(path, math.MaxInt64)
	if err != nil {
		return nil, err
	}
	text, err := io.ReadAll(io.NewSectionReader(file, max(size-most, 0), most))
	all := strings.Split(strings.TrimSpace(string(text)), "\n")
	return all[max(len(all)-lines, 0):], errors.Join(err, file.Close())
}
