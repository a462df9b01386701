// Package corgi is the game Corgi Butt, and Skull as a preset of its rules.
//
// Seats lay cards face down, bet on how many faces they can turn over without
// meeting a butt, and try. docs/corgi-butt.md has the rules and the rulings.
//
// An agent converts its engine.View to a *[View], reads the public [Board] and
// its own [Secrets], and answers with [Place], [Bet], [Pass], [Flip] or
// [Discard].
package corgi

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/bluffsim/bluffsim/engine"
)

const (
	maxCards = 12   // the most cards that a seat may start with
	maxBones = 1000 // the highest target
)

// Spec declares Corgi Butt.
var Spec = &engine.Spec{
	Name:          "corgi-butt",
	Title:         "Corgi Butt",
	Help:          "bet on how many faces you can flip without a butt; a cat steals the bet",
	Revision:      1,
	MinSeats:      2,
	MaxSeats:      8,
	BoxedSeats:    [2]int{3, 8},
	Rules:         params,
	HouseRules:    houseRules(),
	Endings:       endings,
	HouseVariants: houseVariants,
	HouseEndings:  map[string]string{endings[endFirstOut]: "knockout", endings[endRoundLimit]: "round_limit"},
	Events:        eventTypes,
	Metrics:       metrics,
	Bluff: "a bet or raise that the bettor's own butt is sure to fail, out of all bets and raises; " +
		"it pays when another seat loses a card in that round",
	New: newRulebook,
}

// Skull declares Skull, which is Corgi Butt with other defaults.
var Skull = skull()

var params = []engine.Param{
	{Name: "bones", Help: "bones that win the game", Default: 15, Min: 1, Max: maxBones},
	{Name: "faces", Help: "face cards per seat", Default: 3, Max: maxCards},
	{Name: "butts", Help: "butt cards per seat", Default: 1, Max: maxCards},
	{Name: "cats", Help: "cat cards per seat", Default: 1, Max: maxCards},
	{Name: "raising", Help: "whether a raise lets those who passed speak again; shuffled also draws who speaks next",
		Default: "reopen", Choices: raisings},
	{Name: "own_flips", Help: "how much of their own pile the bettor must flip before any other",
		Default: "top", Choices: []string{"top", "all"}},
	{Name: "own_butt", Help: "how the card is picked that a seat loses to its own butt",
		Default: "random", Choices: []string{"random", "choose"}},
	{Name: "reward", Help: "bones for a success: as many as were bet, or one",
		Default: "bet", Choices: []string{"bet", "one"}},
	{Name: "starter", Help: "who starts the next round",
		Default: "last-placer", Choices: []string{"last-placer", "bettor"}},
}

func skull() *engine.Spec {
	preset := engine.Values{
		"cats": 0, "bones": 2, "reward": "one", "raising": "final-pass",
		"own_flips": "all", "own_butt": "choose", "starter": "bettor",
	}
	s := *Spec
	s.Name, s.Title, s.BoxedSeats = "skull", "Skull", [2]int{3, 6}
	s.Help = "Corgi Butt's ancestor: no cats, your whole pile first, and two successes win"
	s.New = func(players int, v engine.Values) (engine.Rulebook, error) {
		book, err := newRulebook(players, v)
		if err == nil {
			book.(*rulebook).skull = true
		}
		return book, err
	}
	s.Rules = slices.Clone(params)
	for i, rule := range s.Rules {
		if value, ok := preset[rule.Name]; ok {
			s.Rules[i].Default = value
		}
	}
	return &s
}

// Raising is a value of the rule "raising".
type Raising uint8

// The ways to take turns at raising.
const (
	Reopen    Raising = iota // clockwise, and a raise lets those who passed speak again
	FinalPass                // clockwise, and a pass is final
	Shuffled                 // as Reopen, but chance picks who speaks next
)

var raisings = []string{Reopen: "reopen", FinalPass: "final-pass", Shuffled: "shuffled"}

// Rules are the seat count and rule values of one game.
type Rules struct {
	Target        uint16 // bones that win
	Deck          Cards  // what each seat starts with
	Players       uint8
	Raising       Raising
	WholePile     bool // own_flips=all
	ChooseDiscard bool // own_butt=choose
	OneBone       bool // reward=one
	BettorStarts  bool // starter=bettor

	// The house rules, which are off at zero. Head starts show in the scores.
	CatchUp      uint16 // extra bones for a success by the seat that is last alone
	Fine         uint16 // bones that a failure costs
	RoundLimit   uint16
	Keep         uint8 // a holder who owns no more cards than this loses none
	KnockoutEnds bool  // knockout=end
}

// Reward returns the bones that a successful bet wins, without any CatchUp.
func (r Rules) Reward(bet int) int {
	if r.OneBone {
		return 1
	}
	return bet
}

// Doomed reports whether a bettor with this pile must turn over their own butt
// before the bet is made.
func (r Rules) Doomed(own Pile, bet int) bool {
	if !r.WholePile {
		bet = 1
	}
	butts := own.places(Butt)
	above := butts&-butts - 1
	return both(butts != 0, bits.OnesCount32(own.places(Face)&above) < bet)
}

type rulebook struct {
	rules     Rules
	headStart [engine.MaxSeats]uint16
	skull     bool // it goes by the words of Skull's box
}

func newRulebook(players int, v engine.Values) (engine.Rulebook, error) {
	faces, butts, cats := v.Int("faces"), v.Int("butts"), v.Int("cats")
	if n := faces + butts + cats; n < 1 || n > maxCards {
		return nil, fmt.Errorf("faces, butts and cats must add up to between 1 and %d cards, not %d", maxCards, n)
	}
	b := &rulebook{rules: Rules{
		Target:        uint16(v.Int("bones")),
		Deck:          CardsOf(faces, butts, cats),
		Players:       uint8(players),
		Raising:       Raising(slices.Index(raisings, v.Text("raising"))),
		WholePile:     v.Text("own_flips") == "all",
		ChooseDiscard: v.Text("own_butt") == "choose",
		OneBone:       v.Text("reward") == "one",
		BettorStarts:  v.Text("starter") == "bettor",
	}}
	if err := b.setHouseRules(v); err != nil {
		return nil, err
	}
	return b, nil
}

func (b *rulebook) NewState() engine.State {
	s := &State{Board: Board{rules: b.rules}, headStart: b.headStart}
	s.Reset()
	return s
}

func (b *rulebook) NewView(seat engine.Seat) engine.View {
	v := &View{Memory: engine.Remember(seat, nil)}
	v.Update(b.NewState(), nil, 0)
	return v
}
