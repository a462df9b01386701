package neural

import (
	"math"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
)

// Traits say how a person differs from the network. A sensible move is played
// with odds in proportion to
//
//	exp(Sight log(network's odds) + Habit obvious - Caution risk + Bluff bluff)
//
// where obvious, risk and bluff are facts about the move, from about 0 to 1. The
// form follows Jacob et al. 2022 (arXiv 2112.07544): a policy held near a simple
// anchor predicts people better than a strong one with noise.
type Traits struct {
	Sight, Memory, Caution, Habit, Bluff float64
}

// A trait is a parameter and the number that it sets.
type trait struct {
	name, help  string
	least, most float64
	spread      float64 // how far seats differ either way, at spread=1
	value       *float64
}

func (t *Traits) list() [5]trait {
	return [...]trait{
		{"sight", "how well it sees what a move leads to; expert has 1", 0, 1.5, 0.1, &t.Sight},
		{"memory", "the chance that at a move it recalls earlier rounds, cards and payments", 0, 1, 0.2, &t.Memory},
		{"caution", "how much it shuns risk; below 0 it seeks it", -5, 5, 1, &t.Caution},
		{"habit", "how much it is drawn to the obvious move, such as the least raise", 0, 5, 0.5, &t.Habit},
		{"bluff", "how much it likes to bluff; below 0 it is loath to", -5, 5, 1, &t.Bluff},
	}
}

// TraitsOf reads the traits from the filled parameters of [Casual] or [Regular].
func TraitsOf(params engine.Values) (t Traits) {
	for _, trait := range t.list() {
		*trait.value = params.Float(trait.name)
	}
	return t
}

// Regular and Casual declare two models of people. Their traits are round
// numbers that no person's games have been fitted to.
var (
	Regular = people("regular", "a model of people who know the game: the network, with a person's weaknesses",
		Traits{Sight: 0.6, Memory: 0.7, Caution: 0.5, Habit: 0.7, Bluff: -0.3})
	Casual = people("casual", "a model of people at their first evenings with the game",
		Traits{Sight: 0.3, Memory: 0.3, Caution: 1, Habit: 1.4, Bluff: -0.6})
)

func people(name, help string, usual Traits) agents.Spec {
	var params []engine.Param
	for _, t := range usual.list() {
		params = append(params, engine.Param{Name: t.name, Help: t.help, Default: *t.value, Min: t.least, Max: t.most})
	}
	spread := engine.Param{Name: "spread", Help: "how much the traits differ from seat to seat and game to game", Default: 1.0, Max: 3}
	return agents.Spec{
		Name: name, Help: help, Revision: 1, Params: append(params, spread, FileParam), Warn: Warn,
		New: func(g *engine.Game, params engine.Values) (agents.Agent, error) {
			n, err := Choose(g, params)
			if err != nil {
				return nil, err
			}
			m, err := n.NewModel(g)
			return &person{model: m, usual: TraitsOf(params), spread: params.Float(spread.Name)}, err
		},
	}
}

// A person plays by traits that are drawn anew for each game.
type person struct {
	model      *Model
	usual, own Traits
	spread     float64
	drawn      bool
	options    []option
	odds       []agents.Odds
}

func (p *person) Start(engine.Seat) error { p.drawn = false; return nil }

func (*person) End(engine.View, engine.SeatSet, []int) error { return nil }

func (p *person) Move(v engine.View, r *engine.Rand) (engine.Move, error) {
	if !p.drawn {
		p.own, p.drawn = p.usual, true
		for _, t := range p.own.list() {
			off := float64(float64(t.spread*p.spread) * (r.Float64() - r.Float64()))
			*t.value = max(t.least, min(*t.value+off, t.most))
		}
	}
	p.options = p.model.options(p.options[:0], v, r.Float64() < p.own.Memory)
	p.odds = p.own.odds(p.odds[:0], p.options)
	return p.odds[draw(p.odds, r)].Move, nil
}

func (p *person) Explain() agents.Decision {
	d := p.model.player.Explain()
	d.Odds = p.odds
	return d
}

// odds appends the chance of each option.
func (t *Traits) odds(odds []agents.Odds, options []option) []agents.Odds {
	top, total := math.Inf(-1), 0.0
	for _, o := range options {
		logit := float64(t.Sight*o.logit) + float64(t.Habit*o.Obvious) - float64(t.Caution*o.Risk) + float64(t.Bluff*o.Bluff)
		odds, top = append(odds, agents.Odds{Move: o.move, Chance: logit}), max(top, logit)
	}
	for i := range odds {
		odds[i].Chance = exp(float32(odds[i].Chance - top))
		total += odds[i].Chance
	}
	for i := range odds {
		odds[i].Chance /= total
	}
	return odds
}
