// Package claims is the short claim-and-challenge game that circulates as
// "You're Bluffing!". Each seat in turn names its top card, truly or not, and
// the next seat accepts or challenges.
//
// It is also the model for a new game: claims.go declares it, moves.go has the
// notation, state.go the rules, view.go what a seat knows, events.go what is
// told and counted, and layout.go how people see it.
package claims

import (
	"fmt"

	"github.com/bluffsim/bluffsim/engine"
)

// The deck has four cards each of ten animals.
const (
	NumAnimals = 10
	Copies     = 4

	deckSize = NumAnimals * Copies
	maxSeats = 6
)

// Spec declares the game.
var Spec = &engine.Spec{
	Name:     "claims",
	Title:    "Claims",
	Help:     "name your top card, truly or not; the next seat accepts or challenges",
	Revision: 1,
	MinSeats: 2,
	MaxSeats: maxSeats,
	Rules: []engine.Param{
		{Name: "hand", Help: "cards per seat, at most 40 in all", Default: 5, Min: 1, Max: deckSize / 2},
		{
			Name:    "scoring",
			Help:    "tricks: +1 for an accepted lie, -1 for a penalty card; most-cards: +1 for a penalty card",
			Default: "tricks", Choices: []string{"tricks", "most-cards"},
		},
	},
	Endings: []string{"hands-empty"},
	Events:  eventTypes,
	Metrics: metrics,
	Bluff:   "a false claim, out of all claims; it pays when it scores for the liar",
	New:     newRules,
}

// rules is the game's engine.Rulebook.
type rules struct {
	players, hand int
	tricks        bool
}

func newRules(players int, values engine.Values) (engine.Rulebook, error) {
	r := rules{players: players, hand: values.Int("hand"), tricks: values.Text("scoring") == "tricks"}
	if r.inPlay() > deckSize {
		return nil, fmt.Errorf("%d seats with hand=%d need %d cards, and the deck has %d; hand can be at most %d",
			players, r.hand, r.inPlay(), deckSize, deckSize/players)
	}
	return r, nil
}

// inPlay counts the cards that are dealt, and so the claims of a game.
func (r rules) inPlay() int { return r.players * r.hand }

func (r rules) NewState() engine.State {
	s := &State{position{rules: r}}
	s.Reset()
	return s
}

func (r rules) NewView(seat engine.Seat) engine.View {
	return &View{Memory: engine.Remember(seat, nil)}
}
