//go:build purego || !(amd64 || arm64)

package mlp

import "github.com/bluffsim/bluffsim/engine"

func addRows(sum, start, matrix []float32, stride int, rows []engine.Entry) {
	addRowsPlain(sum, start, matrix, stride, rows)
}

func positive(list []engine.Entry, sums []float32) []engine.Entry { return positivePlain(list, sums) }

func multiply(c, a, b matrix) { multiplyByRows(c, a, b) }
