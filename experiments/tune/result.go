package tune

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/grid"
	"github.com/bluffsim/bluffsim/results"
)

// A Result is the result of a tuning. Scripts depend on its JSON keys.
type Result struct {
	results.Outcome
	Game    string        `json:"game"`
	Players int           `json:"players"`
	Rules   engine.Values `json:"rules"`
	Seed    uint64        `json:"seed"`
	Games   int64         `json:"games"`
	Digest  string        `json:"digest"`
	Agent   string        `json:"agent"`  // the label of the one that was tuned
	Metric  string        `json:"metric"` // what it was tuned for
	Goal    string        `json:"goal"`   // max or min

	// Best and Default come from fresh deals, and are nil until those are played.
	// The default is the agent as it was given.
	Best    *Pick `json:"best"`
	Default *Pick `json:"default"`
	// Gain is Best's metric minus Default's. It is nil if they are one setting.
	Gain *results.Estimate `json:"gain"`
	// ScoreGain is the same for the mean score, in a game played for a score.
	ScoreGain *results.Estimate `json:"score_gain,omitempty"`

	Effects []Effect `json:"effects"`
	Trials  []Trial  `json:"trials"`
}

// A Pick is a setting, and how it did on fresh deals.
type Pick struct {
	Setting engine.Values     `json:"setting"` // by AGENT.param
	Agent   string            `json:"agent"`   // as --agents takes it
	WinRate float64           `json:"win_rate"`
	CI      [2]float64        `json:"ci95"`
	Metric  *results.Estimate `json:"metric"` // nil if nothing was counted for it
	Games   int64             `json:"games"`
	// Score is the mean score, in a game played for a score.
	Score *results.Estimate `json:"score,omitempty"`
}

func (p *Pick) payoff() results.Estimate {
	return *cmp.Or(p.Score, &results.Estimate{Mean: p.WinRate, CI: p.CI})
}

// An Effect is the metric along one parameter, with the others at their best.
// It comes from the search's model, which takes the metric to change smoothly.
type Effect struct {
	Key    string  `json:"key"`
	Points []Point `json:"points"`
}

// A Point is the model's estimate at one value of a parameter.
type Point struct {
	Value any `json:"value"`
	results.Estimate
}

// A Trial is a setting that the search played. The best of them are flattered
// by luck, and their intervals do not allow for that.
type Trial struct {
	Setting engine.Values    `json:"setting"`
	Games   int64            `json:"games"`
	Metric  results.Estimate `json:"metric"`
}

// played returns the tallies in the order in which their cells were chosen.
func (t *tuner) played(tallies []*results.Tally) []*results.Tally {
	ordered := []*results.Tally{tallies[0]}
	for _, trial := range t.trials {
		if trial.cell < len(tallies) {
			ordered = append(ordered, tallies[trial.cell])
		}
	}
	if t.best != nil && t.best.cell != 0 && t.best.cell < len(tallies) {
		ordered = append(ordered, tallies[t.best.cell])
	}
	return ordered
}

// result also returns the setting that leads, or nil if there is no data.
func (t *tuner) result(tallies []*results.Tally) (r *Result, leader point) {
	r = &Result{
		Game: t.base.Game, Players: t.base.Players, Rules: t.base.Rules, Seed: t.base.Seed,
		Agent: t.base.Agents[t.agent()], Metric: t.measure.Name, Goal: "max", Effects: []Effect{}, Trials: []Trial{},
	}
	if t.sign < 0 {
		r.Goal = "min"
	}
	r.Games, r.Digest = grid.Total(t.played(tallies))
	for _, trial := range t.trials {
		if _, ok := t.observe(trial, tallies); ok {
			e, _ := tallies[trial.cell].Measure(t.measure, results.Alpha)
			r.Trials = append(r.Trials, Trial{t.setting(trial.at), tallies[trial.cell].Games(), e})
		}
	}
	if t.best == nil { // stopped in a round, whose games the model has not seen
		if data := t.observations(tallies); len(data) > 0 {
			t.model.fit(data)
		}
	}
	if t.model.data == nil {
		return r, nil
	}
	leader = t.model.peak()
	for i := range t.axes {
		r.Effects = append(r.Effects, t.effect(leader, i))
	}
	if t.best == nil || t.best.cell >= len(tallies) || tallies[t.best.cell].Games() == 0 || tallies[0].Games() == 0 {
		return r, leader
	}
	best, given := tallies[t.best.cell], tallies[0]
	r.Best, r.Default = t.pick(t.setting(leader), t.entry(leader), best), t.pick(t.base.Setting, t.base.Entries[t.agent()], given)
	if best != given {
		r.Gain = t.gain(t.measure, best, given)
		if t.base.ScoreIsPayoff {
			r.ScoreGain = t.gain(t.base.PayoffMeasure(t.agent()), best, given)
		}
	}
	return r, leader
}

// gain returns a measure at the best setting minus the same at the default, or nil.
func (t *tuner) gain(m results.Measure, best, given *results.Tally) *results.Estimate {
	var pairing results.Pairing
	if best.Games() == given.Games() {
		at := slices.IndexFunc(t.base.Measures(), func(other results.Measure) bool { return other.Name == m.Name })
		pairing = t.batches[t.best.cell].Pair(t.batches[0])[at]
	}
	if gain, ok := pairing.Difference(m, best, given, results.Alpha); ok {
		return &gain
	}
	return nil
}

func (t *tuner) pick(setting engine.Values, e agents.Entry, tally *results.Tally) *Pick {
	wins := tally.WinRate(t.agent(), results.Alpha)
	p := &Pick{Setting: engine.Values{}, Agent: e.String(), WinRate: wins.Mean, CI: wins.CI, Games: tally.Games()}
	maps.Copy(p.Setting, setting)
	if t.base.ScoreIsPayoff {
		p.Score = new(tally.Payoff(t.agent(), results.Alpha))
	}
	if metric, ok := tally.Measure(t.measure, results.Alpha); ok {
		p.Metric = &metric
	}
	return p
}

func (t *tuner) effect(best point, axis int) Effect {
	a := &t.axes[axis]
	effect := Effect{Key: a.key}
	for _, position := range a.steps(21) {
		f := t.model.forecast(best.with(axis, position))
		mean, half := t.sign*f.mean, float64(1.96*math.Sqrt(f.variance))
		low, high := math.Inf(-1), math.Inf(1)
		if t.measure.Share {
			low, high = 0, 1
		} else if !t.measure.Signed {
			low = 0
		}
		within := func(x float64) float64 { return min(max(x, low), high) }
		effect.Points = append(effect.Points, Point{a.value(position), results.NewEstimate(within(mean), within(mean-half), within(mean+half))})
	}
	return effect
}
