package cli

import (
	"context"
	"errors"

	"github.com/spf13/pflag"

	"github.com/bluffsim/bluffsim/internal/run"
	"github.com/bluffsim/bluffsim/sim"
)

// saveFlags say where a run is played and kept.
type saveFlags struct {
	noSave bool
}

func (s *saveFlags) register(flags *pflag.FlagSet) {
	flags.BoolVar(&s.noSave, "no-save", false, "write no run folder")
}

// perform runs a plan, and prints its finding even if it is partial.
func (a *app) perform(ctx context.Context, r *request, catalog *sim.Catalog, plan *run.Plan) error {
	experiment, err := r.method.New(plan)
	if err != nil {
		return err
	}
	progress := a.progress("game")
	runner := run.Runner{Catalog: catalog, Workers: int(r.workers.n), Progress: progress}
	finding, err := runner.Run(ctx, plan, experiment)
	progress.clear()
	if finding == nil {
		return err
	}
	err = errors.Join(err, a.print(finding, r.format))
	a.say("Played %s.", progress)
	return err
}
