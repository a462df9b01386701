package guide

import (
	"cmp"
	"slices"
)

// An effect is what a new rule does to the loss of some examples. If it applies with
// the chance c, the loss changes by linear c + square c².
type effect struct {
	linear, square float64
	// promise is the most that it could gain, with conditions that chose just the right examples.
	promise float64
}

func (e effect) plus(o effect) effect {
	return effect{e.linear + o.linear, e.square + o.square, e.promise + o.promise}
}

func (e effect) minus(o effect) effect {
	return effect{e.linear - o.linear, e.square - o.square, e.promise - o.promise}
}

// gain returns how far the loss falls at the best chance that is easy to say.
func (f *fitter) gain(e effect) (gain float64, sixths int) {
	gain, sixths = -e.linear-e.square, always
	if f.Pure {
		return gain, sixths
	}
	for _, n := range [...]int{1, 2, 3, 4} {
		c := float64(n) / always
		if g := -float64(c*e.linear) - float64(c*c*e.square); g > gain {
			gain, sixths = g, n
		}
	}
	return gain, sixths
}

// An item is the effect on one example.
type item struct {
	example int
	effect
}

// best returns the rule that gains most when it is put before rules[at], and that gain.
func (f *fitter) best(rules []rule, at int) (best rule, gain float64) {
	type lead struct {
		*candidate
		items   []item
		promise float64
	}
	var leads []lead
	effectOf := f.effects(rules, at)
	for _, c := range f.candidates {
		l := lead{candidate: c}
		for _, h := range c.hits {
			if e := effectOf(h); e.square > 1e-12 {
				l.items, l.promise = append(l.items, item{h.example, e}), l.promise+e.promise
			}
		}
		leads = append(leads, l)
	}
	slices.SortStableFunc(leads, func(a, b lead) int { return cmp.Compare(b.promise, a.promise) })
	for _, l := range leads {
		if l.promise <= gain {
			break
		}
		if r, g := f.narrow(l.items); g > gain {
			best, gain = rule{l.candidate, r.tests, r.sixths}, g
		}
	}
	return best, gain
}

// effects returns a function for the effect of picking some moves, just before rules[at].
// Of the odds q, the share that reaches that far goes from the later rules' odds t to the picks'.
func (f *fitter) effects(rules []rule, at int) func(h hit) effect {
	_, reach := f.follow(rules[:at])
	q, t := f.play(rules), f.play(rules[at:])
	slope := func(move int) float64 { return float64(2*q[move]) + f.costs[move] }
	meanSlopes, squares := make([]float64, len(f.examples)), make([]float64, len(f.examples))
	for i := range f.examples {
		for move := f.starts[i]; move < f.starts[i+1]; move++ {
			meanSlopes[i], squares[i] = meanSlopes[i]+float64(t[move]*slope(move)), squares[i]+float64(t[move]*t[move])
		}
	}
	return func(h hit) (e effect) {
		i, n := h.example, float64(len(h.picks))
		if reach[i] == 0 {
			return e
		}
		var slopes, overlap float64
		for _, move := range h.picks {
			slopes, overlap = slopes+slope(f.starts[i]+move), overlap+t[f.starts[i]+move]
		}
		weight := f.examples[i].weight * reach[i]
		e.linear = float64(weight * (slopes/n - meanSlopes[i]))
		e.square = float64(weight * reach[i] * ((1-float64(2*overlap))/n + squares[i]))
		gain, _ := f.gain(e)
		e.promise = max(gain, 0)
		return e
	}
}

// hope weighs the promise in choosing a rule's first, second and third condition. One
// that gains little by itself may keep the examples that the next one needs.
var hope = [...]float64{0.5, 0.2, 0}

// narrow adds conditions one by one, and keeps as many as are worth their words.
func (f *fitter) narrow(items []item) (best rule, gain float64) {
	var all effect
	for _, it := range items {
		all = all.plus(it.effect)
	}
	gain, best.sixths = f.gain(all)
	var tests []test
	for _, hope := range hope {
		t, kept, found := f.bestTest(items, all, hope)
		if !found {
			break
		}
		tests, all = append(tests, t), kept
		items = slices.DeleteFunc(items, func(it item) bool { return !f.passes(it.example, t) })
		if g, sixths := f.gain(all); g > float64(1.05*gain)+float64(f.leastGain/4) {
			best, gain = rule{tests: slices.Clone(tests), sixths: sixths}, g
		}
	}
	return best, gain
}

// bestTest returns the condition that keeps the best part of some items, whose sum is all.
func (f *fitter) bestTest(items []item, all effect, hope float64) (best test, kept effect, found bool) {
	sums := make([][mostBins]effect, len(f.columns))
	for _, it := range items {
		for column, bin := range f.bins[it.example*len(f.columns):][:len(f.columns)] {
			sums[column][bin] = sums[column][bin].plus(it.effect)
		}
	}
	var top float64
	for column := range f.columns {
		var below effect
		for bin := 1; bin < len(f.columns[column].bounds); bin++ {
			below = below.plus(sums[column][bin-1])
			parts := [...]effect{below, all.minus(below)}
			if min(parts[0].square, parts[1].square) < 1e-9 {
				continue // it divides nothing
			}
			for side, part := range parts {
				gain, _ := f.gain(part)
				if score := gain + float64(hope*part.promise); !found || score > top+1e-9 {
					best, kept, top, found = test{column, uint8(bin), side == 0}, part, score, true
				}
			}
		}
	}
	return best, kept, found
}
