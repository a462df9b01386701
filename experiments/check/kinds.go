package check

import (
	"maps"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/bluffsim/bluffsim/engine"
)

// A Kind is a kind of decision, named by the verbs of its legal moves, such as
// "bet or pass".
type Kind struct {
	Name string `json:"kind"`
	Timing
}

// Timing sums up how long some decisions took, in milliseconds.
type Timing struct {
	Decisions int     `json:"decisions"`
	Mean      float64 `json:"mean_ms"`
	Median    float64 `json:"median_ms"`
	Longest   float64 `json:"max_ms"`
}

// untimed stands for a decision that is counted but whose time is not.
const untimed time.Duration = -1

func kindOf(g *engine.Game, v engine.View) string {
	// A menu may leave a verb out, but the ends of the list seldom do.
	moves := v.Menu([]engine.Move{v.MoveAt(0), v.MoveAt(v.NumMoves() - 1)})
	verbs := make([]string, len(moves))
	for i, m := range moves {
		verbs[i], _, _ = strings.Cut(g.Format(m), " ")
		if !strings.ContainsFunc(verbs[i], unicode.IsLetter) {
			verbs[i] = "a number"
		}
	}
	slices.Sort(verbs)
	return strings.Join(slices.Compact(verbs), " or ")
}

func (c *checker) timings() (all Timing, kinds []Kind) {
	var times []time.Duration
	kinds = []Kind{}
	for _, kind := range slices.Sorted(maps.Keys(c.times)) {
		kinds = append(kinds, Kind{kind, timing(c.times[kind])})
		times = append(times, c.times[kind]...)
	}
	return timing(times), kinds
}

func timing(times []time.Duration) Timing {
	t := Timing{Decisions: len(times)}
	times = slices.DeleteFunc(slices.Sorted(slices.Values(times)), func(d time.Duration) bool { return d == untimed })
	if len(times) == 0 {
		return t
	}
	var sum time.Duration
	for _, d := range times {
		sum += d
	}
	ms := func(d time.Duration) float64 { return float64(d) / 1e6 }
	t.Mean, t.Median, t.Longest = ms(sum/time.Duration(len(times))), ms(times[len(times)/2]), ms(times[len(times)-1])
	return t
}
