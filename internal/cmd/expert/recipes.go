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
	neural.Config
	// seats weighs each seat count, from 0. Small tables weigh more, since their
	// games have fewer decisions.
	seats []int
	// vary draws rules as a designer might sweep them.
	vary     func(d dice, players int) engine.Values
	scripted []string
}

const (
	settings      = 1500
	defaultRules  = 0.35 // the share of them that are the boxed game
	rivalsPerGame = 4
)

var recipes = map[string]recipe{
	"corgi-butt": {
		Config:   neural.Config{Games: 1_600_000, SelfPlay: 0.65, Entropy: [2]float64{0.12, 0.03}},
		seats:    []int{2: 34, 17, 19, 10, 10, 5, 5},
		vary:     corgiRules,
		scripted: []string{"greedy", "greedy", "bluffer", "cautious", "random"},
	},
	"skull": {
		Config:   neural.Config{Games: 1_300_000, SelfPlay: 0.65, Entropy: [2]float64{0.12, 0.03}, Rate: 0.002},
		seats:    []int{2: 22, 20, 24, 14, 14, 3, 3},
		vary:     skullRules,
		scripted: []string{"greedy", "greedy", "bluffer", "cautious", "random"},
	},
	"kuhhandel": {
		Config:   neural.Config{Games: 330_000, SelfPlay: 0.5, Entropy: [2]float64{0.06, 0.015}, Lambda: 0.9, Rate: 0.002},
		seats:    []int{3: 35, 45, 20},
		vary:     kuhhandelRules,
		scripted: []string{"greedy", "tracker", "tracker", "bluffer", "cautious"},
	},
	"claims": {
		Config:   neural.Config{Games: 1_500_000, SelfPlay: 0.25, Entropy: [2]float64{0.08, 0.015}, Hidden: []int{128, 64}, Rate: 0.004, Magnet: 0.1},
		seats:    []int{2: 35, 22, 20, 12, 11},
		vary:     claimsRules,
		scripted: []string{"greedy", "bluffer", "cautious", "random"},
	},
	"kuhn":       calibration(2_000_000),
	"leduc":      calibration(3_000_000),
	"liars-dice": calibration(3_000_000),
}

// calibration is pure self-play, since these games are measured by exploitability.
func calibration(games int64) recipe {
	return recipe{seats: []int{2: 1}, Config: neural.Config{
		Games: games, Hidden: []int{128}, Rate: 0.006, Entropy: [2]float64{0.1, 0.012}, Magnet: 0.1, Barrier: 1,
	}}
}

func (r recipe) config(game string) (neural.Config, error) {
	c, d, catalog := r.Config, dice{engine.NewRand(1)}, sim.Builtin()
	spec, err := catalog.Game(game)
	if err != nil {
		return c, err
	}
	for len(c.Settings) < settings {
		var rules engine.Values
		players := d.weighted(r.seats)
		if !d.chance(defaultRules) && r.vary != nil {
			rules = r.vary(d, players)
		}
		g, err := spec.Setup(players, rules)
		if err != nil { // these rules do not go together
			continue
		}
		s := neural.Setting{Game: g}
		for range min(rivalsPerGame, len(r.scripted)) {
			rival, err := d.rival(catalog.Agents(spec), g, r.scripted[d.Below(len(r.scripted))])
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
