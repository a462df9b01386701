package solve

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/bluffsim/bluffsim/experiments/internal/policyfile"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/internal/atomicfile"
	"github.com/bluffsim/bluffsim/results"
)

// saveEvery is the most work that kill -9 can cost, unless the strategy is so large
// that saving this often would take over a tenth of the time.
const saveEvery = 5 * time.Second

// A keeper saves a strategy while it trains. The policy file is its own checkpoint,
// and the curve so far lies in the folder of the report.
type keeper struct {
	env    *runner.Env
	job    *job
	target *policyfile.Target // nil if nothing is saved
}

func (k *keeper) curveFile() string { return filepath.Join(k.env.Dir, "curve.json") }

// train saves what was learned even if training is cut short.
func (k *keeper) train(ctx context.Context) error {
	if k.target == nil {
		return k.job.train(ctx)
	}
	k.job.save, k.job.due = k.save, time.Now().Add(saveEvery)
	stopped := k.job.train(ctx)
	if k.job.done() == 0 {
		return stopped
	}
	if err := k.save(); err != nil {
		return errors.Join(stopped, err)
	}
	k.env.Say("Saved the strategy after %s: %s", results.Plural(k.job.done(), "iteration"), k.target.Path)
	return stopped
}

func (k *keeper) save() error {
	began := time.Now()
	curve, err := json.Marshal(k.job.curve)
	if err == nil {
		err = atomicfile.Write(k.curveFile(), curve)
	}
	if err == nil {
		err = k.target.Save(k.job.solver)
	}
	k.job.due = time.Now().Add(max(saveEvery, 10*time.Since(began)))
	return err
}

// restoreCurve reads the points that the strategy has been through. Without them
// the plot begins later, and nothing else changes.
func (k *keeper) restoreCurve() {
	var curve []results.Point
	if text, err := os.ReadFile(k.curveFile()); err == nil && json.Unmarshal(text, &curve) == nil {
		done := k.job.done()
		k.job.curve = slices.DeleteFunc(curve, func(p results.Point) bool { return p.X >= float64(done) })
		k.job.first = done
	}
}
