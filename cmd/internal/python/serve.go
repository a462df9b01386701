// Package python is the program's side of the Python package. Python starts
// the program and talks to it in frames, over its standard input and output.
//
// The first frame names one of three jobs: to run a command, to hold the
// tables of an environment, or to describe a game's tree. In the first two,
// Python's functions can be agents, and the program then asks for their moves
// before it replies.
package python

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"time"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/internal/version"
	"github.com/bluffsim/bluffsim/sim"
)

// protocol goes up when a change could break either side. The framing, the key
// "protocol" and a failure stay as they are, so that any two versions can tell
// that they differ.
const protocol = 2

// grace is how long the work in hand has to stop once Python has gone.
const grace = 3 * time.Second

// An opening says what the connection is for. It has one of Command, Tables and Tree.
type opening struct {
	Functions []declaration `json:"functions"`
	Command   []string      `json:"command"`
	Keywords                // of the command
	Tables    *tablesConfig `json:"tables"`
	Tree      *gameConfig   `json:"tree"`
}

// A failure is an error as Python gets it. Kind picks the exception.
type failure struct {
	Kind    string `json:"kind"`
	Message string `json:"message"`
}

// A versionError says that Python speaks another protocol.
type versionError struct{ error }

// An illegalError says that Python chose an action that is not open.
type illegalError struct{ error }

// A Command runs the command that some words name, and prints its result to stdout.
type Command func(ctx context.Context, catalog *sim.Catalog, words []string, keywords Keywords, stdout io.Writer) error

// Serve answers Python until the command is done or the input ends. Whatever
// goes wrong is told to Python, if it still listens.
func Serve(ctx context.Context, catalog *sim.Catalog, in io.Reader, out io.Writer, run Command) error {
	c := newConn(ctx, in, out)
	defer c.cancel(nil)
	done := make(chan error, 1)
	go func() { done <- c.tell(c.serve(catalog, run)) }()
	select {
	case err := <-done:
		return err
	case <-c.ctx.Done():
	}
	select {
	case err := <-done:
		return err
	case <-time.After(grace): // an agent that never looks up must not keep the program alive
		return context.Cause(c.ctx)
	}
}

func (c *conn) serve(catalog *sim.Catalog, run Command) error {
	first, err := c.receive()
	if err != nil {
		return err
	}
	open, err := readOpening(first)
	if err != nil {
		return err
	}
	if catalog, err = c.withFunctions(catalog, open.Functions); err != nil {
		return err
	}
	if open.Tree != nil {
		return c.serveTree(catalog, open.Tree)
	}
	if open.Tables == nil || len(open.Tables.Opponents) > 0 { // agents may think for long
		c.watchInput()
	}
	if open.Tables != nil {
		return c.serveTables(catalog, open.Tables)
	}
	err = run(c.ctx, catalog, open.Command, open.Keywords, c)
	if failed, ok := errors.AsType[oddsError](context.Cause(c.ctx)); ok {
		return failed.error
	} else if err != nil {
		return err
	}
	return c.sendJSON(jsonFrame, struct{}{})
}

func readOpening(f frame) (open opening, err error) {
	// The version is read alone, since the other keys may differ with it.
	var theirs struct{ Protocol int }
	if f.kind != openFrame || json.Unmarshal(f.body, &theirs) != nil {
		return open, usage.Errorf("this command is for the Python package, and its input does not come from it")
	}
	if theirs.Protocol != protocol {
		return open, versionError{usage.Errorf("the Python package speaks protocol %d, and simulate %s speaks %d; install both from one version of bluffsim",
			theirs.Protocol, version.String(), protocol)}
	}
	decoder := json.NewDecoder(bytes.NewReader(f.body))
	decoder.UseNumber() // so that 1 and 1.0 stay apart
	if err := decoder.Decode(&open); err != nil {
		return open, usage.Errorf("cannot read the opening: %w", err)
	}
	if open.Command == nil && open.Tables == nil && open.Tree == nil {
		return open, usage.Errorf("an opening has a command, tables or a tree")
	}
	return open, nil
}

// answerAll answers each request with one frame. A request that fails is told
// so, and the connection stays open.
func (c *conn) answerAll(answer func(request frame) error) error {
	caught := func(request frame) (err error) {
		defer engine.Catch(&err)
		return answer(request)
	}
	for {
		request, err := c.receive()
		if err == nil {
			err = c.tell(caught(request))
		}
		if err != nil {
			return err
		}
	}
}

// tell sends an error to Python. It returns those that are left for the program
// to report: a broken connection, and an interruption.
func (c *conn) tell(err error) error {
	if err == nil {
		return nil
	}
	cause := context.Cause(c.ctx)
	if errors.Is(cause, io.EOF) && errors.Is(err, context.Canceled) {
		return nil // Python closed the connection, as it does when it has finished
	}
	if cause != nil && errors.Is(err, context.Canceled) && !errors.Is(cause, context.Canceled) {
		err = cause
	}
	kind := "failed"
	switch {
	case errors.As(err, new(versionError)):
		kind = "version"
	case errors.As(err, new(illegalError)):
		kind = "illegal"
	case usage.Is(err), errors.As(err, new(*engine.Mistake)):
		kind = "usage"
	}
	unsent := c.sendJSON(errorFrame, failure{kind, Voice.Say(err)})
	if cause != nil {
		return err
	}
	return unsent
}
