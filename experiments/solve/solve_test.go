package solve_test

import (
	"bytes"
	"context"
	"errors"
	"os"
	"reflect"
	"testing"

	"github.com/bluffsim/bluffsim/experiments"
	"github.com/bluffsim/bluffsim/experiments/solve"
	"github.com/bluffsim/bluffsim/sim"
)

func TestResumeGivesTheUnbrokenResult(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, algorithm := range []string{"cfr+", "mccfr"} {
		config := solve.Config{Setup: sim.Setup{Game: "kuhn"}, Algorithm: algorithm, Iterations: 300, Games: 10, Out: algorithm + "-whole"}
		whole, err := experiments.Run(t.Context(), config, experiments.Options{})
		if err != nil {
			t.Fatal(err)
		}
		config.Out = algorithm
		ctx, stop := context.WithCancel(t.Context())
		_, err = experiments.Run(ctx, config, experiments.Options{Progress: func(p experiments.Progress) {
			if p.Done > 60 {
				stop()
			}
		}})
		if stop(); !errors.Is(err, context.Canceled) {
			t.Fatalf("a stopped solver gives %v", err)
		}
		resumed, err := experiments.Resume(t.Context(), algorithm+".report", experiments.More{}, experiments.Options{})
		if err != nil {
			t.Fatal(err)
		}
		got, _ := os.ReadFile(algorithm)
		want, _ := os.ReadFile(algorithm + "-whole")
		if curve := resumed.(*solve.Result).Curve; len(got) == 0 || !bytes.Equal(got, want) || !reflect.DeepEqual(curve, whole.Curve) {
			t.Errorf("%s: the file differs, or the curve is %v and not %v", algorithm, curve, whole.Curve)
		}
	}
}
