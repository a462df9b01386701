package cli

import (
	"context"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/bluffsim/bluffsim/experiments/run"
	"github.com/bluffsim/bluffsim/sim"
)

// A request holds the flags of a command that runs an experiment.
type request struct {
	method    run.Method
	game      gameFlags
	n         count
	record    bool
	onFault   choice
	bots      botFlags
	playtests string        // a path
	options   []*pflag.Flag // the method's own

	// These never change a finished result.
	workers *count
	format  *choice
	save    saveFlags
}

// experiment makes cmd run a method. The flags that cmd has by now are the
// method's own, and reach it as Spec.Options. --n, with its default and help,
// is left out if n is 0.
func (a *app) experiment(cmd *cobra.Command, method run.Method, n int64, nHelp string) *request {
	a.methods[method.Name] = method
	r := &request{method: method, n: count{n, 1, run.MaxGames}, onFault: oneOf("stop", "forfeit")}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.VisitAll(func(f *pflag.Flag) { r.options = append(r.options, f) })
	r.game.register(flags)
	if n != 0 {
		flags.Var(&r.n, "n", nHelp+", such as 5000, 100k or 1e6")
	}
	r.format = formatFlag(flags)
	r.workers = workersFlag(flags)
	playtestsFlag(flags, method, &r.playtests)
	r.bots.register(flags)
	flags.Var(&r.onFault, "on-fault", "whether an agent that fails stops the run or loses that game")
	flags.BoolVar(&r.record, "record", false, "also store every game's moves")
	r.save.register(flags)
	flags.Lookup("shard").Hidden = method.Rounds // it stays, to be refused with the reason
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		catalog, plan, err := a.plan(cmd.Context(), r)
		if err != nil {
			return err
		}
		return a.perform(cmd.Context(), r, catalog, plan)
	}
	return r
}

// plan checks a request, and returns its plan and the catalog to play it with.
func (a *app) plan(ctx context.Context, r *request) (*sim.Catalog, *run.Plan, error) {
	spec, err := r.game.spec()
	if err != nil {
		return nil, nil, err
	}
	spec.Command, spec.N, spec.Record, spec.Forfeit = r.method.Name, r.n.n, r.record, r.onFault.word == "forfeit"
	spec.Bots = r.bots.bots
	spec.Options = map[string][]string{}
	for _, f := range r.options {
		if list, ok := f.Value.(pflag.SliceValue); ok {
			if len(list.GetSlice()) > 0 {
				spec.Options[f.Name] = list.GetSlice()
			}
		} else if f.Value.String() != "" {
			spec.Options[f.Name] = []string{f.Value.String()}
		}
	}
	catalog, err := r.bots.addTo(ctx, a.catalog)
	if err != nil {
		return nil, nil, err
	}
	plan, err := r.method.Plan(ctx, catalog, spec)
	if err != nil {
		return nil, nil, err
	}
	if err := plan.Check(catalog); err != nil {
		return nil, nil, err
	}
	return catalog, plan, a.calibrate(ctx, r, catalog, plan)
}
