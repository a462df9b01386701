package critique

import (
	"cmp"
	"maps"
	"slices"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
)

// A use sums up the choices in which a ban would rule out some moves, and not all.
type use struct {
	Ban     ban
	Chances float64
	Taken   float64 // how many of them the player takes
	Blindly float64 // how many random play would
	Value   float64 // the sum of what the player expects there
}

type uses map[ban]use

func (u use) plus(o use) use {
	return use{o.Ban, u.Chances + o.Chances, u.Taken + o.Taken, u.Blindly + o.Blindly, u.Value + o.Value}
}

func (u use) rate() float64 { return u.Taken / u.Chances }

// shunned reports whether the player makes the move under a fifth as often as chance would.
func (u use) shunned() bool { return 5*u.Taken < u.Blindly }

// note counts one choice.
func (all uses) note(deedOf func(engine.View, engine.Move) engine.Deed, v engine.View, thought agents.Decision) {
	var deeds []engine.Deed
	bans := []ban{neverBluff}
	for _, o := range thought.Odds {
		d := deedOf(v, o.Move)
		deeds = append(deeds, d)
		for _, b := range [...]ban{{Verb: d.Verb}, {d.Verb, d.Card}} {
			if !slices.Contains(bans, b) {
				bans = append(bans, b)
			}
		}
	}
	for _, b := range bans {
		u, forbidden := use{Ban: b, Chances: 1, Value: thought.Value}, 0
		for i, d := range deeds {
			if b.forbids(d) {
				u.Taken, forbidden = u.Taken+thought.Odds[i].Chance, forbidden+1
			}
		}
		if u.Blindly = float64(forbidden) / float64(len(deeds)); forbidden > 0 && forbidden < len(deeds) {
			all[b] = all[b].plus(u)
		}
	}
}

// sumUses puts the moves that the player likes least first.
func sumUses(games []watched) []use {
	all := uses{}
	for _, g := range games {
		for b, u := range g.uses {
			all[b] = all[b].plus(u)
		}
	}
	return slices.SortedFunc(maps.Values(all), func(a, b use) int {
		return cmp.Or(cmp.Compare(a.Taken/a.Blindly, b.Taken/b.Blindly), cmp.Compare(a.Ban.Verb, b.Ban.Verb), cmp.Compare(a.Ban.Card, b.Ban.Card))
	})
}

// mayBeIdle reports whether it would say anything of a card to give up this use of it.
//
// A card is judged by its commonest verb. If it has others, it may do its work there, so
// only one that is shunned is in doubt. And a card that is seldom played may be one to
// keep: then those who have it expect more than those who have other cards.
func (s *survey) mayBeIdle(u use) bool {
	if u.Ban.Card == "" {
		return u.Ban != neverBluff
	}
	var others use
	for _, o := range s.Uses {
		switch {
		case o.Ban == u.Ban || o.Ban.Card == "":
		case o.Ban.Card == u.Ban.Card && (o.Chances > u.Chances || !u.shunned()):
			return false
		case o.Ban.Verb == u.Ban.Verb:
			others = others.plus(o)
		}
	}
	return others.Chances == 0 || u.Value/u.Chances-others.Value/others.Chances < s.Point
}
