package metrics

import (
	"slices"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/results"
)

// A tick is what an event adds to the clock, the rounds and the marks.
type tick struct {
	seconds, rounds int32
	marks           int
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

// A race is how the seats stand at one moment.
type race struct {
	points  [engine.MaxSeats]int32
	players int
	leader  engine.Seat // the last to have led alone
}

// note counts what the points, as they stand at a time, mean for the lead.
func (r *race) note(clock int32, winner engine.Seat, counts *[numCommon]int32) {
	points := r.points[:r.players]
	if ahead := soleLeader(points); ahead != engine.Nobody {
		if r.leader != engine.Nobody && ahead != r.leader {
			counts[leadChanges]++
		}
		r.leader = ahead
	}
	behind := max(bestOther(points, winner)-points[winner], 0)
	counts[comeback] = max(counts[comeback], behind)
	if 2*clock <= counts[minutes] {
		counts[winnerBehind] = min(behind, 1)
	}
}

// followRace counts the game's length, and the metrics that need it and the winner.
func (m *Meter) followRace(events []engine.Event, row *results.Row, winner engine.Seat, counts *[numCommon]int32) {
	var marks []mark
	marks, counts[minutes], counts[rounds] = m.mark(events)
	r := m.start
	if r.points != [engine.MaxSeats]int32{} {
		r.note(0, winner, counts)
	}
	var hadScore [engine.MaxSeats]bool
	for _, at := range marks {
		e := &events[at.event]
		if e.Kind == engine.KnockedOut {
			wait := counts[minutes] - at.clock
			counts[knockedOut] += wait
			counts[longestWait], counts[anyKnockout] = max(counts[longestWait], wait), 1
			continue
		}
		if counts[anyScore] == 0 && e.N > r.points[e.Seat] { // a fine is a Scored too
			counts[anyScore] = 1
			if row.Winners.Has(e.Seat) {
				counts[firstScorerWins] = results.WinUnit / int32(row.Winners.Len())
			}
		}
		hadScore[e.Seat] = hadScore[e.Seat] || r.points[e.Seat] != 0
		if r.points[e.Seat] = e.N; m.ranker == nil {
			r.note(at.clock, winner, counts)
		}
	}
	if m.ranker != nil {
		m.followStandings(events, winner, counts)
	}
	for seat, score := range row.Scores[:r.players] {
		if score <= 0 {
			counts[scoreless]++
		}
		if score == 0 && !hadScore[seat] {
			counts[neverScored]++
		}
	}
}

// followStandings measures the lead in the game's own points.
func (m *Meter) followStandings(events []engine.Event, winner engine.Seat, counts *[numCommon]int32) {
	m.standings = m.ranker.Standings(events, m.standings[:0])
	r := m.start
	for i := range m.standings {
		r.points = m.standings[i].Points
		r.note(int32(m.standings[i].Seconds), winner, counts)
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
