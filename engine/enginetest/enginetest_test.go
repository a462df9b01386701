package enginetest

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/engine"
)

// In the toy game chance gives each of two seats a secret number from 0 to 2,
// and each then scores a point if it names the other's. A toy has at most one
// flaw, by name.
type toy struct{ flaw string }

const (
	dealt = engine.FirstKind + iota
	guessed
)

func toySpec(flaw string) *engine.Spec {
	return &engine.Spec{
		Name: "toy", MinSeats: 2, MaxSeats: 2, Endings: []string{"guessed"}, Bluff: "none",
		Events: []engine.EventType{engine.Scored: {Name: "score"}, dealt: {Name: "deal"}, guessed: {Name: "guess"}},
		New:    func(int, engine.Values) (engine.Rulebook, error) { return toy{flaw}, nil },
	}
}

// when returns wrong if the toy has this flaw, and right otherwise.
func when[T any](t toy, flaw string, wrong, right T) T {
	if t.flaw == flaw {
		return wrong
	}
	return right
}

func (t toy) NewState() engine.State { return &toyState{toy: t, scores: make([]int, 2)} }

func (t toy) NewView(seat engine.Seat) engine.View {
	return &toyView{Memory: engine.Remember(seat, nil), toyState: t.NewState().(*toyState)}
}

func (toy) Format(m engine.Move) string { return fmt.Sprint(m) }

func (t toy) Parse(text string) (engine.Move, error) {
	n, err := strconv.Atoi(text)
	return engine.Move(when(t, "notation", n%2, n)), err
}

func (t toy) Narrate(e engine.Event, _ []string) string {
	if e.Hidden() && t.flaw != "narrates a masked card" {
		return ""
	}
	return fmt.Sprint(e.Detail)
}

func (t toy) Describe(e engine.Event) map[string]any {
	return map[string]any{when(t, "reserved key", "seat", "n"): e.N}
}

func (t toy) Watch(_ []engine.Event, _ []int32, bluffs []engine.Bluffs) {
	bluffs[0].Made = when[int32](t, "bluffs", 1, 0)
}

type toyState struct {
	toy
	moves   int
	secrets [2]int
	scores  []int
}

var sink []int

func (s *toyState) NumMoves() int { return when(s.toy, "endless", 3, min(4-s.moves, 1)*3) }

func (s *toyState) MoveAt(i int) engine.Move {
	if s.flaw == "repeats" && s.moves >= 2 {
		return 0
	}
	return engine.Move(i)
}

func (s *toyState) Allows(m engine.Move) bool {
	if s.flaw == "Allows panics" {
		return s.moves < 4 && []bool{true, true, true}[m]
	}
	return s.moves < 4 && when(s.toy, "Allows truncates", m&0xff, m) < 3
}

func (s *toyState) Menu(buf []engine.Move) []engine.Move {
	buf = when(s.toy, "Menu overwrites", buf[:0], buf)
	for i := range s.NumMoves() {
		buf = append(buf, engine.Move(i))
	}
	return buf
}

func (s *toyState) Reset() {
	s.moves, s.secrets = 0, [2]int{}
	if s.flaw != "Reset" {
		clear(s.scores)
	}
}

func (s *toyState) CopyFrom(from engine.State) {
	other := from.(*toyState)
	s.moves, s.secrets = other.moves, other.secrets
	copy(s.scores, other.scores)
	s.scores = when(s.toy, "shares", other.scores, s.scores)
}

func (s *toyState) Turn() engine.Seat {
	return []engine.Seat{engine.Chance, engine.Chance, 0, 1, when(s.toy, "endless", 0, engine.Nobody)}[min(s.moves, 4)]
}

