package corgi

import (
	"errors"
	"fmt"

	"github.com/bluffsim/bluffsim/engine"
)

func houseRules() []engine.Param {
	list := []engine.Param{
		{Name: "catch_up", Help: "extra bones for a success by a holder who had fewer than every other live seat", Default: 0, Max: maxBones},
		{Name: "fine", Help: "bones that a failure costs, down to 0", Default: 0, Max: maxBones},
		{Name: "keep", Help: "a holder who owns no more cards than this loses none; needs a round_limit", Default: 0, Max: maxCards},
		{Name: "round_limit", Help: "rounds after which the live seats with the most bones win; 0 is no limit", Default: 0, Max: 10_000},
		{Name: "knockout", Help: "whether the first knockout ends the game, and the live seats with the most bones win",
			Default: "play-on", Choices: []string{"play-on", "end"}},
	}
	for seat := range engine.MaxSeats {
		help := fmt.Sprintf("bones that seat %d starts with", seat+1)
		list = append(list, engine.Param{Name: headStartRule(seat), Help: help, Default: 0, Max: maxBones - 1})
	}
	return list
}

func houseVariants(players int) []engine.Values {
	list := []engine.Values{{"knockout": "end"}, {"catch_up": 1}, {"catch_up": 2}, {"fine": 1}, {"fine": 2}}
	for _, rounds := range []int{3, 4, 5, 6, 8, 10, 12, 16, 20} {
		list = append(list, engine.Values{"round_limit": rounds}, engine.Values{"keep": 1, "round_limit": rounds})
	}
	for seat := range players {
		list = append(list, engine.Values{headStartRule(seat): 1})
	}
	return list
}

func headStartRule(seat int) string { return fmt.Sprint("head_start.", seat+1) }

// setHouseRules reads the house rules, of which any may be left out.
func (b *rulebook) setHouseRules(v engine.Values) error {
	number := func(name string) uint16 {
		n, _ := v[name].(int)
		return uint16(n)
	}
	r := &b.rules
	r.CatchUp, r.Fine, r.Keep = number("catch_up"), number("fine"), uint8(number("keep"))
	r.RoundLimit, r.KnockoutEnds = number("round_limit"), v["knockout"] == "end"
	if r.Keep > 0 && r.RoundLimit == 0 {
		return errors.New("keep needs a round_limit: nobody is ever knocked out, so a game of failed bets would never end")
	}
	for seat := range int(r.Players) {
		b.headStart[seat] = number(headStartRule(seat))
		if b.headStart[seat] >= r.Target {
			return fmt.Errorf("%s=%d must be below bones=%d, or that seat has won before the game starts",
				headStartRule(seat), b.headStart[seat], r.Target)
		}
	}
	return nil
}
