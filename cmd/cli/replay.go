package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/inputs"
	"github.com/bluffsim/bluffsim/internal/option"
	"github.com/bluffsim/bluffsim/internal/shell"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/display"
	"github.com/bluffsim/bluffsim/sim"
	"github.com/bluffsim/bluffsim/sim/record"
)

type replayOptions struct {
	Format string `option:"format" choices:"table,json" help:"tell the game in words, or print JSON"`
	Seat   int    `option:"seat" range:"1..1000" help:"tell only what this seat saw"`
	Game   string `option:"game,filled" as:"FILE" help:"play the records under this game file, in place of the game that they name"`
	Pick   runPick
}

// viewer returns the seat through whose eyes a game is told, or Nobody.
func (o *replayOptions) viewer(players int) (engine.Seat, error) {
	switch {
	case o.Seat > players:
		return 0, usage.Errorf("{seat} is %d, but the game has %d players", o.Seat, players)
	case o.Seat == 0:
		return engine.Nobody, nil
	}
	return engine.Seat(o.Seat - 1), nil
}

func (a *app) replayCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "replay FILE|RUN",
		Short: "Check and narrate game records, or any game of a run",
		Long: `Check and narrate game records, or any game of a run.

A FILE holds one JSON record a line; - is standard input. With --format json,
each record gets a line that says whose turn it is and what is legal.`,
		Example: `  echo '{"game": "corgi-butt", "players": 2, "moves": ["place face", "place cat", "bet 1"]}' | simulate replay -
  simulate replay games.jsonl --format json
  simulate replay runs/first --index 42 --seat 2`,
		Args: cobra.ExactArgs(1),
	}
	o := new(replayOptions)
	return a.command(cmd, func(ctx context.Context, args []string) error {
		info, err := os.Stat(args[0])
		switch isRun := err == nil && info.IsDir(); {
		case isRun && o.Game != "":
			return usage.Errorf("a run keeps its own game; to try its games under another, write them out with: simulate export %s --format records", shell.Path(args[0]))
		case isRun:
			return a.replayRun(ctx, args[0], o)
		case o.Pick != runPick{}:
			return usage.Errorf("%s is not a run folder; a file of records takes only {game}, {seat} and {format}", usage.Quote(args[0]))
		}
		return a.replayFile(ctx, args[0], o)
	}, option.Of(o), option.Of(&o.Pick))
}

func (a *app) replayFile(ctx context.Context, path string, o *replayOptions) error {
	files := new(inputs.Set) // so that a game file is read once
	defer files.Close()
	catalog := a.catalog.WithFiles(files)
	if o.Game != "" {
		if _, err := catalog.Game(o.Game); err != nil {
			return err
		}
	}
	in := a.stdin
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return usage.Errorf("cannot read the records: %w", err)
		}
		defer func() { _ = file.Close() }() // it was only read
		in = file
	}
	out := bufio.NewWriter(a.stdout)
	var records, broken int64
	var first error
	for line := range record.Lines(in) {
		if err := ctx.Err(); err != nil {
			return err
		}
		if records++; records > 1 && o.Format != display.JSON {
			fmt.Fprintln(out)
		}
		if err := replayLine(out, catalog, line, o); err != nil {
			if broken++; broken == 1 {
				first = fmt.Errorf("line %d: %w", line.Number, err)
			}
		}
		// A program at the other end of a pipe may be waiting for this answer.
		if err := out.Flush(); err != nil {
			return err
		}
	}
	switch {
	case records == 0:
		return usage.Errorf("%s holds no records", usage.Quote(path))
	case broken > 1:
		return usage.Errorf("%s of %s records are broken; the first is at %w", results.Count(broken), results.Count(records), first)
	case broken == 1:
		return usage.Errorf("%w", first)
	}
	return nil
}

// replayLine prints one record's verdict or story, and returns what is wrong with it.
func replayLine(out io.Writer, catalog *sim.Catalog, line record.Line, o *replayOptions) error {
	var game *record.Replay
	viewer, err := engine.Nobody, line.Err
	if err == nil {
		game, err = line.Record.ReplayUnder(catalog, o.Game)
	}
	if err == nil {
		viewer, err = o.viewer(game.Game.Players)
	}
	if o.Format == display.JSON {
		if err == nil {
			return display.Encoder(out).Encode(game.Verdict())
		}
		failure := struct {
			IllegalMove int    `json:"illegal_move,omitempty"`
			Error       string `json:"error"`
		}{Error: err.Error()}
		if illegal, ok := errors.AsType[*record.IllegalMove](err); ok {
			failure.IllegalMove = illegal.Number
		}
		return errors.Join(err, display.Encoder(out).Encode(failure))
	}
	if err != nil {
		fmt.Fprintf(out, "Line %d is broken: %v\n", line.Number, err)
		return err
	}
	tellGame(out, fmt.Sprint("Line ", line.Number), game, viewer)
	return nil
}

// tellGame narrates a game under a heading.
func tellGame(out io.Writer, heading string, game *record.Replay, viewer engine.Seat) {
	g := game.Game
	fmt.Fprintln(out, strings.TrimSpace(fmt.Sprintf("%s: %s, %d players. %s", heading, g.Spec.Name, g.Players, results.Setting(g.Rules))))
	fmt.Fprintln(out)
	for _, sentence := range game.Story(viewer) {
		fmt.Fprintln(out, display.Printable(sentence))
	}
}
