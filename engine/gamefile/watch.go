package gamefile

import (
	"slices"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/gamefile/internal/vm"
)

// measure adds to a metric. The amount may rest on secrets, as no seat learns it.
func (s *state) measure(a []vm.Value) vm.Value {
	if s.log == nil {
		return vm.None
	}
	amount := 1
	if a[1] != vm.Unset {
		amount = s.Count(s.ask(query{what: "measure", fn: a[1]}), "what is measured")
	}
	s.log.Add(engine.Event{
		Kind: measured, Seat: engine.Nobody, Other: engine.Nobody, HiddenFrom: s.book.all, N: int32(s.metric(a[0])), Detail: uint64(amount),
	})
	if amount < 0 {
		s.Fail("a metric only counts up, so it cannot take %d. Keep gains and losses in two", amount)
	}
	return vm.None
}

func (s *state) settleBluffs(a []vm.Value) vm.Value {
	caught := engine.Nobody
	if a[0].Given() {
		caught = s.seat(a[0], "who is caught")
	}
	s.tellAll(settled, caught, 0, 0)
	return vm.None
}

func (b *book) bluffDefinition() string {
	if !slices.ContainsFunc(b.moves, func(m move) bool { return m.bluff != vm.Unset }) {
		return ""
	}
	const what = "a move that the game's file marks as one, out of the unforced moves that could have been; "
	if b.settles {
		return what + "it costs when the file next settles bluffs against that seat, and pays when it settles them otherwise"
	}
	return what + "it pays when that seat wins the game, and costs when it does not"
}

// JudgedBluff implements [engine.Judge].
func (b *book) JudgedBluff() string { return b.spec.Bluff }

// Watch implements [engine.Watcher].
func (b *book) Watch(events []engine.Event, metrics []int32, bluffs []engine.Bluffs) {
	var unused [engine.MaxSeats]engine.Outcomes
	b.Judge(events, metrics, bluffs, unused[:])
}

// watched lets most events pass on one test.
var watched = [256]bool{engine.RoundBegan: true, won: true, settled: true, bluffed: true, measured: true}

// Judge implements [engine.Judge].
func (b *book) Judge(events []engine.Event, metrics []int32, bluffs []engine.Bluffs, outcomes []engine.Outcomes) {
	var open [engine.MaxSeats]struct{ bluffs, honest int32 }
	settle := func(lost engine.SeatSet) {
		for seat := range bluffs {
			if lost.Has(engine.Seat(seat)) {
				outcomes[seat].BluffsCost += open[seat].bluffs
			} else {
				bluffs[seat].Paid += open[seat].bluffs
				outcomes[seat].HonestPaid += open[seat].honest
			}
		}
		clear(open[:])
	}
	var winners engine.SeatSet
	for i := range events {
		if !watched[events[i].Kind] {
			continue
		}
		switch e := &events[i]; {
		case e.Kind == measured:
			metrics[e.N] = min(metrics[e.N]+int32(e.Detail), 10*vm.MaxInt)
		case e.Kind == bluffed && e.Detail > 0:
			made := int32(e.Detail - 1)
			bluffs[e.Seat].Chances++
			bluffs[e.Seat].Made += made
			open[e.Seat].bluffs += made
			open[e.Seat].honest += 1 - made
		case e.Kind == settled && e.Seat == engine.Nobody:
			settle(0)
		case e.Kind == settled:
			settle(engine.Only(e.Seat))
		case e.Kind == engine.RoundBegan && b.settles:
			clear(open[:])
		case e.Kind == won:
			winners |= engine.Only(e.Seat)
		}
	}
	if !b.settles && winners != 0 {
		settle(^winners)
	}
}
