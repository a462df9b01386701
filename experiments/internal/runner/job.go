package runner

import (
	"context"

	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// A Job is what a Config comes to, for experiments.Run to carry out. R is the
// type of its result, which is the Data of its finding.
//
// Most jobs have a Plan. Their games are stored, so they can be resumed, merged and
// spread over a cluster. A job that does other work, such as training, has Do.
type Job[R results.Result] struct {
	Method Method
	// Plan checks the Config and lists its cells, which must not depend on the number
	// of games or the budget: a run is extended by raising those alone.
	Plan func(catalog *sim.Catalog) (*Plan, error)
	// Prepare, if set, checks the input of work that may change the plan before its
	// first game. It returns that work, and the further cells that the work plays.
	Prepare func(env *Env, p *Plan) (work func(context.Context) error, cells []sim.Cell, err error)

	Do Task
	// DryRun, if set, says only what the job would cost.
	DryRun Task
}

// A Task returns a finding. It may return an error as well, if the finding is still
// worth showing.
type Task func(ctx context.Context, env *Env) (*results.Finding, error)

// An Env is what a job works with.
type Env struct {
	Catalog  *sim.Catalog // with the bots
	Workers  int
	Progress interface {
		Progress
		// Step starts a stage of this much work, in a unit such as "game".
		Step(title, unit string, work int64)
	}
	Say func(format string, args ...any) // a line that is not part of the result

	// NewFolder makes the folder for a Do job's report, and sets Dir to it. Call
	// it once the input is checked. If nothing is to be saved, Dir stays empty.
	NewFolder func() error
	Dir       string
	// Begin makes dir the folder of a Do job that resume can go on with. It locks
	// the folder until the job ends, and saves Spec and the input files there.
	Begin func(dir string) error
	// Resumed says that Dir is such a folder already.
	Resumed bool
	// Spec repeats the result.
	Spec Spec
}

// Describe makes Spec that of a Config in which a Do job has filled in what it found out.
func (e *Env) Describe(config any) {
	bots := e.Spec.Bots
	e.Spec = NewSpec(e.Spec.Command, config)
	e.Spec.Bots = bots
}
