// Package portable has a logarithm and an exponential that give the same bits
// on every processor, which those of package math do not. They are good to
// about nine digits.
//
// Each product is wrapped in float64(...), which forbids the compiler to fuse
// it with the sum that it feeds.
package portable

import "math"

// Log returns the natural logarithm of a positive, finite x.
func Log(x float64) float64 {
	fraction, exponent := math.Frexp(x)
	if fraction < 1/math.Sqrt2 {
		fraction, exponent = fraction+fraction, exponent-1
	}
	// ln f = 2 (z + z^3/3 + z^5/5 + ...), where z = (f-1)/(f+1).
	z := (fraction - 1) / (fraction + 1)
	square, series := float64(z*z), 2.0/11
	for _, term := range [...]float64{2.0 / 9, 2.0 / 7, 2.0 / 5, 2.0 / 3, 2} {
		series = float64(series*square) + term
	}
	return float64(z*series) + float64(float64(exponent)*math.Ln2)
}

// Exp returns e to the power of x, for x from -700 to 700.
func Exp(x float64) float64 {
	// e^x = 2^k e^r with a small r, and Taylor's series for e^r.
	k := math.Round(x / math.Ln2)
	r, series := x-float64(k*math.Ln2), 1.0
	for n := 9.0; n > 0; n-- {
		series = 1 + float64(series*r)/n
	}
	return math.Ldexp(series, int(k))
}
