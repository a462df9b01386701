// Package experiments runs experiments, and opens those that are stored.
//
// Each kind of experiment is a package below this one, with a Config that says
// what to play and a Result that holds the numbers. [Run] takes the one and
// returns the other. A Config's zero fields have the command line's defaults,
// so both give the same result.
//
// A run that was saved is a folder: see [Open], [Resume] and [List].
package experiments

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/bluffsim/bluffsim/experiments/balance"
	"github.com/bluffsim/bluffsim/experiments/compare"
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
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
)

// Limits on one run.
const (
	MaxGames   = runner.MaxGames // in each cell
	MaxCells   = runner.MaxCells
	MaxWorkers = runner.MaxWorkers
	MaxShards  = runner.MaxShards
)

// A Config is one of those in the packages below, such as [sweep.Config]. R is
// the type of its result, which Go infers.
type Config[R results.Result] interface {
	Job() runner.Job[R]
}

// kinds lists the experiments whose runs are stored, to open them by.
var kinds = []kind{
	kindOf(match.Config{}),
	kindOf(sweep.Config{}),
	kindOf(balance.Config{}),
	kindOf(tournament.Config{}),
	kindOf(compare.Config{}),
	kindOf(tune.Config{}),
	kindOf(metagame.Config{}),
}

// workResults makes the result of each command that stores no games but can be resumed.
var workResults = map[string]func() results.Result{
	"train":   func() results.Result { return new(train.Result) },
	"exploit": func() results.Result { return new(exploit.Result) },
	"solve":   func() results.Result { return new(solve.Result) },
}

// Run carries out an experiment.
//
// If ctx ends or an agent fails, Run returns the error together with the
// partial result of the games before that, and [Resume] can finish a saved run.
// When there is nothing to show, the result is nil. Bad input is an
// [*InputError], and is found before any work.
func Run[R results.Result](ctx context.Context, config Config[R], o Options) (R, error) {
	r, err := runJob(ctx, config.Job(), o)
	result, _ := r.(R)
	return result, asInputError(err)
}

func runJob[R results.Result](ctx context.Context, job runner.Job[R], o Options) (results.Result, error) {
	in, err := begin(ctx, o)
	if err = cmp.Or(job.Err, err); err != nil {
		return nil, err
	}
	defer in.close()
	if job.Do != nil {
		return doJob(ctx, in, job)
	}
	job.Spec.Bots = o.Bots
	plan, err := in.plan(ctx, job.Method, job.Spec)
	if err != nil {
		return nil, err
	}
	if err := in.checkPlace(job.Method); err != nil {
		return nil, err
	}
	if err := in.env.Catalog.Learn(plan.Cells); err != nil {
		return nil, err
	}
	if job.Prepare != nil {
		if err := job.Prepare(ctx, &in.env, plan); err != nil {
			return nil, err
		}
	}
	return in.start(ctx, job.Method, plan)
}

// An InputError says that the caller's input is at fault, and where.
type InputError struct {
	// Field is the field of the Config or the Options, by the name of its flag
	// and its key in a study: "game", "rule", "agents", "n", "vary". It is empty
	// if no one field is to blame.
	Field string
	// Item is the rule's name, or the element of a list, if one is to blame.
	Item string
	Err  error
}

func (e *InputError) Error() string { return e.Err.Error() }
func (e *InputError) Unwrap() error { return e.Err }

func asInputError(err error) error {
	if !usage.Is(err) {
		return err
	}
	field, item := usage.Where(err)
	return &InputError{field, item, err}
}

// A kind is a method with the type of its result.
type kind struct {
	runner.Method
	newResult func() results.Result
}

func kindOf[T any, R interface {
	*T
	results.Result
}](zero Config[R]) kind {
	return kind{zero.Job().Method, func() results.Result { return R(new(T)) }}
}

func methods() manifest.Methods {
	all := manifest.Methods{}
	for _, k := range kinds {
		all[k.Name] = k.Method
	}
	return all
}

// Revisions returns, by command, the revision of each experiment whose runs are
// stored. It goes up when the same Config would lead to other games.
func Revisions() map[string]int {
	revisions := map[string]int{}
	for _, k := range kinds {
		revisions[k.Name] = k.Revision
	}
	return revisions
}

// resultOf returns a finding's numbers together with the finding. They are a copy,
// so that a result leads to its finding and nothing leads back.
func resultOf(f *results.Finding, command string) (results.Result, error) {
	var r results.Result
	if numbers, ok := f.Data.(results.Result); ok {
		value := reflect.ValueOf(numbers).Elem()
		clone := reflect.New(value.Type())
		clone.Elem().Set(value)
		r = clone.Interface().(results.Result)
	} else {
		var err error
		if r, err = decodeResult(f, command); err != nil {
			return nil, fmt.Errorf("cannot read the stored result: %w", err)
		}
	}
	*r.Common() = results.Outcome{Finding: f, Partial: f.Partial}
	return r, nil
}

// decodeResult reads a result that another release stored. Of a command that
// this program lacks, only the finding is left.
func decodeResult(f *results.Finding, command string) (results.Result, error) {
	text, ok := f.Data.(json.RawMessage)
	if !ok {
		return nil, errors.New("it has no numbers")
	}
	newResult := workResults[command]
	if i := slices.IndexFunc(kinds, func(k kind) bool { return k.Name == command }); i >= 0 {
		newResult = kinds[i].newResult
	}
	if newResult == nil {
		return new(results.Outcome), nil
	}
	r := newResult()
	return r, json.Unmarshal(text, r)
}
