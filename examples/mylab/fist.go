package main

import (
	"fmt"
	"slices"

	"github.com/bluffsim/bluffsim/engine"
)

// In Fist, seat 1 hides a coin in one fist and seat 2 picks one. A miss pays
// seat 1 a point. Finding the coin pays seat 2 a point on the left, and prize
// points on the right.
var fist = &engine.Spec{
	Name:          "fist",
	Title:         "Fist",
	Help:          "hide a coin in one fist; the other seat picks one",
	Revision:      1,
	MinSeats:      2,
	MaxSeats:      2,
	Rules:         []engine.Param{{Name: "prize", Help: "points for a coin found on the right", Default: 2, Min: 1, Max: 100}},
	Endings:       []string{"missed", "found"},
	Events:        []engine.EventType{engine.Scored: {Name: "score"}, hid: {Name: "hide", Seconds: 3}, picked: {Name: "pick", Seconds: 5}},
	ScoreIsPayoff: true,
	New: func(_ int, values engine.Values) (engine.Rulebook, error) {
		return rules{prize: values.Int("prize")}, nil
	},
}

const (
	hid = engine.FirstKind + iota
	picked
)

// A move indexes sides.
var sides = []string{"left", "right"}

type rules struct{ prize int }

func (r rules) NewState() engine.State { return &state{prize: r.prize} }

func (rules) NewView(seat engine.Seat) engine.View { return &view{Memory: engine.Remember(seat, nil)} }

func (rules) Format(m engine.Move) string { return sides[m] }

func (rules) Parse(text string) (engine.Move, error) {
	if i := slices.Index(sides, text); i >= 0 {
		return engine.Move(i), nil
	}
	return 0, fmt.Errorf("%q is neither left nor right", text)
}

func (rules) Narrate(e engine.Event, names []string) string {
	switch {
	case e.Kind == engine.Scored:
		return ""
	case e.Kind == picked:
		return fmt.Sprintf("%s picks the %s.", names[e.Seat], sides[e.Detail])
	case e.Hidden():
		return names[e.Seat] + " hides the coin."
	}
	return fmt.Sprintf("%s hides the coin on the %s.", names[e.Seat], sides[e.Detail])
}

func (rules) Describe(e engine.Event) map[string]any {
	switch {
	case e.Kind == engine.Scored:
		return map[string]any{"score": e.N}
	case e.Hidden():
		return nil
	}
	return map[string]any{"side": sides[e.Detail]}
}

type state struct {
	prize int
	moves int
	coin  engine.Move
	won   int // by seat 1
}

func (s *state) NumMoves() int {
	if s.moves == 2 {
		return 0
	}
	return len(sides)
}

func (s *state) MoveAt(i int) engine.Move { return engine.Move(i) }

func (s *state) Allows(m engine.Move) bool { return m < engine.Move(s.NumMoves()) }

func (s *state) Menu(buf []engine.Move) []engine.Move {
	for i := range s.NumMoves() {
		buf = append(buf, s.MoveAt(i))
	}
	return buf
}

func (s *state) Reset() { *s = state{prize: s.prize} }

func (s *state) CopyFrom(other engine.State) { *s = *other.(*state) }

func (s *state) Turn() engine.Seat { return [...]engine.Seat{0, 1, engine.Nobody}[s.moves] }

func (s *state) Play(m engine.Move, log *engine.Log) {
	if s.moves++; s.moves == 1 {
		s.coin = m
		log.Add(engine.Event{Kind: hid, Seat: 0, Detail: uint64(m), HiddenFrom: engine.AllBut(0)})
		return
	}
	log.Add(engine.Event{Kind: picked, Seat: 1, Detail: uint64(m)})
	if s.won = 1; m == s.coin {
		s.won = -[...]int{1, s.prize}[m]
	}
	for seat := range engine.Seat(2) {
		log.Add(engine.Event{Kind: engine.Scored, Seat: seat, N: int32(s.Score(seat))})
	}
}

// knows reports whether a seat knows where the coin is.
func (s *state) knows(seat engine.Seat) bool { return s.moves == 2 || s.moves == 1 && seat == 0 }

func (s *state) Key(seat engine.Seat) uint64 {
	if s.knows(seat) {
		return engine.Mix(uint64(s.moves), uint64(s.coin))
	}
	return uint64(s.moves)
}

func (s *state) Score(seat engine.Seat) int { return [...]int{s.won, -s.won}[seat] }

func (s *state) Result() (winners engine.SeatSet, ending int) {
	switch {
	case s.won > 0:
		return engine.Only(0), 0
	case s.won < 0:
		return engine.Only(1), 1
	}
	return 0, 0
}

// A view is a copy of the state from which the secret has been wiped.
type view struct {
	engine.Memory
	state
}

func (v *view) Update(s engine.State, seen []engine.Event, _ int) {
	v.Memory, v.state = engine.Remember(v.Seat(), seen), *s.(*state)
	if !v.knows(v.Seat()) {
		v.coin = 0
	}
}

func (v *view) Sample(world engine.State, r *engine.Rand) {
	s := world.(*state)
	if *s = v.state; v.moves == 1 && !v.knows(v.Seat()) {
		s.coin = engine.Move(r.Below(len(sides)))
	}
}

func (v *view) Data() any { return map[string]bool{"hidden": v.moves > 0} }

func (v *view) Picture(names []string) string {
	if v.knows(v.Seat()) {
		return fmt.Sprintf("The coin is on the %s.", sides[v.coin])
	}
	return names[0] + " holds out two fists."
}
