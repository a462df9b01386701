package experiments

import (
	"reflect"

	"github.com/bluffsim/bluffsim/experiments/balance"
	"github.com/bluffsim/bluffsim/experiments/check"
	"github.com/bluffsim/bluffsim/experiments/compare"
	"github.com/bluffsim/bluffsim/experiments/critique"
	"github.com/bluffsim/bluffsim/experiments/exploit"
	"github.com/bluffsim/bluffsim/experiments/internal/manifest"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/experiments/match"
	"github.com/bluffsim/bluffsim/experiments/metagame"
	"github.com/bluffsim/bluffsim/experiments/solve"
	"github.com/bluffsim/bluffsim/experiments/sweep"
	"github.com/bluffsim/bluffsim/experiments/tournament"
	"github.com/bluffsim/bluffsim/experiments/train"
	"github.com/bluffsim/bluffsim/experiments/tune"
	"github.com/bluffsim/bluffsim/internal/option"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
)

// kinds lists the experiments. A line here gives one its command, its keys in a study
// and in Python, and its runs.
var kinds = []kind{
	kindOf(match.Config{}),
	kindOf(sweep.Config{}),
	kindOf(balance.Config{}),
	kindOf(critique.Config{}),
	kindOf(tournament.Config{}),
	kindOf(compare.Config{}),
	kindOf(tune.Config{}),
	kindOf(metagame.Config{}),
	kindOf(check.Config{}),
	kindOf(train.Config{}),
	kindOf(exploit.Config{}),
	kindOf(solve.Config{}),
}

type kind struct {
	zero      Any
	newResult func() results.Result
}

func kindOf[T any, R interface {
	*T
	results.Result
}](zero Config[R]) kind {
	return kind{Of(zero), func() results.Result { return R(new(T)) }}
}

func kindNamed(name string) (kind, bool) {
	for _, k := range kinds {
		if k.zero.Name() == name {
			return k, true
		}
	}
	return kind{}, false
}

// methods returns those of the experiments that store their games.
func methods() manifest.Methods {
	all := manifest.Methods{}
	for _, k := range kinds {
		if job := k.zero.Job(); job.Plan != nil {
			all[job.Method.Name] = job.Method
		}
	}
	return all
}

// Any is a Config of any kind, which is read and set through its options. It is how
// the command line, studies, Python and the app hold one.
type Any struct {
	config any // a pointer
	job    func(config any) runner.Job[results.Result]
}

// Of returns a copy of a Config as an Any.
func Of[R results.Result](config Config[R]) Any {
	a, isAny := any(config).(Any)
	if !isAny {
		a = Any{config, func(c any) runner.Job[results.Result] { return runner.Job[results.Result](c.(Config[R]).Job()) }}
	}
	value := reflect.Indirect(reflect.ValueOf(a.config))
	clone := reflect.New(value.Type())
	clone.Elem().Set(value)
	a.config = clone.Interface()
	return a
}

// Kinds returns an empty Config of each kind.
func Kinds() (all []Any) {
	for _, k := range kinds {
		all = append(all, Of(k.zero))
	}
	return all
}

// Name returns that of the experiment, such as "match" or "sweep".
func (a Any) Name() string { return a.job(a.config).Method.Name }

// Options returns the Config's fields.
func (a Any) Options() option.List {
	return option.Of(a.config)
}

// Job is for [Run].
func (a Any) Job() runner.Job[results.Result] {
	job := a.job(a.config)
	job.Method.Config = reflect.TypeOf(a.config).Elem()
	return job
}

// DryRun returns the Config that says only what this one would cost. Its job must have a DryRun.
func (a Any) DryRun() Any {
	return Any{a.config, func(c any) runner.Job[results.Result] {
		return runner.Job[results.Result]{Method: a.job(c).Method, Do: a.job(c).DryRun}
	}}
}

func (a Any) spec(o Options) runner.Spec {
	spec := runner.NewSpec(a.Name(), a.config)
	spec.Bots = o.Bots
	return spec
}

// configOf returns the Config that a run has stored.
func configOf(spec *runner.Spec) (Any, error) {
	k, ok := kindNamed(spec.Command)
	if !ok {
		return Any{}, usage.Errorf("the run was made with the command %s, which this program lacks", usage.Quote(spec.Command))
	}
	config := Of(k.zero)
	_, err := spec.Read(config.config)
	return config, err
}
