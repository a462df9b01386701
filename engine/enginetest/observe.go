package enginetest

import (
	"fmt"
	"slices"

	"github.com/bluffsim/bluffsim/engine"
)

// observation checks what a learner gets of a view, and writes it down. It is
// empty for a game that does not describe itself.
func (s *suite) observation(v engine.View, state engine.State) string {
	book, ok := s.Rulebook.(engine.Observable)
	if !ok {
		return ""
	}
	var o engine.Observation
	d := book.Description()
	book.Observe(v, &o)
	s.checkObservation(d, &o, state, v.Seat())
	text := fmt.Sprint(o)

	if book, ok := book.(engine.Searchable); ok {
		for _, secret := range book.Reveal(state, v.Seat(), nil) {
			require(int(secret.Index) < len(d.Secrets) && (secret.Value == 0 || secret.Value == 1), "Reveal gives %v", secret)
			text += ", " + d.Secrets[secret.Index] + " is in doubt"
		}
		if state.Turn() >= 0 {
			book.ObserveWorld(v, state, nil, &o)
			s.checkObservation(d, &o, state, state.Turn())
		}
	}
	return text
}

func (s *suite) checkObservation(d *engine.Description, o *engine.Observation, state engine.State, seat engine.Seat) {
	set := make([]bool, len(d.Entries))
	for _, e := range o.Entries {
		require(e.Index >= 0 && int(e.Index) < len(set), "an observation has entry %d of %d", e.Index, len(set))
		require(!set[e.Index], "the entry %s is set twice", d.Entries[e.Index])
		require(e.Value >= -1 && e.Value <= 1, "the entry %s is %v, and must be from -1 to 1", d.Entries[e.Index], e.Value)
		set[e.Index] = true
	}
	require(len(o.Options) > 0 == (state.Turn() == seat), "seat %d has %d open slots on the turn of seat %d", seat+1, len(o.Options), state.Turn()+1)
	for i, option := range o.Options {
		require(option.Slot >= 0 && int(option.Slot) < len(d.Slots), "an observation opens slot %d of %d", option.Slot, len(d.Slots))
		name := d.Slots[option.Slot]
		require(state.Allows(option.Move), "the slot %s holds the illegal move %s", name, s.Format(option.Move))
		repeats := func(other engine.Option) bool { return other.Slot == option.Slot || other.Move == option.Move }
		require(!slices.ContainsFunc(o.Options[:i], repeats), "the slot %s, or its move, is open twice", name)
	}
}

func (s *suite) checkDescription(d *engine.Description) {
	for _, names := range [][]string{d.Entries, d.Slots, d.Secrets} {
		require(len(slices.Compact(slices.Sorted(slices.Values(names)))) == len(names), "the description repeats a name among %q", names)
	}
}
