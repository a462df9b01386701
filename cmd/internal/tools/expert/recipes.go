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

// corgiSchool is the start of every network for Corgi Butt.
func corgiSchool(then ...stage) recipe {
	return recipe{corgiRules, append([]stage{
		{neural.Config{Games: 1_600_000, SelfPlay: 0.65, Entropy: [2]float64{0.12, 0.03}}, []int{2: 34, 17, 19, 10, 10, 5, 5}, 0.35, bettors},
		{neural.Config{Games: 1_350_000, SelfPlay: 0.8, Entropy: [2]float64{0.04, 0.012}, Rate: 0.002, Magnet: 0.25, Barrier: 0.1}, []int{2: 60, 12, 14, 5, 5, 2, 2}, 0.5, bettors},
	}, then...)}
}

// recipes go by the name of the network: see [neural.Shipped].
var recipes = map[string]recipe{
	// A network that learns to read scripts can be fooled by a rival who poses as
	// one. Small tables need no scripts to beat them, so theirs meet none. The long
	// last stage, in smaller steps, closes the holes that a reply finds.
	"corgi-butt.2": corgiSchool(
		stage{neural.Config{Games: 1_500_000, Entropy: [2]float64{0.06, 0.03}, Rate: 0.002, Magnet: 0.25}, []int{2: 1}, 0.6, nil},
		stage{neural.Config{Games: 5_500_000, Entropy: [2]float64{0.045, 0.025}, Rate: 0.001, Lambda: 0.7, Averaged: 0.1, Magnet: 0.25}, []int{2: 1}, 0.6, nil}),
	"corgi-butt.4": corgiSchool(
		stage{neural.Config{Games: 1_000_000, Entropy: [2]float64{0.05, 0.014}, Rate: 0.002, Magnet: 0.25}, []int{3: 35, 65}, 0.5, nil},
		// A larger bonus again: the small one above leaves a network that a reply beats by more.
		stage{neural.Config{Games: 350_000, Entropy: [2]float64{0.06, 0.03}, Rate: 0.002, Magnet: 0.25}, []int{3: 30, 70}, 0.6, nil},
		stage{neural.Config{Games: 2_200_000, Entropy: [2]float64{0.05, 0.028}, Rate: 0.001, Lambda: 0.7, Averaged: 0.1, Magnet: 0.25}, []int{3: 25, 75}, 0.6, nil}),
	"corgi-butt": corgiSchool(
		stage{neural.Config{Games: 560_000, SelfPlay: 0.92, Entropy: [2]float64{0.06, 0.028}, Rate: 0.002, Magnet: 0.25}, []int{5: 37, 39, 12, 12}, 0.4,
			[]string{"greedy", "greedy", "bluffer", "bluffer", "cautious", "random"}}),
	"skull": {skullRules, []stage{
		{neural.Config{Games: 1_200_000, SelfPlay: 0.75, Entropy: [2]float64{0.1, 0.02}, Rate: 0.003, Magnet: 0.25, Barrier: 0.2}, []int{2: 35, 17, 22, 11, 11, 2, 2}, 0.45, bettors},
	}},
	"kuhhandel": {kuhhandelRules, []stage{
		{neural.Config{Games: 330_000, SelfPlay: 0.5, Entropy: [2]float64{0.06, 0.015}, Lambda: 0.9, Rate: 0.002}, []int{3: 35, 45, 20}, 0.35,
			[]string{"greedy", "tracker", "tracker", "bluffer", "cautious"}},
		// Rivals who count money take the longest to learn.
		{neural.Config{Games: 220_000, SelfPlay: 0.2, Entropy: [2]float64{0.02, 0.006}, Lambda: 0.9, Epochs: 2}, []int{3: 25, 55, 20}, 0.5,
			[]string{"greedy", "tracker", "tracker", "tracker", "tracker", "tracker", "bluffer", "cautious"}},
	}},
	"claims": {claimsRules, []stage{
		{neural.Config{Games: 1_500_000, SelfPlay: 0.25, Entropy: [2]float64{0.08, 0.015}, Hidden: []int{128, 64}, Rate: 0.004, Magnet: 0.1}, []int{2: 35, 22, 20, 12, 11}, 0.35,
			[]string{"greedy", "bluffer", "cautious", "random"}},
		// A short game leaves little time to tell styles apart, so the hardest get more games.
		{neural.Config{Games: 900_000, SelfPlay: 0.15, Entropy: [2]float64{0.03, 0.008}, Rate: 0.002, Magnet: 0.1}, []int{2: 40, 15, 15, 10, 20}, 0.5,
			[]string{"greedy", "bluffer", "bluffer", "cautious", "cautious", "cautious", "random", "random"}},
		{neural.Config{Games: 1_600_000, SelfPlay: 0.1, Entropy: [2]float64{0.02, 0.004}, Rate: 0.002, Magnet: 0.1, Lambda: 0.9}, []int{2: 40, 6, 6, 8, 40}, 0.6,
			[]string{"greedy", "greedy", "bluffer", "bluffer", "cautious", "cautious", "cautious", "random", "random", "random"}},
	}},
	"kuhn":       calibration(2_000_000),
	"leduc":      calibration(3_000_000),
	"liars-dice": calibration(3_000_000),
}

// calibration is pure self-play, since these games are measured by exploitability.
func calibration(games int64) recipe {
	c := neural.Config{Games: games, Hidden: []int{128}, Rate: 0.006, Entropy: [2]float64{0.1, 0.012}, Magnet: 0.1, Barrier: 1}
	return recipe{stages: []stage{{c, []int{2: 1}, 1, nil}}}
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
