// Package results turns games into estimates with honest intervals. It knows
// no game.
//
// Each game is a [Row]. A [Tally] adds rows up in integers, block by block,
// and gives a [Summary]. An experiment ends in a [Finding], which the packages
// below this one print, draw and store.
package results

import "github.com/bluffsim/bluffsim/engine"

// A Row is all that is kept of one game.
type Row struct {
	Index    int64                  // from 0, within its cell
	Hash     uint64                 // of the index and every move
	Lineup   [engine.MaxSeats]uint8 // by seat, an index into Layout.Agents
	Winners  engine.SeatSet
	Forfeits engine.SeatSet         // the seats whose agents failed
	Faults   [engine.MaxSeats]uint8 // by seat, 0 or 1 + an index into Layout.Faults
	Ending   uint8                  // an index into Layout.Endings
	Scores   [engine.MaxSeats]int32
	Bluffs   [engine.MaxSeats]engine.Bluffs
	Outcomes [engine.MaxSeats]engine.Outcomes // if Layout.Outcomes
	Metrics  []int32                          // follow Layout.Metrics
	Moves    string                           // one a line, in the game's notation; empty unless recorded
}

// Forfeit is the ending of a game in which an agent failed.
const Forfeit = "forfeit"

// A Layout says what was played and what its rows mean, so that they can be
// summed up without the game or its agents.
type Layout struct {
	Game    string        `json:"game"`
	Title   string        `json:"title"`
	Players int           `json:"players"`
	Rules   engine.Values `json:"rules"`
	Seed    uint64        `json:"seed"`
	Agents  []string      `json:"agents"`  // labels
	Endings []string      `json:"endings"` // the game's, then Forfeit
	Metrics []Metric      `json:"metrics"`
	Bluff   string        `json:"bluff,omitempty"` // what counts as one; empty if none are counted
	Notes   []string      `json:"notes,omitempty"` // shown with every summary
	// ScoreIsPayoff is that of the game's engine.Spec: agents and seats are
	// judged by their mean score, and not by the games that they win.
	ScoreIsPayoff bool `json:"score_is_payoff,omitempty"`
	// Playtests is set if the minutes were fitted to real games.
	Playtests *Playtests `json:"playtests,omitempty"`
	// Faults are the reasons for which an agent can forfeit. A run of the first
	// release has none, and its games end at the fault.
	Faults []string `json:"faults,omitempty"`
	// Warnings are the agents' own, such as that of a network far from its training.
	Warnings []string `json:"warnings,omitempty"`
	// Unfit says which agents have not learned the game well enough for a verdict.
	Unfit []string `json:"unfit,omitempty"`
	// Outcomes says that the rows also count what bluffs cost and honest play got.
	Outcomes bool `json:"bluff_outcomes,omitempty"`
	// MetricsRevision says by which definitions the rows are counted. It is 0
	// for the first.
	MetricsRevision int `json:"metrics_revision,omitempty"`
}

// A Metric describes one count in a row. Its mean is Scale times its sum over
// the games, divided by the number of games or by the sum of the metric Per.
type Metric struct {
	Name   string  `json:"name"`
	Help   string  `json:"help"`
	Scale  float64 `json:"scale"`
	Per    string  `json:"per,omitempty"`
	Share  bool    `json:"share,omitempty"`  // the mean lies between 0 and 1
	Signed bool    `json:"signed,omitempty"` // the count can be negative
	Hidden bool    `json:"hidden,omitempty"` // stored, but not reported
	// Assumed marks a scale that no measurement backs.
	Assumed bool `json:"assumed,omitempty"`
	// ScaleCI is the 95% interval of a measured scale. Its uncertainty is the
	// same for any number of games, and is not part of the metric's interval.
	ScaleCI []float64 `json:"scale_ci95,omitempty"`
}

// BlockSize returns the number of games in a block, the independent sample. A
// block is one deal, played once for each rotation of the line-up. If the
// agents do not divide the seats evenly, it is as many such deals as they need
// to take turns at the spare seats.
func (l *Layout) BlockSize() int64 {
	size := l.Players
	for size%len(l.Agents) != 0 {
		size += l.Players
	}
	return int64(size)
}

// Metric returns the position of a metric in the rows, or -1.
func (l *Layout) Metric(name string) int {
	for i, m := range l.Metrics {
		if m.Name == name {
			return i
		}
	}
	return -1
}
