package guide

import (
	"slices"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/usage"
)

type follower struct {
	*Reader
	steps []step
	picks []int
}

// A step is a rule whose words have been looked up.
type step struct {
	Rule
	ranking
	facts []engine.Fact // follow the conditions
}

// NewAgent returns a player that follows the guide, at any seat count and under any rules.
func (g *Guide) NewAgent(game *engine.Game) (agents.Agent, error) {
	if g.Game != titleOf(game) {
		return nil, usage.Errorf("the guide is for %s, not %s", usage.Quote(g.Game), usage.Quote(titleOf(game)))
	}
	reader, err := NewReader(game)
	if err != nil {
		return nil, err
	}
	f := &follower{Reader: reader}
	for i, rule := range g.Rules {
		unknown := func(words string) error {
			return usage.Errorf("rule %d of the guide speaks of %s, which this game does not have", i+1, usage.Quote(words))
		}
		ranking, known := rankingOf(rule.Pick, reader.Traits)
		if !known {
			return nil, unknown(rule.Pick)
		}
		s := step{Rule: rule, ranking: ranking}
		for _, c := range rule.If {
			at := slices.IndexFunc(reader.Facts, func(f engine.Fact) bool { return f.Name == c.Fact })
			if at < 0 {
				return nil, unknown(c.Fact)
			}
			s.facts = append(s.facts, reader.Facts[at])
		}
		f.steps = append(f.steps, s)
	}
	return f, nil
}

func (f *follower) Move(v engine.View, r *engine.Rand) (engine.Move, error) {
	options := f.Read(v).Options
	for i := range f.steps {
		s := &f.steps[i]
		f.picks = s.pick(f.picks[:0], f.Deeds, func(i int) int {
			if s.trait == byNumber {
				return s.sign * f.Deeds[i].Number
			}
			return s.sign * f.Traits[s.trait].Of(v, options[i].Move)
		})
		if len(f.picks) > 0 && s.fits(v) && r.Below(always) < s.Sixths {
			return options[f.picks[r.Below(len(f.picks))]].Move, nil
		}
	}
	return options[r.Below(len(options))].Move, nil
}

func (s *step) fits(v engine.View) bool {
	for i, c := range s.If {
		if !c.holds(s.facts[i].Count(v)) {
			return false
		}
	}
	return true
}
