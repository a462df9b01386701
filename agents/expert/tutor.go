package expert

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/neural"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/inputs"
)

// Options say where and how loudly agents learn. Only the first two change what they play.
type Options struct {
	// Off keeps every agent to the shipped networks, as learn=0 does for one.
	Off bool
	// Rehearse gives an agent that would have to learn an untrained network at once,
	// so that a plan can be checked and timed first.
	Rehearse bool
	// Cache is a folder in which learned networks are kept for later commands. If it
	// is empty, nothing is written.
	Cache   string
	Workers int                              // all cores if 0
	Say     func(format string, args ...any) // may be nil; called from any goroutine
	// Progress, which may be nil, hears of what [Tutor.Prepare] learns.
	Progress Progress
}

// Progress hears how far a step of the work has come.
type Progress interface {
	Step(title, unit string, work int64)
	Played(work int64)
}

// A Tutor finds the network for each agent that [Learns], and learns it if need be.
type Tutor struct {
	Options
	Ctx   context.Context // stops the learning
	Files *inputs.Set     // of the run, which keeps what was learned; may be nil
	// Scripts are the agents to learn among and be checked against.
	Scripts []agents.Spec
}

// An effort is an agent's learn and learn_seed.
type effort struct {
	length float64
	seed   int
}

func (t *Tutor) effortOf(params engine.Values) effort {
	if t.Off {
		return effort{}
	}
	return effort{params.Float(neural.LearnParam.Name), params.Int(neural.SeedParam.Name)}
}

// fileName names a learned network among the run's files. what is empty for the one
// that serves the whole plan.
func (e effort) fileName(what string) string {
	return fmt.Sprintf("learned/expert-%gx-seed%d%s.net", e.length, e.seed, what)
}

// Teach returns an agent that [Learns], with its network from the tutor.
func (t *Tutor) Teach(spec agents.Spec) agents.Spec {
	create, warn := spec.New, spec.Warn
	spec.New = func(g *engine.Game, params engine.Values) (agents.Agent, error) {
		return create(g, neural.WithSource(params, func() (*neural.Network, error) { return t.Network(g, params) }))
	}
	spec.Warn = func(g *engine.Game, params engine.Values) string {
		if !namesFile(params) && t.effortOf(params).length > 0 {
			return "" // it will know these rules
		}
		return warn(g, params)
	}
	return spec
}

// Network returns the network of an agent with these filled parameters: the one that
// was prepared for the run, the shipped one, or one that it learns now.
func (t *Tutor) Network(g *engine.Game, params engine.Values) (*neural.Network, error) {
	e := t.effortOf(params)
	if e.length == 0 {
		return neural.Shipped(g)
	}
	if t.Files.Has(e.fileName("")) {
		if n, err := t.kept(e.fileName(""), nil); err != nil || n.Warning(g) == "" {
			return n, err
		}
	}
	if neural.Shown(g) {
		return neural.Shipped(g)
	}
	if err := neural.Learnable(g); err != nil {
		return nil, err
	}
	if t.Rehearse {
		return neural.Untrained(g)
	}
	games := []*engine.Game{g}
	if t.Files != nil {
		games = withOtherHouseRules(g)
	}
	what := fmt.Sprintf("-%.6x", sha256.Sum256([]byte(settingOf(games[0]))))
	unplanned := *t
	unplanned.Progress = nil // the games under way have it
	learn := func() (*neural.Network, error) { return unplanned.learn(games, e) }
	if t.Files == nil {
		return unkept.get(t.Ctx.Done(), setting{g.Spec, e.fileName(what)}, learn)
	}
	return t.kept(e.fileName(what), learn)
}

// unkept holds the networks that were learned outside any run, and parsed those
// that were read from a run's files, by their checksums.
var unkept, parsed memo[*neural.Network]

