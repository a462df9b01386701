//go:build !purego

package mlp

import "testing"

func TestKernelsOfOlderProcessors(t *testing.T) {
	defer func(avx512, avx2 bool) { hasAVX512, hasAVX2 = avx512, avx2 }(hasAVX512, hasAVX2)
	hasAVX512 = false
	t.Run("no AVX-512", TestKernelsGiveTheBitsOfPlainGo)
	hasAVX2 = false
	t.Run("no AVX2", TestKernelsGiveTheBitsOfPlainGo)
}
