package portable_test

import (
	"math"
	"testing"

	"github.com/bluffsim/bluffsim/internal/portable"
)

func TestAgreesWithMath(t *testing.T) {
	for x := -700.0; x <= 700; x += 0.37 {
		want := math.Exp(x)
		if got := portable.Exp(x); math.Abs(got/want-1) > 1e-9 {
			t.Fatalf("Exp(%v) = %v, want %v", x, got, want)
		}
		if got := portable.Log(want); math.Abs(got-x) > 1e-9 {
			t.Fatalf("Log(%v) = %v, want %v", want, got, x)
		}
	}
	if portable.Log(1) != 0 || portable.Exp(0) != 1 {
		t.Errorf("Log(1) = %v and Exp(0) = %v, want exactly 0 and 1", portable.Log(1), portable.Exp(0))
	}
}
