package critique

import (
	"fmt"
	"slices"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/design"
)

// A game is looked at after each sixth of its choices.
const (
	stages   = 6
	aThird   = 1 // indexes into those looks
	halfTime = 2
)

// A judge follows who is best placed, by each player's own last estimate of its chances.
// That needs no score. How often those players go on to win is then counted, not estimated.
type judge struct {
	read    int // events
	out     engine.SeatSet
	choices []estimate
}

type estimate struct {
	seat  engine.Seat
	out   engine.SeatSet
	value float64
}

// A standing has the seats that are best and worst placed, of those that are in.
type standing struct{ first, last engine.Seat }

func (j *judge) note(events []engine.Event, seat engine.Seat, value float64) {
	for ; j.read < len(events); j.read++ {
		if e := &events[j.read]; e.Kind == engine.KnockedOut {
			j.out |= engine.Only(e.Seat)
		}
	}
	j.choices = append(j.choices, estimate{seat, j.out, value})
}

// standings returns none for a game without a choice. A seat that has had none yet
// counts as level with the first to choose.
func (j *judge) standings(players int) (all []standing) {
	if len(j.choices) == 0 {
		return nil
	}
	values, read := slices.Repeat([]float64{j.choices[0].value}, players), 0
	for stage := 1; stage < stages; stage++ {
		for ; read <= stage*(len(j.choices)-1)/stages; read++ {
			values[j.choices[read].seat] = j.choices[read].value
		}
		now := j.choices[read-1]
		s := standing{now.seat, now.seat}
		for seat := range engine.Seat(players) {
			switch {
			case now.out.Has(seat):
			case values[seat] > values[s.first]:
				s.first = seat
			case values[seat] < values[s.last]:
				s.last = seat
			}
		}
		all = append(all, s)
	}
	return all
}

// A race says how firmly a lead holds.
type race struct {
	Leader   []results.Estimate // how often the best placed at each look goes on to win
	Comeback results.Estimate   // the same for the worst placed at half-time
	Held     []engine.Move      // a game in which the early leader always led
}

func raceOf(games []watched) (r race) {
	var leader [stages - 1]results.Ratio
	var last results.Ratio
	for _, g := range games {
		if g.standings == nil {
			continue
		}
		share := func(seat engine.Seat) int64 {
			if !g.row.Winners.Has(seat) {
				return 0
			}
			return results.WinUnit / int64(g.row.Winners.Len())
		}
		for i, s := range g.standings {
			leader[i].Add(share(s.first), 1)
		}
		last.Add(share(g.standings[halfTime].last), 1)
		if r.Held == nil && !slices.ContainsFunc(g.standings[aThird:], func(s standing) bool { return share(s.first) == 0 }) {
			r.Held = g.moves
		}
	}
	for i := range leader {
		r.Leader = append(r.Leader, leader[i].Share(1.0/results.WinUnit, results.Alpha))
	}
	r.Comeback = last.Share(1.0/results.WinUnit, results.Alpha)
	return r
}

// runaway finds that the leader after a third of the game has gone over 70% of the way
// from a fair share to a sure win. In a random walk for two that is 39%.
func (e *exam) runaway() ([]suspicion, error) {
	const firmHold, leastRounds, leastChoices = 0.7, 3, 4
	s, err := e.survey()
	seats := float64(e.game.Players)
	if err != nil || s.Rounds < leastRounds && s.Choices < leastChoices*seats { // one deal may well decide one hand
		return nil, err
	}
	e.figures.LeaderWins, e.figures.Comeback = s.Race.Leader, &s.Race.Comeback
	early, mark := s.Race.Leader[aThird], 1/seats+float64(firmHold*(1-1/seats))
	ofSeat := func(s suspicion) bool { return s.Kind == design.SeatAdvantage && s.Serious() } // which says it better
	if early.Mean <= mark || slices.ContainsFunc(s.Signs, ofSeat) {
		return nil, nil
	}
	return []suspicion{{Sure: early.CI[0] > mark, Moves: s.Race.Held, Fault: Fault{
		Fault: design.Fault{
			Kind: "runaway-leader", Severity: design.Poor, Claim: "The game is decided early",
			Evidence: fmt.Sprintf("whoever is best placed after a third of it wins %s, and whoever is worst placed at half-time %s", percent(early), percent(s.Race.Comeback)),
		},
		Cause: "A lead helps to gain more of it, or the early turns are worth more than all the later ones.",
	}}}, nil
}
