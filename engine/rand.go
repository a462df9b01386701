package engine

import (
	"math/bits"
	"math/rand/v2"
)

// A Rand is a random stream that gives the same numbers on every processor.
// It is a value, so that starting a stream allocates nothing, and *Rand is a
// math/rand/v2 Source.
type Rand struct{ pcg rand.PCG }

// NewRand returns the stream for a seed.
func NewRand(seed uint64) *Rand {
	r := new(Rand)
	r.Seed(seed)
	return r
}

// Seed starts the stream for a seed.
func (r *Rand) Seed(seed uint64) { r.pcg.Seed(Mix(0, seed), seed) }

// Uint64 returns 64 random bits.
func (r *Rand) Uint64() uint64 { return r.pcg.Uint64() }

// Below returns a number from 0 to n-1. No chance is off by more than 2^-64.
func (r *Rand) Below(n int) int {
	pick, _ := bits.Mul64(r.pcg.Uint64(), uint64(n))
	return int(pick)
}

// Float64 returns a number from 0 up to, but not including, 1.
func (r *Rand) Float64() float64 { return float64(float64(r.pcg.Uint64()>>11) / (1 << 53)) }

// Mix folds x into a hash, with the finaliser of SplitMix64. It derives seeds
// from seeds, and keys from positions.
func Mix(hash, x uint64) uint64 {
	z := hash*0x9e3779b97f4a7c15 + x + 0x632be59bd9b4e019
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}
