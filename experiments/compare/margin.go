package compare

import (
	"strconv"
	"strings"

	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
)

const defaultMargin = 0.02

// The margins that are allowed. The least already takes some 300 million games.
const (
	leastMargin     = 0.0001
	mostMargin      = 0.49
	mostScoreMargin = 1e9
)

// defaultScoreMargin takes about as many games as defaultMargin does for wins.
var defaultScoreMargin = margin{0.05, true}

// A margin is the least lead that matters: a share of games, or in a game played
// for a score a lead in score. There a percentage is one of the scores' standard
// deviation, which suits a game whose scores are not known beforehand.
type margin struct {
	size    float64
	percent bool
}

// parseMargin reads 0.02 or 2%.
func parseMargin(text string, forScore bool) (margin, error) {
	number, percent := strings.CutSuffix(strings.TrimSpace(text), "%")
	size, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	if percent {
		size = results.RoundTo(size/100, 12)
	}
	switch {
	case err == nil && size >= leastMargin && (size <= mostMargin || forScore && size <= mostScoreMargin):
		return margin{size, percent}, nil
	case forScore:
		err = usage.Errorf("{margin} must be a number from %v up, or a percentage such as 2%%, not %s", leastMargin, usage.Quote(text))
	default:
		err = usage.Errorf("{margin} must be a share of games from %v to %v, such as 0.02 or 2%%, not %s", leastMargin, mostMargin, usage.Quote(text))
	}
	return margin{}, err
}

// inScore returns the margin as a lead in score, given the games so far.
func (m margin) inScore(t *results.Tally) float64 {
	if m.percent {
		return results.RoundTo(m.size*t.ScoreDeviation(), 2)
	}
	return m.size
}
