package gamefile

import (
	"slices"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/gamefile/internal/vm"
	"github.com/bluffsim/bluffsim/engine/tabletop"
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

func (v *view) Data() any { return v.Layout().Data() }

func (v *view) Picture(names []string) string { return v.Layout().Picture(names) }

// Layout implements [tabletop.Viewer].
func (v *view) Layout() tabletop.Layout {
	s, b := &v.state, v.state.book
	l := tabletop.Layout{Viewer: v.Seat(), Turn: s.turn, Round: int(s.round), Seats: make([]tabletop.Place, b.players)}
	for _, kind := range b.zoneKinds {
		if kind.shared {
			l.Centre.Zones = append(l.Centre.Zones, v.zone(kind.first))
		}
	}
	for _, x := range b.variables {
		if !x.perSeat {
			l.Centre.Counters = append(l.Centre.Counters, tabletop.Counter{Name: x.name, Value: s.plain(s.Get(x.register))})
		}
	}
	for seat := range l.Seats {
		l.Seats[seat] = v.place(seat)
	}
	return l
}

func (v *view) place(seat int) tabletop.Place {
	s, b := &v.state, v.state.book
	p := tabletop.Place{Out: !s.playing().Has(engine.Seat(seat)), Said: v.lastMove(engine.Seat(seat))}
	if b.program.Uses("score") {
		p.Counters = append(p.Counters, tabletop.Counter{Name: "score", Value: s.Score(engine.Seat(seat))})
	}
	for _, x := range b.variables {
		if x.perSeat {
			p.Counters = append(p.Counters, tabletop.Counter{Name: x.name, Value: s.plain(s.Get(x.register + seat))})
		}
	}
	for _, kind := range b.zoneKinds {
		if !kind.shared {
			p.Zones = append(p.Zones, v.zone(kind.first+seat))
		}
	}
	return p
}

func (v *view) zone(index int) tabletop.Zone {
	s, z := &v.state, v.state.book.zones[index]
	drawn := tabletop.Zone{Name: z.name, Cards: []any{}, Stack: z.stack, Open: z.seenBy == s.book.all}
	for _, card := range s.Zones[index] {
		drawn.Cards = append(drawn.Cards, s.plain(card))
	}
	return drawn
}

// lastMove writes a seat's last move in this round, as far as it was seen.
func (v *view) lastMove(seat engine.Seat) string {
	b := v.state.book
	for _, e := range slices.Backward(v.Seen()) {
		switch {
		case e.Kind == engine.RoundBegan:
			return ""
		case !b.isMove(e.Kind) || e.Seat != seat || e.Other == engine.Chance:
		case e.Hidden():
			return b.moves[e.Kind-firstMove].verb
		default:
			return b.Format(encode(int(e.Kind-firstMove), valueOf(&e)))
		}
	}
	return ""
}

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
		for _, item := range s.Cells(v) {
			if item.Plain() {
				items = append(items, s.plain(item))
			} else {
				items = append(items, s.Show(item))
			}
		}
		return items
	}
	return s.Show(v)
}