// kept returns a network from the run's files, after learning it if they lack it.
func (t *Tutor) kept(name string, learn func() (*neural.Network, error)) (*neural.Network, error) {
	data, err := t.Files.Make(name, func() ([]byte, error) {
		n, err := learn()
		if err != nil {
			return nil, err
		}
		return n.Bytes(), nil
	})
	if err != nil {
		return nil, err
	}
	return parsed.get(nil, string(data[max(len(data)-sha256.Size, 0):]), func() (*neural.Network, error) { return neural.Parse(data) })
}

// withOtherHouseRules returns, for a game under one of its usual house rules, the
// same game under each of them. A search that comes to try one tries them all.
func withOtherHouseRules(g *engine.Game) []*engine.Game {
	var games []*engine.Game
	if g.Spec.HouseVariants != nil {
		for _, variant := range g.Spec.HouseVariants(g.Players) {
			rules := maps.Clone(g.Rules)
			for _, rule := range g.Spec.HouseRules {
				delete(rules, rule.Name)
			}
			maps.Copy(rules, variant)
			if other, err := g.Spec.Setup(g.Players, rules); err == nil {
				games = append(games, other)
			}
		}
	}
	if !slices.ContainsFunc(games, func(other *engine.Game) bool { return settingOf(other) == settingOf(g) }) {
		return []*engine.Game{g}
	}
	return games
}

// A Seat is an agent that [Learns], untaught, in one setting of a run.
type Seat struct {
	Game   *engine.Game
	Agent  agents.Spec
	Params engine.Values
}

// A need is the settings for which one network must be learned.
type need struct {
	effort
	games []*engine.Game
	seats []int
}

// needs groups the seats that would ask for a network by their effort, and leaves
// out the groups that the shipped networks serve throughout.
func (t *Tutor) needs(seats []Seat) (needs []*need) {
	errAsked := errors.New("the agent needs a network")
	byEffort, listed := map[effort]*need{}, map[string]bool{}
	for i, seat := range seats {
		e := t.effortOf(seat.Params)
		if e.length == 0 || namesFile(seat.Params) || neural.Learnable(seat.Game) != nil {
			continue
		}
		_, err := seat.Agent.New(seat.Game, neural.WithSource(seat.Params, func() (*neural.Network, error) { return nil, errAsked }))
		if !errors.Is(err, errAsked) {
			continue // it plays the exact solution, or fails again when it is made
		}
		if byEffort[e] == nil {
			byEffort[e] = &need{effort: e}
			needs = append(needs, byEffort[e])
		}
		n, key := byEffort[e], fmt.Sprint(e, settingOf(seat.Game))
		if n.seats = append(n.seats, i); !listed[key] {
			n.games, listed[key] = append(n.games, seat.Game), true
		}
	}
	return slices.DeleteFunc(needs, func(n *need) bool {
		return !slices.ContainsFunc(n.games, func(g *engine.Game) bool { return !neural.Shown(g) })
	})
}

// Prepare learns one network for all the settings of a run, if any of them needs
// one, so that they differ by their rules and not by luck in training. It returns,
// for each seat, the ways in which its network failed the check.
func (t *Tutor) Prepare(seats []Seat) (unfit [][]string, err error) {
	unfit = make([][]string, len(seats))
	for _, n := range t.needs(seats) {
		learn := func() (*neural.Network, error) { return t.learn(n.games, n.effort) }
		network, err := t.kept(n.fileName(""), learn)
		if err != nil {
			return nil, err
		}
		for _, i := range n.seats {
			unfit[i] = network.Faults()
		}
	}
	return unfit, nil
}

// Cost forecasts how long Prepare would take.
func (t *Tutor) Cost(seats []Seat) (cost time.Duration, err error) {
	for _, n := range t.needs(seats) {
		l, err := t.newLesson(n.games, n.effort)
		if err != nil {
			return 0, err
		}
		if !t.Files.Has(n.fileName("")) && t.cache().find(l.key) == nil {
			cost += l.duration()
		}
	}
	return cost, nil
}
