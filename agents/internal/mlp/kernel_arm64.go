//go:build !purego

package mlp

import "github.com/bluffsim/bluffsim/engine"

// addRows is addRowsPlain in NEON, which every arm64 processor has.
//
//go:noescape
func addRows(sum, start, matrix []float32, stride int, rows []engine.Entry)

func positive(list []engine.Entry, sums []float32) []engine.Entry { return positivePlain(list, sums) }

func multiply(c, a, b matrix) { multiplyByRows(c, a, b) }
