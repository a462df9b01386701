// Package experiments runs experiments, and opens those that are stored.
//
// Each kind of experiment is a package below this one, with a Config that says
// what to play and a Result that holds the numbers. [Run] takes the one and
// returns the other. A Config's zero fields have the defaults in their
// tags, from which flags, studies, Python and the app take theirs too.
//
// A run that was saved is a folder: see [Open], [Resume] and [List].
package experiments

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"

	"github.com/bluffsim/bluffsim/experiments/internal/playtest"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
)

// Limits on one run.
const (
	MaxWorkers    = runner.MaxWorkers
	MaxSheetBytes = playtest.MaxSheetBytes // of playtests
)

// A Config is one of those in the packages below, such as [sweep.Config], or an [Any].
// R is the type of its result, which Go infers.
type Config[R results.Result] interface {
	Job() runner.Job[R]
}

// Run carries out an experiment.
//
// If ctx ends or an agent fails, Run returns the error together with the
// partial result of the games before that, and [Resume] can finish a saved run.
// When there is nothing to show, the result is nil. Bad input is an
// [*InputError], and is found before any work.
func Run[R results.Result](ctx context.Context, config Config[R], o Options) (R, error) {
	r, err := run(ctx, Of(config), o)
	result, _ := r.(R)
	return result, asInputError(err)
}

func run(ctx context.Context, config Any, o Options) (results.Result, error) {
	in, err := begin(ctx, o)
	if err != nil {
		return nil, err
	}
	defer in.close()
	if err := config.Options().Complete(); err != nil {
		return nil, err
	}
	job := config.Job()
	if job.Do != nil {
		return in.do(ctx, config)
	}
	plan, err := in.plan(job)
	if err != nil {
		return nil, err
	}
	if err := in.checkPlace(job.Method); err != nil {
		return nil, err
	}
	if err := in.env.Catalog.Learn(plan.Cells); err != nil {
		return nil, err
	}
	if plan.prepare != nil {
		if err := plan.prepare(ctx); err != nil {
			return nil, err
		}
	}
	return in.start(ctx, job.Method, plan.Plan)
}

// An InputError says that the caller's input is at fault, and where.
type InputError struct {
	// Field is the field of the Config or the Options, by the name of its
	// option: "game", "rule", "agents", "n", "vary". It is empty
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
	k, ok := kindNamed(command)
	if !ok {
		return new(results.Outcome), nil
	}
	r := k.newResult()
	return r, json.Unmarshal(text, r)
}
