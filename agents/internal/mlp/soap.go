package mlp

import (
	"math"
	"slices"

	"github.com/bluffsim/bluffsim/engine"
)

const (
	// Shards is how many gradients make one step. It is fixed, and they are summed
	// in order, so that the number of workers never changes a bit.
	Shards = 8
	// A layer is cut into blocks of at most so many rows and columns, each with its
	// own bases, since the cost of a basis grows with the cube of its size.
	blockRows, blockCols = 512, 256

	refreshEvery = 40 // steps between new bases
	observeEvery = 4  // steps between samples of the covariances
)

// SOAP (Vyas et al. 2024, arXiv 2409.11321) changes the weights of a network
// against the sum of its gradients. It is Adam in the eigenbases of the covariance
// of each layer's gradient, which takes far fewer steps where inputs are correlated.
//
// A step is [SOAP.Begin], then every [SOAP.Update], and then [SOAP.End].
type SOAP struct {
	// Steps, Rows and the numbers of State are all that it remembers.
	Steps int64
	// Rows lists, for each layer, the rows that have had a gradient, in the order in
	// which they first did. Inputs that a game never sets thus cost nothing.
	Rows [][]int32

	net        *Net
	momentum   float64
	weights    [][]float32 // by layer
	sums       []float32   // of each shard's gradient, one after the other
	used       [Shards][][]bool
	transposed [][]float32 // each layer's weights but the first's, with a row for each unit
	blocks     []*block
}

// A block is a part of a layer: some of its Rows, and a range of its columns.
type block struct {
	layer, firstRow, firstCol int
	left, right               *basis
	mean, square              matrix // Adam's moving averages, in those bases
}

// A scratch is the working memory of an update.
type scratch [3]matrix

// A Workspace is the memory that one goroutine needs for updates.
type Workspace struct{ scratch }

// NewWorkspace returns a workspace that suits any network.
func NewWorkspace() *Workspace {
	w := new(Workspace)
	for i := range w.scratch {
		w.scratch[i] = newMatrix(blockRows, blockRows)
	}
	return w
}

// NewSOAP returns an optimiser for a network. momentum is Adam's β1.
func NewSOAP(n *Net, momentum float64) *SOAP {
	size := len(n.Weights)
	o := &SOAP{net: n, momentum: momentum, weights: n.Layers(), sums: make([]float32, Shards*size), transposed: n.split(make([]float32, size))}
	o.Rows = make([][]int32, len(o.weights))
	for l := range o.weights {
		inputs, units := n.Sizes[l]+1, n.Sizes[l+1]
		for shard := range o.used {
			o.used[shard] = append(o.used[shard], make([]bool, inputs))
		}
		for row := 0; row < inputs; row += blockRows {
			for col := 0; col < units; col += blockCols {
				rows, cols := roundUp(min(inputs-row, blockRows), Lanes), min(units-col, blockCols)
				o.blocks = append(o.blocks, &block{l, row, col, newBasis(rows), newBasis(cols), newMatrix(rows, cols), newMatrix(rows, cols)})
			}
		}
	}
	o.End()
	return o
}

// State lists the optimiser's numbers, to be saved or restored in place. Call End
// after restoring them.
func (o *SOAP) State() (state [][]float32) {
	for _, b := range o.blocks {
		state = append(state, b.mean.data, b.square.data)
		for _, side := range []*basis{b.left, b.right} {
			state = append(state, side.covariance.data, side.vectors.data, side.inverse.data)
		}
	}
	return state
}

// Valid reports whether Steps and Rows are such as training could have left.
func (o *SOAP) Valid() bool {
	if o.Steps < 0 || len(o.Rows) != len(o.weights) {
		return false
	}
	for l, rows := range o.Rows {
		sorted := slices.Compact(slices.Sorted(slices.Values(rows)))
		if len(sorted) < len(rows) || len(rows) > 0 && (sorted[0] < 0 || int(sorted[len(rows)-1]) > o.net.Sizes[l]) {
			return false
		}
	}
	return true
}

// Begin starts a step, once every gradient is flushed, and returns how many
// updates it has.
func (o *SOAP) Begin() (updates int) {
	o.Steps++
	for l := range o.Rows {
		fresh := o.used[0][l]
		for _, used := range o.used[1:] {
			for row, is := range used[l] {
				fresh[row] = fresh[row] || is
			}
			clear(used[l])
		}
		for _, row := range o.Rows[l] {
			fresh[row] = false
		}
		for row, is := range fresh {
			if is {
				o.Rows[l] = append(o.Rows[l], int32(row))
			}
		}
		clear(fresh)
	}
	return len(o.blocks)
}

