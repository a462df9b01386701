// Command expert trains the network that is shipped for a game:
//
//	go run ./internal/cmd/expert corgi-butt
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
	dir := flag.String("out", filepath.Join("agents", "neural", "networks"), "the `folder` to write to")
	workers := flag.Int("workers", runtime.GOMAXPROCS(0), "cores to use")
	flag.Parse()
	r, ok := recipes[flag.Arg(0)]
	if !ok {
		log.Fatal("name one of these games: ", slices.Sorted(maps.Keys(recipes)))
	}
	c, err := r.config(flag.Arg(0))
	if err == nil {
		c.Workers = *workers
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
	const parts = 20
	start := time.Now()
	for part := range int64(parts) {
		if err := trainer.Train(context.Background(), c.Games*(part+1)/parts, nil); err != nil {
			return err
		}
		network := func(w io.Writer) error { _, err := trainer.WriteTo(w); return err }
		if err := errors.Join(atomicfile.Render(checkpoint, trainer.Checkpoint), atomicfile.Render(path, network)); err != nil {
			return err
		}
		games, decisions := trainer.Played()
		log.Printf("%d of %d games, %d decisions, %v", games, c.Games, decisions, time.Since(start).Round(time.Second))
	}
	return errors.Join(trainer.Close(), os.Remove(checkpoint))
}
