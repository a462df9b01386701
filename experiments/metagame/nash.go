package metagame

import "slices"

// nashMixture returns a symmetric Nash equilibrium of a two-player game, in which
// payoffs[a][b] is what strategy a gets against b. Where there are several, it is
// the one that the Lemke-Howson algorithm reaches from the strategy first.
//
// The payoffs need not have a constant sum, which rules out a linear program.
// With A the payoffs made positive, an equilibrium is a z ≥ 0, but for its scale,
// with slacks w = 1 - Az ≥ 0 and each z[i]·w[i] = 0.
func nashMixture(payoffs [][]float64, first int) []float64 {
	n := len(payoffs)
	all := slices.Concat(payoffs...)
	least, width := slices.Min(all), max(slices.Max(all)-slices.Min(all), 1e-9)
	// A row has the constant, then the factors of the w, then those of the z.
	rows, basic := make([][]float64, n), make([]int, n)
	for i := range rows {
		rows[i], basic[i] = make([]float64, 1+2*n), i
		rows[i][0], rows[i][1+i] = 1, 1
		for j, payoff := range payoffs[i] {
			rows[i][1+n+j] = 1 + (payoff-least)/width
		}
	}
	for entering := n + first; ; {
		row := leavingRow(rows, 1+entering)
		pivot(rows, row, 1+entering)
		left := basic[row]
		if basic[row] = entering; left%n == first {
			break
		}
		entering = (left + n) % (2 * n) // its complement
	}
	mixture, total := make([]float64, n), 0.0
	for row, variable := range basic {
		if variable >= n && rows[row][0] > tolerance {
			mixture[variable-n] = rows[row][0]
			total += rows[row][0]
		}
	}
	for i := range mixture {
		mixture[i] /= total
	}
	return mixture
}

// tolerance is the rounding error below which two numbers are the same.
const tolerance = 1e-11

// leavingRow returns the row that first stops a variable from rising. Ties, as
// between equal agents, go by the next columns in turn, so that no path is a loop.
func leavingRow(rows [][]float64, column int) int {
	best := -1
	before := func(a, b []float64) bool {
		for k := range len(rows) + 1 {
			if d := a[k]/a[column] - b[k]/b[column]; d < -tolerance || d > tolerance {
				return d < 0
			}
		}
		return false
	}
	for i, row := range rows {
		if row[column] > tolerance && (best < 0 || before(row, rows[best])) {
			best = i
		}
	}
	return best
}

func pivot(rows [][]float64, row, column int) {
	by := rows[row][column]
	for k := range rows[row] {
		rows[row][k] /= by
	}
	for i := range rows {
		if factor := rows[i][column]; i != row {
			for k, x := range rows[row] {
				rows[i][k] -= float64(factor * x)
			}
		}
	}
}
