package cli

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments"
	"github.com/bluffsim/bluffsim/internal/option"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/display"
)

// A runPick chooses one game of a run.
type runPick struct {
	Index *int64 `option:"index" range:"0.." help:"which game of a run, from 0"`
	Most  string `option:"most" as:"METRIC" help:"the game of a run with the most of a metric, such as moves or comeback"`
	Least string `option:"least" as:"METRIC" help:"the game of a run with the least of a metric"`
	Cell  *int   `option:"cell" range:"0..4999" help:"which cell of a sweep or line-up of a tournament, from 0"`
}

func (a *app) replayRun(ctx context.Context, dir string, o *replayOptions) error {
	if _, err := experiments.Describe(dir); err != nil {
		return err
	}
	p := o.Pick
	if len(option.Of(&p).Without("cell").Flags()) != 2 { // one flag and its value
		return usage.Errorf("choose a game of the run with one of {index} K, {most} METRIC and {least} METRIC, as in {most} comeback")
	}
	pick := experiments.Pick{Cell: p.Cell, Index: *cmp.Or(p.Index, new(int64)), Metric: p.Most + p.Least, Least: p.Least != ""}
	game, err := experiments.FindGame(ctx, dir, pick, a.options())
	if err != nil {
		return err
	}
	viewer, err := o.viewer(game.Record.Players)
	if err != nil {
		return err
	}
	if o.Format == display.JSON {
		if viewer != engine.Nobody {
			a.say("Warning: a record holds every secret, whatever %s says.", a.voice.Name("seat"))
		}
		return display.Encoder(a.stdout).Encode(game)
	}
	replay, err := game.Replay()
	if err != nil {
		return err
	}
	out := bufio.NewWriter(a.stdout)
	tellGame(out, display.Printable(game.Name), replay, viewer)
	tellForfeits(out, game, replay.Names)
	return out.Flush()
}

func tellForfeits(out io.Writer, game *experiments.Game, names []string) {
	if game.Forfeits == 0 {
		return
	}
	if game.Record.Faults == nil {
		fmt.Fprintln(out, display.Printable(names[game.Forfeits.At(0)]), "failed to move, and forfeits the game.")
		return
	}
	for seat, reason := range game.Record.Faults {
		if reason != "" {
			fmt.Fprintln(out, display.Printable(fmt.Sprintf("%s forfeited (%s), and a stand-in made its later moves.", names[seat], reason)))
		}
	}
	var winners []string
	for _, seat := range game.Record.Winners {
		winners = append(winners, names[seat-1])
	}
	fmt.Fprintf(out, "The game counts as won by %s.\n", display.Printable(results.List(winners)))
}
