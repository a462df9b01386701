package experiments

import (
	"fmt"
	"sync"
	"time"

	"github.com/bluffsim/bluffsim/sim"
)

// Options say how and where an experiment runs. Apart from the agents that they
// define, they never change a finished result. With the zero value it runs on
// all cores, in silence, and writes nothing.
type Options struct {
	Catalog *sim.Catalog // sim.Builtin if nil
	// Bots defines agents that are other programs, each as NAME=COMMAND.
	Bots       []string
	BotTimeout time.Duration // for one move; sim.DefaultBotTimeout if 0
	Workers    int           // all cores if 0

	// Dir is the folder to save in, which must be new or empty. Without one,
	// Save asks for a new folder under runs.
	Dir  string
	Save bool
	// Format is how the command line prints the run when it is resumed.
	Format string
	// Shard, as "2/8", plays only that part of the games, for [Merge] to join.
	Shard string
	// Slurm, if set, has a cluster play the games.
	Slurm *Slurm

	// Log gets lines that are no part of the result, such as where it is saved.
	Log func(line string)
	// Progress is called very often, from one goroutine at a time.
	Progress func(Progress)
}

// Progress says how far the work has come.
type Progress struct {
	// Stage counts from 1. It goes up with each round of games, or step of
	// other work, and how many there will be is not known beforehand.
	Stage       int
	Title       string // of the stage, if it has one
	Unit        string // such as "game"
	Done, Total int64  // in this stage
	Sum         int64  // done in all stages, but for those in which agents learn
	Dir         string // the run's folder, once it has one
}

// A meter passes the runner's progress on to Options.Progress.
type meter struct {
	mu   sync.Mutex // an agent may learn while other workers play
	now  Progress
	tell func(Progress)
}

func (m *meter) Begin(round int, games int64) {
	title := ""
	if round > 1 {
		title = fmt.Sprint("round ", round)
	}
	m.Step(title, "game", games)
}

func (m *meter) Step(title, unit string, work int64) {
	m.mu.Lock()
	m.now = Progress{Stage: m.now.Stage + 1, Title: title, Unit: unit, Total: work, Sum: m.now.Sum, Dir: m.now.Dir}
	m.mu.Unlock()
	m.Played(0)
}

func (m *meter) Played(work int64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.now.Done += work; m.now.Unit != "step" {
		m.now.Sum += work
	}
	if m.tell != nil {
		m.tell(m.now)
	}
}
