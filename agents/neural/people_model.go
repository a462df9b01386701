package neural

import (
	"math"
	"strconv"
	"strings"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
)

// unthinkable is how far below the best move's logit a move makes no sense: the
// network would play it once in over 20,000 times.
const unthinkable = -10

// A Model says how likely people of any [Traits] are to make a move, so that
// traits can be fitted to games. It is for one goroutine.
type Model struct {
	game   *engine.Game
	player *Player
}

// NewModel returns the model of people that is built on the network.
func (n *Network) NewModel(g *engine.Game) (*Model, error) {
	player, err := n.NewPlayer(g)
	return &Model{g, player}, err
}

// forgetful is a rulebook that can leave out of an observation what people forget.
type forgetful interface {
	ObserveForgetting(v engine.View, o *engine.Observation)
}

// An option is a move that a person may make.
type option struct {
	move  engine.Move
	logit float64 // the network's, less its highest
	engine.Impression
}

// options appends the moves that make sense, of which there is at least one.
func (m *Model) options(options []option, v engine.View, recalls bool) []option {
	p := m.player
	if book, ok := p.book.(forgetful); ok && !recalls {
		book.ObserveForgetting(v, &p.observation)
	} else {
		p.book.Observe(v, &p.observation)
	}
	p.Evaluate(&p.observation)
	intuitive, _ := v.(engine.Intuitive)
	best := option{logit: math.Inf(-1)}
	for _, open := range p.observation.Options {
		o := option{move: open.Move, logit: float64(p.last.logits[open.Slot] - p.last.top)}
		if intuitive != nil {
			o.Impression = intuitive.Impression(open.Move)
		}
		if o.logit > best.logit {
			best = o
		}
		if !o.Senseless && o.logit > unthinkable {
			options = append(options, o)
		}
	}
	if len(options) == 0 {
		return append(options, best)
	}
	return options
}

// A Choice is one decision that a person made, ready to be judged under any traits.
type Choice struct {
	options [2][]option // when they recall, and when they do not
	made    [2]int      // an index into those, or -1
}

// Choice notes that a move was made at a view. A bid or an offer that has no slot
// counts as the nearest that has.
func (m *Model) Choice(v engine.View, made engine.Move) Choice {
	var c Choice
	for i := range c.options {
		c.options[i], c.made[i] = m.options(nil, v, i == 0), -1
		nearest := m.nearest(made, m.player.observation.Options)
		for j, o := range c.options[i] {
			if o.move == nearest {
				c.made[i] = j
			}
		}
	}
	return c
}

// Chance returns how likely a person of these traits is to make the move. It is 0
// for one that makes no sense to the model, so a fit must allow for slips.
func (c *Choice) Chance(t Traits) (chance float64) {
	var buf [64]agents.Odds
	for i, weight := range [...]float64{t.Memory, 1 - t.Memory} {
		if c.made[i] >= 0 {
			chance += float64(weight * t.odds(buf[:0], c.options[i])[c.made[i]].Chance)
		}
	}
	return chance
}

// nearest returns the move itself if it is open, and otherwise the open one with
// the same verb whose amount is closest.
func (m *Model) nearest(made engine.Move, open []engine.Option) engine.Move {
	verb, amount := m.amount(made)
	nearest, least := made, math.MaxInt
	for _, o := range open {
		if o.Move == made {
			return made
		}
		if v, a := m.amount(o.Move); v == verb && max(a-amount, amount-a) < least {
			nearest, least = o.Move, max(a-amount, amount-a)
		}
	}
	return nearest
}

// amount reads a move such as "offer 50+10" as its verb and 60.
func (m *Model) amount(move engine.Move) (verb string, sum int) {
	verb, rest, _ := strings.Cut(m.game.Format(move), " ")
	for word := range strings.SplitSeq(rest, "+") {
		n, _ := strconv.Atoi(word) // "none" is 0
		sum += n
	}
	return verb, sum
}
