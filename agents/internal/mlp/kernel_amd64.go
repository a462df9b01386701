//go:build !purego

package mlp

import (
	"golang.org/x/sys/cpu"

	"github.com/bluffsim/bluffsim/engine"
)

// A test turns these off, to reach the kernels of older processors.
var (
	hasAVX2 = cpu.X86.HasAVX2
	// The processors that slow their clock for AVX-512 lack VBMI2.
	hasAVX512 = cpu.X86.HasAVX512F && cpu.X86.HasAVX512VBMI2
)

func addRows(sum, start, matrix []float32, stride int, rows []engine.Entry) {
	switch {
	case hasAVX512:
		addRowsAVX512(sum, start, matrix, stride, rows)
	case hasAVX2:
		addRowsAVX2(sum, start, matrix, stride, rows)
	default:
		addRowsPlain(sum, start, matrix, stride, rows)
	}
}

func positive(list []engine.Entry, sums []float32) []engine.Entry {
	switch {
	case hasAVX512:
		return list[:positiveAVX512(list[:len(sums)], sums)]
	case hasAVX2:
		return list[:positiveAVX2(list[:len(sums)], sums, &packings)]
	}
	return positivePlain(list, sums)
}

func multiply(c, a, b matrix) {
	tile, width := multiplyTileAVX2, 16
	if hasAVX512 {
		tile, width = multiplyTileAVX512, Lanes
	} else if !hasAVX2 {
		multiplyByRows(c, a, b)
		return
	}
	for j := 0; j < c.cols; j += width {
		for i := 0; i < c.rows; i += 4 {
			tile(&c.data[i*c.down+j], &a.data[i*a.down], &b.data[j], c.down, a.down, a.across, b.down, a.cols)
		}
	}
}

// packings lists, for each set of eight lanes, the lanes that are in it.
var packings = func() (lists [256][8]uint8) {
	for set := range lists {
		list := lists[set][:0]
		for lane := range uint8(8) {
			if set>>lane&1 == 1 {
				list = append(list, lane)
			}
		}
	}
	return lists
}()

//go:noescape
func addRowsAVX512(sum, start, matrix []float32, stride int, rows []engine.Entry)

//go:noescape
func addRowsAVX2(sum, start, matrix []float32, stride int, rows []engine.Entry)

//go:noescape
func positiveAVX2(list []engine.Entry, sums []float32, packings *[256][8]uint8) int

//go:noescape
func positiveAVX512(list []engine.Entry, sums []float32) int

// multiplyTileAVX512 works out 4 rows and 64 columns of a product.
//
//go:noescape
func multiplyTileAVX512(c, a, b *float32, cDown, aDown, aAcross, bDown, terms int)

// multiplyTileAVX2 works out 4 rows and 16 columns of a product.
//
//go:noescape
func multiplyTileAVX2(c, a, b *float32, cDown, aDown, aAcross, bDown, terms int)
