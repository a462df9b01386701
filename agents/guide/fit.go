package guide

import (
	"context"
	"slices"

	"github.com/bluffsim/bluffsim/engine"
)

// A Style says what kind of guide to fit.
type Style struct {
	Rules int // the most
	// Pure leaves out rules that apply only some of the time.
	Pure bool
	// Care weighs the avoiding of bad moves, beside 1 for matching the good player's odds.
	Care float64
}

// Fit returns the guide whose odds q come closest to the odds p of the examples, by
//
//	Σ (q - p)² + Care Σ q regret
//
// It adds the best rule at either end of the list until that is a third too long, drops
// those that matter least, and then tries to replace each by a better one.
func Fit(ctx context.Context, g *engine.Game, examples []Example, style Style) (*Guide, error) {
	reader, err := NewReader(g)
	if err != nil {
		return nil, err
	}
	f := newFitter(merge(examples), reader.Words, style)
	var rules []rule
	for range 2 {
		for len(rules) <= style.Rules*4/3 && ctx.Err() == nil {
			first, gain := f.best(rules, 0)
			last, lastGain := f.best(rules, len(rules))
			if max(gain, lastGain) < f.leastGain {
				break
			}
			if lastGain >= gain {
				rules = append(rules, last)
			} else {
				rules = slices.Insert(rules, 0, first)
			}
		}
		rules = f.prune(rules)
		for i := 0; i < len(rules) && ctx.Err() == nil; i++ {
			others := slices.Delete(slices.Clone(rules), i, i+1)
			if better, gain := f.best(others, i); gain > f.loss(others)-f.loss(rules)+float64(f.leastGain/4) {
				rules[i] = better
			}
		}
	}
	return f.write(titleOf(g), f.prune(rules), reader.Facts), ctx.Err()
}

type fitter struct {
	Style
	examples   []Example
	columns    []column
	bins       []uint8 // by example, then by column
	candidates []*candidate
	leastGain  float64 // for which a rule is worth its words
	// The moves of example i have the places from starts[i] to below starts[i+1] in
	// costs, which is the part of the loss that is linear in q, and in any list of odds.
	starts []int
	costs  []float64
}

// A rule is a Rule in the fitter's terms.
type rule struct {
	*candidate
	tests  []test
	sixths int
}

// A test holds for the bins of a column from bin up or, with below, for the others.
type test struct {
	column int
	bin    uint8
	below  bool
}

func newFitter(examples []Example, words *engine.Words, style Style) *fitter {
	f := &fitter{
		Style: style, examples: examples, starts: []int{0},
		columns: columnsOf(examples, len(words.Facts)), candidates: candidatesOf(examples, words.Traits),
	}
	for _, e := range examples {
		for _, c := range f.columns {
			f.bins = append(f.bins, c.bin(e.facts[c.fact]))
		}
		for i := range e.odds {
			f.costs = append(f.costs, (float64(style.Care*e.regrets[i])-float64(2*e.odds[i]))/e.weight)
		}
		f.starts, f.leastGain = append(f.starts, len(f.costs)), f.leastGain+e.weight
	}
	f.leastGain = max(f.leastGain/2000, 1e-9)
	return f
}

func (f *fitter) passes(example int, tests ...test) bool {
	for _, t := range tests {
		if f.bins[example*len(f.columns)+t.column] < t.bin != t.below {
			return false
		}
	}
	return true
}

// follow returns the odds that some rules give to all moves and, for each example, the
// chance that none of them applies.
func (f *fitter) follow(rules []rule) (odds, left []float64) {
	odds, left = make([]float64, len(f.costs)), slices.Repeat([]float64{1}, len(f.examples))
	for _, r := range rules {
		for _, h := range r.hits {
			if left[h.example] == 0 || !f.passes(h.example, r.tests...) {
				continue
			}
			taken := float64(left[h.example] * (float64(r.sixths) / always))
			for _, move := range h.picks {
				odds[f.starts[h.example]+move] += taken / float64(len(h.picks))
			}
			left[h.example] -= taken
		}
	}
	return odds, left
}

// play is follow, with a random move where no rule applies.
func (f *fitter) play(rules []rule) []float64 {
	odds, left := f.follow(rules)
	for i := range f.examples {
		moves := odds[f.starts[i]:f.starts[i+1]]
		for move := range moves {
			moves[move] += left[i] / float64(len(moves))
		}
	}
	return odds
}

// loss leaves out the term p², which no rule changes.
func (f *fitter) loss(rules []rule) (loss float64) {
	odds := f.play(rules)
	for i := range f.examples {
		for at := f.starts[i]; at < f.starts[i+1]; at++ {
			loss += float64(f.examples[i].weight * odds[at] * (odds[at] + f.costs[at]))
		}
	}
	return loss
}

// prune drops rules until the rest are few enough, and each is worth its words.
func (f *fitter) prune(rules []rule) []rule {
	for len(rules) > 0 {
		var shorter [][]rule
		var losses []float64
		for i := range rules {
			shorter = append(shorter, slices.Delete(slices.Clone(rules), i, i+1))
			losses = append(losses, f.loss(shorter[i]))
		}
		least := slices.Min(losses)
		if len(rules) <= f.Rules && least-f.loss(rules) >= f.leastGain {
			break
		}
		rules = shorter[slices.Index(losses, least)]
	}
	return rules
}

// write puts the rules into the game's words.
func (f *fitter) write(title string, rules []rule, facts []engine.Fact) *Guide {
	g := &Guide{Game: title, Rules: []Rule{}}
	for _, r := range rules {
		written := Rule{Action: r.Action, Sixths: r.sixths}
		for _, t := range r.tests {
			column := f.columns[t.column]
			c := Condition{Fact: facts[column.fact].Name, AtMost: t.below, Bound: column.bounds[t.bin]}
			if t.below {
				c.Bound--
			}
			written.If = append(written.If, c)
		}
		written.word(facts)
		g.Rules = append(g.Rules, written)
	}
	return g
}
