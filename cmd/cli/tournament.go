package cli

import (
	"bytes"
	"context"
	"errors"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/bluffsim/bluffsim/experiments/run"
	"github.com/bluffsim/bluffsim/experiments/runs"
	"github.com/bluffsim/bluffsim/experiments/tournament"
	"github.com/bluffsim/bluffsim/internal/atomicfile"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/chart"
	"github.com/bluffsim/bluffsim/results/display"
	"github.com/bluffsim/bluffsim/sim"
)

func (a *app) tournamentCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "tournament --agents A,B,C,...",
		Short: "Rate a pool of agents on the Elo scale",
		Long: `Rate a pool of agents on the Elo scale, and show who beats whom.

Every line-up of the pool plays --n games on the same deals. Where there are
more than --lineups, a sample plays, with every agent in equally many.`,
		Example: `  simulate tournament --agents mcts:sims=100,greedy,bluffer,cautious,random --n 1000
  simulate tournament --agents greedy,bluffer,cautious,random,greedy:noise=0.1 --players 4`,
	}
	cmd.Flags().Var(&count{200, 1, run.MaxCells}, tournament.Lineups, "the most line-ups to play")
	a.experiment(cmd, tournament.Method, 10_000, "games for each line-up")
	cmd.Flags().Lookup("players").Usage = "seats at the table (default: the game's minimum)"
	return cmd
}

// timeAgents follows a run that has just ended. For a whole tournament it saves
// the plot of strength against thinking time, and its numbers. The result
// stands without them, so only an interruption is an error.
func (a *app) timeAgents(ctx context.Context, catalog *sim.Catalog, folder *runs.Folder, f *results.Finding) error {
	if folder.Spec.Command != tournament.Method.Name || f.Partial {
		return nil
	}
	if path, err := saveTimes(ctx, catalog, folder, f); err == nil {
		a.say("Strength against thinking time: %s.png, .svg and .csv", path)
	} else if ctx.Err() == nil {
		a.say("Warning: the agents were not timed: %v", err)
	}
	return ctx.Err()
}

func saveTimes(ctx context.Context, catalog *sim.Catalog, folder *runs.Folder, f *results.Finding) (path string, err error) {
	plan, err := folder.Playable(catalog)
	if err != nil {
		return "", err
	}
	plot, sheet, err := tournament.Time(ctx, catalog, plan, f)
	if err != nil {
		return "", err
	}
	var csv bytes.Buffer
	if err := display.WriteSheet(&csv, sheet); err != nil {
		return "", err
	}
	path = filepath.Join(folder.Dir, plot.Name)
	return path, errors.Join(atomicfile.Write(path+".csv", csv.Bytes()), chart.Save(folder.Dir, []results.Chart{plot}))
}