func (s *toyState) Play(m engine.Move, log *engine.Log) {
	seat := engine.Seat(s.moves % 2)
	if s.moves++; s.moves <= 2 {
		s.secrets[seat] = int(m)
		log.Add(engine.Event{Kind: dealt, Seat: seat, Detail: uint64(m), HiddenFrom: engine.AllBut(seat)})
		return
	}
	if s.flaw == "allocates" {
		sink = make([]int, 100)
	}
	log.Add(engine.Event{Kind: when(s.toy, "undeclared", guessed+1, guessed), Seat: seat, N: int32(m)})
	if int(m) == s.secrets[1-seat] && (log != nil || s.flaw != "needs a log") {
		s.scores[seat]++
		log.Add(engine.Event{Kind: engine.Scored, Seat: seat, N: when[int32](s.toy, "Scored", 2, 1)})
	}
}

func (s *toyState) Key(seat engine.Seat) uint64 {
	return uint64(s.moves*100 + s.secrets[seat]*10 + when(s.toy, "Key leaks", s.secrets[1-seat], 0))
}

func (s *toyState) Score(seat engine.Seat) int { return s.scores[seat] }

func (s *toyState) Result() (engine.SeatSet, int) {
	if s.moves < 4 || s.flaw == "no winner" {
		return 0, 0
	}
	return 0b11, 0
}

type toyView struct {
	engine.Memory
	*toyState
	truth engine.State
}

func (v *toyView) Update(s engine.State, seen []engine.Event, _ int) {
	v.Memory = engine.Remember(v.Seat(), seen)
	state := s.(*toyState)
	v.moves, v.secrets = state.moves, state.secrets
	copy(v.scores, state.scores)
	if !slices.Contains([]string{"secret field", "Picture leaks", "samples the truth"}, v.flaw) {
		v.secrets[1-v.Seat()] = 0
	}
	v.truth = when(v.toy, "points to the state", s, nil)
}

func (v *toyView) Sample(world engine.State, r *engine.Rand) {
	w, other := world.(*toyState), 1-v.Seat()
	w.moves, w.secrets = v.moves, v.secrets
	copy(w.scores, v.scores)
	if v.moves > int(other) && v.flaw != "samples the truth" && v.flaw != "samples alike" {
		w.secrets[when(v.toy, "redeals its own", v.Seat(), other)] = r.Below(3)
	}
}

func (v *toyView) Data() any { return when[any](v.toy, "Data", func() {}, v.secrets[v.Seat()]) }

func (v *toyView) Picture([]string) string {
	return fmt.Sprint(v.secrets[when(v.toy, "Picture leaks", 1-v.Seat(), v.Seat())])
}

func TestASoundGamePasses(t *testing.T) { Run(t, toySpec(""), Options{}) }

func TestBrokenGamesFail(t *testing.T) {
	for flaw, want := range map[string]string{
		"endless":                "does not end",
		"no winner":              "the winners are",
		"notation":               "does not parse back",
		"repeats":                "twice",
		"Allows truncates":       "allowed but not listed",
		"Allows panics":          "panic: runtime error",
		"Menu overwrites":        "does not append",
		"Reset":                  "Reset does not return",
		"shares":                 "shares",
		"needs a log":            "without a log",
		"Key leaks":              "secrets show",
		"Picture leaks":          "secrets show",
		"secret field":           "changes a field in the view",
		"points to the state":    "changes a field in the view",
		"samples the truth":      "changes what seat",
		"samples alike":          "never vary",
		"redeals its own":        "does not agree with its view",
		"undeclared":             "not declared",
		"Scored":                 "its Scored events say",
		"narrates a masked card": "Detail of a hidden event",
		"reserved key":           "every event has already",
		"Data":                   "not fit for JSON",
		"bluffs":                 "Watch counts",
		"allocates":              "allocates",
	} {
		if err := check(toySpec(flaw), 2, Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the flaw %q gives %v, want %q", flaw, err, want)
		}
	}
}

func TestTheInvariantIsChecked(t *testing.T) {
	err := check(toySpec(""), 2, Options{Invariant: func(s engine.State) error {
		if s.Turn() == 1 {
			return errors.New("a card is missing")
		}
		return nil
	}})
	if err == nil || !strings.Contains(err.Error(), "a card is missing") {
		t.Errorf("got %v", err)
	}
}
