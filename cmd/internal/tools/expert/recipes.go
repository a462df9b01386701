package main

import (
	"fmt"
	"math"
	"slices"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/neural"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/sim"
)

// A recipe says how a shipped network is trained.
type recipe struct {
	neural.Config
	game string // a name, or the path of a game file
	from string // the file of the network that it starts from, if any
	// seats weighs each seat count, from 0. Small tables weigh more, since their
	// games have fewer decisions. Without it, all that the game takes count alike.
	seats []int
	boxed float64 // the share of the settings that have the default rules. The others vary the bones
	// scripted is what rivals are drawn from, so a name that stands twice is met more.
	scripted []string
}

const (
	settings      = 1500
	rivalsPerGame = 4 // in each setting

	shipped = "agents/neural/networks/"
)

var bettors = []string{"greedy", "greedy", "bluffer", "cautious"}

// reader goes on from a network of Corgi Butt, with other styles in half of its games.
func reader(name string, decisions int64, rate float64, seats []int) recipe {
	c := neural.Config{Decisions: decisions, SelfPlay: 0.5, Rate: rate, Temperature: [2]float64{0.004, 0.003}}
	return recipe{c, "corgi-butt", shipped + name + ".net", seats, 0.7, bettors}
}

// gameFile learns a shipped game file from nothing, under its printed rules.
func gameFile(name string, decisions int64, company ...string) recipe {
	return recipe{Config: neural.Config{Decisions: decisions, SelfPlay: 0.85}, game: "engine/games/" + name + ".star", boxed: 1, scripted: company}
}

// recipes go by the name of the network's file: see [neural.FileFor].
var recipes = map[string]recipe{
	"corgi-butt.2.reader": reader("corgi-butt.2", 30e6, 0.004, []int{2: 1}),
	"corgi-butt.4.reader": reader("corgi-butt.4", 20e6, 0.002, []int{3: 35, 65}),

	"files/coup":        gameFile("coup", 12e6),
	"files/love-letter": gameFile("love-letter", 8e6),
	"files/perudo":      gameFile("perudo", 8e6),
	"files/cheat":       gameFile("cheat", 6e6, "random"),
	"files/for-sale":    gameFile("for-sale", 5e6),
	"files/no-thanks":   gameFile("no-thanks", 10e6),
	"files/corgi-butt":  gameFile("corgi-butt", 8e6),
	"files/blank":       gameFile("blank", 1e6),
}

// config draws the settings.
func (r recipe) config() (c neural.Config, err error) {
	c, d, catalog := r.Config, dice{engine.NewRand(1)}, sim.Builtin()
	if r.from != "" {
		if c.From, err = neural.Load(r.from); err != nil {
			return c, err
		}
	}
	spec, err := catalog.Game(r.game)
	if err != nil {
		return c, err
	}
	seats, count := r.seats, settings
	if seats == nil {
		seats, count = append(make([]int, spec.MinSeats), slices.Repeat([]int{1}, spec.MaxSeats-spec.MinSeats+1)...), settings/10
	}
	boxed := map[int]*engine.Game{} // by seats
	for len(c.Settings) < count {
		players := d.weighted(seats)
		g := boxed[players]
		if !d.chance(r.boxed) {
			if g, err = spec.Setup(players, engine.Values{"bones": d.from(3, 30)}); err != nil {
				return c, err
			}
		} else if g == nil {
			if g, err = spec.Setup(players, nil); err != nil {
				return c, err
			}
			boxed[players] = g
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
