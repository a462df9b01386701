// Package cli is the whole command line of simulate. A program of your own
// gets it, with your games and agents in it, by calling [Main] with a catalog.
package cli

import (
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"sync"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/bluffsim/bluffsim/cmd/internal/python"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/sim"
)

// Main runs the command in os.Args, and returns the status to exit with: 0
// when done, 1 on failure, 2 for bad usage or input, and 130 when interrupted.
func Main(catalog *sim.Catalog) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the program at once

	a := &app{catalog: catalog, stdin: interruptible{ctx, os.Stdin}, stdout: os.Stdout, stderr: os.Stderr}
	restore, ok := enableEscapes()
	defer restore()
	a.noEscapes = !ok
	err := a.execute(ctx, os.Args[1:])
	switch {
	case err == nil:
		return 0
	case ctx.Err() != nil && errors.Is(err, context.Canceled):
		a.say("simulate: interrupted")
		return 130
	}
	a.say("simulate: %v", err)
	if usage.Is(err) {
		return 2
	}
	return 1
}

// An app is what every command works with. Results go to stdout. Progress,
// timings and paths go to stderr, so that stdout is the same every time.
type app struct {
	settings
	catalog        *sim.Catalog
	voice          usage.Voice     // the command line's, unless Python asks
	python         python.Keywords // which override the flags
	stdin          io.Reader       // fails with the context's error after Ctrl-C
	stdout, stderr io.Writer
	noEscapes      bool       // the console shows escape codes as text
	bar            *bar       // of the experiment that is running, if any
	screen         sync.Mutex // guards stderr and the bar, since a worker may speak while it draws
}

// execute runs one command line.
func (a *app) execute(ctx context.Context, args []string) (err error) {
	if a.voice.Option == nil {
		a.voice = commandLine
	}
	defer func() { err = a.voice.Word(err) }()
	a.letAgentsLearn(ctx)
	root := a.root()
	if len(args) == 0 && len(a.python.Given) == 0 {
		args = []string{"--help"}
	}
	if slices.Contains(args, "--version") || slices.Contains(args, "-v") {
		root.Version = versions(a.catalog) // which has to set up every game
	}
	// A misspelt command is named before its flags, which a match may not have.
	if len(args) > 0 && !strings.HasPrefix(args[0], "-") && !strings.HasPrefix(args[0], cobra.ShellCompRequestCmd) {
		if cmd, _, _ := root.Find(args[:1]); cmd == root {
			return knownCommand(root, args)
		}
	}
	root.SetArgs(append([]string{}, args...)) // nil would mean os.Args
	return root.ExecuteContext(ctx)
}

// interruptible is a reader that gives up when its context ends.
type interruptible struct {
	ctx context.Context
	r   io.Reader
}

func (i interruptible) Read(p []byte) (int, error) {
	type result struct {
		n   int
		err error
	}
	if err := i.ctx.Err(); err != nil {
		return 0, err
	}
	// The read may outlive this call, so it gets a buffer of its own.
	buf, done := make([]byte, min(len(p), 64<<10)), make(chan result, 1)
	go func() {
		n, err := i.r.Read(buf)
		done <- result{n, err}
	}()
	select {
	case r := <-done:
		return copy(p, buf[:r.n]), r.err
	case <-i.ctx.Done():
		return 0, i.ctx.Err()
	}
}
