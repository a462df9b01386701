package playtest

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/results"
)

const (
	paceSpread = 0.25 // how far one group's pace is taken to lie from another's, on a log scale
	oddGame    = 4    // a game this many standard deviations from the rest is suspect
	oddSplit   = 1.15 // the least ratio between two groups' paces that is worth a warning
)

// A residual is one playtest beside the model, both as logarithms of minutes.
type residual struct {
	game           *engine.Game
	line           int
	real, expected float64
	variance       float64 // of simulated games
}

func (r residual) off() float64 { return r.real - r.expected }

// checkFit warns where one factor does not explain the playtests.
func (r *remarks) checkFit(settings []*setting) {
	var all []residual
	for _, s := range settings {
		logs := make([]float64, len(s.simulated))
		for i, minutes := range s.simulated {
			logs[i] = math.Log(max(minutes, 1.0/60))
		}
		mean, variance := stat.MeanVariance(logs, nil)
		for _, g := range s.games {
			all = append(all, residual{s.game, g.line, math.Log(g.minutes), mean, variance})
		}
	}
	if lines := outliers(all); len(lines) > 0 {
		r.warn("The playtests' minutes on %s are far from what the rest suggest. They are counted, so check them for a slip.", lineList(lines))
	}
	if worst := worstSplit(all); worst != nil {
		r.warn("The model does not fit the playtests: games with %s took %.1f times as long as the others, where simulated ones take %.1f times. "+
			"One factor cannot mend that, so calibrate on games like those that you ask about.", worst.name, math.Exp(worst.real), math.Exp(worst.expected))
	}
}

// outliers lists the lines that lie far from the median residual.
func outliers(all []residual) (lines []int) {
	const paceVariance = paceSpread * paceSpread // groups differ in pace, which simulated games do not
	sorted := slices.SortedFunc(slices.Values(all), func(a, b residual) int { return cmp.Compare(a.off(), b.off()) })
	median := sorted[len(sorted)/2].off()
	for _, r := range all {
		if len(all) > 2 && math.Abs(r.off()-median) > oddGame*math.Sqrt(r.variance+paceVariance) {
			lines = append(lines, r.line)
		}
	}
	slices.Sort(lines)
	return lines
}

// A split compares some of the playtests with the others.
type split struct {
	name           string
	real, expected float64 // the logarithm of how many times longer they took
	p              float64 // the chance of so large a gap between those two
}

// worstSplit cuts the playtests in two at each value of the seat count and of
// each rule. It returns the cut that the model explains least, if that stands
// after Bonferroni's correction.
func worstSplit(all []residual) *split {
	var splits []split
	seen := map[string]bool{}
	try := func(name string, in func(*engine.Game) bool) {
		if !seen[name] {
			seen[name] = true
			if s, ok := compareGroups(all, in); ok {
				s.name = name
				splits = append(splits, s)
			}
		}
	}
	for i, r := range all {
		if i > 0 && r.game == all[i-1].game {
			continue
		}
		try(fmt.Sprint("players above ", r.game.Players), func(g *engine.Game) bool { return g.Players > r.game.Players })
		for _, rule := range r.game.Spec.AllRules() {
			if value, isNumber := r.game.Rule(rule.Name).(int); isNumber {
				try(fmt.Sprint(rule.Name, " above ", value), func(g *engine.Game) bool { return g.Rule(rule.Name).(int) > value })
			} else if value := r.game.Rule(rule.Name); value != rule.Default {
				try(fmt.Sprint(rule.Name, "=", value), func(g *engine.Game) bool { return g.Rule(rule.Name) == value })
			}
		}
	}
	if len(splits) == 0 {
		return nil
	}
	worst := slices.MinFunc(splits, func(a, b split) int { return cmp.Compare(a.p, b.p) })
	if worst.p*float64(len(splits)) > results.Alpha || math.Abs(worst.real-worst.expected) < math.Log(oddSplit) {
		return nil
	}
	return &worst
}

// compareGroups is Student's test of two groups' residuals. As in fit, their
// scatter is never taken to be less than that of simulated games.
func compareGroups(all []residual, in func(*engine.Game) bool) (s split, ok bool) {
	var groups [2]struct{ n, real, expected, squares, variance float64 }
	for _, r := range all {
		g := &groups[0]
		if in(r.game) {
			g = &groups[1]
		}
		g.n, g.real, g.expected = g.n+1, g.real+r.real, g.expected+r.expected
		g.squares, g.variance = g.squares+r.off()*r.off(), g.variance+r.variance
	}
	var scatter, chance float64
	for i, g := range groups {
		if g.n == 0 {
			return s, false
		}
		sign := float64(2*i - 1)
		s.real, s.expected = s.real+sign*g.real/g.n, s.expected+sign*g.expected/g.n
		scatter += g.squares - (g.real-g.expected)*(g.real-g.expected)/g.n
		chance += g.variance / (g.n * g.n)
	}
	const least = 1e-9 // lest games that all take the same time divide by 0
	gap := math.Abs(s.real - s.expected)
	s.p = 2 * distuv.UnitNormal.Survival(gap/math.Sqrt(max(chance, least)))
	if freedom := float64(len(all) - 2); freedom > 1 {
		variance := scatter / freedom * (1/groups[0].n + 1/groups[1].n)
		s.p = max(s.p, 2*distuv.StudentsT{Sigma: 1, Nu: freedom}.Survival(gap/math.Sqrt(max(variance, least))))
	}
	return s, true
}
