package guide

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"maps"
	"slices"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/portable"
)

// An Example is one decision, with what a good player would do there.
type Example struct {
	key    string // equal for decisions that no rule could tell apart
	facts  []int32
	deeds  []engine.Deed
	traits []int // by move, then by trait
	// These follow the deeds. Like the weight, they are sums once examples are merged.
	odds, regrets []float64
	weight        float64
}

// worstRegret is that of a move which the good player makes once in about 160,000 times.
const worstRegret = 12

// Example keeps the decision that was last read. The odds follow its options.
//
// A network's odds are in proportion to e to the power of a move's worth, so their
// logarithms tell how much worse a move is than the best: its regret.
func (r *Reader) Example(v engine.View, odds []agents.Odds) Example {
	e := Example{deeds: slices.Clone(r.Deeds), weight: 1}
	var key []byte
	e.facts = make([]int32, len(r.Facts))
	for i, fact := range r.Facts {
		e.facts[i] = int32(fact.Count(v))
		key = binary.AppendVarint(key, int64(e.facts[i]))
	}
	best := 0.0
	for _, o := range odds {
		best, key = max(best, o.Chance), binary.AppendUvarint(key, uint64(o.Move))
	}
	for i, o := range odds {
		e.odds, e.regrets = append(e.odds, o.Chance), append(e.regrets, min(portable.Log(best/max(o.Chance, 1e-9)), worstRegret))
		for _, trait := range r.Traits {
			e.traits = append(e.traits, trait.Of(v, o.Move))
		}
		if e.deeds[i].Bluff {
			key = append(key, byte(i))
		}
	}
	for _, n := range e.traits {
		key = binary.AppendVarint(key, int64(n))
	}
	e.key = string(key)
	return e
}

func merge(all []Example) (merged []Example) {
	places := map[string]int{}
	for _, e := range all {
		at, known := places[e.key]
		if !known {
			places[e.key] = len(merged)
			e.odds, e.regrets = slices.Clone(e.odds), slices.Clone(e.regrets)
			merged = append(merged, e)
			continue
		}
		m := &merged[at]
		m.weight++
		for i := range e.odds {
			m.odds[i] += e.odds[i]
			m.regrets[i] += e.regrets[i]
		}
	}
	return merged
}

// mostBins is how many ranges of one fact a rule can tell apart.
const mostBins = 24

// A column is a fact that varies among the examples. Bin i holds its values from
// bounds[i] to below bounds[i+1].
type column struct {
	fact   int
	bounds []int
}

func (c *column) bin(count int32) uint8 {
	at, exact := slices.BinarySearch(c.bounds, int(count))
	if !exact {
		at--
	}
	return uint8(at)
}

// columnsOf leaves out a fact that divides the examples just as an earlier one does.
func columnsOf(examples []Example, facts int) (columns []column) {
	seen := map[string]bool{}
	counts, bins := make([]int, len(examples)), make([]byte, len(examples))
	for fact := range facts {
		for i := range examples {
			counts[i] = int(examples[i].facts[fact])
		}
		slices.Sort(counts)
		c := column{fact, slices.Compact(slices.Clone(counts))}
		if len(c.bounds) > mostBins {
			c.bounds = nil
			for i := range mostBins {
				c.bounds = append(c.bounds, counts[i*len(counts)/mostBins])
			}
			c.bounds = slices.Compact(c.bounds)
		}
		for i := range examples {
			bins[i] = c.bin(examples[i].facts[fact])
		}
		if len(c.bounds) > 1 && !seen[string(bins)] {
			columns, seen[string(bins)] = append(columns, c), true
		}
	}
	return columns
}

// A candidate is an action, with what it picks in each example where it is open.
type candidate struct {
	Action
	hits []hit
}

type hit struct {
	example int
	picks   []int
}

// candidatesOf lists the actions that differ in what they pick, the plainest first.
func candidatesOf(examples []Example, traits []engine.Trait) (candidates []*candidate) {
	seen := map[string]bool{}
	for _, action := range actionsOf(examples, traits) {
		c := &candidate{Action: action}
		by, _ := rankingOf(action.Pick, traits)
		var key []byte
		for i := range examples {
			e := &examples[i]
			picks := action.pick(nil, e.deeds, func(move int) int {
				if by.trait == byNumber {
					return by.sign * e.deeds[move].Number
				}
				return by.sign * e.traits[move*len(traits)+by.trait]
			})
			for _, move := range picks {
				key = binary.AppendUvarint(binary.AppendUvarint(key, uint64(i)), uint64(move))
			}
			if picks != nil {
				c.hits = append(c.hits, hit{i, picks})
			}
		}
		if c.hits != nil && !seen[string(key)] {
			candidates, seen[string(key)] = append(candidates, c), true
		}
	}
	return candidates
}

// actionsOf lists all that a rule might tell a player to do.
func actionsOf(examples []Example, traits []engine.Trait) (actions []Action) {
	const mostNamed = 40
	liked := map[Action]float64{} // how often the good player names each card and number
	numbered, bluffs, several := map[string]bool{}, map[string]bool{}, map[string]bool{}
	for _, e := range examples {
		for i, d := range e.deeds {
			numbered[d.Verb], bluffs[d.Verb] = numbered[d.Verb] || d.Numbered, bluffs[d.Verb] || d.Bluff
			several[d.Verb] = several[d.Verb] || i > 0 && e.deeds[i-1].Verb == d.Verb
			if d.Card != "" {
				liked[Action{Verb: d.Verb, Card: d.Card}] += e.odds[i]
			} else if d.Numbered {
				liked[Action{Verb: d.Verb, Pick: exactly, Number: d.Number}] += e.odds[i]
			}
		}
	}
	named := slices.SortedFunc(maps.Keys(liked), func(a, b Action) int {
		return cmp.Or(cmp.Compare(liked[b], liked[a]), cmp.Compare(fmt.Sprint(a), fmt.Sprint(b)))
	})
	actions = named[:min(len(named), mostNamed)]
	for _, verb := range slices.Sorted(maps.Keys(numbered)) {
		picks, manners := []string{""}, []string{""}
		if numbered[verb] {
			picks = []string{lowest, highest, anyOne}
		} else if several[verb] {
			picks = []string{anyOne}
		}
		for _, t := range traits {
			picks = append(picks, t.Most)
			if t.Least != "" {
				picks = append(picks, t.Least)
			}
		}
		if bluffs[verb] {
			manners = append(manners, honestly, bluffing)
		}
		for _, only := range manners {
			for _, pick := range picks {
				actions = append(actions, Action{Verb: verb, Pick: pick, Only: only})
			}
		}
	}
	return actions
}
