package corgi_test

import (
	"fmt"
	"testing"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/corgi"
	"github.com/bluffsim/bluffsim/engine/enginetest"
)

func cardsAreConserved(state engine.State) error {
	s := state.(*corgi.State)
	onTable := 0
	for seat := range engine.Seat(s.Rules().Players) {
		secrets := s.Secrets(seat)
		all := secrets.Hand + secrets.Pile.Cards() + s.Flipped(seat).Cards()
		if all.Len() != s.Owned(seat) || !s.Rules().Deck.Contains(all) || secrets.Pile.Len() != s.Height(seat) {
			return fmt.Errorf("seat %d has %s, but owns %d cards with %d face down", seat+1, all, s.Owned(seat), s.Height(seat))
		}
		onTable += s.Height(seat)
	}
	if onTable != s.OnTable() {
		return fmt.Errorf("the piles hold %d cards, not %d", onTable, s.OnTable())
	}
	return nil
}

func TestConforms(t *testing.T) {
	enginetest.Run(t, corgi.Spec, enginetest.Options{Games: 2, Invariant: cardsAreConserved})
	enginetest.Run(t, corgi.Skull, enginetest.Options{Games: 2, Invariant: cardsAreConserved})
}

func TestConformsUnderEverySwitch(t *testing.T) {
	for _, rules := range []engine.Values{
		{"raising": "shuffled", "own_flips": "all"},
		{"raising": "final-pass", "own_butt": "choose", "starter": "bettor"},
		{"reward": "one", "bones": 3, "faces": 4, "butts": 4, "cats": 4},
		{"faces": 0, "cats": 2},
		{"butts": 0},
	} {
		enginetest.Run(t, corgi.Spec, enginetest.Options{Players: []int{2, 4}, Rules: rules, Games: 2, Invariant: cardsAreConserved})
	}
	enginetest.Run(t, corgi.Spec, enginetest.Options{
		Players: []int{2, 8}, Rules: engine.Values{"faces": 12, "butts": 0, "cats": 0}, Games: 2, Invariant: cardsAreConserved, NoSecrets: true,
	})
}
