// Command expert trains one of the networks that are shipped:
//
//	go run ./cmd/internal/tools/expert corgi-butt
//
// Run it from the root of the repository. It gives the same file on any machine,
// and goes on from its checkpoint if it was stopped.
package main

import (
	"cmp"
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
	"strings"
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
		log.Fatal("name one of these networks: ", slices.Sorted(maps.Keys(recipes)))
	}
	if err := r.follow(flag.Arg(0), *dir, *workers); err != nil {
		log.Fatal(err)
	}
}

// follow trains the stages in turn. Until the last is done, each leaves its
// network in a file of its own, and is not trained again.
func (r recipe) follow(name, dir string, workers int) error {
	game, _, _ := strings.Cut(name, ".")
	var network *neural.Network
	var paths []string
	for i := range r.stages {
		c, err := r.config(game, i)
		if err != nil {
			return err
		}
		c.From, c.Workers = network, workers
		paths = append(paths, filepath.Join(dir, fmt.Sprint(name, ".stage", i+1)))
		if _, err := os.Stat(paths[i]); err != nil {
			if err := train(c, paths[i]); err != nil {
				return err
			}
		}
		if network, err = neural.Load(paths[i]); err != nil {
			return err
		}
	}
	last := len(paths) - 1
	err := os.Rename(paths[last], filepath.Join(dir, name+".net"))
	for _, path := range paths[:last] {
		err = cmp.Or(err, os.Remove(path))
	}
	return err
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
		if err := atomicfile.Render(checkpoint, trainer.Checkpoint); err != nil {
			return err
		}
		games, decisions := trainer.Played()
		log.Printf("%d of %d games, %d decisions, %v", games, c.Games, decisions, time.Since(start).Round(time.Second))
	}
	if err := atomicfile.Render(path, func(w io.Writer) error { _, err := trainer.WriteTo(w); return err }); err != nil {
		return err
	}
	return errors.Join(trainer.Close(), os.Remove(checkpoint))
}
