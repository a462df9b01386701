package main

import (
	"fmt"
	"math"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/neural"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/sim"
)

// A recipe says what a shipped network is trained on.
type recipe struct {
	// vary draws rules as a designer might sweep them.
	vary   func(d dice, players int) engine.Values
	stages []stage // each goes on from the network of the last
}

type stage struct {
	neural.Config
	// seats weighs each seat count, from 0. Small tables weigh more, since their
	// games have fewer decisions.
	seats []int
	boxed float64 // the share of the settings that have the default rules
	// scripted is what rivals are drawn from, so a name that stands twice is met more.
	scripted []string
}

const (
	settings      = 1500
	rivalsPerGame = 4 // in each setting
)

var bettors = []string{"greedy", "greedy", "bluffer", "cautious", "random"}

// recipes go by the name of the network: see [neural.Shipped].
var recipes = map[string]recipe{
	"corgi-butt.2": {corgiRules, []stage{{neural.Config{Games: 1_500_000, SelfPlay: 0.9}, []int{2: 1}, 0.6, bettors}}},
}

// config draws the settings of one stage, from 0.
func (r recipe) config(game string, i int) (neural.Config, error) {
	stage, d, catalog := r.stages[i], dice{engine.NewRand(uint64(1 + i))}, sim.Builtin()
	c := stage.Config
	c.Seed = uint64(i)
	spec, err := catalog.Game(game)
	if err != nil {
		return c, err
	}
	for len(c.Settings) < settings {
		var rules engine.Values
		players := d.weighted(stage.seats)
		if !d.chance(stage.boxed) {
			rules = r.vary(d, players)
		}
		g, err := spec.Setup(players, rules)
		if err != nil { // these rules do not go together
			continue
		}
		s := neural.Setting{Game: g}
		for range min(rivalsPerGame, len(stage.scripted)) {
			rival, err := d.rival(catalog.Agents(spec), g, stage.scripted[d.Below(len(stage.scripted))])
			if err != nil {
				return c, err
			}
			s.Rivals = append(s.Rivals, rival)
		}
		c.Settings = append(c.Settings, s)
	}
	return c, nil
}

// rival returns a scripted agent, more often than not with other parameters than
// its own, so that the network learns to read a style and not one script.
func (d dice) rival(known []agents.Spec, g *engine.Game, name string) (neural.Rival, error) {
	entry, err := agents.Parse(known, g.Spec.Name, name+":revision=1")
	if err != nil {
		return neural.Rival{}, err
	}
	spec, err := entry.Spec(known, g.Spec.Name)
	if err != nil {
		return neural.Rival{}, err
	}
	params := engine.Values{}
	if d.chance(0.65) {
		for _, p := range spec.Params {
			if usual, ok := p.Default.(float64); ok && d.chance(0.6) {
				params[p.Name] = math.Round(100*d.Float64()*min(p.Max, max(2.5*usual, 1))) / 100
			}
		}
		if d.chance(0.2) {
			params["noise"] = float64(d.from(1, 20)) / 100
		}
	}
	return neural.Rival{Name: fmt.Sprint(name, params), New: func() (agents.Agent, error) { return spec.Make(g, params) }}, nil
}
