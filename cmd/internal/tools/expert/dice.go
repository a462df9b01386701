package main

import "github.com/bluffsim/bluffsim/engine"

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
