package cli

import (
	"bufio"
	"cmp"
	"fmt"
	"io"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments"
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
	f.index.most, f.cell.most = experiments.MaxGames-1, experiments.MaxCells-1
	flags.Var(&f.index, "index", "which game of a run, from 0")
	flags.StringVar(&f.most, "most", "", "the game of a run with the most of a `metric`, such as moves or comeback")
	flags.StringVar(&f.least, "least", "", "the game of a run with the least of a `metric`")
	flags.Var(&f.cell, "cell", "which cell of a sweep or line-up of a tournament, from 0")
}

// pick returns the game that the flags ask for.
func (f *replayRunFlags) pick(flags *pflag.FlagSet) (experiments.Pick, error) {
	pick := experiments.Pick{Index: f.index.n, Metric: f.most + f.least, Least: flags.Changed("least")}
	if flags.Changed("cell") {
		pick.Cell = new(int(f.cell.n))
	}
	if changed(flags, "index", "most", "least") != 1 || !flags.Changed("index") && pick.Metric == "" {
		return pick, usage.Errorf("choose a game of the run with one of --index K, --most METRIC and --least METRIC, as in --most comeback")
	}
	return pick, nil
}

func (a *app) replayRun(cmd *cobra.Command, dir string, flags *replayRunFlags, tell *telling) error {
	_, notARun := experiments.Describe(dir)
	pick, err := flags.pick(cmd.Flags())
	if err = cmp.Or(notARun, err); err != nil {
		return err
	}
	game, err := experiments.FindGame(cmd.Context(), dir, pick, a.options(nil, nil))
	if err != nil {
		return err
	}
	viewer, err := tell.viewer(game.Record.Players)
	if err != nil {
		return err
	}
	if tell.format.word == display.JSON {
		if viewer != engine.Nobody {
			a.say("Warning: a record holds every secret, whatever --seat says.")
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
