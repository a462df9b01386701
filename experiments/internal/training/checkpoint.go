package training

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"time"

	"github.com/bluffsim/bluffsim/agents/neural"
	"github.com/bluffsim/bluffsim/internal/atomicfile"
	"github.com/bluffsim/bluffsim/internal/plainfile"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
)

const (
	// checkpointEvery is the most work that kill -9 can cost.
	checkpointEvery = 5 * time.Second
	maxCheckpoint   = 256 << 20
	// A training that will take longer than this says so once it knows.
	longTraining = 2 * time.Minute
)

// A keeper writes a course's checkpoint: a line of JSON with the curves so far,
// and then the trainer's own.
type keeper struct {
	*Course
	trainer *neural.Trainer
	outcome *Outcome
	Stage   int // the next point to measure

	began, kept time.Time
	games       int64 // since it began
	warned      bool
}

type curvesSoFar struct {
	Stage  int
	Curves []Curve
	Inputs []string // the hash of each file that the rivals and the start were read from
}

func (c *Course) inputs() (hashes []string) {
	for _, file := range c.Env.Catalog.Files().List() {
		if file.Path != c.Game.Spec.Name { // a game file counts by its rules, which the trainer checks
			hashes = append(hashes, file.SHA256)
		}
	}
	return hashes
}

func (c *Course) checkpoint() string { return c.Target.Path + ".checkpoint" }

// Save saves the network, if there is a target, and removes the checkpoint.
func (c *Course) Save(o *Outcome, what string) error {
	if c.Target == nil {
		return nil
	}
	c.Target.KeepEarlier = true
	if err := c.Target.Save(o.Network); err != nil {
		return err
	}
	_ = os.Remove(c.checkpoint()) // a short training leaves none
	if c.Env.Say("Saved the %s: %s", what, c.Target.Path); c.Target.Earlier != "" {
		c.Env.Say("The one that it replaces is now %s", c.Target.Earlier)
	}
	return nil
}

func (k *keeper) restore() error {
	k.began, k.kept = time.Now(), time.Now()
	if k.Target == nil {
		return nil
	}
	if _, err := os.Lstat(k.checkpoint()); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err := k.read(); err != nil {
		return usage.Errorf("cannot go on from %q: %w. Give the command that it was made by, or remove it to start afresh", k.checkpoint(), err)
	}
	games, _ := k.trainer.Played()
	k.Env.Say("Going on from %s, after %s.", k.checkpoint(), results.Plural(games, "game"))
	return nil
}

func (k *keeper) read() error {
	file, _, err := plainfile.Open(k.checkpoint(), maxCheckpoint)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // it was only read
	r := bufio.NewReaderSize(file, 1<<20)
	var stored curvesSoFar
	if line, err := r.ReadSlice('\n'); err != nil || json.Unmarshal(line, &stored) != nil {
		return errors.New("it is not a checkpoint")
	}
	if err := k.trainer.Restore(r); err != nil {
		return err
	}
	if !slices.Equal(stored.Inputs, k.inputs()) {
		return errors.New("a file that the training reads has changed since. Resuming goes on with the files as they were")
	}
	fits := stored.Stage >= 0 && stored.Stage <= Stages && len(stored.Curves) == len(k.Yardsticks)
	for _, curve := range stored.Curves {
		fits = fits && len(curve.Points) == stored.Stage
	}
	if !fits {
		return errors.New("its learning curve is damaged")
	}
	k.Stage, k.outcome.Curves = stored.Stage, stored.Curves
	return nil
}

// keep hears of each batch, and writes a checkpoint now and then.
func (k *keeper) keep(games int64) error {
	if k.games += games; time.Since(k.kept) < checkpointEvery {
		return nil
	}
	k.kept = time.Now()
	if took := time.Since(k.began); !k.warned && took > 2*checkpointEvery {
		played, _ := k.trainer.Played()
		k.warned = true
		if left := time.Duration(min(float64(took)*float64(k.Config.Games-played)/float64(k.games), 1<<62)); left > longTraining {
			k.Env.Say("Training on %s will take about %v more. A smaller budget takes less.", results.Plural(k.Config.Games, "game"), left.Round(time.Minute))
		}
	}
	return k.write()
}

func (k *keeper) write() error {
	if k.Target == nil {
		return nil
	}
	err := atomicfile.Render(k.checkpoint(), func(w io.Writer) error {
		if err := json.NewEncoder(w).Encode(curvesSoFar{k.Stage, k.outcome.Curves, k.inputs()}); err != nil {
			return err
		}
		return k.trainer.Checkpoint(w)
	})
	if err != nil {
		return fmt.Errorf("cannot write the checkpoint: %w", err)
	}
	return nil
}

// leave keeps what an unfinished training has learned.
func (k *keeper) leave() error {
	games, _ := k.trainer.Played()
	if k.Target == nil || games == 0 {
		return nil
	}
	if err := k.write(); err != nil {
		return err
	}
	k.Env.Say("Stopped after %s, which are kept.", results.Plural(games, "game"))
	return nil
}
