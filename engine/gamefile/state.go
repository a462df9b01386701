package gamefile

import (
	"slices"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/gamefile/internal/vm"
)

// Limits on one game.
const (
	maxEvents = 1_000_000
	maxWork   = 100 * vm.MaxSteps
)

// A state is a machine that has stopped at a decision. Its Zones list a stack from
// its bottom, and any other zone sorted.
type state struct {
	vm.Machine
	progress
	book    *book
	offers  []offer // the decision in hand
	options []engine.Move
	work    int // steps since the state was reset or copied

	// The rest serves only while the machine runs.
	log *engine.Log
	// The code may read a zone only if every seat in eyes sees it. That is all seats,
	// or one in a function that speaks for that seat. In announce it is none, which
	// opens every zone.
	eyes     engine.SeatSet
	asking   bool      // a query is running
	follower *follower // if this is the game as one seat follows it
	read     []bool    // if not nil, notes the zones that the code reads
}

// progress is the part of a state that assignment copies.
type progress struct {
	turn                     engine.Seat
	out, sittingOut, winners engine.SeatSet
	ending                   uint8
	wantsPair                bool  // the decision came from decide, not choose
	repeats                  int32 // how many times the function in hand has yet to ask chance
	moves, events, round     int32
	// trail hashes what all have seen, and private what each seat has besides.
	trail   uint64
	private [engine.MaxSeats]uint64
}

func (b *book) NewState() engine.State { return b.newState() }

func (b *book) newState() *state {
	s := &state{book: b}
	s.init(b)
	return s
}

func (s *state) init(b *book) {
	s.book, s.Host = b, s
	s.Reset()
}

func (s *state) Reset() { s.copyFrom(s.book.start) }

func (s *state) CopyFrom(other engine.State) { s.copyFrom(other.(*state)) }

func (s *state) copyFrom(from *state) {
	s.Machine.CopyFrom(&from.Machine)
	s.book, s.progress, s.eyes, s.asking, s.work = from.book, from.progress, from.book.all, false, 0
	s.offers, s.options = append(s.offers[:0], from.offers...), append(s.options[:0], from.options...)
}

func (s *state) Turn() engine.Seat { return s.turn }

func (s *state) NumMoves() int { return len(s.options) }

func (s *state) MoveAt(i int) engine.Move { return s.options[i] }

func (s *state) Allows(m engine.Move) bool { return slices.Contains(s.options, m) }

func (s *state) Menu(buf []engine.Move) []engine.Move {
	if s.turn != engine.Chance {
		return append(buf, s.options...)
	}
	first := len(buf)
	buf = append(buf, s.options...)
	slices.Sort(buf[first:])
	return buf[:first+len(slices.Compact(buf[first:]))]
}

func (s *state) Play(m engine.Move, log *engine.Log) {
	if s.log = log; s.moves == 0 && log != nil {
		*log = append(*log, s.book.opening...)
	}
	move, value := decodeMove(m)
	s.apply(s.offerOf(move), value)
	s.log = nil
}

// resume runs the file up to the next decision.
func (s *state) resume() {
	if !s.Run() {
		s.book.fail("play() came to its end with no winner. End it with win(seat), or with finish() to let the highest score win")
	}
	if s.work += s.Steps(); s.work > maxWork {
		s.Fail("one game has run for 100 million steps, which is the limit. Does it never end, or work the same thing out again and again?")
	}
	if s.moves >= s.book.moveLimit && s.turn != engine.Nobody {
		s.end(s.leaders(), len(s.book.endings)-1)
	}
}

func (s *state) Key(seat engine.Seat) uint64 {
	hash := engine.Mix(s.trail, s.private[seat]+uint64(seat))
	// A sampled world has a rival's cards, but not how the rival came by them.
	for i, cards := range s.Zones {
		if z := &s.book.zones[i]; z.seenBy.Has(seat) && z.seenBy != s.book.all {
			for _, card := range cards {
				hash = hash*1_000_003 + uint64(card)
			}
		}
	}
	return engine.Mix(hash, 0)
}

func (s *state) Score(seat engine.Seat) int { return s.Get(s.book.scores + int(seat)).N() }

func (s *state) Result() (engine.SeatSet, int) { return s.winners, int(s.ending) }

// Scoring implements [vm.Host].
func (s *state) Scoring(seat int, score vm.Value) {
	if s.Need(score, vm.Int, "a score") != s.Score(engine.Seat(seat)) && s.Sealed() {
		s.tellAll(engine.Scored, engine.Seat(seat), int32(score.N()), 0)
	}
}

// Name implements [vm.Host].
func (s *state) Name(v vm.Value) string {
	switch v.Type() {
	case vm.Zone:
		return s.book.zones[zoneIndex(v)].name
	case vm.Move:
		return s.book.moves[v.N()].verb
	}
	return s.book.cards[v.N()].name
}
