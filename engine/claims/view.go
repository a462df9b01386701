package claims

import (
	"github.com/bluffsim/bluffsim/engine"
)

// A View is what one seat knows: its own stack, the cards that have come to
// light, the claim and the scores.
type View struct {
	engine.Memory
	position
}

// Update copies the state and puts the cards that the seat does not know back
// among the rest.
func (v *View) Update(from engine.State, seen []engine.Event, _ int) {
	s := from.(*State)
	v.Memory, v.position = engine.Remember(v.Seat(), seen), s.position
	for i, card := range s.cards[:s.dealt] {
		if !s.knows(v.Seat(), i) {
			v.cards[i] = none
			v.rest[card]++
		}
	}
}

// Sample deals the unknown cards anew. It reads nothing into what was claimed.
func (v *View) Sample(world engine.State, r *engine.Rand) {
	s := world.(*State)
	s.position = v.position
	s.fillIn(r)
}

// Suppose is Sample for a seat that must answer a claim, given that the
// claimer holds top. Some card of that animal must be unseen.
func (v *View) Suppose(top Animal, world engine.State, r *engine.Rand) {
	s := world.(*State)
	s.position = v.position
	s.cards[s.top()] = top
	s.rest[top]--
	s.fillIn(r)
}

func (s *State) fillIn(r *engine.Rand) {
	left := 0
	for _, n := range s.rest {
		left += int(n)
	}
	for i, card := range s.cards[:s.dealt] {
		if card == none {
			s.cards[i] = s.restAt(r.Below(left))
			s.rest[s.cards[i]]--
			left--
		}
	}
}

// Unseen counts the cards of an animal that this seat has not seen. A rival's
// claim of an animal with none unseen is a lie.
func (v *View) Unseen(a Animal) int { return int(v.rest[a]) }

// Shown counts the cards of an animal that every seat has seen.
func (v *View) Shown(a Animal) int {
	n := 0
	for i, card := range v.cards[:v.dealt] {
		if card == a && v.shown[i] {
			n++
		}
	}
	return n
}

// stack returns the cards that a seat has yet to play, top first.
func (v *View) stack(seat engine.Seat) []string {
	first, n := int(seat)*v.rules.hand, v.rules.players
	played := (v.settled + n - 1 - int(seat)) / n
	names := []string{}
	for i := first + played; i < min(first+v.rules.hand, v.dealt); i++ {
		names = append(names, v.cards[i].String())
	}
	return names
}

// Data returns the view as outside bots get it.
func (v *View) Data() any {
	data := struct {
		Stack   []string       `json:"stack"`
		Claim   string         `json:"claim,omitempty"`
		Claimer int            `json:"claimer,omitempty"`
		Cards   []int          `json:"cards"`
		Scores  []int          `json:"scores"`
		Unseen  map[string]int `json:"unseen"`
	}{Stack: v.stack(v.Seat()), Unseen: map[string]int{}}
	if claim, ok := v.Claim(); ok {
		data.Claim, data.Claimer = claim.String(), int(v.claimer())+1
	}
	for seat := range engine.Seat(v.rules.players) {
		data.Cards = append(data.Cards, len(v.stack(seat)))
		data.Scores = append(data.Scores, v.Score(seat))
	}
	for a, name := range animals {
		data.Unseen[name] = v.Unseen(Animal(a))
	}
	return data
}
