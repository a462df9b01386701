package playtest

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/results"
)

const (
	shortestMove = 0.01 // seconds; a record has 0 for a move that was not timed
	longestMove  = 300  // seconds; after a longer one the person had left the table
	paceSpread   = 0.25 // how far one group's pace is taken to lie from another's, on a log scale
)

// A timing sums the seconds of some moves, as people took them and as assumed.
type timing struct{ moves, real, assumed float64 }

func (t timing) plus(other timing) timing {
	return timing{t.moves + other.moves, t.real + other.real, t.assumed + other.assumed}
}

// fitSeconds returns the factor from assumed seconds to those that people took,
// which is the ratio of their totals. ok is false if no move was timed.
func (all *records) fitSeconds() (factor results.Estimate, ok bool) {
	var total timing
	var games []timing
	byKind, pauses := map[string]timing{}, 0
	for _, g := range all.games {
		var firstEvents, moves []int
		events := g.replay(func(t *engine.Table, _ engine.Seat, move int) {
			if len(g.seconds) > 0 && g.seconds[move] > longestMove {
				pauses++
			} else if len(g.seconds) > 0 && g.seconds[move] >= shortestMove {
				firstEvents, moves = append(firstEvents, len(t.Events())), append(moves, move)
			}
		}).Events()
		var game timing
		for i, at := range firstEvents {
			for at < len(events) && events[at].Kind < engine.FirstKind { // such as a round that the move begins
				at++
			}
			if at < len(events) && int(events[at].Kind) < len(g.game.Spec.Events) {
				kind := g.game.Spec.Events[events[at].Kind]
				move := timing{1, g.seconds[moves[i]], float64(kind.Seconds)}
				game, byKind[kind.Name] = game.plus(move), byKind[kind.Name].plus(move)
			}
		}
		if game.assumed > 0 {
			games, total = append(games, game), total.plus(game)
		}
	}
	if len(games) == 0 {
		all.note("The records time no move, so minutes stay as assumed.")
		return factor, false
	}
	factor = paceOf(games, total)
	var kinds []string
	for _, name := range slices.Sorted(maps.Keys(byKind)) {
		t := byKind[name]
		kinds = append(kinds, fmt.Sprintf("%s %.1f (assumed %.0f)", name, t.real/t.moves, t.assumed/t.moves))
	}
	all.note("Minutes are calibrated on %s in %s, which took %s", results.Plural(int64(total.moves), "timed move"), results.Plural(int64(len(games)), "game"), factorWords(factor))
	all.note("The seconds per move were: %s. All else, such as dealing and scoring, gets the same factor. A table with real cards may be slower than a screen.", results.List(kinds))
	if pauses > 0 {
		all.note("Left out as a break of over %d seconds: %s.", longestMove, results.Plural(int64(pauses), "move"))
	}
	if len(games) > 1 {
		var fitted, assumed float64
		for _, g := range games {
			rest := (total.real - g.real) / (total.assumed - g.assumed)
			fitted, assumed = fitted+math.Abs(rest*g.assumed-g.real), assumed+math.Abs(g.assumed-g.real)
		}
		all.note("For a game left out of the fit, the people's time is predicted to within %.0f%% on average; the assumed seconds are off by %.0f%%.",
			100*fitted/total.real, 100*assumed/total.real)
	}
	return factor, true
}

// paceOf takes the games as the samples, since one person makes many of a game's
// moves. A few games can agree by luck, so its interval is never narrower than
// paceSpread makes it.
func paceOf(games []timing, total timing) results.Estimate {
	factor, n := total.real/total.assumed, float64(len(games))
	var squares, weights float64
	for _, g := range games {
		off, weight := (g.real-factor*g.assumed)/total.real, g.assumed/total.assumed
		squares, weights = squares+off*off, weights+weight*weight
	}
	const upper = 1 - results.Alpha/2
	half := distuv.UnitNormal.Quantile(upper) * paceSpread * math.Sqrt(weights)
	if n > 1 {
		half = max(half, distuv.StudentsT{Sigma: 1, Nu: n - 1}.Quantile(upper)*math.Sqrt(squares*n/(n-1)))
	}
	return results.NewEstimate(factor, factor/math.Exp(half), factor*math.Exp(half))
}
