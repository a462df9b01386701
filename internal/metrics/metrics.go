// Package metrics counts what a designer wants to know of a game, from its
// events and outside its rules.
package metrics

import (
	"slices"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/results"
)

// The names of the metrics that other packages single out.
const (
	Moves    = "moves"
	Minutes  = "minutes"
	Comeback = "comeback"
)

// The metrics that games have in common, in the order of the rows.
const (
	moves = iota
	rounds
	minutes
	leadChanges
	winnerBehind
	comeback
	margin
	knockedOut
	numCommon
)

var common = [numCommon]results.Metric{
	moves:        {Name: Moves, Help: "entries in the game's record, chance moves and forced moves included"},
	rounds:       {Name: "rounds", Help: "rounds begun"},
	minutes:      {Name: Minutes, Help: "playing time at a table, from the seconds assumed for each kind of move unless --playtests calibrates it", Assumed: true},
	leadChanges:  {Name: "lead_changes", Help: "times that another seat took the sole lead in score"},
	winnerBehind: {Name: "winner_behind", Help: "the share of games whose winner trailed in score at half-time", Share: true},
	comeback:     {Name: Comeback, Help: "the most that the winner ever trailed the leader by, in score"},
	margin:       {Name: "margin", Help: "the winner's score minus the best other score; negative if the winner outlasted a leader"},
	knockedOut:   {Name: "knocked_out", Help: "the share of playing time that a seat spends out of the game, watching", Per: Minutes, Share: true},
}

// A Meter measures the games of one setting, on one goroutine.
type Meter struct {
	game      *engine.Game
	watcher   engine.Watcher
	ticks     [256]tick // by kind of event
	scored    bool      // the score changes during a game
	knockouts bool      // seats can drop out
	marks     []mark
	applies   []int // the common metrics that make sense for the game
}

// A tick is what an event adds to the clock, the rounds and the marks.
type tick struct {
	seconds, rounds int32
	marks           int
}

// NewMeter returns the meter for a game.
func NewMeter(g *engine.Game) *Meter {
	m := &Meter{game: g}
	m.watcher, _ = g.Rulebook.(engine.Watcher)
	timed := false
	for kind, event := range g.Spec.Events {
		m.ticks[kind].seconds = int32(event.Seconds)
		timed = timed || event.Seconds > 0
	}
	m.ticks[engine.RoundBegan].rounds = 1
	m.ticks[engine.Scored].marks, m.ticks[engine.KnockedOut].marks = 1, 1
	emits := func(kind engine.Kind) bool { return int(kind) < len(g.Spec.Events) && g.Spec.Events[kind].Name != "" }
	m.scored = emits(engine.Scored) && !g.Spec.ScoreIsPayoff
	m.knockouts = emits(engine.KnockedOut)
	for metric, applies := range [numCommon]bool{
		moves:        true,
		rounds:       emits(engine.RoundBegan),
		minutes:      timed,
		leadChanges:  m.scored,
		winnerBehind: m.scored && timed,
		comeback:     m.scored,
		margin:       true,
		knockedOut:   m.knockouts && timed,
	} {
		if applies {
			m.applies = append(m.applies, metric)
		}
	}
	return m
}

// Metrics describes what Measure counts: the common metrics, then the game's own.
func (m *Meter) Metrics() []results.Metric {
	var all []results.Metric
	for _, i := range m.applies {
		metric := common[i]
		switch i {
		case minutes:
			metric.Scale = 1.0 / 60
		case margin:
			metric.Scale, metric.Signed = 1, m.knockouts
		case knockedOut:
			metric.Scale = 1 / float64(m.game.Players)
		default:
			metric.Scale = 1
		}
		all = append(all, metric)
	}
	for _, own := range m.game.Spec.Metrics {
		all = append(all, results.Metric{Name: own.Name, Help: own.Help, Scale: 1, Per: own.Per, Share: own.Share, Hidden: own.Hidden})
	}
	return all
}

// Measure fills in the Metrics and Bluffs of a row that has its winners and
// scores. Of tied winners, it follows the first.
func (m *Meter) Measure(events []engine.Event, numMoves int, row *results.Row) {
	var counts [numCommon]int32
	counts[moves] = int32(numMoves)
	winner := row.Winners.At(0) % engine.MaxSeats
	counts[margin] = row.Scores[winner] - bestOther(row.Scores[:m.game.Players], winner)
	if m.scored || m.knockouts {
		m.followRace(events, winner, &counts)
	} else {
		counts[minutes], counts[rounds] = m.length(events)
	}
	shared, own := row.Metrics[:len(m.applies)], row.Metrics[len(m.applies):]
	for i, metric := range m.applies {
		shared[i] = counts[metric]
	}
	if m.watcher != nil {
		clear(own)
		row.Bluffs = [engine.MaxSeats]engine.Bluffs{}
		m.watcher.Watch(events, own, row.Bluffs[:m.game.Players])
	}
}

// length is all that is left to count where there is no race.
func (m *Meter) length(events []engine.Event) (seconds, rounds int32) {
	for i := range events {
		tick := m.ticks[events[i].Kind]
		seconds, rounds = seconds+tick.seconds, rounds+tick.rounds
	}
	return seconds, rounds
}

// A mark is an event that changes the race, and the time after it.
type mark struct{ event, clock int32 }

// mark returns those events, and the game's length. It takes no branch,
// because the order of events is too random to predict.
func (m *Meter) mark(events []engine.Event) (_ []mark, seconds, rounds int32) {
	m.marks = slices.Grow(m.marks[:0], len(events))
	marks, n := m.marks[:len(events)], 0
	for i := range events {
		kind := events[i].Kind
		seconds, rounds = seconds+m.ticks[kind].seconds, rounds+m.ticks[kind].rounds
		marks[n] = mark{int32(i), seconds}
		n += m.ticks[kind].marks
	}
	return marks[:n], seconds, rounds
}

// followRace counts the game's length, and the metrics that need it and the winner.
func (m *Meter) followRace(events []engine.Event, winner engine.Seat, counts *[numCommon]int32) {
	var marks []mark
	marks, counts[minutes], counts[rounds] = m.mark(events)
	var all [engine.MaxSeats]int32
	scores, leader := all[:m.game.Players], engine.Nobody
	for _, at := range marks {
		switch e, clock := &events[at.event], at.clock; e.Kind {
		case engine.KnockedOut:
			counts[knockedOut] += counts[minutes] - clock
		case engine.Scored:
			scores[e.Seat] = e.N
			if ahead := soleLeader(scores); ahead != engine.Nobody {
				if leader != engine.Nobody && ahead != leader {
					counts[leadChanges]++
				}
				leader = ahead
			}
			behind := max(bestOther(scores, winner)-scores[winner], 0)
			counts[comeback] = max(counts[comeback], behind)
			if 2*clock <= counts[minutes] {
				counts[winnerBehind] = min(behind, 1)
			}
		}
	}
}

func bestOther(scores []int32, seat engine.Seat) int32 {
	best := int32(-1 << 31)
	for other, score := range scores {
		if engine.Seat(other) != seat {
			best = max(best, score)
		}
	}
	return best
}

func soleLeader(scores []int32) engine.Seat {
	leader, best := engine.Seat(0), scores[0]
	for seat := 1; seat < len(scores); seat++ {
		if scores[seat] > best {
			leader, best = engine.Seat(seat), scores[seat]
		} else if scores[seat] == best {
			leader = engine.Nobody
		}
	}
	return leader
}
