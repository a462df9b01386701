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
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/display"
	"github.com/bluffsim/bluffsim/sim"
	"github.com/bluffsim/bluffsim/sim/record"
)

// A telling says how to print a game.
type telling struct {
	format choice
	seat   count  // from 1; 0 shows every secret
	game   string // if not empty, records are played under this one
}

// viewer returns the seat through whose eyes a game is told, or Nobody.
func (t *telling) viewer(players int) (engine.Seat, error) {
	switch {
	case t.seat.n > int64(players):
		return 0, usage.Errorf("--seat is %d, but the game has %d players", t.seat.n, players)
	case t.seat.n == 0:
		return engine.Nobody, nil
	}
	return engine.Seat(t.seat.n - 1), nil
}

func (a *app) replayCommand() *cobra.Command {
	tell := &telling{format: oneOf(display.Table, display.JSON), seat: count{least: 1, most: engine.MaxSeats}}
	var stored replayRunFlags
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
		RunE: func(cmd *cobra.Command, args []string) error {
			if info, err := os.Stat(args[0]); err == nil && info.IsDir() {
				if tell.game != "" {
					return usage.Errorf("a run keeps its own game; to try its games under another, write them out with: simulate export %s --format records", args[0])
				}
				return a.replayRun(cmd, args[0], &stored, tell)
			}
			if cmd.Flags().NFlag() > changed(cmd.Flags(), "format", "seat", "game", "details") {
				return usage.Errorf("%s is not a run folder; a file of records takes only --game, --seat and --format", usage.Quote(args[0]))
			}
			return a.replayFile(cmd.Context(), args[0], tell)
		},
	}
	cmd.Flags().Var(&tell.format, "format", "tell the game in words, or print JSON")
	cmd.Flags().Var(&tell.seat, "seat", "tell only what this seat saw")
	cmd.Flags().StringVar(&tell.game, "game", "", "play the records under this game `file`, in place of the game that they name")
	stored.register(cmd.Flags())
	return cmd
}

func (a *app) replayFile(ctx context.Context, path string, tell *telling) error {
	files := new(inputs.Set) // so that a game file is read once
	defer files.Close()
	catalog := a.catalog.WithFiles(files)
	if tell.game != "" {
		if _, err := catalog.Game(tell.game); err != nil {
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
		if records++; records > 1 && tell.format.word != display.JSON {
			fmt.Fprintln(out)
		}
		if err := replayLine(out, catalog, line, tell); err != nil {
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
func replayLine(out io.Writer, catalog *sim.Catalog, line record.Line, tell *telling) error {
	var game *record.Replay
	viewer, err := engine.Nobody, line.Err
	if err == nil {
		game, err = line.Record.ReplayUnder(catalog, tell.game)
	}
	if err == nil {
		viewer, err = tell.viewer(game.Game.Players)
	}
	if tell.format.word == display.JSON {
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
