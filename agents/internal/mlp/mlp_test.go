package mlp

import (
	"math"
	"slices"
	"testing"

	"github.com/bluffsim/bluffsim/engine"
)

func numbers(n int, r *engine.Rand) []float32 {
	xs := make([]float32, n)
	for i := range xs {
		xs[i] = float32(2*r.Float64() - 1)
	}
	return xs
}

// sparse draws n entries with different indices below most.
func sparse(n, most int, r *engine.Rand) (entries []engine.Entry) {
	for i, x := range numbers(most, r) {
		if r.Below(most-i) < n-len(entries) {
			entries = append(entries, engine.Entry{Index: int32(i), Value: x})
		}
	}
	return entries
}

func random(rows, cols int, r *engine.Rand) matrix {
	return newMatrix(rows, cols).set(matrix{numbers(rows*cols, r), rows, cols, cols, 1})
}

func sameBits(a, b float32) bool { return math.Float32bits(a) == math.Float32bits(b) }

func TestKernelsGiveTheBitsOfPlainGo(t *testing.T) {
	r := engine.NewRand(1)
	for _, a := range []matrix{random(12, 70, r), random(70, 12, r).transposed()} {
		b := random(70, 2*Lanes, r)
		got := a.times(b, newMatrix(12, 2*Lanes))
		for i := range got.rows {
			for j, x := range got.row(i) {
				var want float32
				for k := range a.cols {
					want += float32(a.data[i*a.down+k*a.across] * b.row(k)[j])
				}
				if !sameBits(x, want) {
					t.Fatalf("element %d, %d of a product is %v, want %v", i, j, x, want)
				}
			}
		}
	}
	for range 300 {
		width, rows := Lanes*(1+r.Below(4)), 1+r.Below(100)
		stride, offset := width+r.Below(9), r.Below(8) // and so unaligned
		matrix, start := numbers(offset+rows*stride, r)[offset:], numbers(width, r)
		entries := sparse(r.Below(rows+1), rows, r)

		want, got := make([]float32, width), slices.Concat(start, []float32{7})
		addRowsPlain(want, start, matrix, stride, entries)
		addRows(got[:width], got, matrix, stride, entries)
		if !slices.EqualFunc(got, append(want, 7), sameBits) {
			t.Fatalf("%d rows of %d: got %v, want %v", len(entries), width, got, want)
		}

		want[r.Below(width)], want[r.Below(width)] = 0, float32(math.Copysign(0, -1))
		var above []engine.Entry
		for i, x := range want {
			if x > 0 {
				above = append(above, engine.Entry{Index: int32(i), Value: x})
			}
		}
		for _, relu := range []func([]engine.Entry, []float32) []engine.Entry{positive, positivePlain} {
			if got := relu(make([]engine.Entry, width), want); !slices.Equal(got, above) {
				t.Fatalf("the positive ones of %v are not %v", want, got)
			}
		}
	}
}

// exact is the network in float64, written as the textbook has it.
func exact(sizes []int, weights []float64, inputs []engine.Entry) []float64 {
	x := make([]float64, sizes[0])
	for _, e := range inputs {
		x[e.Index] = float64(e.Value)
	}
	for l, units := range sizes[1:] {
		y := make([]float64, units)
		for _, input := range append(x, 1) {
			for j := range y {
				y[j] += input * weights[j]
			}
			weights = weights[units:]
		}
		for j := range y {
			if l < len(sizes)-2 {
				y[j] = max(y[j], 0)
			}
		}
		x = y
	}
	return x
}

func TestGradientAgreesWithFiniteDifferences(t *testing.T) {
	r := engine.NewRand(2)
	net := New([]int{20, 2 * Lanes, Lanes, Lanes}, r)
	weights := make([]float64, len(net.Weights))
	for i, w := range numbers(len(weights), r) {
		net.Weights[i], weights[i] = w/4, float64(w/4)
	}
	// The loss is a weighted sum of outputs, over more examples than are held back.
	optimiser := NewSOAP(net, 0.9)
	g := optimiser.NewGradient()
	g.Start(0)
	var inputs, factors [chunk + 5][]engine.Entry
	for i := range inputs {
		inputs[i], factors[i] = sparse(8, 20, r), sparse(5, Lanes, r)
		want := exact(net.Sizes, weights, inputs[i])
		outputs, _ := g.Forward(inputs[i])
		for j, got := range outputs {
			if math.Abs(float64(got)-want[j]) > 1e-5 {
				t.Fatalf("output %d is %v, want %v", j, got, want[j])
			}
		}
	}
	for i := range slices.Backward(inputs[:]) {
		g.Backward(i, factors[i])
	}
	g.Flush()
	loss := func() (sum float64) {
		for i := range inputs {
			outputs := exact(net.Sizes, weights, inputs[i])
			for _, f := range factors[i] {
				sum += float64(f.Value) * outputs[f.Index]
			}
		}
		return sum
	}

	from, base := 0, loss()
	for l, matrix := range net.split(net.Weights) {
		for try := range 30 {
			const nudge = 1e-7
			i := from + r.Below(len(matrix))
			if try < 5 { // a bias
				i = from + len(matrix) - 1 - r.Below(Lanes)
			}
			weights[i] += nudge
			want := (loss() - base) / nudge
			weights[i] -= nudge
			if got := float64(optimiser.sums[i]); math.Abs(got-want) > 1e-4 {
				t.Errorf("layer %d, weight %d: the gradient is %v, and the difference %v", l, i-from, got, want)
			}
		}
		from += len(matrix)
	}
}

// BenchmarkAddRows reports multiplications and additions a second, with the
// matrix in the first cache and, as a network's is, in the second.
func BenchmarkAddRows(b *testing.B) {
	const width = 128
	for name, rows := range map[string]int{"24KB": 48, "400KB": 800} {
		r := engine.NewRand(1)
		matrix, sum := numbers(rows*width, r), make([]float32, width)
		var lists [64][]engine.Entry
		for i := range lists {
			lists[i] = sparse(48, rows, r)
		}
		for kind, kernel := range map[string]func(_, _, _ []float32, _ int, _ []engine.Entry){"vector": addRows, "plain": addRowsPlain} {
			b.Run(name+"/"+kind, func(b *testing.B) {
				for i := 0; b.Loop(); i++ {
					kernel(sum, matrix, matrix, width, lists[i%len(lists)])
				}
				b.ReportMetric(2*48*width*float64(b.N)/b.Elapsed().Seconds()/1e9, "GFLOP/s")
			})
		}
	}
}
