package engine

import (
	"maps"
	"slices"
)

// AllRules returns every rule that may be set: Rules, then HouseRules. A rule
// hides a house rule of the same name.
func (s *Spec) AllRules() []Param {
	return slices.Concat(s.Rules, s.houseRules())
}

func (s *Spec) houseRules() []Param {
	return slices.DeleteFunc(slices.Clone(s.HouseRules), func(house Param) bool {
		return slices.ContainsFunc(s.Rules, func(p Param) bool { return p.Name == house.Name })
	})
}

// inForce returns filled values without the house rules that are off.
func (s *Spec) inForce(filled Values) Values {
	values := maps.Clone(filled)
	for _, p := range s.houseRules() {
		if values[p.Name] == p.Default {
			delete(values, p.Name)
		}
	}
	return values
}

// Rule returns the value of a rule, also of a house rule that is off. It is
// nil if the game has no such rule.
func (g *Game) Rule(name string) any {
	if value, ok := g.Rules[name]; ok {
		return value
	}
	for _, p := range g.Spec.HouseRules {
		if p.Name == name {
			return p.Default
		}
	}
	return nil
}

// HouseRules returns the names of the house rules that are on.
func (g *Game) HouseRules() []string {
	var names []string
	for _, p := range g.Spec.houseRules() {
		if _, on := g.Rules[p.Name]; on {
			names = append(names, p.Name)
		}
	}
	return names
}

// Endings returns Spec.Endings without those whose house rule is off.
// State.Result counts in Spec.Endings, so look an ending up by its name.
func (g *Game) Endings() []string {
	return slices.DeleteFunc(slices.Clone(g.Spec.Endings), func(ending string) bool {
		rule, needed := g.Spec.HouseEndings[ending]
		return needed && !slices.Contains(g.HouseRules(), rule)
	})
}
