package metagame

import (
	"math"

	"gonum.org/v1/gonum/stat/combin"

	"github.com/bluffsim/bluffsim/internal/portable"
)

// Alpha-rank (Omidshafiei and others, "α-Rank: Multi-Agent Evaluation by
// Evolution", arXiv:1903.01373) pictures a population that all plays one agent.
// Now and then a mutant appears, and either dies out or takes over. An agent's
// mass is the share of the time that the population spends playing it.
//
// The paper's one-population model has two seats. Here a player's rivals are
// drawn from the population without replacement, which is the same at two.
//
// Chances are kept as logarithms, since under strong selection they underflow.
// The ranking steers the games, so it gives the same bits on every processor,
// which gonum's solvers and sums do not.

// A selection is the process by which a mutant spreads.
type selection struct {
	alpha      float64
	population int
	// meets[n][k] is the chance that a player's rivals at a table include k
	// mutants, when n of the other players are mutants.
	meets [][]float64
}

func newSelection(alpha float64, population, seats int) selection {
	s := selection{alpha: alpha, population: population}
	for n := range population {
		row := make([]float64, seats)
		for k := range row {
			row[k] = binomial(n, k) * binomial(population-1-n, seats-1-k) / binomial(population-1, seats-1)
		}
		s.meets = append(s.meets, row)
	}
	return s
}

func binomial(n, k int) float64 {
	if k > n {
		return 0
	}
	return float64(combin.Binomial(n, k))
}

// logFixation returns the logarithm of the chance that one mutant takes over:
//
//	ρ = 1 / (1 + Σ_{l=1}^{m-1} Π_{n=1}^{l} exp(-α (f_mutant(n) - f_resident(n))))
//
// where f(n) is the mean payoff when n of the m players are mutants. The two
// lists give each kind's payoff by the number of mutants among its rivals.
func (s *selection) logFixation(mutant, resident []float64) float64 {
	sum, product := 0.0, 0.0
	for n := 1; n < s.population; n++ {
		lead := 0.0
		for k := range mutant {
			lead += float64(s.meets[n-1][k]*mutant[k]) - float64(s.meets[n][k]*resident[k])
		}
		product -= float64(s.alpha * lead)
		sum = logAdd(sum, product)
	}
	return -sum
}

// stationary returns the masses, given the logarithm of the chance of a step
// from each resident to each mutant. It removes one state after another, by the
// method of Grassmann, Taksar and Heyman, which never subtracts and so stays
// exact however rare a step is.
func stationary(logSteps [][]float64) []float64 {
	n := len(logSteps)
	step, leave := make([][]float64, n), make([]float64, n)
	for i := range step {
		step[i] = append([]float64(nil), logSteps[i]...)
	}
	for k := n - 1; k > 0; k-- {
		leave[k] = logSum(step[k][:k])
		for i := range k {
			for j := range k {
				step[i][j] = logAdd(step[i][j], step[i][k]+step[k][j]-leave[k])
			}
		}
	}
	mass := make([]float64, n)
	for k := 1; k < n; k++ {
		arrive := math.Inf(-1)
		for i := range k {
			arrive = logAdd(arrive, mass[i]+step[i][k])
		}
		mass[k] = arrive - leave[k]
	}
	total := logSum(mass)
	for i := range mass {
		mass[i] = portable.Exp(max(mass[i]-total, -700))
	}
	return mass
}

// logAdd returns log(exp(a) + exp(b)).
func logAdd(a, b float64) float64 {
	high, low := max(a, b), min(a, b)
	if high-low > 40 { // too small to change a float64
		return high
	}
	return high + portable.Log(1+portable.Exp(low-high))
}

func logSum(logs []float64) float64 {
	sum := logs[0]
	for _, x := range logs[1:] {
		sum = logAdd(sum, x)
	}
	return sum
}
