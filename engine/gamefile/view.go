package gamefile

import (
	"strings"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/gamefile/internal/vm"
)

// A view is a state with the cards that its seat does not see blanked.
type view struct {
	engine.Memory
	engine.Choices
	state state

	// These catch up with the events only when they are needed.
	follower *follower
	recalled *recollections
}

func (b *book) NewView(seat engine.Seat) engine.View {
	v := &view{Memory: engine.Remember(seat, nil)}
	v.state.init(b)
	v.Choices = choices{&v.state}
	v.Update(b.start, nil, 0)
	return v
}

// choices hides the rest of a state's methods.
type choices struct{ engine.Choices }

func (v *view) Update(from engine.State, seen []engine.Event, known int) {
	seat, s := v.Seat(), &v.state
	v.Memory = engine.Remember(seat, seen)
	s.copyFrom(from.(*state))
	s.keepPrivate(seat)
	for z, cards := range s.Zones {
		if !s.book.zones[z].seenBy.Has(seat) {
			for i := range cards {
				cards[i] = unknown(0)
			}
		}
	}
	if s.turn != seat {
		clear(s.options)
		s.options = s.options[:0]
	}
	if known == 0 && v.follower != nil {
		v.follower.restart()
	}
	if known == 0 && v.recalled != nil {
		v.recalled.restart()
	}
}

// keepPrivate forgets what other seats have seen.
func (s *state) keepPrivate(seat engine.Seat) {
	own := s.private[seat]
	s.private = [engine.MaxSeats]uint64{}
	s.private[seat] = own
}

func (v *view) Sample(world engine.State, r *engine.Rand) {
	if v.follower == nil {
		v.follower = v.state.book.newFollower(v.Seat())
	}
	v.follower.catchUp(v.Seen())
	v.follower.sample(world.(*state), r)
}

// Of a value, so many items and bytes are shown.
const mostShown, longestShown = 100, 200

// plain returns a value as a [tabletop.Counter] holds it.
func (s *state) plain(v vm.Value) any {
	switch t := v.Type(); {
	case v == vm.True || v == vm.False:
		return v == vm.True
	case t == vm.Atom || t == vm.Unknown:
		return nil
	case t == vm.Int:
		return v.N()
	case t == vm.Seat:
		return engine.Seat(v.N())
	case t == vm.List || t == vm.Tuple:
		items := []any{}
		for i, item := range s.Cells(v) {
			switch {
			case i == mostShown:
				return append(items, "…")
			case item.Plain():
				items = append(items, s.plain(item))
			default:
				items = append(items, s.brief(item))
			}
		}
		return items
	}
	return s.brief(v)
}

// brief writes a value for a table or a sentence.
func (s *state) brief(v vm.Value) string {
	text := s.Show(v)
	if len(text) > longestShown {
		return strings.ToValidUTF8(text[:longestShown], "") + "…"
	}
	return text
}
