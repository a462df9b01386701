package rating

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/lapack64"
)

// A sample is all that the model needs to know of some games. In the model,
// each agent of a line-up wins in proportion to its strength exp(θ). That is
// Bradley-Terry for two agents, and the first place of Plackett-Luce for more.
// The log-likelihood is
//
//	Σ wins[i]·θ[i] - Σ games[l]·log Σ exp(θ[j]), for j in line-up l.
type sample struct {
	lineups [][]int
	games   []float64 // by line-up
	wins    []float64 // by agent
	// prior is the weight of a drawn game that each agent is given against an
	// imaginary one at θ = 0. It keeps every rating finite.
	prior float64
}

// fit returns the most likely θ, by Newton's method from a first guess.
func (s *sample) fit(guess []float64) []float64 {
	theta, n := slices.Clone(guess), len(guess)
	move, curve := make([]float64, n), make([]float64, n*n)
	reach, last := 1.0, make([]float64, n)
	for range 200 {
		s.derive(theta, move, curve)
		// Unlike mat.Cholesky, these spend no time on the condition number. An
		// ill-conditioned step still leads uphill.
		factor, ok := lapack64.Potrf(blas64.Symmetric{Uplo: blas.Upper, N: n, Stride: n, Data: curve})
		if !ok {
			break // flat to the last digit
		}
		lapack64.Potrs(factor, blas64.General{Rows: n, Cols: 1, Stride: 1, Data: move}) // from the slope to the step
		size := floats.Norm(move, math.Inf(1))
		// Far from the top, a whole step can overshoot.
		if floats.Dot(move, last) < 0 {
			reach /= 2
		}
		floats.AddScaled(theta, min(1, reach/size), move)
		if copy(last, move); size < 1e-7 {
			break
		}
	}
	return theta
}

// derive works out the gradient of the log-likelihood, and minus its Hessian
// row by row.
func (s *sample) derive(theta, slope, curve []float64) {
	n := len(theta)
	strength := make([]float64, n)
	for i := range theta {
		strength[i] = math.Exp(theta[i])
	}
	clear(curve)
	copy(slope, s.wins)
	for l, lineup := range s.lineups {
		var total float64
		for _, i := range lineup {
			total += strength[i]
		}
		for _, i := range lineup {
			expected := s.games[l] * strength[i] / total
			slope[i] -= expected
			row, bend := curve[i*n:], expected/total
			for _, j := range lineup {
				row[j] -= bend * strength[j]
			}
		}
	}
	for i := range theta {
		p := strength[i] / (1 + strength[i])
		slope[i] += s.prior * (0.5 - p)
		// Only differences of θ matter to the games, so their rows sum to 0.
		row := curve[i*n : (i+1)*n]
		row[i] = 0
		row[i] = s.prior*p/(1+strength[i]) - sum(row)
	}
}

// elo puts θ on the scale where 400 points are odds of ten to one, with a mean of 0.
func elo(theta []float64) []float64 {
	ratings, mean := make([]float64, len(theta)), sum(theta)/float64(len(theta))
	for i := range theta {
		ratings[i] = (theta[i] - mean) * 400 / math.Ln10
	}
	return ratings
}
