// Command expert trains one of the networks that are shipped:
//
//	go run ./cmd/internal/tools/expert files/coup
//
// Run it from the root of the repository. It gives the same file on any machine,
// and goes on from its checkpoint if it was stopped.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"log"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"github.com/bluffsim/bluffsim/agents/neural"
	"github.com/bluffsim/bluffsim/internal/atomicfile"
)

func main() {
	dir := flag.String("out", shipped, "the `folder` to write to")
	workers := flag.Int("workers", runtime.GOMAXPROCS(0), "cores to use")
	flag.Parse()
	r, ok := recipes[flag.Arg(0)]
	if !ok {
		log.Fatal("name one of these networks: ", slices.Sorted(maps.Keys(recipes)))
	}
	c, err := r.config()
	if c.Workers = *workers; err == nil {
		err = train(c, filepath.Join(*dir, flag.Arg(0)+".net"))
	}
	if err != nil {
		log.Fatal(err)
	}
}

func train(c neural.Config, path string) error {
	trainer, err := neural.NewTrainer(c)
	if err != nil {
		return err
	}
	checkpoint := path + ".checkpoint"
	if file, err := os.Open(checkpoint); err == nil {
		if err := errors.Join(trainer.Restore(file), file.Close()); err != nil {
			return fmt.Errorf("%s: %w", checkpoint, err)
		}
	} else if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	const gamesBetween = 20_000 // checkpoints
	for start := time.Now(); trainer.Done() < 1; {
		games, _ := trainer.Played()
		if err := trainer.Train(context.Background(), games+gamesBetween, nil); err != nil {
			return err
		}
		if err := atomicfile.Render(checkpoint, trainer.Checkpoint); err != nil {
			return err
		}
		log.Printf("%.0f%% after %v", 100*trainer.Done(), time.Since(start).Round(time.Second))
	}
	if err := atomicfile.Render(path, func(w io.Writer) error { _, err := trainer.WriteTo(w); return err }); err != nil {
		return err
	}
	return errors.Join(trainer.Close(), os.Remove(checkpoint))
}