// Update does one part of a step. It takes the gradients as a sum over so many
// examples, and clears them. The parts may run at once.
func (o *SOAP) Update(part int, rate float64, examples int, w *Workspace) {
	b, s := o.blocks[part], &w.scratch
	rows := o.Rows[b.layer][min(b.firstRow, len(o.Rows[b.layer])):]
	if rows = rows[:min(len(rows), blockRows)]; len(rows) == 0 {
		return
	}
	gradient := o.collect(b, rows, examples, s[2])
	// The first steps have no basis to go by, so they look for one more often.
	early := o.Steps < refreshEvery
	if early || o.Steps%observeEvery == 0 {
		b.observe(gradient, s)
	}
	if early && o.Steps&(o.Steps-1) == 0 || o.Steps%refreshEvery == 0 {
		b.refresh(len(rows), s)
	}

	n := roundUp(len(rows), 4)
	step := b.left.vectors.corner(n, n).times(gradient, s[0]).times(b.right.inverse, s[1])
	b.adam(step, o.Steps, rate, o.momentum)
	step = b.left.inverse.corner(n, n).times(step, s[0]).times(b.right.vectors, s[1])
	for i, row := range rows {
		weights := o.weights[b.layer][int(row)*o.net.Sizes[b.layer+1]+b.firstCol:][:step.cols]
		addRows(weights, weights, step.row(i), 0, minusFirst)
	}
}

var minusFirst = []engine.Entry{{Value: -1}}

// collect moves the block's mean gradient out of the shards, and pads it with
// rows of zeros.
func (o *SOAP) collect(b *block, rows []int32, examples int, to matrix) matrix {
	var each [Shards]engine.Entry
	for i := range each {
		each[i] = engine.Entry{Index: int32(i), Value: 1 / float32(max(examples, 1))}
	}
	size, first := len(o.net.Weights), Count(o.net.Sizes[:b.layer+1])+b.firstCol
	to = to.corner(roundUp(len(rows), Lanes), b.mean.cols)
	for i := range to.rows {
		clear(to.row(i))
	}
	for i, row := range rows {
		sums := o.sums[first+int(row)*o.net.Sizes[b.layer+1]:]
		addRows(to.row(i), to.row(i), sums, size, each[:])
		for shard := range Shards {
			clear(sums[shard*size:][:to.cols])
		}
	}
	return to
}

func (b *block) observe(gradient matrix, s *scratch) {
	transposed := s[0].corner(gradient.cols, gradient.rows).set(gradient.transposed())
	b.left.observe(gradient.times(transposed, s[1]))
	b.right.observe(transposed.times(gradient, s[1]))
}

// refresh moves on to new bases, and takes the moving averages along. For the
// squares it supposes that the old coordinates were uncorrelated.
func (b *block) refresh(rows int, s *scratch) {
	mean, square := b.mean.corner(roundUp(rows, Lanes), b.mean.cols), b.square.corner(roundUp(rows, Lanes), b.mean.cols)
	turn := b.left.refresh(rows, s)
	turn.dropTiny(1e-6)
	mean.set(turn.times(mean, s[1]))
	turn.square()
	square.set(turn.times(square, s[1]))

	turn = s[1].corner(mean.cols, mean.cols).set(b.right.refresh(mean.cols, s).transposed())
	turn.dropTiny(1e-6)
	mean.set(mean.times(turn, s[0]))
	turn.square()
	square.set(square.times(turn, s[0]))
}

// adam turns a gradient into the step of Adam (Kingma and Ba 2015), in place.
func (b *block) adam(gradient matrix, steps int64, rate, beta1 float64) {
	const (
		beta2, epsilon = 0.99, 1e-7
		floor          = 1e-22 // keeps idle averages out of the subnormal numbers
	)
	unbiased := float32(rate * math.Sqrt(1-power(beta2, steps)) / (1 - power(beta1, steps)))
	keep, take := float32(beta1), float32(1-beta1)
	for i := range gradient.rows {
		row := gradient.row(i)
		mean, square := b.mean.row(i)[:len(row)], b.square.row(i)[:len(row)]
		for j, g := range row {
			m := float32(keep*mean[j]) + float32(take*g) + floor
			v := float32(beta2*square[j]) + float32((1-beta2)*g*g) + floor
			mean[j], square[j], row[j] = m, v, unbiased*m/(float32(math.Sqrt(float64(v)))+epsilon)
		}
	}
}

// End prepares backpropagation after the weights have changed.
func (o *SOAP) End() {
	for l := 1; l < len(o.weights); l++ {
		inputs, units := o.net.Sizes[l], o.net.Sizes[l+1]
		matrix{o.transposed[l], units, inputs, inputs, 1}.set(matrix{o.weights[l], units, inputs, 1, units})
	}
}

// power is math.Pow with the same bits on every processor.
func power(x float64, n int64) float64 {
	result := 1.0
	for ; n > 0; n, x = n/2, x*x {
		if n%2 == 1 {
			result = float64(result * x)
		}
	}
	return result
}
