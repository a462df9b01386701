package main

import (
	"fmt"

	"github.com/bluffsim/bluffsim/engine"
)

type dice struct{ *engine.Rand }

func (d dice) chance(p float64) bool { return d.Float64() < p }

func (d dice) from(least, most int) int { return least + d.Below(most-least+1) }

func (d dice) weighted(weights []int) int {
	total := 0
	for _, w := range weights {
		total += w
	}
	i := 0
	for x := d.Below(total); x >= weights[i]; i++ {
		x -= weights[i]
	}
	return i
}

// maybe gives a rule a value with some chance.
func (d dice) maybe(p float64, rules engine.Values, name string, value any) {
	if d.chance(p) {
		rules[name] = value
	}
}

func pick[T any](d dice, values ...T) T { return values[d.Below(len(values))] }

func corgiRules(d dice, players int) engine.Values {
	rules := engine.Values{}
	d.maybe(0.85, rules, "bones", pick(d, d.from(1, 10), d.from(2, 16), d.from(4, 24), d.from(6, 40)))
	d.maybe(0.25, rules, "cats", pick(d, 0, 0, 0, 2, 2, 3))
	d.maybe(0.06, rules, "own_flips", "all")
	d.maybe(0.06, rules, "own_butt", "choose")
	d.maybe(0.06, rules, "starter", "bettor")
	d.maybe(0.12, rules, "raising", pick(d, "final-pass", "shuffled"))
	if d.chance(0.06) {
		rules["reward"], rules["bones"] = "one", d.from(1, 6)
	}
	deckAndHouseRules(d, players, rules)
	return rules
}

func onlyBones(d dice, _ int) engine.Values { return engine.Values{"bones": d.from(3, 30)} }

func deckAndHouseRules(d dice, players int, rules engine.Values) {
	const mostBones = 5
	d.maybe(0.25, rules, "faces", pick(d, 1, 2, 2, 4, 4, 5, 6))
	d.maybe(0.12, rules, "butts", pick(d, 0, 2, 2, 2, 2, 3))
	d.maybe(0.08, rules, "catch_up", d.from(1, mostBones))
	d.maybe(0.08, rules, "fine", d.from(1, mostBones))
	d.maybe(0.08, rules, "knockout", "end")
	d.maybe(0.08, rules, "round_limit", d.from(1, 30))
	if d.chance(0.08) {
		rules["keep"], rules["round_limit"] = pick(d, 1, 1, 1, 2, 3, 4, 5), d.from(4, 40)
	}
	if d.chance(0.15) {
		for seat := range players {
			d.maybe(0.6, rules, fmt.Sprint("head_start.", seat+1), d.from(1, mostBones))
		}
	}
}
