package mlp

import (
	"cmp"
	"math"
	"slices"

	"github.com/bluffsim/bluffsim/engine"
)

// A basis follows the eigenvectors of the covariance of a gradient's rows, or of
// its columns. Only the first n coordinates are in use; on the rest it is the
// identity.
type basis struct {
	covariance matrix
	vectors    matrix // one in each row
	inverse    matrix // their transpose
}

func newBasis(size int) *basis { return &basis{newMatrix(size, size), identity(size), identity(size)} }

// observe adds a sample to the moving average of the covariance.
func (b *basis) observe(sample matrix) {
	const decay = 0.95
	for i := range sample.rows {
		row := b.covariance.row(i)
		for j, x := range sample.row(i) {
			row[j] = float32(decay*row[j]) + x
		}
	}
}

// refresh takes one step of orthogonal iteration toward the eigenvectors. It
// returns, in s[0], the matrix that turns old coordinates into new ones.
func (b *basis) refresh(n int, s *scratch) matrix {
	size := roundUp(n, Lanes)
	covariance, vectors, inverse := b.covariance.corner(size, size), b.vectors.corner(size, size), b.inverse.corner(size, size)
	covariance.dropTiny(1e-18)
	images := vectors.times(covariance, s[0])

	// The largest eigenvalues go first. The ridge leaves in place the vectors along
	// which the gradient never varies.
	order, values, trace := make([]int, n), make([]float32, n), float32(1e-12)
	for i := range n {
		order[i], values[i] = i, dot(images.row(i), vectors.row(i))
		trace += covariance.row(i)[i]
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(values[j], values[i]) })
	const ridge = 1e-5
	for i := range n {
		image := images.row(i)
		for j, x := range vectors.row(i) {
			image[j] = image[j]/trace + float32(ridge*x)
		}
	}

	before := s[1].corner(size, size).set(inverse)
	for i, from := range order {
		copy(vectors.row(i), images.row(from))
		b.orthonormalise(i, n)
	}
	return vectors.times(before, s[0])
}

// orthonormalise makes vector i a unit vector at right angles to those before it,
// by Gram-Schmidt. A second pass removes the rounding errors of the first.
func (b *basis) orthonormalise(i, n int) {
	var (
		terms          [blockRows]engine.Entry
		overlap, zeros [blockRows]float32
	)
	v := b.vectors.row(i)[:roundUp(n, Lanes)]
	for pass := 0; pass < 2 && i > 0; pass++ {
		for j, x := range v[:n] {
			terms[j] = engine.Entry{Index: int32(j), Value: x}
		}
		addRows(overlap[:roundUp(i, Lanes)], zeros[:], b.inverse.data, b.inverse.down, terms[:n])
		for j, x := range overlap[:i] {
			terms[j].Value = -x
		}
		addRows(v, v, b.vectors.data, b.vectors.down, terms[:i])
	}
	length := float32(math.Sqrt(float64(dot(v, v)))) + 1e-30
	for j := range v[:n] {
		if v[j] /= length; v[j]*v[j] < 1e-16 {
			v[j] = 0
		}
		b.inverse.row(j)[i] = v[j]
	}
}

func dot(a, b []float32) (sum float32) {
	for i, x := range a {
		sum += float32(x * b[i])
	}
	return sum
}
