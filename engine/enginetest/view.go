package enginetest

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"

	"github.com/bluffsim/bluffsim/engine"
)

// freshView returns a new view of a state, for a seat that has seen these events.
func (s *suite) freshView(seat engine.Seat, state engine.State, seen []engine.Event) engine.View {
	v := s.NewView(seat)
	v.Update(state, seen, 0)
	return v
}

// portrait writes down all that can be learned from a view of a state.
func (s *suite) portrait(v engine.View, state engine.State) string {
	data, err := json.Marshal(v.Data())
	require(err == nil, "Data is not fit for JSON: %v", err)
	picture := v.Picture(s.names)
	require(readable(picture) && picture != "", "Picture draws %q", picture)
	world := s.NewState()
	v.Sample(world, engine.NewRand(1))
	text := fmt.Sprintf("%s\n%s\nkey %x, sample %x", data, picture, state.Key(v.Seat()), s.fingerprint(world))
	if state.Turn() == v.Seat() {
		text += fmt.Sprintf(", %d moves %x, menu %x", v.NumMoves(), listed(v), v.Menu(nil))
	}
	return text + s.observation(v, state)
}

func (s *suite) checkView(seat engine.Seat) {
	state, v := s.table.State(), s.table.View(seat)
	require(v.Seat() == seat && len(v.Seen()) == len(s.table.Events()), "the view of seat %d has the wrong Seat or Seen", seat+1)
	want := s.portrait(v, state)
	got := s.portrait(s.freshView(seat, state, v.Seen()), state)
	require(got == want, "a view of seat %d that is updated move by move differs from a new one:\n%s\n\n%s", seat+1, want, got)

	world := s.NewState()
	v.Sample(world, s.rand)
	require(world.Turn() == state.Turn(), "a world sampled for seat %d has another turn", seat+1)
	got = s.portrait(s.freshView(seat, world, v.Seen()), world)
	require(got == want, "a world sampled for seat %d does not agree with its view, or secrets show:\n%s\n\n%s", seat+1, want, got)

	first := s.fingerprint(world)
	if seat == state.Turn() {
		s.playOut(world)
	}
	seed, unused := s.rand.Uint64(), s.NewState()
	v.Sample(world, engine.NewRand(seed))
	v.Sample(unused, engine.NewRand(seed))
	s.checkPosition(world)
	second := s.fingerprint(world)
	require(second == s.fingerprint(unused), "a sample keeps something of the state that it replaced")
	s.varied = s.varied || second != first
}

// checkTwins replays the game beside a twin in which one secret move was
// another. For as long as a seat sees the same events in both, it must know
// the same. Unlike a sample, a twin does not rest on the game's own idea of
// what is secret.
func (s *suite) checkTwins() {
	const twinsPerGame = 4
	var secret []int
	s.table.Reset()
	for i, m := range s.moves {
		from := len(s.table.Events())
		s.table.Play(m)
		if slices.ContainsFunc(s.table.Events()[from:], func(e engine.Event) bool { return e.HiddenFrom != 0 }) {
			secret = append(secret, i)
		}
	}
	twin := engine.NewTable(s.Game)
	for range min(twinsPerGame, len(secret)) {
		s.checkTwin(twin, secret[s.rand.Below(len(secret))])
	}
}

func (s *suite) checkTwin(twin *engine.Table, changed int) {
	s.table.Reset()
	twin.Reset()
	unaware := engine.FirstSeats(s.Players)
	for i, m := range s.moves {
		other := m
		for tries := 0; i == changed && other == m && tries < 10; tries++ {
			other = engine.RandomMove(twin.State(), s.rand)
		}
		if unaware == 0 || !twin.State().Allows(other) {
			return
		}
		from := len(s.table.Events())
		s.table.Play(m)
		twin.Play(other)
		s.at = i + 1
		for seat := range engine.Seat(s.Players) {
			if i < changed || !unaware.Has(seat) {
				continue
			}
			alike := func(a, b engine.Event) bool { return a.For(seat) == b.For(seat) }
			if len(twin.Events()) < from || !slices.EqualFunc(s.table.Events()[from:], twin.Events()[from:], alike) {
				unaware &^= engine.Only(seat)
				continue
			}
			// Look closely at the first few moves, and ever more rarely after them.
			if s.rand.Below(i-changed+1) < 2 || s.table.State().Key(seat) != twin.State().Key(seat) {
				s.checkSameView(seat, twin, changed)
			}
		}
	}
}

func (s *suite) checkSameView(seat engine.Seat, twin *engine.Table, changed int) {
	seen := s.table.View(seat).Seen()
	a, b := s.freshView(seat, s.table.State(), seen), s.freshView(seat, twin.State(), seen)
	same := reflect.DeepEqual(a, b)
	want, got := s.portrait(a, s.table.State()), s.portrait(b, twin.State())
	require(got == want, "changing the secret move %d changes what seat %d knows:\n%s\n\n%s", changed+1, seat+1, want, got)
	require(same, "changing the secret move %d changes a field in the view of seat %d:\n%+v\n%+v", changed+1, seat+1, a, b)
}
