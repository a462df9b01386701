package mlp

import "github.com/bluffsim/bluffsim/engine"

// A matrix is a window on some numbers: element i, j is data[i*down+j*across].
type matrix struct {
	data         []float32
	rows, cols   int
	down, across int
}

// newMatrix returns a matrix of zeros. Its rows lie a little more than their
// length apart, since strides that are powers of two compete for cache lines.
func newMatrix(rows, cols int) matrix {
	const gap = 16
	return matrix{make([]float32, rows*(cols+gap)), rows, cols, cols + gap, 1}
}

func identity(n int) matrix {
	m := newMatrix(n, n)
	for i := range n {
		m.row(i)[i] = 1
	}
	return m
}

// row is for a matrix that is not transposed.
func (m matrix) row(i int) []float32 { return m.data[i*m.down:][:m.cols] }

// corner returns the top left of the matrix, in the same memory.
func (m matrix) corner(rows, cols int) matrix {
	m.rows, m.cols = rows, cols
	return m
}

// transposed returns the transpose, in the same memory.
func (m matrix) transposed() matrix { return matrix{m.data, m.cols, m.rows, m.across, m.down} }

// set copies a matrix of the same shape, and returns m.
func (m matrix) set(from matrix) matrix {
	for i := range m.rows {
		row, at := m.row(i), i*from.down
		for j := range row {
			row[j] = from.data[at+j*from.across]
		}
	}
	return m
}

// square squares every element.
func (m matrix) square() {
	for i := range m.rows {
		row := m.row(i)
		for j, x := range row {
			row[j] = x * x
		}
	}
}

// dropTiny sets to 0 what is nearer to it than least. That keeps products out of
// the subnormal numbers, which are slow.
func (m matrix) dropTiny(least float32) {
	for i := range m.rows {
		row := m.row(i)
		for j, x := range row {
			if x*x < least*least {
				row[j] = 0
			}
		}
	}
}

// times puts the product of m and b in the corner of c, and returns that corner.
// Only m may be transposed. Its rows are a multiple of 4, and b's columns of Lanes.
func (m matrix) times(b, c matrix) matrix {
	c = c.corner(m.rows, b.cols)
	multiply(c, m, b)
	return c
}

// multiplyByRows defines the bits of a product: each sum starts at 0 and takes its
// terms in order.
func multiplyByRows(c, a, b matrix) {
	var buf [blockRows]engine.Entry
	terms := buf[:a.cols]
	for i := range c.rows {
		for k := range terms {
			terms[k] = engine.Entry{Index: int32(k), Value: a.data[i*a.down+k*a.across]}
		}
		sum := c.row(i)
		clear(sum)
		addRows(sum, sum, b.data, b.down, terms)
	}
}

// roundUp returns the least multiple of step that is n or more.
func roundUp(n, step int) int { return (n + step - 1) / step * step }
