package mlp

import (
	"math"
	"testing"

	"github.com/bluffsim/bluffsim/engine"
)

// The matrix with 2 on its diagonal and -1 beside it has the eigenvalues 2 - 2 cos(kπ/(n+1)).
func TestBasisFindsKnownEigenvectors(t *testing.T) {
	const n = 9
	b, w := newBasis(Lanes), NewWorkspace()
	for i := range n {
		if b.covariance.row(i)[i] = 2; i > 0 {
			b.covariance.row(i)[i-1], b.covariance.row(i - 1)[i] = -1, -1
		}
	}
	for range 200 {
		b.refresh(n, &w.scratch)
	}
	diagonal := b.vectors.times(b.covariance, w.scratch[0]).times(b.inverse, w.scratch[1])
	for i := range n {
		for j, got := range diagonal.row(i) {
			want := 0.0
			if i == j {
				want = 2 - 2*math.Cos(float64(n-i)*math.Pi/(n+1))
			}
			if math.Abs(float64(got)-want) > 1e-4 {
				t.Errorf("element %d, %d is %v, want %v", i, j, got, want)
			}
		}
	}
}

// The inputs are nearly equal, so plain gradients would take very long to tell them
// apart. The outputs span two blocks of columns.
func TestSOAPSolvesAnIllConditionedRegression(t *testing.T) {
	const inputs, steps, batch = 6, 300, 32
	r := engine.NewRand(1)
	net := New([]int{blockRows + inputs, blockCols + Lanes}, r)
	optimiser, w := NewSOAP(net, 0.9), NewWorkspace()
	g, loss := optimiser.NewGradient(), 0.0
	for step := range steps {
		loss = 0
		g.Start(step % Shards)
		for range batch {
			x, shared := sparse(inputs, inputs, r), numbers(1, r)[0]
			for i := range x {
				x[i] = engine.Entry{Index: int32(i * 100), Value: shared + x[i].Value/50}
			}
			outputs, example := g.Forward(x)
			var errors []engine.Entry
			for _, at := range []int32{3, blockCols + 3} {
				miss := outputs[at] - (x[0].Value - x[1].Value)
				errors, loss = append(errors, engine.Entry{Index: at, Value: miss}), loss+float64(miss*miss)/(2*batch)
			}
			g.Backward(example, errors)
		}
		g.Flush()
		for part := range optimiser.Begin() {
			optimiser.Update(part, 0.03*(1-float64(step)/steps), batch, w)
		}
		optimiser.End()
	}
	const variance = 2.0 / 3 / 50 / 50 // of the target
	if loss > variance/100 {
		t.Errorf("the loss is %.3g of the target's variance", loss/variance)
	}
}
