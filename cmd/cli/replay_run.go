package cli

import (
	"bufio"
	"fmt"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/run"
	"github.com/bluffsim/bluffsim/experiments/runs"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/display"
)

// replayRunFlags pick one game of a run.
type replayRunFlags struct {
	index, cell count
	most, least string
}

func (f *replayRunFlags) register(flags *pflag.FlagSet) {
	f.index.most, f.cell.most = run.MaxGames-1, run.MaxCells-1
	flags.Var(&f.index, "index", "which game of a run, from 0")
	flags.StringVar(&f.most, "most", "", "the game of a run with the most of a `metric`, such as moves or comeback")
	flags.StringVar(&f.least, "least", "", "the game of a run with the least of a `metric`")
	flags.Var(&f.cell, "cell", "which cell of a sweep or line-up of a tournament, from 0")
}

// pick finds the game that the flags ask for, and gives it a heading.
func (f *replayRunFlags) pick(cmd *cobra.Command, methods runs.Methods, folder *runs.Folder) (game runs.Game, heading string, err error) {
	cell := int(f.cell.n)
	switch {
	case changed(cmd.Flags(), "index", "most", "least") != 1:
		return game, "", usage.Errorf("choose a game of the run with one of --index K, --most METRIC and --least METRIC, as in --most comeback")
	case cell >= len(folder.Cells):
		return game, "", usage.Errorf("the run has %s; --cell counts from 0", results.Plural(int64(len(folder.Cells)), "cell"))
	case cmd.Flags().Changed("index"):
		game, err = folder.Game(cmd.Context(), cell, f.index.n)
		return game, "G" + folder.Name(game)[1:], err
	case !cmd.Flags().Changed("cell"):
		cell = -1
	}
	trait := runs.Trait{Metric: f.most + f.least, Least: cmd.Flags().Changed("least")}
	game, value, err := folder.Pick(cmd.Context(), methods, cell, trait)
	return game, fmt.Sprintf("G%s, with %s %v", folder.Name(game)[1:], usage.Fold(trait.Metric), value), err
}

func (a *app) replayRun(cmd *cobra.Command, dir string, flags *replayRunFlags, tell *telling) error {
	folder, err := runs.Open(dir, a.say)
	if err != nil {
		return err
	}
	game, heading, err := flags.pick(cmd, a.methods, folder)
	if err != nil {
		return err
	}
	viewer, err := tell.viewer(folder.Cells[game.Cell].Players)
	if err != nil {
		return err
	}
	record, err := folder.Record(cmd.Context(), a.catalog, game)
	if err != nil {
		return err
	}
	if tell.format.word == display.JSON {
		if viewer != engine.Nobody {
			a.say("Warning: a record holds every secret, whatever --seat says.")
		}
		return display.Encoder(a.stdout).Encode(record)
	}
	replay, err := folder.Replay(a.catalog, game.Cell, record)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(a.stdout)
	tellGame(out, display.Printable(heading), replay, viewer)
	if game.Forfeits != 0 {
		fmt.Fprintln(out, display.Printable(replay.Names[game.Forfeits.At(0)]), "failed to move, and forfeits the game.")
	}
	return out.Flush()
}
