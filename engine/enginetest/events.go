package enginetest

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/engine"
)

// readable reports whether text is free of the marks of a wrong Sprintf.
func readable(text string) bool { return !strings.Contains(text, "%!") }

// checkEvents checks the events of one move, and keeps scores as they tell it.
func (s *suite) checkEvents(events []engine.Event, scores []int) {
	for _, e := range events {
		require(int(e.Kind) < len(s.Spec.Events) && s.Spec.Events[e.Kind].Name != "", "the kind of event %+v is not declared", e)
		require(s.isSeat(e.Seat) || e.Kind >= engine.FirstKind && (e.Seat == engine.Chance || e.Seat == engine.Nobody),
			"event %+v names no seat of this table", e)
		if e.Kind == engine.Scored {
			scores[e.Seat] = int(e.N)
		}
		s.tell(e)
		if e.HiddenFrom != 0 {
			// A masked Detail is 0, which would otherwise be told as some card.
			masked := e.For(e.HiddenFrom.At(0))
			marked := masked
			marked.Detail = e.Detail
			a, b := s.tell(masked), s.tell(marked)
			require(a == b, "Narrate or Describe reads the Detail of a hidden event:\n%s\n%s", a, b)
		}
	}
	now := s.scores(s.table.State())
	require(slices.Equal(scores, now), "the next move makes the scores %v, but its Scored events say %v", now, scores)
}

// tell returns an event as a person and a bot would get it.
func (s *suite) tell(e engine.Event) string {
	text, fields := s.Narrate(e, s.names), s.Describe(e)
	require(readable(text), "Narrate says %q", text)
	for _, key := range []string{"kind", "seat"} {
		_, taken := fields[key]
		require(!taken, "Describe uses the key %q, which every event has already", key)
	}
	data, err := json.Marshal(fields)
	require(err == nil, "Describe is not fit for JSON: %v", err)
	return text + " " + string(data)
}

// checkWatch watches a game that may be cut short, as by a forfeit.
func (s *suite) checkWatch(events []engine.Event) {
	w, ok := s.Rulebook.(engine.Watcher)
	if !ok {
		return
	}
	bluffs := make([]engine.Bluffs, s.Players)
	w.Watch(events, make([]int32, len(s.Spec.Metrics)), bluffs)
	for seat, b := range bluffs {
		require(0 <= b.Paid && b.Paid <= b.Made && b.Made <= b.Chances, "Watch counts the bluffs %+v for seat %d", b, seat+1)
	}
}
