package kuhhandel

import "github.com/bluffsim/bluffsim/engine"

func (*rules) Points() string { return "score (counting each animal as a quarter of its set)" }

// Standings scores every animal as a quarter of a set, both in the sum of the
// sets and in their number. Once all sets are complete, that is the score.
func (r *rules) Standings(events []engine.Event, buf []engine.Standing) []engine.Standing {
	var (
		worth, animals [maxSeats]int
		now            engine.Standing
	)
	gain := func(seat engine.Seat, a Animal, n int) {
		worth[seat] += n * r.worth[a]
		animals[seat] += n
		now.Points[seat] = int32(worth[seat] * animals[seat] / (setSize * setSize))
	}
	for i := range events {
		switch e := &events[i]; e.Kind {
		case takeEvent:
			gain(e.Seat, Animal(e.Detail), 1)
		case winEvent:
			gain(e.Seat, Animal(e.Detail), int(e.N))
			gain(e.Other, Animal(e.Detail), -int(e.N))
		default:
			continue
		}
		now.Event = i
		buf = append(buf, now)
	}
	return buf
}
