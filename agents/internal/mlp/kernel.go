package mlp

import (
	"math"

	"github.com/bluffsim/bluffsim/engine"
)

// Lanes is how many columns the kernel sums at a time.
const Lanes = 64

// addRowsPlain sets sum to start plus a weighted sum of rows of a matrix, whose
// rows begin stride numbers apart. It defines what the assembly must give.
// len(sum) is a multiple of Lanes, and start may be sum itself.
func addRowsPlain(sum, start, matrix []float32, stride int, rows []engine.Entry) {
	copy(sum, start)
	for _, e := range rows {
		row := matrix[int(e.Index)*stride:][:len(sum)]
		for i := range sum {
			sum[i] += float32(e.Value * row[i]) // the conversion forbids a fused multiply-add
		}
	}
}

// positivePlain is ReLU: it lists the sums above 0, in the memory of list.
func positivePlain(list []engine.Entry, sums []float32) []engine.Entry {
	list, n := list[:len(sums)], 0
	for i, x := range sums {
		// Signs are as good as random, so it pays to write first and have no branch.
		list[n] = engine.Entry{Index: int32(i), Value: x}
		n += int(uint64(-int64(int32(math.Float32bits(x)))) >> 63)
	}
	return list[:n]
}
