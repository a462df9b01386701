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

	// Format is how the command line prints the run, also when it is resumed.
	Format     string        `option:"format" choices:"table,json,csv,markdown,latex" help:"how to print the result"`
	Workers    int           `option:"workers" range:"1..1024" help:"how many cores to use; never changes a result (default: all)"`
	Bots       []string      `option:"bot,table" as:"NAME=COMMAND" help:"define an agent that is another program"`
	BotTimeout time.Duration `option:"bot-timeout" as:"time" help:"how long a bot may take over one move (default 10s)"`
	Dir        string        `option:"out,path" as:"FOLDER" help:"where to save, a new or empty folder (default: a new one under runs)"`
	Shard      string        `option:"shard,filled" as:"I/N" help:"play only this part of the games, such as 2/8, to be merged later"`

	Save  bool   // without a Dir, asks for a new folder under runs
	Slurm *Slurm // if set, a cluster plays the games

	// Log gets lines that are no part of the result, such as where it is saved.
	Log func(line string)
	// News, if set, gets in Log's place the sentences for someone who waits.
	News func(sentence string)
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

	// These are set once the run has a folder.
	Dir    string
	Stored int64 // the games that it held already
	Most   int64 // the games that it will hold
	AtMost bool  // it is a search, which may stop sooner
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
	m.now.Stage++
	m.now.Title, m.now.Unit, m.now.Done, m.now.Total = title, unit, 0, work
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
